import Verified.Syntax.Claims

/-! # The head of a proof about patterns with a goal

The head says what is claimed, so this file is trusted. -/

namespace Verified.Placed

/-- Whether the head defines such a game. -/
def hasGoal (head : Head) : Bool :=
  head.blocks.any fun (line, later) => isNamedBy line.words &&
    (Definition.read line.words (later.filter (·.keyword == "rules"))).toOption.any (·.hasGoal)

private def readClaim (line : Line) : Checked Claim := do
  let names (skipped : Nat) := if (line.words.drop skipped).map String.toLower == ["none"] then
    [] else line.words.drop skipped
  match line.words.map String.toLower with
  | [starter, "starts,", winner, "wins"] => return .wins (← readPlayer starter) (← readPlayer winner)
  | [starter, "starts,", player, "wins", "or", "draws"] => return .holds (← readPlayer starter) (← readPlayer player)
  | [starter, "starts,", "draw"] => return .draw (← readPlayer starter)
  | starter :: "starts," :: "winning" :: "moves" :: _ :: _ => return .winningMoves (← readPlayer starter) (names 4)
  | starter :: "starts," :: "winning" :: "or" :: "drawing" :: "moves" :: _ :: _ =>
    return .safeMoves (← readPlayer starter) (names 6)
  | _ => reject s!"unknown claim {excerpt line.rest}"

/-- The claims, and the lines `map` and `weights`, which are no part of them. -/
def Claims.read (head : Head) : Checked (Claims × List Line) := do
  head.checkKeywords
  let [.placed definition game witnesses] ← head.rulesets | reject "a game with a goal stands alone"
  if head.misere then reject "a game with a goal has no misère play"
  let some codes ← definition.opening game.symbols
    (if head.position.head? == some "+" then head.position.tail else head.position)
    | reject "the position is not one board of the ruleset"
  let claims ← (head.all "claim").mapM readClaim
  if claims.isEmpty then reject "the head has no claim"
  return ({ game, codes, claims, text := head.stated }, witnesses)

end Verified.Placed
