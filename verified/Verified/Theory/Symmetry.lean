import Verified.Theory.Patches

/-! # Symmetries of the rules

A map reflects the plane and permutes the symbols. If it takes the patches of each player onto those
of the same player, a board and its image are the same game. If it takes them onto the other
player's, the image is the negative. -/

namespace Verified
open Game

structure Map where
  /-- The rows of the image are columns of the board. -/
  transposes : Bool := false
  /-- The image reads the board's rows from the bottom. -/
  reversesRows : Bool := false
  /-- The image reads the board's columns from the right. -/
  reversesCols : Bool := false
  negates : Bool := false
  /-- Pairs of a symbol and its image, for the symbols that change. -/
  changes : List (Nat × Nat) := []

namespace Map

def colour (m : Map) (symbol : Nat) : Nat := (m.changes.lookup symbol).getD symbol

/-- The row of the board that the image has at `(i, j)`, where it has row `top` at `(0, 0)`. -/
def row (m : Map) (top i j : Int) : Int :=
  let along := if m.transposes then j else i
  if m.reversesRows then top - along else top + along

def col (m : Map) (left i j : Int) : Int :=
  let along := if m.transposes then i else j
  if m.reversesCols then left - along else left + along

/-- The image of a board, which has the board's cell `(top, left)` at `(0, 0)`. -/
def board (m : Map) (top left : Int) (b : Board) : Board := fun i j =>
  m.colour (b (m.row top i j) (m.col left i j))

def patch (m : Map) (top left : Int) (patch : Patch) : Patch :=
  ⟨m.board top left patch.before, m.board top left patch.after⟩

variable {m : Map} {top left : Int} {b : Board} {patch : Patch}

theorem onto (m : Map) (top left r c : Int) : ∃ i j, m.row top i j = r ∧ m.col left i j = c := by
  let down := if m.reversesRows then top - r else r - top
  let across := if m.reversesCols then left - c else c - left
  refine ⟨if m.transposes then across else down, if m.transposes then down else across, ?_⟩
  grind [row, col]

