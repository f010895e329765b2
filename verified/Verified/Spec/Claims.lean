import Verified.Spec.Position

/-! # Claims about finite games

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

inductive Claim where
  | wins (starter winner : Player)
  /-- Exactly the first moves with these names win. -/
  | winningMoves (starter : Player) (names : List String)
  /-- Exactly the first moves with these names win or draw. -/
  | safeMoves (starter : Player) (names : List String)
  /-- A sum, which is the position unless the claim names another, has this value. -/
  | value (sum : Position) (value : Form)
  /-- Neither player can force a win, so play goes on for ever. -/
  | draw (starter : Player)
  | period (rule : HeapRule) (start length : Nat)

def Claim.Holds (play : Play) (position : Position) : Claim → Prop
  | wins starter winner => position.game.Wins play winner starter
  | winningMoves starter names => ∀ name, name ∈ names ↔
      ∃ next, (name, next) ∈ position.moves starter ∧ next.game.Wins play starter starter.opponent
  | safeMoves starter names => ∀ name, name ∈ names ↔
      ∃ next, (name, next) ∈ position.moves starter ∧ ¬ next.game.Wins play starter.opponent starter.opponent
  | value sum form => sum.game.HasValue form.game
  | draw starter => ∀ winner, ¬ position.game.Wins play winner starter
  | period rule start length => rule.HasLeastPeriod start length

/-- What the head of a proof says. -/
structure Claims where
  play : Play
  position : Position
  claims : List Claim
  /-- The lines of the head from which these were read. -/
  text : List String

def Claims.Hold (head : Claims) : Prop := ∀ claim ∈ head.claims, claim.Holds head.play head.position

end Verified
