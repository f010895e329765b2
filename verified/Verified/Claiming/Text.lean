import Verified.Spec.Claiming
import Verified.Endless.Text

/-! # Statements about Hex, the point game and the link game, in words

This is what the user reads, so this file is trusted.
-/

namespace Verified.Claiming
open Endless (spell)

def Claim.text (names : Array String) : Claim → String
  | .wins starter winner => s!"{spell starter} starts, {spell winner} wins"
  | .winningMoves starter [] => s!"{spell starter} starts, winning moves none"
  | .winningMoves starter cells => s!"{spell starter} starts, winning moves {" ".intercalate (cells.map (names[·]!))}"
  | .routes count => s!"routes {count}"

end Verified.Claiming
