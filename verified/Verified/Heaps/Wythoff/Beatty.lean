import Verified.Spec.Heaps
import Verified.Theory.Impartial

/-! # The lemma `beatty`: the starter loses Wythoff's game exactly at the heaps ⌊dφ⌋ and ⌊dφ⌋ + d (Wythoff 1907)

The golden ratio φ is the positive root of x² = x + 1, so all is said in whole numbers. -/

namespace Verified.Wythoff
open Game
variable {a b d e n x y : Nat}

/-- `x ≤ dφ`. -/
def Below (x d : Nat) : Prop := x * x ≤ x * d + d * d

/-- `x = ⌊dφ⌋`. -/
def IsFloor (x d : Nat) : Prop := Below x d ∧ ¬ Below (x + 1) d

def IsCold (a b : Nat) : Prop := IsFloor (min a b) (max a b - min a b)

instance : Decidable (IsCold a b) := by unfold IsCold IsFloor Below; infer_instance

private theorem Below.of_succ (below : Below (x + 1) d) : Below x d := by
  rcases Nat.le_total x d with small | large
  · exact Nat.le_add_right_of_le (Nat.mul_le_mul_left x small)
  · grind [Below]

private theorem Below.mono (below : Below x d) (less : y ≤ x) (more : d ≤ e) : Below y e := by
  have : Below y d := by
    induction less with
    | refl => exact below
    | step _ ih => exact ih below.of_succ
  exact Nat.le_trans this (Nat.add_le_add (Nat.mul_le_mul_left y more) (Nat.mul_le_mul more more))

private theorem below_self (d : Nat) : Below d d := Nat.le_add_right ..

private theorem not_below (d : Nat) : ¬ Below (2 * d + 1) d := by grind [Below]

private theorem Below.le (below : Below x d) : x ≤ 2 * d :=
  Nat.le_of_not_lt fun large => not_below d (below.mono large (Nat.le_refl d))

private theorem Below.succ (below : Below x d) : Below (x + 1) (d + 1) := by
  have := below.le
  grind [Below]

/-- φ is irrational. -/
private theorem irrational (positive : 0 < x + d) : x * x ≠ x * d + d * d := by
  induction total : x + d using Nat.strongRecOn generalizing x d with
  | _ n ih =>
    intro equal
    have : d ≠ 0 := by
      rintro rfl
      simp [Nat.mul_eq_zero] at equal
      omega
    have : d ≤ x := Nat.le_of_not_lt fun small => by
      have := Nat.mul_self_lt_mul_self small
      omega
    obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le this
    exact ih _ (by omega) (x := d) (d := rest) (by omega) rfl (by grind)

/-- Since 1/φ = φ - 1. -/
private theorem below_add (positive : 0 < x + d) : Below (x + d) x ↔ ¬ Below x d := by
  have := irrational positive
  grind [Below]

private theorem exists_change {P : Nat → Prop} (first : P 0) (last : ¬ P n) : ∃ k, k < n ∧ P k ∧ ¬ P (k + 1) := by
  induction n with
  | zero => exact (last first).elim
  | succ n ih => by_cases holds : P n <;> grind

private theorem exists_floor (d : Nat) : ∃ x, IsFloor x d :=
  (exists_change (P := (Below · d)) (by simp [Below]) (not_below d)).imp fun _ => And.right

private theorem IsFloor.le (first : IsFloor x d) (second : IsFloor y e) (more : d ≤ e) : x ≤ y :=
  Nat.le_of_not_lt fun large => second.2 (first.1.mono large more)

private theorem IsFloor.lt (first : IsFloor x d) (second : IsFloor y e) (more : d < e) : x < y :=
  Nat.lt_of_not_le fun large => second.2 (first.1.succ.mono (by omega) more)

private theorem floor_zero : IsFloor 0 0 := by simp [IsFloor, Below]

private theorem floor_iff (positive : 0 < a + e) : IsFloor a e ↔ ¬ Below (a + e) a ∧ Below (a + e + 1) (a + 1) := by
  rw [Nat.add_right_comm, below_add positive, below_add (by omega), Classical.not_not, IsFloor]

/-- Each number is the smaller heap of a pair, or the larger. -/
private theorem covered (n : Nat) : (∃ d, IsFloor n d) ∨ ∃ a e, a < n ∧ a + e = n ∧ IsFloor a e := by
  by_cases zero : n = 0
  · exact .inl ⟨0, zero ▸ floor_zero⟩
  obtain ⟨a, less, above, below⟩ :=
    exists_change (P := (¬ Below n ·)) (fun below => by have := below.le; omega) (not_not_intro (below_self n))
  by_cases next : Below (n + 1) (a + 1)
  · obtain ⟨e, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_lt less)
    exact .inr ⟨a, e, less, rfl, (floor_iff (by omega)).2 ⟨above, next⟩⟩
  · exact .inl ⟨a + 1, Classical.not_not.1 below, next⟩