/-- The image of a patch that was moved is the image of the patch, moved. -/
theorem patch_shift {i j top' left' : Int} :
    m.patch top left (patch.shift (m.row top i j - top') (m.col left i j - left')) =
      (m.patch top' left' patch).shift i j := by
  have rows (r c : Int) : m.row top r c - (m.row top i j - top') = m.row top' (r - i) (c - j) := by
    grind [row]
  have cols (r c : Int) : m.col left r c - (m.col left i j - left') = m.col left' (r - i) (c - j) := by
    grind [col]
  simp only [Map.patch, Patch.shift, Patch.mk.injEq, funext_iff, board, Board.shift, rows, cols]
  simp

/-- The map takes the first rule to the second. -/
def Takes (m : Map) (rule image : Rule) : Prop :=
  image.player = rule.player.under m.negates ∧ ∃ top left, m.patch top left rule.patch = image.patch

structure IsSymmetry (m : Map) (rules : Rules) : Prop where
  wall : m.colour 0 = 0
  injective : ∀ a b, m.colour a = m.colour b → a = b
  forth : ∀ rule ∈ rules, ∃ image ∈ rules, m.Takes rule image
  back : ∀ image ∈ rules, ∃ rule ∈ rules, m.Takes rule image

namespace IsSymmetry
variable {rules : Rules} {p : Player} (symmetry : m.IsSymmetry rules)
include symmetry

theorem colour_eq_zero {a : Nat} : m.colour a = 0 ↔ a = 0 :=
  ⟨fun zero => symmetry.injective _ _ (zero.trans symmetry.wall.symm), fun zero => zero ▸ symmetry.wall⟩

theorem fits_iff : (m.patch top left patch).Fits (m.board top left b) ↔ patch.Fits b := by
  simp only [Patch.Fits, Map.patch, board, ne_eq, symmetry.colour_eq_zero]
  refine ⟨fun fits r c covered => ?_, fun fits i j covered => by rw [fits _ _ covered]⟩
  obtain ⟨i, j, rfl, rfl⟩ := m.onto top left r c
  exact symmetry.injective _ _ (fits i j covered)

theorem board_apply :
    m.board top left (patch.apply b) = (m.patch top left patch).apply (m.board top left b) := by
  funext i j
  simp only [Patch.apply, Map.patch, board, symmetry.colour_eq_zero, apply_ite m.colour]

theorem has_image (has : rules.Has p patch) : rules.Has (p.under m.negates) (m.patch top left patch) := by
  obtain ⟨rule, listed, rfl, down, across, rfl⟩ := has
  obtain ⟨image, listed, player, top', left', taken⟩ := symmetry.forth rule listed
  obtain ⟨i, j, row, col⟩ := m.onto top left (down + top') (across + left')
  refine ⟨image, listed, player, i, j, ?_⟩
  rw [← taken, ← patch_shift (top := top) (left := left), row, col]
  simp

theorem has_source (has : rules.Has p patch) :
    ∃ source, rules.Has (p.under m.negates) source ∧ patch = m.patch top left source := by
  obtain ⟨image, listed, rfl, i, j, rfl⟩ := has
  obtain ⟨rule, listed, player, top', left', taken⟩ := symmetry.back image listed
  exact ⟨_, ⟨rule, listed, by simp [player], _, _, rfl⟩, taken ▸ patch_shift.symm⟩

/-- **Symmetry.** The image of a board is the same game, or its negative. -/
theorem same (top left : Int) (b : Board) :
    rules.game (m.board top left b) ≡ signed m.negates (rules.game b) := by
  refine Same.of_positions _ _ (fun image b => image = m.board top left b) ?_ ?_ rfl
  · rintro p _ b _ rfl move
    obtain ⟨_, hasImage, fits, rfl⟩ := Rules.move_iff.1 move
    obtain ⟨source, has, rfl⟩ := symmetry.has_source (top := top) (left := left) hasImage
    exact ⟨_, Rules.move_iff.2 ⟨source, has, symmetry.fits_iff.1 fits, rfl⟩, symmetry.board_apply.symm⟩
  · rintro p _ b _ rfl move
    obtain ⟨source, has, fits, rfl⟩ := Rules.move_iff.1 move
    have has := symmetry.has_image (top := top) (left := left) has
    rw [Player.under_under] at has
    exact ⟨_, Rules.move_iff.2 ⟨_, has, symmetry.fits_iff.2 fits, symmetry.board_apply⟩, rfl⟩

/-- **Mirror.** The second player wins a board that is its own image under a map that exchanges the
players and undoes itself, if no patch meets its own image. She answers each move with its image,
which the move left untouched, and the board is then again its own image. -/
theorem mirror {n : Nat} (negates : m.negates = true)
    (undoes : ∀ b, m.board top left (m.board top left b) = b)
    (apart : ∀ p patch, rules.Has p patch → patch.before.Within b →
      ∀ i j, patch.before i j ≠ 0 → (m.patch top left patch).before i j = 0)
    (fixed : m.board top left b = b) (lasts : Lasts n (rules.game b)) : rules.game b ≈ 0 := by
  refine equal_zero_iff.2 fun p => ?_
  induction n using Nat.strongRecOn generalizing b with
  | ind n ih =>
    refine .replies nofun ?_
    rintro _ ⟨_, move, rfl⟩
    obtain ⟨patch, has, fits, rfl⟩ := Rules.move_iff.1 move
    have disjoint := apart _ _ has fits.within
    have imageFits : (m.patch top left patch).Fits b := fixed ▸ symmetry.fits_iff.2 fits
    have answer : rules.Move p (patch.apply b) ((m.patch top left patch).apply (patch.apply b)) := by
      refine Rules.move_iff.2 ⟨_, by simpa [negates] using symmetry.has_image has, fun i j => ?_, rfl⟩
      have := imageFits i j
      have := disjoint i j
      grind [Patch.apply]
    have ⟨positive, lasts⟩ := lasts.option ⟨_, move, rfl⟩
    have ⟨_, lasts⟩ := lasts.option ⟨_, answer, rfl⟩
    have within := answer.within.trans (Rules.Move.within move)
    refine .move ⟨_, answer, rfl⟩ (ih _ (by omega) ?_ ?_ lasts)
    · exact fun p patch has live => apart p patch has (live.trans within)
    · have twice : m.patch top left (m.patch top left patch) = patch := by simp [Map.patch, undoes]
      rw [symmetry.board_apply, symmetry.board_apply, twice]
      show patch.apply ((m.patch top left patch).apply (m.board top left b)) = _
      rw [fixed]
      funext i j
      have := disjoint i j
      grind [Patch.apply]

end IsSymmetry
end Map
end Verified
