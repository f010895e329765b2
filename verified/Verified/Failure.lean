/-! # Why a proof is not verified -/

namespace Verified

/-- The ways in which a check ends without a theorem. -/
inductive Failure where
  /-- The proof is wrong or malformed. -/
  | rejected (reason : String)
  /-- The proof uses a game or a step that this checker does not cover, or passes a limit. -/
  | beyond (reason : String)
  deriving Inhabited

/-- A result, or the reason why the proof is not verified. -/
abbrev Checked := Except Failure

/-- Rejects the proof. -/
def reject {α : Type} (reason : String) : Checked α := .error (.rejected reason)

/-- Gives no verdict on the proof. -/
def beyond {α : Type} (reason : String) : Checked α := .error (.beyond reason)

/-- Says where the failure arose. -/
def Failure.within (place : String) : Failure → Failure
  | .rejected reason => .rejected (place ++ reason)
  | .beyond reason => .beyond (place ++ reason)

@[simp] theorem reject_ne_ok {α : Type} {reason : String} {a : α} : reject reason = .ok a ↔ False := by
  simp [reject]

@[simp] theorem beyond_ne_ok {α : Type} {reason : String} {a : α} : beyond reason = .ok a ↔ False := by
  simp [beyond]

/-- `Ensures result P`: if the check succeeds, what it returns satisfies `P`. -/
def Ensures {α : Type} (result : Checked α) (P : α → Prop) : Prop := ∀ a, result = .ok a → P a

namespace Ensures
variable {α β : Type} {P : α → Prop} {Q : β → Prop}

theorem ok {a : α} (h : P a) : Ensures (.ok a) P := fun _ e => by cases e; exact h
theorem pure {a : α} (h : P a) : Ensures (Pure.pure a) P := ok h
theorem error {failure : Failure} : Ensures (.error failure) P := nofun
theorem reject {reason : String} : Ensures (reject reason) P := error
theorem beyond {reason : String} : Ensures (beyond reason) P := error

theorem bind {x : Checked α} {f : α → Checked β} (first : Ensures x P) (rest : ∀ a, P a → Ensures (f a) Q) :
    Ensures (x >>= f) Q := by
  cases x with
  | error _ => exact error
  | ok a => exact rest a (first a rfl)

/-- Passes over a check of which nothing needs to be known. -/
theorem skip {x : Checked α} {f : α → Checked β} (rest : ∀ a, Ensures (f a) Q) : Ensures (x >>= f) Q :=
  bind (P := fun _ => True) (fun _ _ => trivial) fun a _ => rest a

theorem ite {c : Prop} [Decidable c] {x y : Checked α} (yes : c → Ensures x P) (no : ¬ c → Ensures y P) :
    Ensures (if c then x else y) P := by
  split
  · exact yes ‹_›
  · exact no ‹_›

theorem mono {x : Checked α} {P' : α → Prop} (h : Ensures x P) (weaken : ∀ a, P a → P' a) : Ensures x P' :=
  fun a e => weaken a (h a e)

end Ensures
end Verified