/-- No number but 0 is both. -/
private theorem exclusive (smaller : IsFloor x d) (larger : IsFloor a e) (same : a + e = x) : x = 0 := by
  subst same
  refine Nat.eq_zero_of_not_pos fun positive => ?_
  have ⟨above, below⟩ := (floor_iff positive).1 larger
  rcases Nat.lt_or_ge a d with less | more
  · exact smaller.2 (below.mono (Nat.le_refl _) less)
  · exact above (smaller.1.mono (Nat.le_refl _) more)

/-- What a move does. -/
def Takes (a b x y : Nat) : Prop := x ≤ a ∧ y ≤ b ∧ x + y < a + b ∧ (x = a ∨ y = b ∨ a - x = b - y)

instance : Decidable (Takes a b x y) := by unfold Takes; infer_instance

theorem mem_options {state next : List Nat} :
    next ∈ options state ↔ ∃ a b x y, state = [a, b] ∧ next = [x, y] ∧ Takes a b x y := by
  constructor
  · fun_cases options state
    · simp only [List.mem_append, List.mem_map, List.mem_range'_1]
      rintro ((⟨k, _, rfl⟩ | ⟨k, _, rfl⟩) | ⟨k, _, rfl⟩) <;> exact ⟨_, _, _, _, rfl, rfl, by unfold Takes; omega⟩
    · nofun
  · rintro ⟨a, b, x, y, rfl, rfl, _, _, _, _ | _ | _⟩ <;> simp only [options, List.mem_append, List.mem_map, List.mem_range'_1]
    · exact .inl (.inr ⟨b - y, by omega, by simp; omega⟩)
    · exact .inl (.inl ⟨a - x, by omega, by simp; omega⟩)
    · exact .inr ⟨a - x, by omega, by simp; omega⟩

theorem ends (state : List Nat) : Ends (impartial options state) :=
  .of_measure _ (fun _ => True) (List.sum (α := Nat)) (fun _ _ _ _ move => by
    obtain ⟨a, b, x, y, rfl, rfl, takes⟩ := mem_options.1 move
    exact ⟨trivial, takes.2.2.1⟩) trivial

private theorem not_cold (cold : IsCold a b) (takes : Takes a b x y) : ¬ IsCold x y := by
  intro also
  have := cold.le also
  have := also.le cold
  have := cold.lt also
  have := also.lt cold
  have := exclusive cold also
  have := exclusive also cold
  unfold Takes at takes
  omega

private theorem IsFloor.cold (floor : IsFloor x d) : IsCold x (x + d) ∧ IsCold (x + d) x := by
  simp [IsCold, Nat.min_eq_left (Nat.le_add_right x d), Nat.min_eq_right (Nat.le_add_right x d), floor]

private theorem exists_cold (warm : ¬ IsCold a b) : ∃ x y, Takes a b x y ∧ IsCold x y := by
  have sorted {a d : Nat} (warm : ¬ IsFloor a d) : ∃ x y, Takes a (a + d) x y ∧ IsCold x y ∧ IsCold y x := by
    rcases covered a with ⟨e, floor⟩ | ⟨x, e, _, rfl, floor⟩
    · rcases Nat.lt_trichotomy e d with less | rfl | more
      · exact ⟨_, _, by unfold Takes; omega, floor.cold⟩
      · exact (warm floor).elim
      · obtain ⟨x, lower⟩ := exists_floor d
        have := lower.lt floor more
        exact ⟨_, _, by unfold Takes; omega, lower.cold⟩
    · exact ⟨_, _, by unfold Takes; omega, floor.cold.symm⟩
  obtain ⟨x, y, takes, cold, swapped⟩ := sorted warm
  unfold Takes at takes
  by_cases smaller : a ≤ b
  · exact ⟨x, y, by unfold Takes; omega, cold⟩
  · exact ⟨y, x, by unfold Takes; omega, swapped⟩

theorem wins (a b : Nat) (p : Player) : Wins .normal p (if IsCold a b then p.opponent else p) (impartial options [a, b]) := by
  let Cold (state : List Nat) := ∃ a b, state = [a, b] ∧ IsCold a b
  have cool {a b} (warm : ¬ IsCold a b) : ∃ next ∈ options [a, b], Cold next :=
    have ⟨x, y, takes, cold⟩ := exists_cold warm
    ⟨_, mem_options.2 ⟨a, b, x, y, rfl, rfl, takes⟩, x, y, rfl, cold⟩
  have both := wins_of_invariant (ends [a, b]) Cold (p := p) <| by
    rintro _ ⟨a, b, rfl, cold⟩ _ move
    obtain ⟨_, _, x, y, ⟨⟩, rfl, takes⟩ := mem_options.1 move
    exact cool (not_cold cold takes)
  split
  · exact both.1 ⟨a, b, rfl, ‹_›⟩
  · exact both.2 (cool ‹_›)

end Verified.Wythoff
