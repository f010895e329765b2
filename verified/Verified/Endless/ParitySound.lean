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

private theorem trap (legal : ∀ v, v < solution.vertices.size → solution.isLegal v = true)
    (stays : ∀ v, v < solution.vertices.size → solution.staysInRegion v = true) (player : Player) :
    Trap (parityArena solution.vertices) player id solution.kept
      fun v => v < solution.vertices.size ∧ solution.winner v = player := by
  simp only [isLegal, staysInRegion, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, decide_eq_true_eq,
    bne_iff_ne] at legal stays
  constructor
  · rintro v ⟨inside, rfl⟩ (hers : solution.vertices[v]!.owner = _) _
    have fits := (legal v inside).2.resolve_left (· hers)
    have isKept : solution.vertices[v]!.successors[solution.choices[v]!] ∈ solution.kept v := by
      simp only [kept, if_pos hers, List.getElem?_eq_getElem fits, Option.toList, List.mem_singleton]
    exact ⟨_, isKept, ⟨(legal v inside).1 _ (List.getElem_mem _), stays v inside _ isKept⟩, List.getElem_mem _⟩
  · rintro v ⟨inside, rfl⟩ (his : ¬ solution.vertices[v]!.owner = _) w (move : w ∈ solution.vertices[v]!.successors)
    have isKept : w ∈ solution.kept v := by simpa only [kept, if_neg his] using move
    exact ⟨w, isKept, ⟨(legal v inside).1 w move, stays v inside w isKept⟩, rfl⟩
  · rintro v ⟨inside, rfl⟩ (stuck : solution.vertices[v]!.successors = [])
    have his := (legal v inside).2.resolve_right (by rw [stuck]; exact Nat.not_lt_zero _)
    exact ⟨fun hers => absurd hers his, nofun⟩

private theorem paths (wins : solution.winsCycles = true) (player : Player) (path : Nat → Nat)
    (isPath : IsPath solution.kept path)
    (owned : ∀ i, path i < solution.vertices.size ∧ solution.winner (path i) = player) :
    (parityArena solution.vertices).winsEndless player path := by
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
    Ensures (solution.check count) fun _ => LeftWinsVertices solution.vertices count := by
  refine .bind checkSteps_sound fun _ legal => .bind checkSteps_sound fun _ stays => ?_
  refine .ite (fun _ => .reject) fun wins => .ite (fun counted => .pure ?_) fun _ => .reject
  refine ⟨solution.winner, fun player => ?_, counted⟩
  exact (trap legal stays player).strategy (paths (by simpa using wins) player) (fun _ (_ : Fin 1) => True)
    (fun _ _ => ⟨0, trivial⟩) fun _ _ _ _ _ same _ _ => same

end Solution
end Verified.Endless
