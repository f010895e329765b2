import Verified.Spec.Game

/-! # Claims about finite games

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

structure Claims where
  play : Play
  position : Form
  /-- Pairs of a starter and the winner. -/
  outcomes : List (Player × Player)
  text : List String

def Claims.Hold (claims : Claims) : Prop :=
  ∀ outcome ∈ claims.outcomes, claims.position.game.Wins claims.play outcome.2 outcome.1

end Verified
