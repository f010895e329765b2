import Verified.Claiming.Claims
import Verified.Claiming.Theory.Winning

/-! # A claim holds if its `prove` step passes the check -/

namespace Verified.Claiming.Referee
variable {End : Type} {referee : Referee End} {game : Contest} {stones : Stones} {winner : Player} {first : Bool}

structure IsFair (referee : Referee End) (game : Contest) : Prop where
  monotone : game.IsMonotone
  size : referee.size = game.size
  isOver : ∀ stones, Ensures (referee.isOver stones) fun over => over = true ↔ game.IsOver stones
  meets : ∀ last winner first stones, Ensures (referee.meets last winner first stones) fun _ =>
    Forces (game.Suffices · winner) first (stones · = some winner) (stones · ≠ some winner.opponent)

private theorem moves_sound (fair : referee.IsFair game) :
    Ensures (referee.moves stones) fun moves => ∀ cell, cell ∈ moves ↔ game.IsMove stones cell :=
  .bind (fair.isOver stones) fun over same =>
    .ite (fun h => .pure (by simp [Contest.IsMove, same.1 h])) fun h =>
      .pure (by simp [Contest.IsMove, mt same.2 h, fair.size])

private theorem follow_sound (fair : referee.IsFair game) {chain : Chain End} :
    Ensures (referee.follow chain winner first stones) fun _ =>
      game.Wins winner (if first then winner else winner.opponent) stones := by
  unfold follow
  split
  · exact (fair.meets _ _ _ _).mono fun _ => Contest.wins_of_forces fair.monotone
  · refine .bind (moves_sound fair) fun moves listed => .ite (fun _ => .reject) fun turn =>
      .ite (fun legal => (fair.meets _ _ _ _).mono fun _ forces => ?_) fun _ => .reject
    obtain rfl : first = true := by simpa using turn
    exact .move ((listed _).1 legal) (Contest.wins_of_forces fair.monotone forces)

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

end Verified.Claiming.Referee
