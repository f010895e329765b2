import Verified.Spec.Game

/-! # Heap games: octal games, subtraction games and Grundy's game

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- The numbers of counters that may be taken from a heap, by how many heaps that leaves of it. -/
structure HeapRule where
  leavingNone : List Nat
  leavingOne : List Nat
  leavingTwo : List Nat
  /-- Whether the two heaps must differ. -/
  unequal : Bool := false
  deriving DecidableEq, Inhabited

namespace HeapRule

/-- `k` counters may be taken so as to leave `j` heaps if digit `k`, from 0, has the bit `2^j`. -/
def octal (digits : List Nat) : HeapRule :=
  let leaving (j : Nat) := (digits.zipIdx.filter fun (digit, _) => digit.testBit j).map fun (_, k) => k
  { leavingNone := leaving 0, leavingOne := leaving 1, leavingTwo := leaving 2 }

def subtraction (set : List Nat) : HeapRule := { leavingNone := set, leavingOne := set, leavingTwo := [] }

def grundy : HeapRule := { leavingNone := [], leavingOne := [], leavingTwo := [0], unequal := true }

/-- A move may replace the heap by these smaller ones. -/
inductive Leaves (rule : HeapRule) (heap : Nat) : List Nat → Prop where
  | none : heap ∈ rule.leavingNone → 0 < heap → Leaves rule heap []
  | one (k a : Nat) : k ∈ rule.leavingOne → a + k = heap → 0 < k → 0 < a → Leaves rule heap [a]
  | two (k a b : Nat) : k ∈ rule.leavingTwo → a + b + k = heap → 0 < a → 0 < b →
      (rule.unequal = true → a ≠ b) → Leaves rule heap [a, b]

/-- Either player moves in one of the heaps. -/
def game (rule : HeapRule) (heaps : List Nat) : Game where
  Position := List Nat
  Move _ old new := ∃ before heap parts after,
    old = before ++ heap :: after ∧ rule.Leaves heap parts ∧ new = before ++ parts ++ after
  start := heaps

/-- From `start` on, each heap has the value of the heap that is `length` larger. -/
def HasPeriod (rule : HeapRule) (start length : Nat) : Prop :=
  0 < length ∧ ∀ n : Nat, start ≤ n → (rule.game [n + length]).HasValue (rule.game [n])

/-- This is a period, and none is shorter or starts earlier. -/
def HasLeastPeriod (rule : HeapRule) (start length : Nat) : Prop :=
  rule.HasPeriod start length ∧ ∀ start' length' : Nat, rule.HasPeriod start' length' → start ≤ start' ∧ length ≤ length'

end HeapRule
end Verified
