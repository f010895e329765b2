import Verified.Claiming.Claims
import Verified.Claiming.Theory.Winning

/-! # A claim holds if its `prove` step passes the check -/

namespace Verified.Claiming

def Goal.IsMet (game : Contest) (goal : Goal) : Prop := game.Wins goal.winner goal.starter goal.stones

/-- Only the cells of the board count. -/
private theorem wins_of_same {game : Contest} {winner starter : Player} {a b : Stones} (monotone : game.IsMonotone)
    (wins : game.Wins winner starter a) (same : ∀ cell, cell < game.size → a cell = b cell) : game.Wins winner starter b := by
  have moves {a b : Stones} (same : ∀ cell, cell < game.size → a cell = b cell) {cell} (move : game.IsMove a cell) :
      game.IsMove b cell :=
    ⟨mt (.imp fun _ => monotone.suffices (by grind)) move.1, move.2.1, same cell move.2.1 ▸ move.2.2⟩
  induction wins generalizing b with
  | won won => exact .won (monotone.suffices (by grind) won)
  | move move _ ih => exact .move (moves same move) (ih (by grind [Stones.put]))
  | replies some _ ih =>
    exact .replies (some.imp fun _ => moves same) fun cell move =>
      ih cell (moves (fun cell inside => (same cell inside).symm) move) (by grind [Stones.put])

namespace Referee
variable {End : Type} {referee : Referee End} {game : Contest} {stones : Stones} {winner : Player} {first : Bool}

structure IsFair (referee : Referee End) (game : Contest) : Prop where
  monotone : game.IsMonotone
  size : referee.size = game.size
  isOver : ∀ stones, Ensures (referee.isOver stones) fun over => over = true ↔ game.IsOver stones
  meets : ∀ last winner first stones, Ensures (referee.meets last winner first stones) fun _ =>
    Forces (game.Suffices · winner) first (stones · = some winner) (stones · ≠ some winner.opponent)
  recalls : ∀ last met, referee.recalls last = some met → ∀ goal ∈ met, goal.IsMet game

private theorem moves_sound (fair : referee.IsFair game) :
    Ensures (referee.moves stones) fun moves => ∀ cell, cell ∈ moves ↔ game.IsMove stones cell :=
  .bind (fair.isOver stones) fun over same =>
    .ite (fun h => .pure (by simp [Contest.IsMove, same.1 h])) fun h =>
      .pure (by simp [Contest.IsMove, mt same.2 h, fair.size])

private theorem conclude_sound (fair : referee.IsFair game) {last : End} :
    Ensures (referee.conclude last winner first stones) fun _ =>
      game.Wins winner (if first then winner else winner.opponent) stones := by
  unfold conclude
  split
  · exact (fair.meets _ _ _ _).mono fun _ => Contest.wins_of_forces fair.monotone
  next met cited =>
    refine .ite (fun found => .pure ?_) fun _ => .reject
    simp only [List.any_eq_true, Goal.isSame, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range, fair.size] at found
    obtain ⟨goal, listed, ⟨starter, rfl⟩, same⟩ := found
    exact starter ▸ wins_of_same fair.monotone (fair.recalls last met cited goal listed) same

private theorem follow_sound (fair : referee.IsFair game) {chain : Chain End} :
    Ensures (referee.follow chain winner first stones) fun _ =>
      game.Wins winner (if first then winner else winner.opponent) stones := by
  unfold follow
  split
  · exact conclude_sound fair
  · refine .bind (moves_sound fair) fun moves listed => .ite (fun _ => .reject) fun turn =>
      .ite (fun legal => (conclude_sound fair).mono fun _ wins => ?_) fun _ => .reject
    obtain rfl : first = true := by simpa using turn
    exact .move ((listed _).1 legal) wins

private theorem eachMove_sound {check : Nat → Chain End → Checked Bool} {P : Nat → Bool → Prop}
    (sound : ∀ cell chain, Ensures (check cell chain) (P cell)) (cells : List Nat) (chains : List (Chain End)) :
    Ensures (eachMove check cells chains) fun winning =>
      (∀ cell ∈ winning, cell ∈ cells ∧ P cell true) ∧ ∀ cell ∈ cells, cell ∈ winning ∨ P cell false := by
  fun_induction eachMove check cells chains with
  | case1 => exact .pure (by simp)
  | case2 cell cells chain chains ih =>
    exact .bind (sound cell chain) fun wins _ => .bind ih fun _ _ => .pure (by cases wins <;> grind)
  | case3 => exact .reject

theorem prove_sound (fair : referee.IsFair game) (claim : Claim) (argument : Argument End) :
    Ensures (referee.prove stones claim argument) fun _ => claim.Holds game stones := by
  have unmarked {chain winner first stones} : Ensures (referee.unmarked chain winner first stones) fun _ =>
      game.Wins winner (if first then winner else winner.opponent) stones :=
    .ite (fun _ => .reject) fun _ => follow_sound fair
  unfold prove
  split
  next starter winner _ =>
    exact unmarked.mono fun _ wins => by cases starter <;> cases winner <;> exact wins
  next starter winner chains =>
    refine .bind (moves_sound fair) fun moves listed => .ite (fun _ => .reject) fun second =>
      .ite (fun _ => .reject) fun some => ?_
    obtain rfl := (winner.eq_or_opponent starter).resolve_left second
    refine .bind (eachMove_sound (P := fun cell _ => game.Wins winner winner (stones.put cell winner.opponent))
      (fun _ _ => .bind unmarked fun _ wins => .pure wins) _ _) fun _ each => .pure ?_
    refine .replies ((List.exists_mem_of_ne_nil _ some).imp fun _ => (listed _).1) fun cell move => ?_
    exact (each.2 cell ((listed _).2 move)).elim (fun h => (each.1 cell h).2) id
  next starter cells chains =>
    refine .bind (moves_sound fair) fun moves listed => .bind (eachMove_sound
      (P := fun cell wins => wins = true ↔ game.Wins starter starter.opponent (stones.put cell starter)) ?_ _ _)
      fun _ each => .ite (fun same => .pure fun cell => by grind) fun _ => .reject
    intro cell chain
    unfold judge
    split
    · exact .bind (follow_sound fair) fun _ wins => .pure (iff_of_true rfl wins)
    · exact .bind (follow_sound fair) fun _ loses =>
        .pure (iff_of_false nofun fun wins => wins.not_opponent fair.monotone loses)
    · exact .reject
  next => exact .reject

end Referee
end Verified.Claiming
