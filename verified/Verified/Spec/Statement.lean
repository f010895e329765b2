import Verified.Spec.Quotient
import Verified.Spec.Strips
import Verified.Endless.Text
import Verified.Claiming.Text

/-! # What the checker can state

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- All that one proof claims. -/
inductive Statement where
  | finite (claims : Claims)
  /-- Claims about misère quotients, beside any others about the position. The `text` of those holds them all. -/
  | quotient (others : Claims) (claims : List Misere.Claim)
  | goal (claims : Placed.Claims)
  /-- Boards of every length. The lines `text`, from which the rest was read, are only printed. -/
  | strip (strip : Strips.Strip) (claims : List Strips.Claim) (text : List String)
  | parity (size : Nat) (vertex : Nat → Endless.ParityVertex) (leftWins : Nat)
  | arena (positions : List String) (moves : Player → String → List String) (condition : Endless.Condition)
      (claims : List (Endless.Claim (String × Player)))
  /-- Hex, the point game or the link game. The `names` of the cells, the `title` and the lines
  `rulesets` are only printed. -/
  | claiming (board : Claiming.Board) (stones : Claiming.Stones) (claims : List Claiming.Claim) (names : Array String)
      (title : String) (rulesets : List String)

def Statement.Holds : Statement → Prop
  | .finite claims => claims.Hold
  | .quotient others claims => others.Hold ∧ ∀ claim ∈ claims, claim.Holds others.position
  | .goal claims => claims.Hold
  | .strip boards claims _ => ∀ claim ∈ claims, claim.Holds boards
  | .parity size vertex leftWins => Endless.LeftWinsVertices size vertex leftWins
  | .arena _ moves condition claims => ∀ claim ∈ claims, claim.Holds (Endless.namedArena moves condition) claims
  | .claiming board stones claims .. => ∀ claim ∈ claims, claim.Holds board.game stones

private def Statement.lines : Statement → List String
  | .finite claims => claims.text
  | .quotient others _ => others.text
  | .goal claims => claims.text
  | .strip _ _ text => text
  | .parity size vertex leftWins => Endless.parityText size vertex leftWins
  | .arena positions moves condition claims => Endless.arenaText positions moves condition claims
  | .claiming _ _ claims names title rulesets => s!"position {title}" :: claims.map (·.text names) ++ rulesets

/-- Writes each character beyond ASCII as `\u{...}`, since a name may hold one that looks like punctuation.
A backslash that would seem to open such a code is written so too. -/
def inAscii (line : String) : String :=
  (line.replace "\\u{" "\\u{5c}u{").foldl (init := "") fun text c =>
    if c.toNat < 128 then text.push c else text ++ "\\u{" ++ .ofList (Nat.toDigits 16 c.toNat) ++ "}"

/-- The lines that `bouton-verified` prints for the statement. -/
def Statement.text (statement : Statement) : List String := statement.lines.map inAscii

end Verified
