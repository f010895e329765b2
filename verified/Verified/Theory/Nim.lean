import Verified.Theory.Order

/-! # Nim heaps, the mex rule and the nim-sum (Bouton 1901, Sprague 1935, Grundy 1939) -/

namespace Verified.Game
variable {p : Player} {g x : Game} {m n : Nat}

/-- The Nim heap `*n`. -/
def nim (n : Nat) : Game := (Form.atom { star := n }).game

private theorem heap_options (p : Player) (n : Nat) :
    Atom.options p { star := n } = (List.range n).map fun m => { star := m } := by
  have negated (n : Nat) : Atom.neg { star := n } = { star := n } := rfl
  have left : Atom.leftOptions { star := n } = (List.range n).map fun m => { star := m } := by
    cases n with
    | zero => decide
    | succ n => simp [Atom.leftOptions]
  cases p <;> simp [Atom.options, negated, left]

theorem moves_nim : Moves p (nim n) x ↔ ∃ m, m < n ∧ x = nim m := by
  simp only [nim, Form.game, moves_ofOptions, Form.options, heap_options, List.map_map, List.mem_map,
    List.mem_range]
  exact ⟨fun ⟨_, ⟨m, less, form⟩, same⟩ => ⟨m, less, by subst form; exact same⟩,
    fun ⟨m, less, same⟩ => ⟨_, ⟨m, less, rfl⟩, same⟩⟩

theorem Moves.nim (less : m < n) : Moves p (nim n) (nim m) := moves_nim.2 ⟨m, less, rfl⟩

theorem Ends.nim (n : Nat) : Ends (nim n) := by
  induction n using Nat.strongRecOn with
  | _ n ih => exact .intro fun _ _ move => (moves_nim.1 move).elim fun m found => found.2 ▸ ih m found.1

theorem nim_zero : nim 0 ≡ 0 := .zero (by simp [moves_nim])

theorem neg_nim (n : Nat) : -nim n ≡ nim n := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    refine .of_options (fun p _ negated => ?_) fun p _ move => ?_
    · obtain ⟨_, move, rfl⟩ := moves_neg.1 negated
      obtain ⟨m, less, rfl⟩ := moves_nim.1 move
      exact ⟨_, .nim less, ih m less⟩
    · obtain ⟨m, less, rfl⟩ := moves_nim.1 move
      exact ⟨_, (Moves.nim less).neg', ih m less⟩

/-- Between different heaps, the first player wins the difference. -/
theorem nim_lf (differ : m ≠ n) : nim m ⧏ nim n := by
  rcases Nat.lt_or_gt_of_ne differ with less | greater
  · exact lf_of_left (.nim less) (Same.refl _).le
  · exact lf_of_right (.nim greater) (Same.refl _).le

theorem nim_injective (equal : nim m ≈ nim n) : m = n := by
  refine Decidable.byContradiction fun differ => ?_
  have zero := (Ends.nim n).add_neg
  have fuzzy := add_lf_add_right (lf_of_le_of_lf equal.2 (nim_lf differ)) (-nim n)
  have wins := zero_lf_iff.1 (lf_of_lf_of_le (lf_of_le_of_lf zero.2 fuzzy) zero.1)
  exact wins.not_opponent (wins_second_zero (p := .right))

