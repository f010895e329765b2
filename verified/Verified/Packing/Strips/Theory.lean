import Verified.Spec.Strips
import Verified.Theory.Patches

/-! # Cutting a strip

The *runner* is the player whose opponent places only dominoes across the strip. A cut between two
lengths takes no move from him, so the whole board serves her as well as the sum of the pieces. -/

namespace Verified.Strips
open Game
variable {p s : Player} {g h k : Game}

/-! ## What serves one player as well -/

private theorem good_of_same (same : g ≡ h) : AsGood p g h := fun x _ => (same.add (.refl x)).wins

private theorem good_trans (first : AsGood p g h) (second : AsGood p h k) : AsGood p g k :=
  fun x s wins => second x s (first x s wins)

private theorem good_add (good : AsGood p g h) (k : Game) : AsGood p (k + g) (k + h) := fun x s wins =>
  have turn (y : Game) : k + y + x ≡ y + (k + x) := ((Same.add_comm k y).add (.refl x)).trans (Same.add_assoc y k x)
  (turn h).symm.wins (good (k + x) s ((turn g).wins wins))

private theorem good_wins (good : AsGood p g h) (wins : Wins .normal p s g) : Wins .normal p s h :=
  (Same.add_zero h).wins (good 0 s ((Same.add_zero g).symm.wins wins))

private theorem good_of_neg (le : -g ≤ -h) : AsGood .right g h := by
  have turned := Game.neg_le_neg le
  rw [Game.neg_neg, Game.neg_neg] at turned
  exact turned.2

private theorem good_of_second (wins : Wins .normal p p.opponent h) : AsGood p 0 h := by
  cases p
  · exact (zero_le_iff.2 wins).1
  · exact good_of_neg (g := 0) (zero_le_iff.2 wins.neg)

/-! ## Boards -/

