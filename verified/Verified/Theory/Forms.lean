import Verified.Theory.Dyadics
import Verified.Theory.Length

/-! # Games written out: their negatives, and how long they last -/

namespace Verified
open Game
variable {p : Player} {x : Game} {a : Atom}

def Atom.game (a : Atom) : Game := (Form.atom a).game

theorem Form.moves {form : Form} : Moves p form.game x ↔ ∃ option ∈ form.options p, x = option.game :=
  Iff.rfl

namespace Atom

theorem moves : Moves p a.game x ↔ ∃ option ∈ a.options p, x = option.game := by
  simp only [game, Form.moves, Form.options, List.mem_map]
  grind

@[simp] theorem neg_neg (a : Atom) : a.neg.neg = a := by
  have : - -a.number = a.number := Dyadic.toRat_inj.1 (by simp [Dyadic.toRat_neg])
  simp [neg, this]

theorem options_neg : a.neg.options p = (a.options p.opponent).map neg := by
  cases p <;> simp [options, Function.comp_def]

theorem game_neg (a : Atom) : a.neg.game ≡ -a.game := by
  refine ⟨fun g h => ∃ a : Atom, g = a.neg.game ∧ h = -a.game, ⟨a, rfl, rfl⟩, fun p => ⟨?_, ?_⟩⟩
  · rintro _ _ _ ⟨a, rfl, rfl⟩ move
    obtain ⟨_, negated, rfl⟩ := moves.1 move
    obtain ⟨option, listed, rfl⟩ := List.mem_map.1 (options_neg ▸ negated)
    exact ⟨_, (moves.2 ⟨option, listed, rfl⟩).neg', option, rfl, rfl⟩
  · rintro _ _ _ ⟨a, rfl, rfl⟩ negated
    obtain ⟨_, move, rfl⟩ := moves_neg.1 negated
    obtain ⟨option, listed, rfl⟩ := moves.1 move
    exact ⟨_, moves.2 ⟨_, options_neg ▸ List.mem_map_of_mem listed, rfl⟩, option, rfl, rfl⟩

/-- The most moves that can be made before the atom is a number. -/
def smallLength (a : Atom) : Nat := if a.ups = 0 then a.star else a.ups.natAbs + 2 * (a.star / 2) + 1

/-- The number lies between `-size` and `size`. -/
private def Within (a : Atom) (size : Nat) : Prop := -(size : Rat) ≤ a.number.toRat ∧ a.number.toRat ≤ size

private theorem number_step {size : Nat} {y : Dyadic} (within : a.Within size)
    (option : numberOption a.number = some y) :
    ∃ size', Within { number := y } size' ∧ size' + exponent y < size + exponent a.number := by
  obtain ⟨open_, rfl⟩ := numberOption_eq_some.1 option
  obtain ⟨low, high⟩ := within
  have multiple := multiple_exponent a.number
  have positive := fraction_pos (exponent a.number)
  simp only [Within, Dyadic.toRat_sub]
  cases found : exponent a.number with rw [found] at multiple positive open_
  | zero =>
    have one := multiple.fraction_le (by simpa using open_)
    have whole : Multiple 0 (a.number - fraction 0) := multiple.add (Multiple.intCast 1).neg
    have := whole.exponent_le
    rw [toRat_fraction_zero] at one ⊢
    cases size with
    | zero => grind
    | succ size => exact ⟨size, by grind, by omega⟩
  | succ k =>
    -- The number is not `-size`, which is an integer, and so is above it by at least its fraction.
    have gap := (multiple.add ((Multiple.intCast size).mono (Nat.zero_le _))).fraction_le
    have differs : a.number.toRat ≠ -(size : Rat) := fun same => by
      have := Multiple.exponent_le (k := 0) (x := a.number)
        ⟨-size, by simp [same, toRat_fraction_zero, Rat.intCast_natCast]⟩
      omega
    rw [Dyadic.toRat_add, Dyadic.toRat_intCast, Rat.intCast_natCast] at gap
    have := (multiple_option found).exponent_le
    exact ⟨size, by grind, by omega⟩

private theorem left_step {size : Nat} {option : Atom} (within : a.Within size)
    (listed : option ∈ a.leftOptions) : ∃ size', option.Within size' ∧
      size' + exponent option.number + option.smallLength < size + exponent a.number + a.smallLength := by
  by_cases number : a.ups = 0 ∧ a.star = 0
  · simp only [leftOptions, number, and_self, if_true, List.mem_map, Option.mem_toList] at listed
    obtain ⟨y, found, rfl⟩ := listed
    obtain ⟨size', within, less⟩ := number_step within found
    exact ⟨size', within, by simp [smallLength]; omega⟩
  · have half : (a.star ^^^ 1) / 2 = a.star / 2 := by simp [Nat.xor_div_two]
    have : option.number = a.number ∧ option.smallLength < a.smallLength := by
      generalize hidden : a.star ^^^ 1 = flipped at half
      simp only [leftOptions, number, if_false, hidden] at listed
      clear hidden within
      grind [smallLength]
    exact ⟨size, by simpa [Within, this.1] using within, by rw [this.1]; omega⟩

private theorem lasts_within {size : Nat} (within : a.Within size) :
    Lasts (size + exponent a.number + a.smallLength) a.game := by
  have negative {a : Atom} {size : Nat} (within : a.Within size) : a.neg.Within size := by
    simp only [Within, neg, Dyadic.toRat_neg] at *
    grind
  have same (a : Atom) : a.neg.smallLength = a.smallLength ∧ exponent a.neg.number = exponent a.number := by
    simp [smallLength, neg]
  induction total : size + exponent a.number + a.smallLength using Nat.strongRecOn generalizing a size with
  | ind n ih =>
    refine .of_options fun p _ move => ?_
    obtain ⟨option, listed, rfl⟩ := moves.1 move
    cases p with
    | left =>
      obtain ⟨size', within, less⟩ := left_step within listed
      exact ⟨_, total ▸ less, ih _ (total ▸ less) within rfl⟩
    | right =>
      obtain ⟨option, mirrored, rfl⟩ := List.mem_map.1 listed
      obtain ⟨size', within, less⟩ := left_step (negative within) mirrored
      rw [(same a).1, (same a).2, total] at less
      exact ⟨_, less, ih _ less (negative within) (by rw [(same _).1, (same _).2])⟩

/-- A bound on the length of play. -/
def length (a : Atom) : Nat :=
  (max a.number.toRat.ceil (-a.number.toRat).ceil).toNat + exponent a.number + a.smallLength

theorem lasts (a : Atom) : Lasts a.length a.game := by
  have above (q : Rat) (n : Nat) (le : q.ceil ≤ n) : q ≤ n := Rat.ceil_le_iff.1 le
  refine lasts_within ⟨Rat.neg_le_iff.1 (above _ _ (by omega)), above _ _ (by omega)⟩

end Atom

/-- Play ends in every form. -/
theorem Form.ends : ∀ form : Form, Ends form.game
  | .atom a => a.lasts.ends
  | .braces left right => .intro fun p _ move => by
    obtain ⟨option, listed, rfl⟩ := Form.moves.1 move
    have : sizeOf option < sizeOf (Form.braces left right) := by
      cases p <;> have := List.sizeOf_lt_of_mem listed <;> simp [Form.options] at this ⊢ <;> omega
    exact option.ends
decreasing_by exact this

end Verified
