import Verified.Endless.Paths.Order
import Verified.Endless.Paths.Sequences

/-! # A good order leaves no path whose highest recurring weight is odd -/

namespace Verified.Endless

theorem all_below {size : Nat} {test : Nat → Bool} (h : (size.all fun v _ => test v) = true) {v : Nat}
    (below : v < size) : test v = true := by
  rw [Nat.all_eq_finRange_all, List.all_eq_true] at h
  exact h ⟨v, below⟩ (List.mem_finRange _)

private def Spans (weights starts : Array Nat) (count : Nat) : Prop :=
  ∀ i k, i < count → starts[i]! ≤ k → k ≤ i → weights[k]! ≤ weights[i]!

private theorem spanStart_sound {weights starts : Array Nat} {count : Nat} (spans : Spans weights starts count)
    (weight place : Nat) (known : place ≤ count) (k : Nat) (low : spanStart weights starts weight place ≤ k)
    (high : k < place) : weights[k]! ≤ weight := by
  fun_induction spanStart weights starts weight place with
  | case1 => omega
  | case2 place small ih =>
    by_cases skipped : k < min starts[place]! place
    · exact ih (by omega) low skipped
    · by_cases same : k = place
      · exact same ▸ small
      · exact Nat.le_trans (spans place k known (by omega) (by omega)) small
  | case3 => omega

private theorem spanStarts_sound (weights : Array Nat) (count : Nat) :
    (spanStarts weights count).size = count ∧ Spans weights (spanStarts weights count) count := by
  induction count with
  | zero => exact ⟨rfl, fun _ _ h => nomatch h⟩
  | succ count ih =>
    have grown : spanStarts weights (count + 1) =
        (spanStarts weights count).push (spanStart weights (spanStarts weights count) weights[count]! count) := by
      simp [spanStarts]
    rw [grown]
    generalize spanStarts weights count = starts at ih
    obtain ⟨rfl, spans⟩ := ih
    refine ⟨by simp, fun i k below low high => ?_⟩
    by_cases old : i < starts.size
    · refine spans i k old ?_ high
      rw [getElem!_pos _ i (by simpa using below), Array.getElem_push_lt old] at low
      rwa [getElem!_pos starts i old]
    · obtain rfl : i = starts.size := by omega
      rw [getElem!_pos _ _ (by simp), Array.getElem_push_eq] at low
      by_cases same : k = starts.size
      · exact same ▸ Nat.le_refl _
      · exact spanStart_sound spans _ _ (Nat.le_refl _) k low (by omega)

private theorem bounded (f : Nat → Nat) (size : Nat) : ∃ bound, ∀ v, v < size → f v < bound := by
  induction size with
  | zero => exact ⟨0, nofun⟩
  | succ size ih =>
    obtain ⟨bound, h⟩ := ih
    refine ⟨bound + f size + 1, fun v below => ?_⟩
    by_cases same : v = size
    · subst same; omega
    · have := h v (by omega); omega

theorem isGoodOrder_sound {size : Nat} {next : Nat → List Nat} {weight : Nat → Nat} {places weights : Array Nat}
    (good : isGoodOrder size (fun v test => (next v).all test) weight places weights = true)
    {path : Nat → Nat} (isPath : IsPath next path)
    (inside : ∀ i, path i < size) :
    ∃ top, Recurs (fun i => weight (path i)) top ∧ Eventually (fun i => weight (path i) ≤ top) ∧ top % 2 = 0 := by
  obtain ⟨bound, below⟩ := bounded weight size
  obtain ⟨top, recurs, atMost⟩ := exists_top (f := fun i => weight (path i)) (.always fun i => below _ (inside i))
  refine ⟨top, recurs, atMost, ?_⟩
  -- Take a late time at a vertex of the top weight that play comes back to.
  obtain ⟨n, late⟩ := atMost.and (eventually_recurs path size)
  obtain ⟨i, isLate, isTop⟩ := recurs n
  obtain ⟨j, later, returns⟩ := (late i isLate).2 (inside i) (i + 1)
  obtain ⟨k, after, low, high⟩ :=
    exists_crossing (f := fun i => places[path i]!) later (Nat.le_of_eq (by simp only [returns]))
  have checked (i : Nat) := Bool.and_eq_true_iff.1 (all_below good (inside i))
  have placed (i : Nat) : places[path i]! < weights.size ∧ weights[places[path i]!]! = weight (path i) := by
    obtain ⟨fits, same⟩ := Array.getElem?_eq_some_iff.1 (eq_of_beq (checked i).1)
    exact ⟨fits, (getElem!_pos weights _ fits).trans same⟩
  have edge := List.all_eq_true.1 (checked k).2 _ (isPath k)
  simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at edge low high isTop
  obtain ⟨even, spanned⟩ := edge.resolve_left (by omega)
  have highest := (spanStarts_sound weights weights.size).2 _ places[path i]! (placed (k + 1)).1 (by omega) high
  rw [(placed (k + 1)).2] at highest even
  rw [(placed i).2] at highest
  have : weight (path (k + 1)) ≤ top := (late (k + 1) (by omega)).1
  omega

end Verified.Endless
