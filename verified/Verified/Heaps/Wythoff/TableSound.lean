import Verified.Heaps.Wythoff.Beatty
import Verified.Heaps.Wythoff.Table
import Verified.Theory.Nim

/-! # A table that passes the check holds the nim values of Wythoff's game -/

namespace Verified.Wythoff
open Game
variable {value : Nat → Nat → Nat} {columns diagonals : Array Nat} {a b x v set width : Nat}

private theorem testBit_withValue {new : Nat} : (withValue set new).testBit v = true ↔ set.testBit v = true ∨ new = v := by
  simp [withValue, Nat.one_shiftLeft, Nat.testBit_two_pow]

private theorem isMex_sound {mex : Nat} (checked : isMex set mex = true) (small : v ≤ mex) : set.testBit v = true ↔ v < mex := by
  have := congrArg (·.testBit v) (eq_of_beq checked)
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_two_pow_sub_one, Nat.lt_succ_of_le small, decide_true, Bool.true_and] at this
  simp [this]

private def IsRight (value : Nat → Nat → Nat) (a b : Nat) : Prop :=
  ∀ v, v ≤ value a b → ((∃ x y, Takes a b x y ∧ value x y = v) ↔ v < value a b)

/-- The sets hold the values of the rows before `x`. -/
private structure Lines (value : Nat → Nat → Nat) (width : Nat) (columns diagonals : Array Nat) (x : Nat) : Prop where
  column : ∀ y v, y < width → (columns[y]!.testBit v = true ↔ ∃ i, i < x ∧ value i y = v)
  diagonal : ∀ y v, y < width → (diagonals[y]!.testBit v = true ↔ ∃ i j, i < x ∧ i + y = j + x ∧ value i j = v)

private theorem checkRow_sound (lines : Lines value width columns diagonals x) {row y count : Nat} (total : y + count = width)
    (before : ∀ v, row.testBit v = true ↔ ∃ j, j < y ∧ value x j = v)
    (checked : checkRow (value x) columns diagonals row y count = true) (low : y ≤ b) (high : b < width) : IsRight value x b := by
  induction count generalizing row y with
  | zero => omega
  | succ count ih =>
    have ⟨own, later⟩ := Bool.and_eq_true_iff.1 checked
    by_cases same : y = b
    · subst same
      intro v small
      rw [← isMex_sound own small]
      simp only [Nat.testBit_or, Bool.or_eq_true, before, lines.column y v high, lines.diagonal y v high, Takes]
      constructor
      · rintro ⟨i, j, ⟨_, _, _, rfl | rfl | _⟩, gives⟩
        · exact .inl (.inl ⟨j, by omega, gives⟩)
        · exact .inl (.inr ⟨i, by omega, gives⟩)
        · exact .inr ⟨i, j, by omega, by omega, gives⟩
      · rintro ((⟨_, _, gives⟩ | ⟨_, _, gives⟩) | ⟨_, _, _, _, gives⟩) <;> exact ⟨_, _, by omega, gives⟩
    · exact ih (by omega) (fun v => by rw [testBit_withValue, before, Nat.exists_lt_succ_right]) later (by omega)

private theorem checkRows_sound (lines : Lines value width columns diagonals x) {count : Nat}
    (checked : checkRows value width columns diagonals x count = true) (low : x ≤ a) (high : a < x + count) (inside : b < width) :
    IsRight value a b := by
  induction count generalizing columns diagonals x with
  | zero => omega
  | succ count ih =>
    have ⟨own, later⟩ := Bool.and_eq_true_iff.1 checked
    by_cases same : x = a
    · exact same ▸ checkRow_sound lines (Nat.zero_add _) (by simp) own (Nat.zero_le b) inside
    refine ih ⟨fun y v inside => ?_, fun y v inside => ?_⟩ later (by omega) (by omega)
    all_goals rw [getElem!_pos _ y (by simpa using inside), Array.getElem_ofFn]
    · rw [testBit_withValue, lines.column y v inside, Nat.exists_lt_succ_right]
    · cases y with
      | zero => simp; omega
      | succ y =>
        simp only [Nat.succ_ne_zero, if_false, Nat.add_sub_cancel, testBit_withValue, lines.diagonal y v (by omega)]
        constructor
        · rintro (⟨_, _, _, _, gives⟩ | gives) <;> exact ⟨_, _, by omega, by omega, gives⟩
        · rintro ⟨i, j, _, _, gives⟩
          by_cases last : i = x
          · exact .inr (by rwa [← last, show y = j by omega])
          · exact .inl ⟨i, j, by omega, by omega, gives⟩

theorem checkTable_sound (checked : checkTable value a b = true) : impartial options [a, b] ≈ nim (value a b) := by
  suffices ∀ n x y, x + y = n → x ≤ a → y ≤ b → impartial options [x, y] ≈ nim (value x y) from
    this _ a b rfl (Nat.le_refl a) (Nat.le_refl b)
  intro n
  induction n using Nat.strongRecOn with
  | _ n ih =>
    intro x y _ _ _
    have right : IsRight value x y :=
      checkRows_sound ⟨by simp +contextual, by simp +contextual⟩ checked (Nat.zero_le x) (by omega) (by omega)
    have option {i j} (takes : Takes x y i j) : impartial options [i, j] ≈ nim (value i j) := by
      obtain ⟨_, _, _, -⟩ := takes
      exact ih _ (by omega) i j rfl (by omega) (by omega)
    refine equal_nim_of_mex (fun p v less => ?_) ?_
    · obtain ⟨i, j, takes, rfl⟩ := (right v (by omega)).2 less
      exact ⟨_, ⟨_, mem_options.2 ⟨x, y, i, j, rfl, rfl, takes⟩, rfl⟩, option takes⟩
    · rintro p _ ⟨_, move, rfl⟩
      obtain ⟨_, _, i, j, ⟨⟩, rfl, takes⟩ := mem_options.1 move
      exact ⟨_, fun same => Nat.lt_irrefl _ ((right _ (Nat.le_refl _)).1 ⟨i, j, takes, same⟩), option takes⟩

end Verified.Wythoff