private theorem move_shift {rules : Rules} {b b' : Board} (down across : Int) (move : rules.Move p b b') :
    rules.Move p (b.shift down across) (b'.shift down across) := by
  obtain ⟨rule, listed, player, top, left, turns⟩ := move
  refine ⟨rule, listed, player, top + down, left + across, fun i j => ?_⟩
  have row : i - (top + down) = i - down - top := by omega
  have col : j - (left + across) = j - across - left := by omega
  rw [row, col]
  exact turns (i - down) (j - across)

private theorem shift_back (b : Board) (down across : Int) : (b.shift down across).shift (-down) (-across) = b := by
  funext i j
  simp [Board.shift]

private theorem move_unshift {rules : Rules} {b next : Board} {down across : Int}
    (move : rules.Move p (b.shift down across) next) : ∃ b', rules.Move p b b' ∧ next = b'.shift down across := by
  have back := move_shift (-down) (-across) move
  rw [shift_back] at back
  exact ⟨_, back, by simpa using (shift_back next (-down) (-across)).symm⟩

private theorem same_shift (rules : Rules) (b : Board) (down across : Int) :
    rules.game b ≡ rules.game (b.shift down across) := by
  refine Same.of_positions _ _ (fun (b image : Board) => image = b.shift down across) ?_ ?_ rfl
  · rintro p b _ b' rfl move
    exact ⟨_, move_shift down across move, rfl⟩
  · rintro p b _ next rfl move
    exact move_unshift move

private theorem ofRows_replicate (rows cols : Nat) (i j : Int) :
    Board.ofRows (.replicate rows (.replicate cols 1)) i j = if 0 ≤ i ∧ i < rows ∧ 0 ≤ j ∧ j < cols then 1 else 0 := by
  simp only [Board.ofRows, List.getD_eq_getElem?_getD, List.getElem?_replicate]
  by_cases row : i.toNat < rows <;> by_cases col : j.toNat < cols <;>
    simp only [row, col, if_true, if_false, Option.getD_some, Option.getD_none, List.getElem?_replicate,
      List.getElem?_nil] <;> grind

namespace Strip

/-- A domino that lies across the strip. -/
def across (strip : Strip) : List (List Nat) :=
  if strip.isWide then .replicate 2 (.replicate 1 1) else .replicate 1 (.replicate 2 1)

def IsRunner (strip : Strip) (runner : Player) : Prop :=
  ∀ rule ∈ strip.rules, rule.player = runner.opponent → rule.before = strip.across

instance (strip : Strip) (runner : Player) : Decidable (strip.IsRunner runner) := by
  unfold IsRunner
  infer_instance

/-- The cells before the cut. -/
private def before (strip : Strip) (length : Nat) (i j : Int) : Bool := (if strip.isWide then j else i) < length

variable {strip : Strip} {runner : Player} {a b : Nat}

private theorem separates (isRunner : strip.IsRunner runner) (board : Board) :
    strip.rules.Separates runner.opponent board (strip.before a) := by
  rintro _ ⟨rule, listed, player, top, left, rfl⟩ -
  refine ⟨strip.before a top left, fun i j => ?_⟩
  simp only [Patch.shift, Rule.patch, Board.shift, isRunner rule listed player, across, before]
  cases strip.isWide <;> simp only [Bool.false_eq_true, if_true, if_false, ofRows_replicate] <;> grind

private theorem first_piece : (Board.ofRows (strip.rows (a + b))).only (strip.before a) = .ofRows (strip.rows a) := by
  funext i j
  obtain ⟨_, _, _ | _⟩ := strip <;>
    simp only [Board.only, rows, before, Bool.false_eq_true, if_true, if_false, ofRows_replicate] <;> grind

private theorem second_piece : (Board.ofRows (strip.rows (a + b))).only (fun i j => !strip.before a i j) =
    (Board.ofRows (strip.rows b)).shift (if strip.isWide then 0 else a) (if strip.isWide then a else 0) := by
  funext i j
  obtain ⟨_, _, _ | _⟩ := strip <;>
    simp only [Board.only, Board.shift, rows, before, Bool.false_eq_true, if_true, if_false, ofRows_replicate] <;> grind

/-- **The cut.** -/
theorem cut (isRunner : strip.IsRunner runner) : AsGood runner (strip.game a + strip.game b) (strip.game (a + b)) := by
  have apart := separates (a := a) isRunner (.ofRows (strip.rows (a + b)))
  refine good_trans (good_add (good_of_same (same_shift strip.rules _
    (if strip.isWide then 0 else a) (if strip.isWide then a else 0))) _) ?_
  rw [← second_piece, Strip.game, ← first_piece (b := b)]
  cases runner
  · exact (Rules.cut (negated := false) apart).1
  · exact good_of_neg (Rules.cut (negated := true) apart)

/-- **Joining.** -/
theorem join (isRunner : strip.IsRunner runner) (first : Wins .normal runner s (strip.game a))
    (second : Wins .normal runner runner.opponent (strip.game b)) : Wins .normal runner s (strip.game (a + b)) :=
  good_wins (good_trans (good_of_same (Same.add_zero _).symm) <|
    good_trans (good_add (good_of_second second) _) (cut isRunner)) first

private theorem cuts (isRunner : strip.IsRunner runner) : (a : Nat) → (later : List Nat) →
    AsGood runner ((a :: later).map strip.game).sum (strip.game (a :: later).sum)
  | _, [] => good_of_same (Same.add_zero _)
  | _, b :: later => good_trans (good_add (cuts isRunner b later) _) (cut isRunner)

/-- The runner wins a board if she wins the sum of its pieces. -/
theorem of_pieces (isRunner : strip.IsRunner runner) {later : List Nat}
    (wins : Wins .normal runner s ((a :: later).map strip.game).sum) :
    Wins .normal runner s (strip.game (a :: later).sum) :=
  good_wins (cuts isRunner a later) wins

/-- **Every length.** Outcomes that hold for one stride of the cycle hold for ever. -/
theorem every_length (isRunner : strip.IsRunner runner) {least stride : Nat} {first cycle : List (Option Outcome)}
    (positive : 0 < stride) (whole : stride % cycle.length = 0)
    (second : Wins .normal runner runner.opponent (strip.game stride))
    (hers : ∀ entry ∈ cycle, entry = none ∨ entry = some ⟨runner, runner⟩)
    (base : ∀ place < first.length + stride, ∀ outcome, outcomeAt first cycle place = some outcome →
      ∀ starter, (strip.game (least + place)).Wins .normal (outcome.winner starter) starter) :
    (Claim.outcomes least first cycle).Holds strip := by
  intro place
  induction place using Nat.strongRecOn with
  | ind place ih =>
    intro outcome listed starter
    by_cases early : place < first.length + stride
    · exact base place early outcome listed starter
    obtain ⟨past, rfl⟩ : ∃ past, place = first.length + past + stride := ⟨place - first.length - stride, by omega⟩
    have entry (past : Nat) : outcomeAt first cycle (first.length + past) = cycle[past % cycle.length]?.join := by
      rw [outcomeAt, if_neg (by omega), Nat.add_sub_cancel_left]
    rw [Nat.add_assoc, entry, Nat.add_mod, whole, Nat.add_zero, Nat.mod_mod] at listed
    have earlier := ih (first.length + past) (by omega) outcome ((entry past).trans listed) starter
    have winner : outcome.winner starter = runner := by
      rcases hers _ (List.mem_of_getElem? (Option.join_eq_some_iff.1 listed)) with absent | same
      · cases absent
      · cases same
        cases starter <;> rfl
    rw [winner] at earlier ⊢
    rw [← Nat.add_assoc least]
    exact join isRunner earlier second

end Strip
end Verified.Strips
