import Verified.Theory.Forms

/-! # Numbers add and compare as numbers do

In a sum of numbers every move is a loss to the mover. If the total is positive, Left can move in
the number with the largest denominator, and it stays at least 0. -/

namespace Verified.Game
variable {x y : Dyadic} {g : Game}

def number (x : Dyadic) : Game := Atom.game { number := x }

theorem ends_number (x : Dyadic) : Ends (number x) := Form.ends _

theorem number_neg (x : Dyadic) : number (-x) ≡ -number x := Atom.game_neg { number := x }

theorem moves_left_number : Moves .left (number x) g ↔ ∃ y, numberOption x = some y ∧ g = number y := by
  simp only [number, Atom.moves, Atom.options, Atom.leftOptions, and_self, if_true, List.mem_map,
    Option.mem_toList]
  grind

theorem step_right_number (move : Moves .right (number x) g) :
    ∃ y : Dyadic, x.toRat + (fraction (exponent x)).toRat = y.toRat ∧ g = number y := by
  obtain ⟨_, negated, rfl⟩ := Atom.moves.1 move
  obtain ⟨option, listed, rfl⟩ := List.mem_map.1 negated
  simp only [Atom.leftOptions, Atom.neg, Int.neg_zero, and_self, if_true, List.mem_map,
    Option.mem_toList] at listed
  obtain ⟨y, found, rfl⟩ := listed
  refine ⟨-y, ?_, rfl⟩
  rw [(numberOption_eq_some.1 found).2, Dyadic.toRat_neg, Dyadic.toRat_sub, Dyadic.toRat_neg, exponent_neg]
  grind

theorem of_moves_right_number (move : Moves .right (number x) g) : ∃ y, x.toRat < y.toRat ∧ g = number y := by
  obtain ⟨y, step, rfl⟩ := step_right_number move
  have := fraction_pos (exponent x)
  exact ⟨y, by grind, rfl⟩

private theorem toRat_sum_middle (before after : List Dyadic) :
    (before ++ x :: after).sum.toRat = x.toRat + (before ++ after).sum.toRat := by
  induction before <;> simp only [List.nil_append, List.cons_append, List.sum_cons, Dyadic.toRat_add] <;> grind

/-- The total is a multiple of the finest fraction among the numbers. -/
private theorem finest (numbers : List Dyadic) :
    (∃ x ∈ numbers, 0 < exponent x ∧ Multiple (exponent x) numbers.sum) ∨
    (Multiple 0 numbers.sum ∧ (0 < numbers.sum.toRat → ∃ x ∈ numbers, exponent x = 0 ∧ 0 < x.toRat)) := by
  induction numbers with
  | nil => exact .inr ⟨.intCast 0, by simp⟩
  | cons x rest ih =>
    have own := multiple_exponent x
    rcases ih with ⟨y, listed, fractional, multiple⟩ | ⟨whole, some⟩
    · by_cases le : exponent x ≤ exponent y
      · exact .inl ⟨y, by simp [listed], fractional, (own.mono le).add multiple⟩
      · exact .inl ⟨x, by simp, by omega, own.add (multiple.mono (by omega))⟩
    · by_cases zero : exponent x = 0
      · refine .inr ⟨(zero ▸ own).add whole, ?_⟩
        simp only [List.sum_cons, Dyadic.toRat_add, List.mem_cons, exists_eq_or_imp]
        grind
      · exact .inl ⟨x, by simp, by omega, own.add (whole.mono (by omega))⟩

