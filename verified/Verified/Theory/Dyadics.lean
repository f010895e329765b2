import Verified.Spec.Game

/-! # The options of a number, as arithmetic -/

namespace Verified

/-- The least `k` for which `x` is a multiple of `1/2^k`. -/
def exponent (x : Dyadic) : Nat := (x.precision.getD 0).toNat

/-- `1/2^k`. -/
def fraction (k : Nat) : Dyadic := .ofIntWithPrec 1 k

/-- `x` is a multiple of `1/2^k`. -/
def Multiple (k : Nat) (x : Dyadic) : Prop := ∃ m : Int, x.toRat = m * (fraction k).toRat

variable {x y : Dyadic} {k l : Nat}

theorem toRat_ofIntWithPrec (m : Int) : (Dyadic.ofIntWithPrec m k).toRat = m * (fraction k).toRat := by
  simp [fraction, Dyadic.toRat_ofIntWithPrec_eq_mul_two_pow]

theorem toRat_fraction_zero : (fraction 0).toRat = 1 := by decide +kernel

theorem toRat_fraction_succ : (fraction k).toRat = 2 * (fraction (k + 1)).toRat := by
  have := Dyadic.ofIntWithPrec_shiftLeft_add (x := 1) (i := k) (n := 1)
  rw [fraction, ← this]
  exact toRat_ofIntWithPrec (k := k + 1) 2

theorem fraction_pos (k : Nat) : 0 < (fraction k).toRat := by
  induction k with
  | zero => decide +kernel
  | succ k ih => have := toRat_fraction_succ (k := k); grind

@[simp] theorem exponent_neg : exponent (-x) = exponent x := by simp [exponent]

namespace Multiple

theorem add (first : Multiple k x) (second : Multiple k y) : Multiple k (x + y) := by
  obtain ⟨m, first⟩ := first
  obtain ⟨n, second⟩ := second
  exact ⟨m + n, by rw [Dyadic.toRat_add, Rat.intCast_add]; grind⟩

theorem neg (multiple : Multiple k x) : Multiple k (-x) := by
  obtain ⟨m, multiple⟩ := multiple
  exact ⟨-m, by rw [Dyadic.toRat_neg, Rat.intCast_neg]; grind⟩

theorem mono (multiple : Multiple k x) (le : k ≤ l) : Multiple l x := by
  induction le with
  | refl => exact multiple
  | @step l _ ih =>
    obtain ⟨m, ih⟩ := ih
    exact ⟨m + m, by rw [ih, toRat_fraction_succ, Rat.intCast_add]; grind⟩

theorem intCast (n : Int) : Multiple 0 (n : Dyadic) :=
  ⟨n, by simp [toRat_fraction_zero, Dyadic.toRat_intCast]⟩

theorem exponent_le (multiple : Multiple k x) : exponent x ≤ k := by
  obtain ⟨m, multiple⟩ := multiple
  obtain rfl : x = .ofIntWithPrec m k := Dyadic.toRat_inj.1 (by rw [multiple, toRat_ofIntWithPrec])
  by_cases zero : m = 0
  · simp [zero, exponent]
  · have := Dyadic.precision_ofIntWithPrec_le zero k
    unfold exponent
    cases found : (Dyadic.ofIntWithPrec m k).precision <;> simp_all

/-- A positive multiple is at least the fraction. -/
theorem fraction_le (multiple : Multiple k x) (positive : 0 < x.toRat) : (fraction k).toRat ≤ x.toRat := by
  obtain ⟨m, multiple⟩ := multiple
  rw [multiple] at positive ⊢
  have : 0 < m := Rat.intCast_pos.1 ((Rat.mul_pos_iff_of_pos_right (fraction_pos k)).1 positive)
  simpa using Rat.mul_le_mul_of_nonneg_right (Rat.intCast_le_intCast.2 (show 1 ≤ m by omega))
    (Rat.le_of_lt (fraction_pos k))

end Multiple

/-- A number that is no integer is an odd multiple of its fraction. -/
theorem exists_numerator (x : Dyadic) :
    ∃ m : Int, x.toRat = m * (fraction (exponent x)).toRat ∧ (0 < exponent x → m % 2 = 1) := by
  cases x with
  | zero => exact ⟨0, by simp, by decide⟩
  | ofOdd n k odd =>
    rw [show exponent (.ofOdd n k odd) = k.toNat from rfl, Dyadic.ofOdd_eq_ofIntWithPrec]
    by_cases positive : 0 < k
    · exact ⟨n, by rw [← toRat_ofIntWithPrec, Int.toNat_of_nonneg (by omega)], fun _ => odd⟩
    · refine ⟨n <<< (-k).toNat, ?_, by omega⟩
      rw [← toRat_ofIntWithPrec, ← Dyadic.ofIntWithPrec_shiftLeft_add (x := n) (n := (-k).toNat)]
      congr 2
      omega

theorem multiple_exponent (x : Dyadic) : Multiple (exponent x) x :=
  (exists_numerator x).imp fun _ => And.left

/-- The option of a number that is no integer has a smaller denominator. -/
theorem multiple_option (fractional : exponent x = k + 1) : Multiple k (x - fraction (k + 1)) := by
  obtain ⟨m, value, odd⟩ := exists_numerator x
  obtain ⟨half, rfl⟩ : ∃ half, m = half + half + 1 := ⟨m / 2, by omega⟩
  refine ⟨half, ?_⟩
  rw [Dyadic.toRat_sub, value, fractional, toRat_fraction_succ (k := k), Rat.intCast_add, Rat.intCast_add]
  grind

theorem numberOption_eq_some :
    numberOption x = some y ↔ (0 < exponent x ∨ 0 < x.toRat) ∧ y = x - fraction (exponent x) := by
  have positive : 0 < x.toRat ↔ 0 < x := Dyadic.toRat_lt_toRat_iff (x := 0)
  simp only [numberOption, exponent, positive]
  split
  next fractional => simp [fraction, fractional, Int.max_eq_left (Int.le_of_lt fractional), eq_comm]
  next whole =>
    have zero : (x.precision.getD 0).toNat = 0 := by omega
    simp [zero, show fraction 0 = 1 from rfl, eq_comm]

end Verified
