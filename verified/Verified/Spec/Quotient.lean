import Verified.Spec.Claims

/-! # Misère quotients

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified.Misere
open Game

/-- The games that arise from some games by moves and by sums. -/
inductive Arises (Given : Game → Prop) : Game → Prop where
  | zero : Arises Given 0
  | given {g} : Given g → Arises Given g
  | option {p g g'} : Arises Given g → Moves p g g' → Arises Given g'
  | add {g h} : Arises Given g → Arises Given h → Arises Given (g + h)

/-- The two games have the same outcome beside every game that arises. -/
def Alike (Given : Game → Prop) (g h : Game) : Prop :=
  ∀ x, Arises Given x → ∀ winner starter, Wins .misere winner starter (g + x) ↔ Wins .misere winner starter (h + x)

/-- The games that arise fall into `order` classes. The starter loses in `portion` of them, and wins in the others. -/
def HasQuotient (Given : Game → Prop) (order portion : Nat) : Prop :=
  ∃ lost won : List Game, (lost ++ won).length = order ∧ lost.length = portion ∧
    (∀ g ∈ lost, ∀ p : Player, Wins .misere p.opponent p g) ∧ (∀ g ∈ won, ∀ p, Wins .misere p p g) ∧
    (∀ g ∈ lost ++ won, Arises Given g) ∧ (lost ++ won).Pairwise (¬ Alike Given · ·) ∧
    ∀ g, Arises Given g → ∃ h ∈ lost ++ won, Alike Given g h

/-- The single heaps under a rule: up to the last, or with `none` all of them. -/
def IsHeap (rule : HeapRule) (last : Option Nat) (g : Game) : Prop :=
  ∃ heap, (∀ most ∈ last, heap ≤ most) ∧ g = rule.game [heap]

/-- From `start` on, each heap is in the class of the heap that is `length` larger. -/
def HasPeriod (rule : HeapRule) (start length : Nat) : Prop :=
  0 < length ∧ ∀ heap, start ≤ heap → Alike (IsHeap rule none) (rule.game [heap + length]) (rule.game [heap])

inductive Claim where
  | ofHeaps (rule : HeapRule) (last : Option Nat) (order portion : Nat)
  | ofPosition (order portion : Nat)
  /-- This is a period, and none is shorter or starts earlier. -/
  | period (rule : HeapRule) (start length : Nat)

def Claim.Holds (position : Position) : Claim → Prop
  | ofHeaps rule last order portion => HasQuotient (IsHeap rule last) order portion
  | ofPosition order portion => HasQuotient (· = position.game) order portion
  | period rule start length =>
    HasPeriod rule start length ∧ ∀ start' length', HasPeriod rule start' length' → start ≤ start' ∧ length ≤ length'

end Verified.Misere