/-- **The mex rule**: a game equals `*n` if each player can move to the value of each smaller heap, and only to
values of heaps other than `*n`. -/
theorem equal_nim_of_mex (smaller : ∀ p m, m < n → ∃ g', Moves p g g' ∧ g' ≈ nim m)
    (other : ∀ p g', Moves p g g' → ∃ m, m ≠ n ∧ g' ≈ nim m) : g ≈ nim n := by
  constructor <;> refine le_of_options (fun _ move => ?_) fun _ move => ?_
  · obtain ⟨m, differ, equal⟩ := other _ _ move
    exact lf_of_le_of_lf equal.1 (nim_lf differ)
  · obtain ⟨m, less, rfl⟩ := moves_nim.1 move
    obtain ⟨_, move, equal⟩ := smaller .right m less
    exact lf_of_right move equal.1
  · obtain ⟨m, less, rfl⟩ := moves_nim.1 move
    obtain ⟨_, move, equal⟩ := smaller .left m less
    exact lf_of_left move equal.2
  · obtain ⟨m, differ, equal⟩ := other _ _ move
    exact lf_of_lf_of_le (nim_lf differ.symm) equal.2

theorem xor_cancel_left (a b : Nat) : a ^^^ (a ^^^ b) = b := by simp [← Nat.xor_assoc]

theorem xor_cancel_right (a b : Nat) : a ^^^ b ^^^ b = a := by simp [Nat.xor_assoc]

/-- Whatever is below an exclusive-or comes of lowering one of its two sides. -/
theorem lt_xor {a b c : Nat} (less : c < a ^^^ b) : c ^^^ b < a ∨ a ^^^ c < b := by
  induction a using Nat.strongRecOn generalizing b c with
  | _ a ih =>
    by_cases zero : a = 0
    · exact .inr (by simpa [zero] using less)
    have whole : (a ^^^ b) / 2 = a / 2 ^^^ b / 2 := Nat.xor_div_two
    have first : (c ^^^ b) / 2 = c / 2 ^^^ b / 2 := Nat.xor_div_two
    have second : (a ^^^ c) / 2 = a / 2 ^^^ c / 2 := Nat.xor_div_two
    by_cases high : c / 2 < a / 2 ^^^ b / 2
    · have := ih (a / 2) (by omega) high
      omega
    · have same : c / 2 = a / 2 ^^^ b / 2 := by omega
      rw [same, xor_cancel_right] at first
      rw [same, xor_cancel_left] at second
      have := @Nat.xor_mod_two_eq_one a b
      have := @Nat.xor_mod_two_eq_one c b
      have := @Nat.xor_mod_two_eq_one a c
      omega

/-- **The nim-sum**: two heaps are worth the heap of their exclusive-or. -/
theorem nim_add (a b : Nat) : nim a + nim b ≈ nim (a ^^^ b) := by
  induction total : a + b using Nat.strongRecOn generalizing a b with
  | _ n ih =>
    refine equal_nim_of_mex (fun p c less => ?_) fun p _ summed => ?_
    · rcases lt_xor less with less | less
      · exact ⟨_, (Moves.nim less).add_right _, by simpa [xor_cancel_right] using ih _ (by omega) (c ^^^ b) b rfl⟩
      · exact ⟨_, (Moves.nim less).add_left _, by simpa [xor_cancel_left] using ih _ (by omega) a (a ^^^ c) rfl⟩
    · rcases moves_add.1 summed with ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩ <;> obtain ⟨m, less, rfl⟩ := moves_nim.1 move
      · refine ⟨m ^^^ b, fun same => ?_, ih _ (by omega) m b rfl⟩
        have : m = a := by simpa [xor_cancel_right] using congrArg (· ^^^ b) same
        omega
      · refine ⟨a ^^^ m, fun same => ?_, ih _ (by omega) a m rfl⟩
        have : m = b := by simpa [xor_cancel_left] using congrArg (a ^^^ ·) same
        omega

/-- The exclusive-or of some numbers. -/
def nimSum (values : List Nat) : Nat := values.foldr (· ^^^ ·) 0

/-- A sum of games that are worth heaps is worth their nim-sum. -/
theorem sum_equal_nim {α : Type} {game : α → Game} {value : α → Nat} {parts : List α}
    (each : ∀ part ∈ parts, game part ≈ nim (value part)) : (parts.map game).sum ≈ nim (nimSum (parts.map value)) := by
  induction parts with
  | nil => exact nim_zero.symm.equal
  | cons part parts ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 each
    exact Equal.trans (Equal.add first (ih others)) (nim_add ..)

end Verified.Game
