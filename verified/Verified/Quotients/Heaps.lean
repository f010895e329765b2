import Verified.Quotients.Tables
import Verified.Heaps.Options
import Verified.Heaps.Period

/-! # The quotient of heaps under a rule, and the period of their images -/

namespace Verified.Misere
open Game HeapRule
variable {n : Nat} {M : Monoid n} {rule : HeapRule} {image : Nat → Fin n} {heap start length : Nat} {e : Fin n}
  {last : Option Nat}

/-- Some move from the heap leaves heaps with this image. -/
def Gives (M : Monoid n) (rule : HeapRule) (image : Nat → Fin n) (heap : Nat) (e : Fin n) : Prop :=
  ∃ parts, rule.Leaves heap parts ∧ M.product (parts.map image) = e

def given (M : Monoid n) (rule : HeapRule) (image : Nat → Fin n) (heap : Nat) : List (Fin n) :=
  let none := if 0 < heap ∧ heap ∈ rule.leavingNone then [[]] else []
  let one := (rule.leavingOne.filter fun k => 0 < k ∧ k < heap).map fun k => [heap - k]
  let two := rule.leavingTwo.flatMap fun k =>
    (List.range' 1 ((heap - k - rule.unequal.toNat) / 2)).map fun part => [heap - k - part, part]
  distinct ((none ++ one ++ two).map fun parts : List Nat => M.product (parts.map image))

theorem mem_given : e ∈ given M rule image heap ↔ Gives M rule image heap e := by
  have listed : e ∈ given M rule image heap ↔ ∃ parts ∈ rule.remains heap, M.product (parts.map image) = e := by
    simp only [given, remains, mem_distinct, List.mem_map, List.mem_mergeSort]
  simp only [listed, mem_remains]
  refine ⟨fun ⟨parts, fits, same⟩ => ⟨parts, leaves_of_isRemainder fits, same⟩, ?_⟩
  rintro ⟨_, leaves, rfl⟩
  cases leaves with
  | none taken positive => exact ⟨[], decide_eq_true ⟨positive, taken⟩, rfl⟩
  | one k a taken => exact ⟨[a], decide_eq_true ⟨‹_›, by omega, by rwa [show heap - a = k by omega]⟩, rfl⟩
  | two k a b taken _ _ _ unequal =>
    have : b + rule.unequal.toNat ≤ a ∨ a + rule.unequal.toNat ≤ b := by
      cases isUnequal : rule.unequal <;> simp [isUnequal] at unequal ⊢ <;> omega
    rcases this with larger | larger
    · exact ⟨[a, b], decide_eq_true ⟨‹_›, larger, by omega, by rwa [show heap - a - b = k by omega]⟩, rfl⟩
    · refine ⟨[b, a], decide_eq_true ⟨‹_›, larger, by omega, by rwa [show heap - b - a = k by omega]⟩, ?_⟩
      simp [Monoid.product, M.mul_one, M.comm (image a)]

/-- The heaps up to the last, with their images. -/
def HeapBase (rule : HeapRule) (image : Nat → Fin n) (last : Option Nat) (g : Game) (a : Fin n) : Prop :=
  ∃ heap, (∀ most ∈ last, heap ≤ most) ∧ g = rule.loose [heap] ∧ a = image heap

theorem maps_loose {heaps : List Nat} (covered : ∀ heap ∈ heaps, ∀ most ∈ last, heap ≤ most) :
    Maps M (HeapBase rule image last) (rule.loose heaps) (M.product (heaps.map image)) := by
  induction heaps with
  | nil => exact Maps.zero.same loose_nil.symm
  | cons heap heaps ih =>
    have ⟨first, later⟩ := List.forall_mem_cons.1 covered
    exact ((Maps.base ⟨heap, first, rfl, rfl⟩).add (ih later)).same (loose_append [heap] heaps).symm

theorem maps_heap (covered : ∀ most ∈ last, heap ≤ most) :
    Maps M (HeapBase rule image last) (rule.game [heap]) (image heap) :=
  (Maps.base ⟨heap, covered, rfl, rfl⟩).same (game_same _).symm

def heapRows (M : Monoid n) (rule : HeapRule) (image : Nat → Fin n) (count : Nat) : List (Row n) :=
  (List.range count).map fun heap => (image heap, given M rule image heap)

/-- It is enough that each heap looks like one of those that were checked. -/
theorem isQuotient_heaps {count : Nat} (serves : M.Serves (heapRows M rule image count)) (reduced : M.Reduced)
    (generated : M.GeneratedBy ((List.range count).map image)) (covered : ∀ most ∈ last, count ≤ most + 1)
    (like : ∀ heap, (∀ most ∈ last, heap ≤ most) →
      ∃ small < count, image small = image heap ∧ ∀ e, Gives M rule image small e ↔ Gives M rule image heap e) :
    IsQuotient M (HeapBase rule image last) (IsHeap rule last) := by
  refine ⟨serves _ ?_, reduced, ?_, generated.met (List.forall_mem_map.2 fun heap listed => ?_)⟩
  · rintro _ _ ⟨heap, inside, rfl, rfl⟩
    obtain ⟨small, less, same, gives⟩ := like heap inside
    have maps {parts} (leaves : rule.Leaves heap parts) := maps_loose (M := M) (rule := rule) (image := image)
      (last := last) (heaps := parts) fun part listed most is =>
        Nat.le_trans (Nat.le_of_lt (leaves.smaller part listed).2) (inside most is)
    refine ⟨given M rule image small, List.mem_map.2 ⟨small, List.mem_range.2 less, by rw [same]⟩, loose_ends _,
      fun p _ move => ?_, fun p e listed => ?_⟩
    · obtain ⟨parts, leaves, rfl⟩ := moves_heap.1 move
      exact ⟨_, mem_given.2 ((gives _).2 ⟨parts, leaves, rfl⟩), maps leaves⟩
    · obtain ⟨parts, leaves, rfl⟩ := (gives e).1 (mem_given.1 listed)
      exact ⟨_, moves_heap.2 ⟨parts, leaves, rfl⟩, maps leaves⟩
  · rintro _ ⟨heap, inside, rfl⟩
    exact ⟨_, maps_heap inside⟩
  · have inside : ∀ most ∈ last, heap ≤ most := fun most is => by
      have := covered most is
      have := List.mem_range.1 listed
      omega
    exact ⟨_, .given ⟨heap, inside, rfl⟩, maps_heap inside⟩

/-! ## Periods -/

def Repeats (image : Nat → Fin n) (start length : Nat) : Prop := ∀ heap, start ≤ heap → image (heap + length) = image heap

private theorem le_mostTaken {k : Nat} (taken : k ∈ rule.leavingNone ∨ k ∈ rule.leavingOne ∨ k ∈ rule.leavingTwo) :
    k ≤ Heaps.mostTaken rule := by
  have listed : k ∈ 0 :: (rule.leavingNone ++ rule.leavingOne ++ rule.leavingTwo) := by simp [taken]
  exact (List.max?_le_iff (List.max?_cons' ..)).1 (Nat.le_refl _) k listed

private theorem bound_whole : max start 1 + Heaps.mostTaken rule ≤ Heaps.periodBound rule start length := by
  simp only [Heaps.periodBound]
  repeat' split
  all_goals omega

private theorem bound_split {k : Nat} (taken : k ∈ rule.leavingTwo) :
    2 * max start 1 + length + k ≤ Heaps.periodBound rule start length ∧
      (rule.unequal = true → 2 * max start 1 + 2 * length + k ≤ Heaps.periodBound rule start length) := by
  have := le_mostTaken (.inr (.inr taken))
  cases unequal : rule.unequal <;> simp [Heaps.periodBound, List.ne_nil_of_mem taken, unequal] <;> omega

/-- From the bound on, the period is taken off a part that is large enough, or added to the larger part. -/
private theorem Repeats.gives (repeats : Repeats image start length) (positive : 0 < length)
    (late : Heaps.periodBound rule start length ≤ heap) :
    Gives M rule image (heap + length) e ↔ Gives M rule image heap e := by
  have whole := bound_whole (rule := rule) (start := start) (length := length)
  have less {a : Nat} (large : max start 1 + length ≤ a) : image (a - length) = image a := by
    rw [← repeats (a - length) (by omega), show a - length + length = a by omega]
  constructor <;> rintro ⟨_, leaves, rfl⟩ <;> cases leaves
  case mp.none _ taken | mpr.none _ taken =>
    have := le_mostTaken (rule := rule) (.inl ‹_›)
    omega
  case mp.one k a taken _ _ _ =>
    have := le_mostTaken (.inr (.inl taken))
    exact ⟨_, .one k (a - length) taken (by omega) ‹_› (by omega), by simp [less (a := a) (by omega)]⟩
  case mpr.one k a taken _ _ _ =>
    have := le_mostTaken (.inr (.inl taken))
    exact ⟨_, .one k (a + length) taken (by omega) ‹_› (by omega), by simp [repeats a (by omega)]⟩
  case mp.two k a b taken _ _ _ unequal =>
    have bound := bound_split (start := start) (length := length) taken
    have : (max start 1 + length ≤ a ∧ (rule.unequal = true → a - length ≠ b)) ∨
        (max start 1 + length ≤ b ∧ (rule.unequal = true → a ≠ b - length)) := by
      cases isUnequal : rule.unequal <;> simp [isUnequal] at bound unequal ⊢ <;> omega
    rcases this with ⟨large, unequal⟩ | ⟨large, unequal⟩
    · exact ⟨_, .two k (a - length) b taken (by omega) (by omega) ‹_› unequal, by simp [less large]⟩
    · exact ⟨_, .two k a (b - length) taken (by omega) ‹_› (by omega) unequal, by simp [less large]⟩
  case mpr.two k a b taken _ _ _ _ =>
    have := (bound_split (start := start) (length := length) taken).1
    by_cases larger : b ≤ a
    · exact ⟨_, .two k (a + length) b taken (by omega) (by omega) ‹_› (fun _ => by omega), by simp [repeats a (by omega)]⟩
    · exact ⟨_, .two k a (b + length) taken (by omega) ‹_› (by omega) (fun _ => by omega), by simp [repeats b (by omega)]⟩

theorem Repeats.like {count : Nat} (repeats : Repeats image start length) (positive : 0 < length)
    (enough : Heaps.periodBound rule start length + length ≤ count) (heap : Nat) :
    ∃ small < count, image small = image heap ∧ ∀ e, Gives M rule image small e ↔ Gives M rule image heap e := by
  have whole := bound_whole (rule := rule) (start := start) (length := length)
  induction heap using Nat.strongRecOn with
  | _ heap ih =>
    by_cases early : heap < count
    · exact ⟨heap, early, rfl, fun _ => .rfl⟩
    obtain ⟨less, rfl⟩ : ∃ less, heap = less + length := ⟨heap - length, by omega⟩
    obtain ⟨small, inside, same, gives⟩ := ih less (by omega)
    exact ⟨small, inside, same.trans (repeats less (by omega)).symm,
      fun e => (gives e).trans (repeats.gives positive (by omega)).symm⟩

/-- All periods hold from the same start. -/
private theorem Repeats.earlier {start' length' : Nat} (repeats : Repeats image start length) (positive : 0 < length)
    (other : Repeats image start' length') : Repeats image start length' := by
  have times (count heap : Nat) (started : start ≤ heap) : image (heap + length * count) = image heap := by
    induction count with
    | zero => rfl
    | succ count ih => rw [Nat.mul_succ, ← Nat.add_assoc, repeats _ (by omega), ih]
  intro heap started
  have : start' ≤ length * start' := Nat.le_mul_of_pos_left _ positive
  rw [← times start' (heap + length') (by omega), Nat.add_right_comm, other _ (by omega), times start' heap started]

/-- Whether the heap before the start fails to repeat, and each shorter length fails within one round. -/
def isLeast (image : Nat → Fin n) (start length : Nat) : Bool :=
  (start == 0 || image (start - 1 + length) != image (start - 1)) &&
    (List.range' 1 (length - 1)).all fun shorter => length.any fun k _ => image (start + k + shorter) != image (start + k)

theorem IsQuotient.period {position : Position} (is : IsQuotient M (HeapBase rule image none) (IsHeap rule none))
    (repeats : Repeats image start length) (positive : 0 < length) (least : isLeast image start length) :
    (Claim.period rule start length).Holds position := by
  have same (start length : Nat) : HasPeriod rule start length ↔ 0 < length ∧ Repeats image start length := by
    simp only [HasPeriod, Repeats, is.alike_iff (maps_heap nofun) (maps_heap nofun)]
  refine ⟨(same ..).2 ⟨positive, repeats⟩, fun start' length' other => ?_⟩
  obtain ⟨positive', other⟩ := (same ..).1 other
  simp only [isLeast, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, bne_iff_ne, List.all_eq_true, List.mem_range'_1,
    Nat.any_eq_finRange_any, List.any_eq_true] at least
  constructor <;> refine Nat.le_of_not_lt fun less => ?_
  · exact least.1.elim (by omega) (· (other.earlier positive' repeats _ (by omega)))
  · obtain ⟨k, -, differ⟩ := least.2 length' (by omega)
    exact differ (repeats.earlier positive other _ (by omega))

/-- The images of the first heaps, carried on by a period. With the length 0 they are as listed. -/
def extended (M : Monoid n) (images : Array (Fin n)) (start length : Nat) (heap : Nat) : Fin n :=
  images.getD (if heap < start then heap else start + (heap - start) % length) M.one

theorem repeats_extended {images : Array (Fin n)} : Repeats (extended M images start length) start length := by
  intro heap started
  simp only [extended]
  rw [if_neg (by omega), if_neg (by omega), show heap + length - start = heap - start + length by omega, Nat.add_mod_right]

end Verified.Misere
