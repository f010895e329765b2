import Verified.Spec.Board

/-! # Empty boards of one breadth and every length

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified.Strips

structure Strip where
  rules : Rules
  breadth : Nat
  /-- Whether the length is the number of columns, and not of rows. -/
  isWide : Bool

/-- The rows of the board of a length. Each cell holds the symbol `1`. -/
def Strip.rows (strip : Strip) (length : Nat) : List (List Nat) :=
  if strip.isWide then .replicate strip.breadth (.replicate length 1)
  else .replicate length (.replicate strip.breadth 1)

def Strip.game (strip : Strip) (length : Nat) : Game := strip.rules.game (.ofRows (strip.rows length))

/-- Who wins when Left starts, and when Right does. -/
structure Outcome where
  leftFirst : Player
  rightFirst : Player
  deriving DecidableEq

def Outcome.winner (outcome : Outcome) : (starter : Player) → Player
  | .left => outcome.leftFirst
  | .right => outcome.rightFirst

/-- An entry of the list that is `first`, and then `cycle` over and over. `none` says nothing. -/
def outcomeAt (first cycle : List (Option Outcome)) (place : Nat) : Option Outcome :=
  if place < first.length then first[place]?.join else cycle[(place - first.length) % cycle.length]?.join

inductive Claim where
  | wins (length : Nat) (starter winner : Player)
  /-- The outcomes of the lengths `least`, `least + 1` and so on. -/
  | outcomes (least : Nat) (first cycle : List (Option Outcome))

def Claim.Holds (strip : Strip) : Claim → Prop
  | wins length starter winner => (strip.game length).Wins .normal winner starter
  | outcomes least first cycle => ∀ place outcome, outcomeAt first cycle place = some outcome →
      ∀ starter, (strip.game (least + place)).Wins .normal (outcome.winner starter) starter

end Verified.Strips