theorem sign_of_numbers (numbers : List Dyadic) :
    (0 ≤ numbers.sum.toRat → 0 ≤ (numbers.map number).sum) ∧
      (0 < numbers.sum.toRat → 0 ⧏ (numbers.map number).sum) := by
  have ends : Ends (numbers.map number).sum := .sum (by simp [ends_number])
  generalize total : (numbers.map number).sum = g at ends
  induction ends generalizing numbers with
  | intro _ ih =>
    subst total
    refine ⟨fun nonnegative => le_of_options (by simp) fun g' summed => ?_, fun positive => ?_⟩
    · obtain ⟨_, _, _, _, divided, move, rfl⟩ := moves_sum.1 summed
      obtain ⟨before, _, rfl, rfl, later⟩ := List.map_eq_append_iff.1 divided
      obtain ⟨x, after, rfl, rfl, rfl⟩ := List.map_eq_cons_iff.1 later
      obtain ⟨y, more, rfl⟩ := of_moves_right_number move
      refine (ih _ _ summed (before ++ y :: after) (by simp)).2 ?_
      rw [toRat_sum_middle] at nonnegative ⊢
      grind
    · obtain ⟨x, listed, open_, multiple⟩ : ∃ x ∈ numbers,
          (0 < exponent x ∨ 0 < x.toRat) ∧ Multiple (exponent x) numbers.sum := by
        rcases finest numbers with ⟨x, listed, fractional, multiple⟩ | ⟨whole, some⟩
        · exact ⟨x, listed, .inl fractional, multiple⟩
        · obtain ⟨x, listed, zero, positive⟩ := some positive
          exact ⟨x, listed, .inr positive, zero ▸ whole⟩
      have enough := multiple.fraction_le positive
      obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
      have move := moves_left_number.2 ⟨_, numberOption_eq_some.2 ⟨open_, rfl⟩, rfl⟩
      have summed : Moves .left ((before ++ x :: after).map number).sum
          ((before ++ (x - fraction (exponent x)) :: after).map number).sum :=
        moves_sum.2 ⟨before.map number, _, _, after.map number, by simp, move, by simp⟩
      refine lf_of_left summed ((ih _ _ summed _ rfl).1 ?_)
      rw [toRat_sum_middle] at enough ⊢
      rw [Dyadic.toRat_sub]
      grind

variable {h : Game}

private theorem sub_add_cancel (ends : Ends g) : h + -g + g ≈ h :=
  Equal.trans (Same.add_assoc ..).equal <| Equal.trans
    (Equal.add (Equal.refl h) (Equal.trans (Same.add_comm ..).equal ends.add_neg)) (Same.add_zero h).equal

theorem le_of_zero_le_sub (ends : Ends g) (le : 0 ≤ h + -g) : g ≤ h :=
  Game.le_trans (Same.zero_add g).symm.le (Game.le_trans (add_le_add_right le g) (sub_add_cancel ends).1)

theorem lf_of_zero_lf_sub (ends : Ends g) (lf : 0 ⧏ h + -g) : g ⧏ h :=
  lf_of_le_of_lf (Same.zero_add g).symm.le (lf_of_lf_of_le (add_lf_add_right lf g) (sub_add_cancel ends).1)

private theorem difference (x y : Dyadic) : ([y, -x].map number).sum ≡ number y + -number x :=
  (Same.refl _).add ((Same.add_zero _).trans (number_neg x))

theorem number_le (le : x.toRat ≤ y.toRat) : number x ≤ number y :=
  le_of_zero_le_sub (ends_number x) <| Game.le_trans
    ((sign_of_numbers [y, -x]).1 (by simp [Dyadic.toRat_add, Dyadic.toRat_neg]; grind)) (difference x y).le

theorem number_lf (lt : x.toRat < y.toRat) : number x ⧏ number y :=
  lf_of_zero_lf_sub (ends_number x) <| lf_of_lf_of_le
    ((sign_of_numbers [y, -x]).2 (by simp [Dyadic.toRat_add, Dyadic.toRat_neg]; grind)) (difference x y).le

theorem number_add (x y : Dyadic) : number (x + y) ≈ number x + number y := by
  have le (x y : Dyadic) : number (x + y) ≤ number x + number y := by
    refine le_of_zero_le_sub (ends_number _) (Game.le_trans ((sign_of_numbers [x, y, -(x + y)]).1 ?_) ?_)
    · simp only [List.sum_cons, List.sum_nil, Dyadic.toRat_add, Dyadic.toRat_neg, Dyadic.toRat_zero]
      grind
    · exact (((Same.refl _).add (difference (x + y) y)).trans (Same.add_assoc ..).symm).le
  refine ⟨le x y, ?_⟩
  have opposite : -x + -y = -(x + y) :=
    Dyadic.toRat_inj.1 (by simp only [Dyadic.toRat_add, Dyadic.toRat_neg]; grind)
  have negated := Game.le_trans (Game.le_trans (number_neg _).symm.le (opposite ▸ le (-x) (-y)))
    ((number_neg x).add (number_neg y)).le
  simpa [Game.neg_add] using Game.neg_le_neg negated

theorem number_zero : number 0 ≡ 0 := by
  refine .zero fun p _ move => ?_
  obtain ⟨_, listed, -⟩ := Atom.moves.1 move
  have none : Atom.options p {} = [] := by cases p <;> decide
  exact List.not_mem_nil (none ▸ listed)

end Verified.Game
