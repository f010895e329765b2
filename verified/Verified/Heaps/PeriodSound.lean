import Verified.Heaps.Options
import Verified.Heaps.Period
import Verified.Heaps.SequenceSound

/-! # A period that passes the check holds for ever, and is the least -/

namespace Verified.Heaps
open Game HeapRule
variable {rule : HeapRule} {sequence : Sequence} {start start' length length' : Nat}

/-- The two heaps have the same value. -/
private abbrev Alike (rule : HeapRule) (a b : Nat) : Prop := rule.loose [a] ≈ rule.loose [b]

private def Repeats (rule : HeapRule) (start length : Nat) : Prop := ∀ n, start ≤ n → Alike rule (n + length) n

private theorem hasPeriod_iff : rule.HasPeriod start length ↔ 0 < length ∧ Repeats rule start length := by
  have alike (a b : Nat) : rule.game [a] ≈ rule.game [b] ↔ Alike rule a b :=
    ⟨fun equal => Equal.trans (game_same _).symm.equal (Equal.trans equal (game_same _).equal),
      fun equal => Equal.trans (game_same _).equal (Equal.trans equal (game_same _).symm.equal)⟩
  simp only [HasPeriod, Repeats, hasValue_iff (game_ends _), alike]

private theorem le_mostTaken {k : Nat} (taken : k ∈ rule.leavingNone ∨ k ∈ rule.leavingOne ∨ k ∈ rule.leavingTwo) :
    k ≤ mostTaken rule := by
  have listed : k ∈ 0 :: (rule.leavingNone ++ rule.leavingOne ++ rule.leavingTwo) := by simp [taken]
  exact (List.max?_le_iff (List.max?_cons' ..)).1 (Nat.le_refl _) k listed

private theorem bound_whole : max start 1 + mostTaken rule ≤ periodBound rule start length := by
  simp only [periodBound]
  repeat' split
  all_goals omega

private theorem bound_split {k : Nat} (taken : k ∈ rule.leavingTwo) :
    2 * max start 1 + length + k ≤ periodBound rule start length ∧
      (rule.unequal = true → 2 * max start 1 + 2 * length + k ≤ periodBound rule start length) := by
  have := le_mostTaken (.inr (.inr taken))
  cases unequal : rule.unequal <;> simp [periodBound, List.ne_nil_of_mem taken, unequal] <;> omega

private theorem alike_pair {a b a' b' : Nat} (first : Alike rule a a') (second : Alike rule b b') :
    rule.loose [a, b] ≈ rule.loose [a', b'] :=
  Equal.trans (loose_append [a] [b]).equal (Equal.trans (Equal.add first second) (loose_append [a'] [b']).symm.equal)

section Step
variable {n : Nat} {parts : List Nat} (positive : 0 < length) (late : periodBound rule start length ≤ n)
  (earlier : ∀ m, m < n → start ≤ m → Alike rule (m + length) m)
include positive late earlier

/-- A move from the larger heap is matched by taking the period off a part that is large enough. -/
private theorem shorten (leaves : rule.Leaves (n + length) parts) :
    ∃ parts', rule.Leaves n parts' ∧ rule.loose parts ≈ rule.loose parts' := by
  have whole := bound_whole (rule := rule) (start := start) (length := length)
  have less {a : Nat} (large : max start 1 + length ≤ a) (small : a < n + length) : Alike rule a (a - length) := by
    simpa [show a - length + length = a by omega] using earlier (a - length) (by omega) (by omega)
  cases leaves with
  | none taken =>
    have := le_mostTaken (.inl taken)
    omega
  | one k a taken =>
    have := le_mostTaken (.inr (.inl taken))
    exact ⟨_, .one k (a - length) taken (by omega) ‹_› (by omega), less (by omega) (by omega)⟩
  | two k a b taken total _ _ unequal =>
    have bound := bound_split (start := start) (length := length) taken
    have : (max start 1 + length ≤ a ∧ (rule.unequal = true → a - length ≠ b)) ∨
        (max start 1 + length ≤ b ∧ (rule.unequal = true → a ≠ b - length)) := by
      cases isUnequal : rule.unequal <;> simp [isUnequal] at bound ⊢ <;> omega
    rcases this with ⟨large, unequal⟩ | ⟨large, unequal⟩
    · exact ⟨_, .two k _ _ taken (by omega) (by omega) ‹_› unequal, alike_pair (less large (by omega)) (Equal.refl _)⟩
    · exact ⟨_, .two k _ _ taken (by omega) ‹_› (by omega) unequal, alike_pair (Equal.refl _) (less large (by omega))⟩

/-- A move from the smaller heap is matched by adding the period to its larger part. -/
private theorem lengthen (leaves : rule.Leaves n parts) :
    ∃ parts', rule.Leaves (n + length) parts' ∧ rule.loose parts' ≈ rule.loose parts := by
  have whole := bound_whole (rule := rule) (start := start) (length := length)
  cases leaves with
  | none taken =>
    have := le_mostTaken (.inl taken)
    omega
  | one k a taken =>
    have := le_mostTaken (.inr (.inl taken))
    exact ⟨_, .one k (a + length) taken (by omega) ‹_› (by omega), earlier a (by omega) (by omega)⟩
  | two k a b taken =>
    have := (bound_split (start := start) (length := length) taken).1
    by_cases larger : b ≤ a
    · exact ⟨_, .two k (a + length) b taken (by omega) (by omega) ‹_› (fun _ => by omega),
        alike_pair (earlier a (by omega) (by omega)) (Equal.refl _)⟩
    · exact ⟨_, .two k a (b + length) taken (by omega) ‹_› (by omega) (fun _ => by omega),
        alike_pair (Equal.refl _) (earlier b (by omega) (by omega))⟩

end Step

/-- **The periodicity theorem** (Guy and Smith 1956). -/
private theorem repeats_of_window (positive : 0 < length)
    (window : ∀ n, start ≤ n → n < periodBound rule start length → Alike rule (n + length) n) :
    Repeats rule start length := by
  intro n
  induction n using Nat.strongRecOn with
  | _ n ih =>
    intro started
    rcases Nat.lt_or_ge n (periodBound rule start length) with early | late
    · exact window n started early
    refine Equal.of_options (fun _ _ move => ?_) fun _ _ move => ?_ <;> obtain ⟨_, leaves, rfl⟩ := moves_heap.1 move
    · obtain ⟨_, leaves, equal⟩ := shorten positive late ih leaves
      exact ⟨_, moves_heap.2 ⟨_, leaves, rfl⟩, equal⟩
    · obtain ⟨_, leaves, equal⟩ := lengthen positive late ih leaves
      exact ⟨_, moves_heap.2 ⟨_, leaves, rfl⟩, equal⟩

private theorem Repeats.times (period : Repeats rule start length) (count : Nat) :
    Repeats rule start (length * count) := by
  induction count with
  | zero => exact fun _ _ => Equal.refl _
  | succ count ih =>
    intro n started
    rw [Nat.mul_succ, ← Nat.add_assoc]
    exact Equal.trans (period _ (by omega)) (ih n started)

/-- All periods hold from the same start. -/
private theorem Repeats.earlier (period : Repeats rule start length) (positive : 0 < length)
    (other : Repeats rule start' length') : Repeats rule start length' := by
  intro n started
  have : start' ≤ length * start' := Nat.le_mul_of_pos_left _ positive
  refine Equal.trans (Equal.symm (period.times start' _ (by omega))) (Equal.trans ?_ (period.times start' n started))
  rw [Nat.add_right_comm]
  exact other _ (by omega)

private theorem Repeats.gcd (first : Repeats rule start length) (second : Repeats rule start length') :
    Repeats rule start (length.gcd length') := by
  induction length, length' using Nat.gcd.induction with
  | H0 => simpa using second
  | H1 a b _ ih =>
    rw [Nat.gcd_rec]
    refine ih (fun n started => Equal.trans (Equal.symm (first.times (b / a) _ (by omega))) ?_) first
    rw [Nat.add_assoc, Nat.mod_add_div]
    exact second n started

private theorem repeats_iff (valid : sequence.Valid rule) {count : Nat}
    (inside : start + count + length ≤ sequence.values.size) :
    repeats sequence.values start count length = true ↔ ∀ n, start ≤ n → n < start + count → Alike rule (n + length) n := by
  have alike (n : Nat) (early : n < start + count) :
      sequence.values[n + length]! = sequence.values[n]! ↔ Alike rule (n + length) n := by
    have larger := valid.worth (n + length) (by omega)
    have smaller := valid.worth n (by omega)
    exact ⟨fun same => Equal.trans (same ▸ larger) (Equal.symm smaller),
      fun equal => nim_injective (Equal.trans (Equal.symm larger) (Equal.trans equal smaller))⟩
  simp only [repeats, Nat.all_eq_finRange_all, List.all_eq_true, List.mem_finRange, forall_const, beq_iff_eq]
  constructor
  · intro same n started early
    exact (alike n early).1 (by simpa only [Nat.add_sub_cancel' started] using same ⟨n - start, by omega⟩)
  · exact fun equal offset => (alike _ (by omega)).2 (equal _ (by omega) (by omega))

theorem Sequence.repeat_sound (valid : sequence.Valid rule) (start length : Nat) :
    Ensures (sequence.repeat rule start length) (·.Valid rule) := by
  refine .ite (fun _ => .reject) fun nonzero => .ite (fun _ => .reject) fun fits =>
    .ite (fun _ => .reject) fun window => .ite (fun _ => .reject) fun earliest =>
    .ite (fun _ => .reject) fun shortest => .pure ⟨valid.worth, valid.suits, valid.rare, ?_⟩
  rintro _ _ ⟨⟩
  have positive : 0 < length := by omega
  have whole := bound_whole (rule := rule) (start := start) (length := length)
  have period : Repeats rule start length := repeats_of_window positive fun n started early =>
    (repeats_iff (count := periodBound rule start length - start) valid (by omega)).1 (by simpa using window)
      n started (by omega)
  refine ⟨hasPeriod_iff.2 ⟨positive, period⟩, fun start' length' other => ?_⟩
  obtain ⟨positive', other⟩ := hasPeriod_iff.1 other
  constructor <;> refine Nat.le_of_not_lt fun less => ?_
  · exact earliest ⟨by omega, (repeats_iff valid (by omega)).2 fun n _ _ => other.earlier positive' period n (by omega)⟩
  · have common := period.gcd (period.earlier positive other)
    have := Nat.gcd_le_right length positive'
    refine shortest ?_
    rw [Nat.any_eq_finRange_any, List.any_eq_true]
    refine ⟨⟨length.gcd length', by omega⟩, List.mem_finRange _, ?_⟩
    simp only [Nat.mod_eq_zero_of_dvd (Nat.gcd_dvd_left ..), BEq.rfl, Bool.true_and]
    exact (repeats_iff valid (by omega)).2 fun n started _ => common n started

theorem Sequence.value?_sound (valid : sequence.Valid rule) {heap value : Nat}
    (found : sequence.value? heap = some value) : rule.Worth heap value := by
  have listed {heap : Nat} (found : sequence.values[heap]? = some value) : rule.Worth heap value := by
    obtain ⟨inside, rfl⟩ := Array.getElem?_eq_some_iff.1 found
    exact getElem!_pos sequence.values heap inside ▸ valid.worth heap inside
  unfold value? at found
  split at found
  next start length known =>
    split at found
    · exact listed found
    · have period := (hasPeriod_iff.1 (valid.period start length known).1).2
      have alike := period.times ((heap - start) / length) (start + (heap - start) % length) (by omega)
      rw [Nat.add_assoc, Nat.mod_add_div, Nat.add_sub_cancel' (by omega)] at alike
      exact Equal.trans alike (listed found)
  next => exact listed found

end Verified.Heaps
