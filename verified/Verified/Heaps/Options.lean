import Verified.Heaps.Theory

/-! # The listed options of heaps are their moves -/

namespace Verified.HeapRule
open Game
variable {rule : HeapRule} {p : Player} {heap : Nat} {heaps parts next : List Nat}

/-- Whether a move may leave these parts of the heap, the larger first. -/
def isRemainder (rule : HeapRule) (heap : Nat) : List Nat → Bool
  | [] => 0 < heap ∧ heap ∈ rule.leavingNone
  | [a] => 0 < a ∧ a < heap ∧ heap - a ∈ rule.leavingOne
  | [a, b] => 0 < b ∧ b + rule.unequal.toNat ≤ a ∧ a + b ≤ heap ∧ heap - a - b ∈ rule.leavingTwo
  | _ => false

theorem mem_remains : parts ∈ rule.remains heap ↔ rule.isRemainder heap parts = true := by
  simp only [remains, List.mem_mergeSort, List.mem_append, List.mem_map, List.mem_filter, List.mem_flatMap,
    List.mem_range'_1, List.mem_ite_nil_right, List.mem_singleton, decide_eq_true_eq]
  constructor
  · rintro ((⟨clears, rfl⟩ | ⟨k, ⟨taken, _⟩, rfl⟩) | ⟨k, taken, part, _, rfl⟩) <;> refine decide_eq_true ?_
    · exact clears
    · exact ⟨by omega, by omega, by rwa [show heap - (heap - k) = k by omega]⟩
    · exact ⟨by omega, by omega, by omega, by rwa [show heap - (heap - k - part) - part = k by omega]⟩
  · fun_cases isRemainder rule heap parts <;> intro fits
    · exact .inl (.inl ⟨of_decide_eq_true fits, rfl⟩)
    · obtain ⟨_, _, taken⟩ := of_decide_eq_true fits
      exact .inl (.inr ⟨_, ⟨taken, by omega⟩, by simp; omega⟩)
    next a b =>
      obtain ⟨_, _, _, taken⟩ := of_decide_eq_true fits
      exact .inr ⟨_, taken, b, by omega, by simp; omega⟩
    · cases fits

theorem leaves_of_isRemainder : rule.isRemainder heap parts = true → rule.Leaves heap parts := by
  fun_cases isRemainder rule heap parts <;> intro fits
  · exact .none (of_decide_eq_true fits).2 (of_decide_eq_true fits).1
  · obtain ⟨_, _, taken⟩ := of_decide_eq_true fits
    exact .one _ _ taken (by omega) (by omega) ‹_›
  · obtain ⟨_, larger, _, taken⟩ := of_decide_eq_true fits
    exact .two _ _ _ taken (by omega) (by omega) ‹_› fun unequal => by simp [unequal] at larger; omega
  · cases fits

private theorem Leaves.sorted (leaves : rule.Leaves heap parts) :
    ∃ sorted, rule.isRemainder heap sorted = true ∧ sorted.Perm parts := by
  cases leaves with
  | none taken positive => exact ⟨[], decide_eq_true ⟨positive, taken⟩, .refl _⟩
  | one k a taken => exact ⟨[a], decide_eq_true ⟨‹_›, by omega, by rwa [show heap - a = k by omega]⟩, .refl _⟩
  | two k a b taken _ _ _ unequal =>
    have : b + rule.unequal.toNat ≤ a ∨ a + rule.unequal.toNat ≤ b := by
      cases isUnequal : rule.unequal <;> simp [isUnequal] at unequal ⊢ <;> omega
    rcases this with larger | larger
    · exact ⟨[a, b], decide_eq_true ⟨‹_›, larger, by omega, by rwa [show heap - a - b = k by omega]⟩, .refl _⟩
    · exact ⟨[b, a], decide_eq_true ⟨‹_›, larger, by omega, by rwa [show heap - b - a = k by omega]⟩, .swap ..⟩

theorem mem_options : next ∈ rule.options heaps ↔
    ∃ heap ∈ heaps, ∃ parts, rule.isRemainder heap parts = true ∧ tidy (parts ++ heaps.erase heap) = next := by
  simp only [options, List.mem_flatMap, List.mem_map, mem_remains, List.mem_eraseDups]
  refine exists_congr fun heap => and_congr_left fun ⟨_, fits, _⟩ => ?_
  simp [tidy, Nat.ne_of_gt (leaves_of_isRemainder fits).positive]

/-- The lists hold the same heaps, apart from empty ones. -/
private def Alike (a b : List Nat) : Prop := ∀ heap, heap ≠ 0 → a.count heap = b.count heap

private theorem count_tidy (nonzero : heap ≠ 0) : (tidy heaps).count heap = heaps.count heap :=
  ((List.mergeSort_perm ..).count_eq heap).trans (List.count_filter (by simpa using nonzero))

theorem game_same (heaps : List Nat) : rule.game heaps ≡ rule.loose heaps := by
  have step {a before after parts parts' : List Nat} {heap : Nat} (alike : Alike a (before ++ heap :: after))
      (perm : parts.Perm parts') : Alike (tidy (parts ++ a.erase heap)) (before ++ parts' ++ after) := by
    intro other nonzero
    have := alike other nonzero
    simp only [count_tidy nonzero, List.count_append, List.count_erase, List.count_cons, perm.count_eq] at this ⊢
    omega
  have mem {a b : List Nat} {heap : Nat} (alike : Alike a b) (positive : 0 < heap) : heap ∈ a ↔ heap ∈ b := by
    rw [← List.count_pos_iff, ← List.count_pos_iff, alike heap (by omega)]
  refine .of_positions _ _ Alike ?_ ?_ fun _ _ => rfl
  · intro _ (a : List Nat) (b : List Nat) _ alike move
    obtain ⟨heap, listed, parts, fits, rfl⟩ := mem_options.1 move
    have leaves := leaves_of_isRemainder fits
    obtain ⟨before, after, rfl⟩ := List.append_of_mem ((mem alike leaves.positive).1 listed)
    exact ⟨_, ⟨before, heap, parts, after, rfl, leaves, rfl⟩, step alike (.refl _)⟩
  · rintro _ (a : List Nat) _ _ alike ⟨before, heap, parts, after, rfl, leaves, rfl⟩
    obtain ⟨sorted, fits, perm⟩ := leaves.sorted
    exact ⟨_, mem_options.2 ⟨heap, (mem alike leaves.positive).2 (by simp), sorted, fits, rfl⟩, step alike perm⟩

theorem game_ends (heaps : List Nat) : Ends (rule.game heaps) := (game_same heaps).symm.ends (loose_ends heaps)

def hasMoves (rule : HeapRule) (heap : Nat) : Bool :=
  rule.leavingOne.any (fun k => 0 < k && k < heap) || rule.leavingTwo.any (· + 2 + rule.unequal.toNat ≤ heap) ||
    (0 < heap && rule.leavingNone.contains heap)

private theorem Leaves.hasMoves (leaves : rule.Leaves heap parts) : rule.hasMoves heap = true := by
  simp only [HeapRule.hasMoves, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, decide_eq_true_eq, List.contains_iff_mem]
  cases leaves with
  | none taken positive => exact .inr ⟨positive, taken⟩
  | one k a taken => exact .inl (.inl ⟨k, taken, by omega⟩)
  | two k a b taken _ _ _ unequal =>
    exact .inl (.inr ⟨k, taken, by cases isUnequal : rule.unequal <;> simp [isUnequal] at unequal ⊢ <;> omega⟩)

/-- Each heap that has a move is a summand. -/
theorem game_summands (heaps : List Nat) :
    rule.game heaps ≡ (((heaps.filter rule.hasMoves).map ([·])).map rule.game).sum := by
  refine (game_same heaps).trans ?_
  induction heaps with
  | nil => exact loose_nil
  | cons heap heaps ih =>
    refine (loose_append [heap] heaps).trans ?_
    rw [List.filter_cons]
    split
    · exact (game_same [heap]).symm.add ih
    next stuck =>
      have zero : rule.loose [heap] ≡ 0 := .zero fun _ _ move => (moves_heap.1 move).elim fun _ found => stuck found.1.hasMoves
      exact (zero.add ih).trans (Same.zero_add _)

end Verified.HeapRule
