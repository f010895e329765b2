import Verified.Spec.Heaps
import Verified.Theory.Nim

/-! # Heaps are summands, play on them ends, and their values follow the mex rule -/

namespace Verified.HeapRule
open Game
variable {rule : HeapRule} {p : Player} {x : Game} {heap : Nat} {heaps parts : List Nat}

/-- A move may replace the heap by these smaller ones. -/
inductive Leaves (rule : HeapRule) (heap : Nat) : List Nat → Prop where
  | none : heap ∈ rule.leavingNone → 0 < heap → Leaves rule heap []
  | one (k a : Nat) : k ∈ rule.leavingOne → a + k = heap → 0 < k → 0 < a → Leaves rule heap [a]
  | two (k a b : Nat) : k ∈ rule.leavingTwo → a + b + k = heap → 0 < a → 0 < b →
      (rule.unequal = true → a ≠ b) → Leaves rule heap [a, b]

/-- The game in which the heaps stay where they lie. -/
def loose (rule : HeapRule) (heaps : List Nat) : Game where
  Position := List Nat
  Move _ old new := ∃ before heap parts after,
    old = before ++ heap :: after ∧ rule.Leaves heap parts ∧ new = before ++ parts ++ after
  start := heaps

theorem Leaves.smaller (leaves : rule.Leaves heap parts) : ∀ part ∈ parts, 0 < part ∧ part < heap := by
  cases leaves <;> simp <;> omega

theorem Leaves.positive (leaves : rule.Leaves heap parts) : 0 < heap := by
  cases leaves <;> omega

theorem moves_loose : Moves p (rule.loose heaps) x ↔ ∃ before heap parts after,
    heaps = before ++ heap :: after ∧ rule.Leaves heap parts ∧ x = rule.loose (before ++ parts ++ after) := by
  constructor
  · rintro ⟨_, ⟨before, heap, parts, after, split, leaves, rfl⟩, rfl⟩
    exact ⟨before, heap, parts, after, split, leaves, rfl⟩
  · rintro ⟨before, heap, parts, after, split, leaves, rfl⟩
    exact ⟨_, ⟨before, heap, parts, after, split, leaves, rfl⟩, rfl⟩

@[simp] theorem not_moves_nil : ¬ Moves p (rule.loose []) x := by simp [moves_loose]

theorem moves_cons : Moves p (rule.loose (heap :: heaps)) x ↔
    (∃ parts, rule.Leaves heap parts ∧ x = rule.loose (parts ++ heaps)) ∨
      ∃ others, Moves p (rule.loose heaps) (rule.loose others) ∧ x = rule.loose (heap :: others) := by
  constructor
  · intro move
    obtain ⟨_ | ⟨first, before⟩, moved, parts, after, split, leaves, rfl⟩ := moves_loose.1 move <;> cases split
    · exact .inl ⟨parts, leaves, rfl⟩
    · exact .inr ⟨_, moves_loose.2 ⟨before, moved, parts, after, rfl, leaves, rfl⟩, rfl⟩
  · rintro (⟨parts, leaves, rfl⟩ | ⟨others, move, rfl⟩)
    · exact moves_loose.2 ⟨[], heap, parts, heaps, rfl, leaves, rfl⟩
    · obtain ⟨before, moved, parts, after, rfl, leaves, same⟩ := moves_loose.1 move
      obtain rfl : others = before ++ parts ++ after := by simpa [loose] using same
      exact moves_loose.2 ⟨heap :: before, moved, parts, after, rfl, leaves, rfl⟩

theorem moves_heap : Moves p (rule.loose [heap]) x ↔ ∃ parts, rule.Leaves heap parts ∧ x = rule.loose parts := by
  simp [moves_cons]

theorem loose_nil : rule.loose [] ≡ 0 := .zero fun _ _ => not_moves_nil

