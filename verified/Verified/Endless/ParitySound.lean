import Verified.Endless.Parity
import Verified.Endless.Paths.OrderSound
import Verified.Endless.Trap

/-! # A solution that passes the check solves its parity game -/

namespace Verified.Endless

theorem checkSteps_sound {count : Nat} {test : Nat → Bool} {reason : String} :
    Ensures (checkSteps count test reason) fun _ => ∀ step, step < count → test step = true :=
  .ite (fun h => .pure fun _ => all_below h) fun _ => .reject

namespace Solution
variable {solution : Solution}

private theorem allSuccessors_eq (graph : Graph) (v : Nat) (test : Nat → Bool) :
    graph.allSuccessors v test = (graph.successors v).all test := by
  rw [Bool.eq_iff_iff]
  simp [Graph.allSuccessors, Graph.successors, Nat.all_eq_finRange_all, Fin.forall_iff]

private def kept (solution : Solution) (v : Nat) : List Nat :=
  if solution.owner v = solution.winner v then [solution.chosen v] else solution.graph.successors v

private theorem allKept_eq (v : Nat) (test : Nat → Bool) : solution.allKept v test = (solution.kept v).all test := by
  unfold allKept kept
  split <;> simp [allSuccessors_eq]

private theorem leftCount_eq : (List.range solution.size).countP (solution.winner · = .left) = solution.leftCount := by
  unfold leftCount
  induction solution.size with
  | zero => rfl
  | succ size ih => by_cases wins : solution.winner size = .left <;> simp [List.range_succ, ih, wins]

private theorem trap (legal : ∀ v, v < solution.size → solution.isLegal v = true)
    (stays : ∀ v, v < solution.size → solution.staysInRegion v = true) (player : Player) :
    Trap (parityArena solution.vertex) player id solution.kept
      fun v => v < solution.size ∧ solution.winner v = player := by
  simp only [isLegal, staysInRegion, allKept_eq, allSuccessors_eq, Bool.and_eq_true, Bool.or_eq_true,
    List.all_eq_true, decide_eq_true_eq, bne_iff_ne] at legal stays
  have isMove {v} (inside : v < solution.size) (hers : solution.owner v = solution.winner v) :
      solution.chosen v ∈ solution.graph.successors v :=
    List.mem_map_of_mem (List.mem_range.2 ((legal v inside).2.resolve_left (· hers)))
  constructor
  · rintro v ⟨inside, rfl⟩ (hers : solution.owner v = _) _
    have isKept : solution.chosen v ∈ solution.kept v := by simp [kept, hers]
    exact ⟨_, isKept, ⟨(legal v inside).1 _ (isMove inside hers), stays v inside _ isKept⟩, isMove inside hers⟩
  · rintro v ⟨inside, rfl⟩ (his : ¬ solution.owner v = _) w (move : w ∈ solution.graph.successors v)
    have isKept : w ∈ solution.kept v := by simpa only [kept, if_neg his] using move
    exact ⟨w, isKept, ⟨(legal v inside).1 w move, stays v inside w isKept⟩, rfl⟩
  · rintro v ⟨inside, rfl⟩ (stuck : solution.graph.successors v = [])
    exact ⟨fun hers => absurd stuck (List.ne_nil_of_mem (isMove inside hers)), nofun⟩

private theorem paths (wins : solution.winsCycles = true) (player : Player) (path : Nat → Nat)
    (isPath : IsPath solution.kept path)
    (owned : ∀ i, path i < solution.size ∧ solution.winner (path i) = player) :
    (parityArena solution.vertex).winsEndless player path := by
  simp only [winsCycles, allKept_eq] at wins
  obtain ⟨top, recurs, atMost, even⟩ := isGoodOrder_sound wins isPath fun i => (owned i).1
  simp only [weight, fun i => (owned i).2] at recurs atMost
  generalize shifted : (if player = .left then 2 else 1) = shift at recurs atMost
  refine ⟨top - shift, fun n => ?_, fun other often => ?_, ?_⟩
  · exact (recurs n).imp fun i ⟨late, same⟩ => ⟨late, Nat.eq_sub_of_add_eq same⟩
  · obtain ⟨i, same, small⟩ := Often.meets often atMost
    exact Nat.le_sub_of_add_le (same ▸ small)
  · obtain ⟨i, _, same⟩ := recurs 0
    have : shift ≤ top := same ▸ Nat.le_add_left _ _
    cases player <;> simp at shifted ⊢ <;> omega

theorem check_sound (solution : Solution) (count : Nat) :
    Ensures (solution.check count) fun _ => LeftWinsVertices solution.size solution.vertex count := by
  refine .bind checkSteps_sound fun _ legal => .bind checkSteps_sound fun _ stays => ?_
  refine .ite (fun _ => .reject) fun wins => .ite (fun counted => .pure ?_) fun _ => .reject
  refine ⟨solution.winner, fun player => ?_, leftCount_eq.trans counted⟩
  exact (trap legal stays player).strategy (paths (by simpa using wins) player) (fun _ (_ : Fin 1) => True)
    (fun _ _ => ⟨0, trivial⟩) fun _ _ _ _ _ same _ _ => same

end Solution
end Verified.Endless
