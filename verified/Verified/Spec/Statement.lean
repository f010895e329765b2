import Verified.Spec.Claims
import Verified.Endless.Text
import Verified.Claiming.Text

/-! # What the checker can state

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- All that one proof claims. -/
inductive Statement where
  | finite (claims : Claims)
  | parity (size : Nat) (vertex : Nat → Endless.ParityVertex) (leftWins : Nat)
  | arena (positions : List String) (moves : Player → String → List String) (condition : Endless.Condition)
      (claims : List (Endless.Claim (String × Player)))
  /-- Hex, the point game or the link game. `title` and the `names` of the cells are only printed. -/
  | claiming (board : Claiming.Board) (stones : Claiming.Stones) (claims : List Claiming.Claim) (title : String)
      (names : Array String)

def Statement.Holds : Statement → Prop
  | .finite claims => claims.Hold
  | .parity size vertex leftWins => Endless.LeftWinsVertices size vertex leftWins
  | .arena _ moves condition claims => ∀ claim ∈ claims, claim.Holds (Endless.namedArena moves condition) claims
  | .claiming board stones claims _ _ => ∀ claim ∈ claims, claim.Holds board.game stones

/-- The lines that `bouton-verified` prints for the statement. -/
def Statement.text : Statement → List String
  | .finite claims => claims.text
  | .parity size vertex leftWins => Endless.parityText size vertex leftWins
  | .arena positions moves condition claims => Endless.arenaText positions moves condition claims
  | .claiming _ _ claims title names => s!"position {title}" :: claims.map (·.text names)

end Verified
