import Verified.Spec.Board
import Verified.Theory.Length

/-! # Boards that fall apart

A *patch* is a rule at one place. Walls never change, so a division of the board that no patch can
cross now is never crossed. The board is then the sum of the two pieces. If only Right cannot
cross it, the board is at least that sum: Left plays as in the sum. -/

namespace Verified
open Game

namespace Board

/-- The board with walls on all cells but those that satisfy `keep`. -/
def only (b : Board) (keep : Int → Int → Bool) : Board := fun i j => if keep i j then b i j else 0

/-- The board moved down by `top` and right by `left`. -/
def shift (b : Board) (top left : Int) : Board := fun i j => b (i - top) (j - left)

/-- Each wall of `c` is a wall of `b`. -/
def Within (b c : Board) : Prop := ∀ i j, b i j ≠ 0 → c i j ≠ 0

theorem Within.refl (b : Board) : b.Within b := fun _ _ live => live

theorem Within.trans {a b c : Board} (first : a.Within b) (second : b.Within c) : a.Within c :=
  fun i j live => second i j (first i j live)

end Board

structure Patch where
  before : Board
  after : Board

namespace Patch
variable {patch : Patch} {b : Board}

def Fits (patch : Patch) (b : Board) : Prop :=
  ∀ i j, patch.before i j ≠ 0 → b i j = patch.before i j

def apply (patch : Patch) (b : Board) : Board := fun i j =>
  if patch.before i j = 0 then b i j else patch.after i j

def shift (patch : Patch) (top left : Int) : Patch :=
  ⟨patch.before.shift top left, patch.after.shift top left⟩

theorem Fits.within (fits : patch.Fits b) : patch.before.Within b :=
  fun i j covered => fits i j covered ▸ covered

theorem Fits.apply_within (fits : patch.Fits b) : (patch.apply b).Within b := by
  intro i j
  have := fits i j
  grind [apply]

end Patch

def Rule.patch (rule : Rule) : Patch := ⟨.ofRows rule.before, .ofRows rule.after⟩

