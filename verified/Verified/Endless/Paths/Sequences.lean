import Verified.Spec.Endless

/-! # What holds in the end of an endless sequence -/

namespace Verified.Endless

/-- The property holds from some time on. -/
def Eventually (P : Nat → Prop) : Prop := ∃ n, ∀ i, n ≤ i → P i

/-- The property holds infinitely often. -/
def Often (P : Nat → Prop) : Prop := ∀ n, ∃ i, n ≤ i ∧ P i

variable {P Q : Nat → Prop}

theorem Eventually.always (h : ∀ i, P i) : Eventually P := ⟨0, fun i _ => h i⟩

theorem Eventually.mono (h : Eventually P) (weaken : ∀ i, P i → Q i) : Eventually Q :=
  h.imp fun _ h i late => weaken i (h i late)

theorem Eventually.and : Eventually P → Eventually Q → Eventually fun i => P i ∧ Q i
  | ⟨m, p⟩, ⟨n, q⟩ => ⟨m + n, fun i _ => ⟨p i (by omega), q i (by omega)⟩⟩

theorem Eventually.next (h : Eventually P) : Eventually fun i => P (i + 1) :=
  h.imp fun _ h i late => h (i + 1) (by omega)

theorem Eventually.exists : Eventually P → ∃ i, P i
  | ⟨n, h⟩ => ⟨n, h n (Nat.le_refl n)⟩

theorem Often.meets (often : Often P) : Eventually Q → ∃ i, P i ∧ Q i
  | ⟨n, q⟩ => (often n).imp fun i ⟨late, p⟩ => ⟨p, q i late⟩

theorem Eventually.of_not_often (h : ¬ Often P) : Eventually fun i => ¬ P i := by
  simpa [Often, Eventually] using h

/-- A bounded sequence has a highest value that recurs, and in the end stays at or below it. -/
theorem exists_top {f : Nat → Nat} {bound : Nat} (bounded : Eventually (f · < bound)) :
    ∃ top, Recurs f top ∧ Eventually (f · ≤ top) := by
  induction bound with
  | zero => exact absurd bounded.exists (by simp)
  | succ bound ih =>
    by_cases recurs : Often (f · = bound)
    · exact ⟨bound, recurs, bounded.mono fun i _ => by omega⟩
    · exact ih ((bounded.and (.of_not_often recurs)).mono fun i _ => by omega)

/-- In the end a sequence takes only those values below a bound that recur. -/
theorem eventually_recurs (f : Nat → Nat) (bound : Nat) : Eventually fun i => f i < bound → Recurs f (f i) := by
  induction bound with
  | zero => exact .always (by simp)
  | succ bound ih =>
    by_cases recurs : Often (f · = bound)
    · refine ih.mono fun i below _ => ?_
      by_cases same : f i = bound
      · exact same ▸ recurs
      · exact below (by omega)
    · exact (ih.and (.of_not_often recurs)).mono fun i ⟨below, _⟩ _ => below (by omega)

/-- A sequence that stops rising is constant in the end. -/
theorem eventually_constant {f : Nat → Nat} (falls : Eventually fun i => f (i + 1) ≤ f i) :
    ∃ c, Eventually (f · = c) := by
  obtain ⟨n, falls⟩ := falls
  have below : ∀ i, n ≤ i → ∀ j, i ≤ j → f j ≤ f i := by
    intro i late j later
    induction later with
    | refl => exact Nat.le_refl _
    | @step j later ih => exact Nat.le_trans (falls j (Nat.le_trans late later)) ih
  obtain ⟨top, recurs, m, atMost⟩ :=
    exists_top (bound := f n + 1) ⟨n, fun i late => Nat.lt_succ_of_le (below n (Nat.le_refl n) i late)⟩
  refine ⟨top, n + m, fun i late => ?_⟩
  obtain ⟨j, later, same⟩ := recurs i
  have := below i (by omega) j later
  have : f i ≤ top := atMost i (by omega)
  show f i = top
  omega

/-- A sequence that comes back to a level, or above, takes a step from at most that level to at least it. -/
theorem exists_crossing {f : Nat → Nat} {i j : Nat} (later : i < j) (returns : f i ≤ f j) :
    ∃ k, i ≤ k ∧ f k ≤ f i ∧ f i ≤ f (k + 1) := by
  induction later with
  | refl => exact ⟨i, Nat.le_refl i, Nat.le_refl _, returns⟩
  | @step j later ih =>
    by_cases earlier : f i ≤ f j
    · exact ih earlier
    · exact ⟨j, Nat.le_of_lt later, by omega, returns⟩

/-- An endless path in a graph. -/
def IsPath (next : Nat → List Nat) (path : Nat → Nat) : Prop := ∀ i, path (i + 1) ∈ next (path i)

end Verified.Endless
