import Verified.Heaps.Sequence
import Verified.Heaps.Theory

/-! # The values that pass the check are the nim values -/

namespace Verified.Heaps
open Game
variable {rule : HeapRule} {values rare : Array Nat} {sequence : Sequence} {sieve : Sieve}

private theorem hasOddBits_xor (a b : Nat) (bits : List Nat) :
    hasOddBits (a ^^^ b) bits = (hasOddBits a bits ^^ hasOddBits b bits) := by
  induction bits with
  | nil => rfl
  | cons bit bits ih =>
    simp only [hasOddBits, ih, Nat.testBit_xor]
    cases a.testBit bit <;> cases b.testBit bit <;> simp

/-- A split gives a common value exactly if one of its parts is common and the other is not. -/
private theorem isCommon_split (suits : sieve.suits rule = true) {k : Nat} (taken : k ∈ rule.leavingTwo)
    (a b x y : Nat) : sieve.isCommon (a + b + k) (x ^^^ y) = (sieve.isCommon a x ^^ sieve.isCommon b y) := by
  simp only [Sieve.isCommon, hasOddBits_xor]
  cases parity : sieve.parity with
  | none => simp
  | some own =>
    simp only [Sieve.suits, parity, Option.all_some, List.all_eq_true, decide_eq_true_eq] at suits
    have := suits k taken
    have : (a + b + k + own) % 2 = ((a + own) % 2 + (b + own) % 2) % 2 := by omega
    simp only [Option.any_some, this]
    rcases Nat.mod_two_eq_zero_or_one (a + own) with first | first <;>
      rcases Nat.mod_two_eq_zero_or_one (b + own) with second | second <;> simp [first, second]

private theorem isSplit_iff {rest part : Nat} :
    isSplit rule rest part = true ↔ 0 < part ∧ part < rest ∧ (rule.unequal = true → part + part ≠ rest) := by
  cases unequal : rule.unequal <;> simp [isSplit, unequal, and_assoc]

private theorem avoids_sound {value : Nat} (suits : sieve.suits rule = true)
    (listed : ∀ heap, heap < values.size → sieve.isCommon heap values[heap]! = false → heap ∈ rare)
    (checked : avoids rule values rare (sieve.isCommon values.size value) value = true) :
    ¬ rule.Gives (values[·]!) values.size value := by
  simp only [avoids, Bool.and_eq_true, List.all_eq_true] at checked
  obtain ⟨⟨none, one⟩, two⟩ := checked
  rintro ⟨_, leaves, gives⟩
  cases leaves with
  | none taken positive => simp [← gives, nimSum, taken, positive] at none
  | one k a taken total _ _ =>
    have small : k < values.size := by omega
    have rest : values.size - k = a := by omega
    simpa [← gives, nimSum, small, rest, ‹0 < k›] using one k taken
  | two k a b taken total _ _ unequal =>
    have gives : values[a]! ^^^ values[b]! = value := by simpa [nimSum] using gives
    have rest : values.size - k = a + b := by omega
    have first : isSplit rule (a + b) a = true := isSplit_iff.2 ⟨‹_›, by omega, fun h => by have := unequal h; omega⟩
    have second : isSplit rule (a + b) b = true := isSplit_iff.2 ⟨‹_›, by omega, fun h => by have := unequal h; omega⟩
    have tried := two k taken
    rw [rest] at tried
    split at tried
    next common =>
      rw [← total, ← gives, isCommon_split suits taken] at common
      have tried := Array.all_eq_true_iff_forall_mem.1 tried
      cases isFirst : sieve.isCommon a values[a]!
      · simpa [first, gives] using tried a (listed a (by omega) isFirst)
      · simpa [second, ← gives, Nat.xor_comm] using tried b (listed b (by omega) (by simpa [isFirst] using common))
    next =>
      rw [Nat.all_eq_finRange_all, List.all_eq_true] at tried
      by_cases smaller : a ≤ b
      · simpa [first, gives] using tried ⟨a, by omega⟩ (List.mem_finRange _)
      · simpa [second, ← gives, Nat.xor_comm] using tried ⟨b, by omega⟩ (List.mem_finRange _)

/-- Moves from the next heap give each value that is marked. -/
private def Seen (rule : HeapRule) (values : Array Nat) (seen : Array Bool) : Prop :=
  ∀ x : Nat, seen[x]! = true → rule.Gives (values[·]!) values.size x

private theorem Seen.mark {seen : Array Bool} (sound : Seen rule values seen) {x : Nat}
    (gives : rule.Gives (values[·]!) values.size x) : Seen rule values (seen.setIfInBounds x true) := by
  intro y marked
  by_cases same : x = y
  · exact same ▸ gives
  · exact sound y (by simpa [getElem!_def, Array.getElem?_setIfInBounds_ne same] using marked)