namespace Rules
variable {rules : Rules} {p : Player} {b b' c : Board} {keep other : Int → Int → Bool} {x : Game}

/-- The patch is one of the player's rules at some place. -/
def Has (rules : Rules) (p : Player) (patch : Patch) : Prop :=
  ∃ rule ∈ rules, rule.player = p ∧ ∃ top left, patch = rule.patch.shift top left

theorem move_iff :
    rules.Move p b b' ↔ ∃ patch, rules.Has p patch ∧ patch.Fits b ∧ b' = patch.apply b := by
  have turns (rule : Rule) (top left : Int) : rule.Turns top left b b' ↔
      (rule.patch.shift top left).Fits b ∧ b' = (rule.patch.shift top left).apply b := by
    simp only [Rule.Turns, Patch.Fits, funext_iff, Patch.apply, Patch.shift, Board.shift, Rule.patch]
    refine ⟨fun all => ⟨fun i j => ?_, fun i j => ?_⟩, fun ⟨fits, applied⟩ i j => ?_⟩
    · have := all i j; grind
    · have := all i j; grind
    · have := fits i j; have := applied i j; grind
  constructor
  · rintro ⟨rule, listed, player, top, left, turned⟩
    exact ⟨_, ⟨rule, listed, player, top, left, rfl⟩, (turns ..).1 turned⟩
  · rintro ⟨_, ⟨rule, listed, player, top, left, rfl⟩, fits⟩
    exact ⟨rule, listed, player, top, left, (turns ..).2 fits⟩

theorem moves_game : Moves p (rules.game b) x ↔ ∃ b', rules.Move p b b' ∧ x = rules.game b' :=
  Iff.rfl

theorem Move.within (move : rules.Move p b b') : b'.Within b := by
  obtain ⟨patch, -, fits, rfl⟩ := move_iff.1 move
  exact fits.apply_within

/-- No patch of the player's that lies on live cells of `b` has cells both in and out of `keep`. -/
def Separates (rules : Rules) (p : Player) (b : Board) (keep : Int → Int → Bool) : Prop :=
  ∀ patch, rules.Has p patch → patch.before.Within b →
    ∃ side, ∀ i j, patch.before i j ≠ 0 → keep i j = side

/-- A move in one piece is a move on the whole board, which leaves the other piece as it is. -/
private theorem lift (opposite : ∀ i j, other i j = !keep i j) (move : rules.Move p (c.only keep) b') :
    ∃ c', rules.Move p c c' ∧ b' = c'.only keep ∧ c.only other = c'.only other := by
  obtain ⟨patch, has, fits, rfl⟩ := move_iff.1 move
  refine ⟨_, move_iff.2 ⟨patch, has, fun i j => ?_, rfl⟩, funext fun i => funext fun j => ?_,
    funext fun i => funext fun j => ?_⟩
  all_goals
    have := fits i j
    grind [Board.only, Patch.apply]

/-- A move that lies in one piece is a move of that piece. -/
private theorem project {patch : Patch} (opposite : ∀ i j, other i j = !keep i j)
    (has : rules.Has p patch) (fits : patch.Fits c)
    (inside : ∀ i j, patch.before i j ≠ 0 → keep i j = true) :
    rules.Move p (c.only keep) ((patch.apply c).only keep) ∧
      (patch.apply c).only other = c.only other := by
  refine ⟨move_iff.2 ⟨patch, has, fun i j => ?_, funext fun i => funext fun j => ?_⟩,
    funext fun i => funext fun j => ?_⟩
  all_goals
    have := fits i j
    have := inside i j
    grind [Board.only, Patch.apply]

/-- The positions of the sum of the pieces, beside those of the whole board. -/
private def Pieces (b : Board) (keep : Int → Int → Bool) (pieces : Board × Board) (c : Board) : Prop :=
  c.Within b ∧ pieces = (c.only keep, c.only fun i j => !keep i j)

private theorem Pieces.forth {pieces next : Board × Board} (related : Pieces b keep pieces c)
    (move : (rules.game b + rules.game b).Move p pieces next) :
    ∃ c', rules.Move p c c' ∧ Pieces b keep next c' := by
  obtain ⟨within, rfl⟩ := related
  rcases move with ⟨move, same⟩ | ⟨move, same⟩
  · obtain ⟨c', move, moved, kept⟩ := lift (other := fun i j => !keep i j) (by simp) move
    exact ⟨c', move, move.within.trans within, Prod.ext moved (same.trans kept)⟩
  · obtain ⟨c', move, moved, kept⟩ := lift (other := keep) (by simp) move
    exact ⟨c', move, move.within.trans within, Prod.ext (same.trans kept) moved⟩

private theorem Pieces.back {pieces : Board × Board} {c' : Board} (related : Pieces b keep pieces c)
    (separates : rules.Separates p b keep) (move : rules.Move p c c') :
    ∃ next, (rules.game b + rules.game b).Move p pieces next ∧ Pieces b keep next c' := by
  obtain ⟨within, rfl⟩ := related
  refine ⟨_, ?_, move.within.trans within, rfl⟩
  obtain ⟨patch, has, fits, rfl⟩ := move_iff.1 move
  obtain ⟨_ | _, inside⟩ := separates patch has (fits.within.trans within)
  · exact .inr (project (keep := fun i j => !keep i j) (by simp) has fits (by simpa using inside))
  · exact .inl (project (other := fun i j => !keep i j) (by simp) has fits inside)

/-- **Regions.** A board that neither player can cross is the same game as the sum of its pieces. -/
theorem split (separates : ∀ p, rules.Separates p b keep) :
    rules.game (b.only keep) + rules.game (b.only fun i j => !keep i j) ≡ rules.game b :=
  Same.of_positions _ _ (Pieces b keep) (fun _ _ _ _ related move => related.forth move)
    (fun p _ _ _ related move => related.back (separates p) move) ⟨.refl b, rfl⟩

/-- **Cut.** A board that Right cannot cross is worth at least the sum of its pieces. -/
theorem cut {negated : Bool} (separates : rules.Separates (Player.right.under negated) b keep) :
    signed negated (rules.game (b.only keep)) +
      signed negated (rules.game (b.only fun i j => !keep i j)) ≤ signed negated (rules.game b) :=
  le_of_positions _ _ (Pieces b keep) (fun _ _ _ related move => related.forth move)
    (fun _ _ _ related move => related.back separates move) ⟨.refl b, rfl⟩

end Rules
end Verified