theorem loose_append (first second : List Nat) : rule.loose (first ++ second) ≡ rule.loose first + rule.loose second := by
  refine .of_positions _ _ (fun (all : List Nat) (halves : List Nat × List Nat) => all = halves.1 ++ halves.2) ?_ ?_ rfl
  · rintro p _ ⟨(a : List Nat), (b : List Nat)⟩ _ rfl ⟨before, heap, parts, after, split, leaves, rfl⟩
    have split : a ++ b = before ++ heap :: after := split
    rcases List.append_eq_append_iff.1 split with ⟨middle, rfl, rfl⟩ | ⟨_ | ⟨_, middle⟩, rfl, rest⟩
    · exact ⟨(a, middle ++ parts ++ after), .inr ⟨⟨middle, heap, parts, after, rfl, leaves, rfl⟩, rfl⟩, by simp⟩
    · cases rest
      exact ⟨(before ++ [], parts ++ after), .inr ⟨⟨[], heap, parts, after, rfl, leaves, rfl⟩, rfl⟩,
        show before ++ parts ++ after = before ++ [] ++ (parts ++ after) by simp⟩
    · cases rest
      exact ⟨(before ++ parts ++ middle, b), .inl ⟨⟨before, heap, parts, middle, rfl, leaves, rfl⟩, rfl⟩, by simp⟩
  · rintro p _ ⟨(a : List Nat), (b : List Nat)⟩ ⟨(a' : List Nat), (b' : List Nat)⟩ rfl
      (⟨⟨before, heap, parts, after, old, leaves, new⟩, same⟩ | ⟨⟨before, heap, parts, after, old, leaves, new⟩, same⟩)
    · cases old; cases new; cases same
      exact ⟨_, ⟨before, heap, parts, after ++ b, List.append_assoc .., leaves, rfl⟩, (List.append_assoc ..).symm⟩
    · cases old; cases new; cases same
      exact ⟨_, ⟨a ++ before, heap, parts, after, (List.append_assoc ..).symm, leaves, rfl⟩, by simp⟩

/-- Each heap is a summand. -/
theorem loose_sum (heaps : List Nat) : rule.loose heaps ≡ (heaps.map fun heap => rule.loose [heap]).sum := by
  induction heaps with
  | nil => exact loose_nil
  | cons heap heaps ih => exact (loose_append [heap] heaps).trans ((Same.refl _).add ih)

theorem loose_perm {others : List Nat} (perm : heaps.Perm others) : rule.loose heaps ≡ rule.loose others :=
  (loose_sum heaps).trans ((Same.sum_perm (perm.map _)).trans (loose_sum others).symm)

theorem loose_ends (heaps : List Nat) : Ends (rule.loose heaps) := by
  have summed {heaps : List Nat} (each : ∀ heap ∈ heaps, Ends (rule.loose [heap])) : Ends (rule.loose heaps) :=
    (loose_sum heaps).symm.ends (.sum (by simpa using each))
  refine summed fun heap listed => ?_
  clear listed
  induction heap using Nat.strongRecOn with
  | _ heap ih =>
    refine .intro fun _ _ move => ?_
    obtain ⟨parts, leaves, rfl⟩ := moves_heap.1 move
    exact summed fun part listed => ih part (leaves.smaller part listed).2

/-- The heap equals the Nim heap of this size. -/
def Worth (rule : HeapRule) (heap value : Nat) : Prop := rule.loose [heap] ≈ nim value

/-- Some move from the heap gives `x`, if smaller heaps have these values. -/
def Gives (rule : HeapRule) (value : Nat → Nat) (heap x : Nat) : Prop :=
  ∃ parts, rule.Leaves heap parts ∧ nimSum (parts.map value) = x

theorem worth_of_mex {value : Nat → Nat} {mex : Nat} (earlier : ∀ part, part < heap → rule.Worth part (value part))
    (smaller : ∀ x, x < mex → rule.Gives value heap x) (absent : ¬ rule.Gives value heap mex) : rule.Worth heap mex := by
  have option {parts} (leaves : rule.Leaves heap parts) : rule.loose parts ≈ nim (nimSum (parts.map value)) :=
    Equal.trans (loose_sum parts).equal (sum_equal_nim fun part listed => earlier part (leaves.smaller part listed).2)
  refine equal_nim_of_mex (fun p x less => ?_) fun p _ move => ?_
  · obtain ⟨parts, leaves, rfl⟩ := smaller x less
    exact ⟨_, moves_heap.2 ⟨parts, leaves, rfl⟩, option leaves⟩
  · obtain ⟨parts, leaves, rfl⟩ := moves_heap.1 move
    exact ⟨_, fun same => absent ⟨parts, leaves, same⟩, option leaves⟩

end Verified.HeapRule
