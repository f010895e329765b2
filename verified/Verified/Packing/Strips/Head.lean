import Verified.Spec.Strips
import Verified.Syntax.Claims

/-! # The head of a proof about a strip

The head says what is claimed, so this file is trusted. -/

namespace Verified.Strips

/-- The strip of a size, and its length unless that is `N`. A size of at most 128 cells is an ordinary board. -/
def readSize (game : Rewriting) (size : String) : Checked (Strip × Option Nat) := do
  unless game.symbols == ['.'] do reject "a strip needs rules that ask for `.` alone"
  let noStrip {α : Type} : Checked α := reject s!"{excerpt size} is no strip, such as `3xN`"
  let (breadth, isWide, length) ← match size.splitOn "x", readSize? size with
    | [rows, "N"], _ => pure (← readNatural rows, true, none)
    | ["N", cols], _ => pure (← readNatural cols, false, none)
    | _, some (rows, cols) =>
      if rows * cols > 128 then pure (min rows cols, decide (rows ≤ cols), some (max rows cols)) else noStrip
    | _, none => noStrip
  if breadth == 0 then noStrip else pure ({ rules := game.rules, breadth, isWide }, length)

private def readOutcomes (letters : List Char) : Checked (List (Option Outcome)) := letters.mapM fun
  | 'L' => pure (some ⟨.left, .left⟩)
  | 'R' => pure (some ⟨.right, .right⟩)
  | 'N' => pure (some ⟨.left, .right⟩)
  | 'P' => pure (some ⟨.right, .left⟩)
  | '?' => pure none
  | _ => reject "expected a word of outcomes, such as `LNN(R)`"

def Claim.read (length : Option Nat) (words : List String) : Checked Claim := do
  match words.map String.toLower, length with
  | [starter, "starts,", winner, "wins"], some length => return .wins length (← readPlayer starter) (← readPlayer winner)
  | ["outcomes", _, "from", least], none =>
    let (first, rest) := words[1]!.toList.span (· != '(')
    unless rest.isEmpty || (rest.length > 2 && rest.getLast? == some ')') do
      reject "expected a word of outcomes, such as `LNN(R)`"
    return .outcomes (← readNatural least) (← readOutcomes first) (← readOutcomes rest.tail.dropLast)
  | _, _ => reject "a strip has `outcomes` if its length is `N`, and otherwise winners"

/-- What a head says. -/
structure Stated where
  game : Rewriting
  witnesses : List Line
  strip : Strip
  claims : List Claim

def Stated.read (head : Head) : Checked Stated := do
  for line in head.lines do
    unless ["claim", "ruleset", "rules", "map", "weights"].contains line.keyword || line.text == "family strips" do
      reject s!"a line of the head cannot start with {excerpt line.keyword} here"
  if head.misere then reject "a strip has normal play"
  let [.rewriting game witnesses] ← head.rulesets | reject "a strip has one ruleset, of plain rules"
  let [name, size] := head.position | reject "the position is no strip"
  unless name == game.name do reject s!"the head defines no ruleset {excerpt name}"
  let (strip, length) ← readSize game size
  let claims ← (head.all "claim").mapM (Claim.read length ·.words)
  if claims.isEmpty then reject "the head has no claim"
  return { game, witnesses, strip, claims }

end Verified.Strips
