import Verified.Spec.Game

/-! # Heap games: octal games, subtraction games, Grundy's game and Wythoff's

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- The numbers of counters that may be taken from a heap, by how many heaps that leaves of it. -/
structure HeapRule where
  leavingNone : List Nat
  leavingOne : List Nat
  leavingTwo : List Nat
  /-- Whether the two heaps must differ. -/
  unequal : Bool := false
  deriving DecidableEq, Hashable, Inhabited

namespace HeapRule

/-- `k` counters may be taken so as to leave `j` heaps if digit `k`, from 0, has the bit `2^j`. -/
def octal (digits : List Nat) : HeapRule :=
  let leaving (j : Nat) := (digits.zipIdx.filter fun (digit, _) => digit.testBit j).map fun (_, k) => k
  { leavingNone := leaving 0, leavingOne := leaving 1, leavingTwo := leaving 2 }

def subtraction (set : List Nat) : HeapRule := { leavingNone := set, leavingOne := set, leavingTwo := [] }

def grundy : HeapRule := { leavingNone := [], leavingOne := [], leavingTwo := [0], unequal := true }

/-- What a move may leave of a heap: by the number taken, and then by the smaller part. -/
def remains (rule : HeapRule) (heap : Nat) : List (List Nat) :=
  let none := if 0 < heap ∧ heap ∈ rule.leavingNone then [[]] else []
  let one := (rule.leavingOne.filter fun k => 0 < k ∧ k < heap).map fun k => [heap - k]
  let two := rule.leavingTwo.flatMap fun k =>
    (List.range' 1 ((heap - k - rule.unequal.toNat) / 2)).map fun part => [heap - k - part, part]
  (none ++ one ++ two).mergeSort fun a b => b.sum ≤ a.sum

/-- Heaps in their usual spelling: from the largest, and none empty. -/
def tidy (heaps : List Nat) : List Nat := (heaps.filter (· ≠ 0)).mergeSort (· ≥ ·)

/-- Either player moves in one of the heaps. -/
def options (rule : HeapRule) (heaps : List Nat) : List (List Nat) :=
  (tidy heaps).eraseDups.flatMap fun heap => (rule.remains heap).map fun parts => tidy (parts ++ heaps.erase heap)

def game (rule : HeapRule) (heaps : List Nat) : Game := .ofOptions (fun _ => rule.options) heaps

/-- The heap that was moved in, and what is left of it. -/
def moveName (before after : List Nat) : String :=
  let spell (heaps others : List Nat) : String :=
    match tidy (others.foldl List.erase heaps) with
    | [] => "0"
    | lacked => "+".intercalate (lacked.map toString)
  s!"{spell before after}->{spell after before}"

/-- From `start` on, each heap has the value of the heap that is `length` larger. -/
def HasPeriod (rule : HeapRule) (start length : Nat) : Prop :=
  0 < length ∧ ∀ n : Nat, start ≤ n → (rule.game [n + length]).HasValue (rule.game [n])

/-- This is a period, and none is shorter or starts earlier. -/
def HasLeastPeriod (rule : HeapRule) (start length : Nat) : Prop :=
  rule.HasPeriod start length ∧ ∀ start' length' : Nat, rule.HasPeriod start' length' → start ≤ start' ∧ length ≤ length'

end HeapRule

/-- In Wythoff's game a move takes any number from one of two heaps, or the same number from both. -/
def Wythoff.options : List Nat → List (List Nat)
  | [a, b] =>
    (List.range' 1 a).map (fun k => [a - k, b]) ++ (List.range' 1 b).map (fun k => [a, b - k]) ++
      (List.range' 1 (min a b)).map fun k => [a - k, b - k]
  | _ => []

end Verified