private theorem markWholes_sound (value : Nat) : Seen rule values (markWholes rule values value) := by
  have blank : Seen rule values (.replicate value false) := fun x marked => by
    by_cases inside : x < value <;> simp [inside] at marked
  refine List.foldlRecOn (motive := Seen rule values) _ _ ?_ fun seen sound k taken => ?_
  · split
    next clears =>
      simp only [Bool.and_eq_true, decide_eq_true_eq, List.contains_iff_mem] at clears
      exact blank.mark ⟨[], .none clears.2 clears.1, rfl⟩
    next => exact blank
  · split
    next fits =>
      simp only [Bool.and_eq_true, decide_eq_true_eq] at fits
      exact sound.mark ⟨_, .one k (values.size - k) taken (by omega) fits.1 (by omega), Nat.xor_zero _⟩
    next => exact sound

private theorem Seen.markSplits {seen : Array Bool} (sound : Seen rule values seen) (part : Nat) :
    Seen rule values (markSplits rule values part seen) := by
  refine List.foldlRecOn (motive := Seen rule values) _ _ sound fun seen sound k taken => ?_
  dsimp only
  split
  next fits =>
    obtain ⟨positive, small, unequal⟩ := isSplit_iff.1 fits
    have leaves : rule.Leaves values.size [part, values.size - k - part] :=
      .two k _ _ taken (by omega) positive (by omega) fun h => by have := unequal h; omega
    exact sound.mark ⟨_, leaves, by simp [nimSum]⟩
  next => exact sound

private theorem seesAll_sound {value next tried : Nat} {seen : Array Bool} (sound : Seen rule values seen)
    (checked : seesAll rule values rare value next tried seen = true) (x : Nat) (low : next ≤ x) (high : x < value) :
    rule.Gives (values[·]!) values.size x := by
  fun_induction seesAll rule values rare value next tried seen with
  | case1 => omega
  | case2 next _ _ _ marked ih =>
    by_cases same : next = x
    · exact same ▸ sound next marked
    · exact ih sound checked (by omega)
  | case3 _ _ _ _ _ _ _ ih => exact ih (sound.markSplits _) checked low
  | case4 => cases checked

structure Sequence.Valid (rule : HeapRule) (sequence : Sequence) : Prop where
  worth : ∀ heap, heap < sequence.values.size → rule.Worth heap sequence.values[heap]!
  suits : sequence.sieve.suits rule = true
  rare : ∀ heap, heap < sequence.values.size → sequence.sieve.isCommon heap sequence.values[heap]! = false →
    heap ∈ sequence.rare
  period : ∀ start length, sequence.period = some (start, length) → rule.HasLeastPeriod start length

/-- A sequence that has been checked. -/
abbrev Known (rule : HeapRule) := { sequence : Sequence // sequence.Valid rule }

theorem Sequence.Valid.empty : Sequence.Valid rule {} := ⟨nofun, rfl, nofun, nofun⟩

private theorem push_sound (valid : sequence.Valid rule) (value : Nat) :
    Ensures (sequence.push rule value) (·.Valid rule) := by
  obtain ⟨values, sieve, rare, period⟩ := sequence
  refine .ite (fun _ => .reject) fun _ => .ite (fun _ => .reject) fun avoided =>
    .ite (fun _ => .reject) fun seen => .pure ?_
  have worth : rule.Worth values.size value :=
    HeapRule.worth_of_mex valid.worth
      (fun x => seesAll_sound (markWholes_sound value) (by simpa using seen) x (Nat.zero_le x))
      (avoids_sound valid.suits valid.rare (by simpa using avoided))
  have each {P : Nat → Nat → Prop} (old : ∀ heap, heap < values.size → P heap values[heap]!) (new : P values.size value)
      (heap : Nat) (inside : heap < (values.push value).size) : P heap (values.push value)[heap]! := by
    rw [getElem!_pos _ heap inside, Array.getElem_push]
    split
    next earlier => exact getElem!_pos values heap earlier ▸ old heap earlier
    next => exact (show values.size = heap by simp at inside; omega) ▸ new
  refine ⟨each valid.worth worth, valid.suits, ?_, valid.period⟩
  refine each (P := fun heap x => sieve.isCommon heap x = false → heap ∈ _) (fun heap inside isRare => ?_) ?_
  · have := valid.rare heap inside isRare
    dsimp only at this ⊢
    split <;> simp [this]
  · intro isRare
    simp [isRare]

private theorem sift_sound (valid : sequence.Valid rule) (suits : sieve.suits rule = true) :
    (sequence.sift sieve).Valid rule := by
  unfold Sequence.sift
  split
  · exact valid
  · refine ⟨valid.worth, suits, fun heap inside isRare => ?_, valid.period⟩
    exact Array.mem_filter.2 ⟨Array.mem_range.2 inside, by simpa using isRare⟩

theorem Sequence.extend_sound (valid : sequence.Valid rule) (mask : Nat) (values : List Nat) :
    Ensures (sequence.extend rule mask values) (·.Valid rule) := by
  refine .ite (fun suits => ?_) fun _ => .reject
  have valid := sift_sound valid suits
  generalize sequence.sift _ = sifted at valid
  induction values generalizing sifted with
  | nil => exact .pure valid
  | cons value values ih => exact .bind (push_sound valid value) ih

end Verified.Heaps
