import Verified.Placed.Gets
import Verified.Kernel.Steps

/-! # The steps of a proof about patterns with a goal, and how they are read

Nothing here is trusted: whatever is read is checked. -/

namespace Verified.Placed

/-- Links, each with the rest of its chain, and ends. Steps are counted from 0. -/
inductive Chain where
  | verdict (wins : Bool) (rest : Chain)
  | move (number : Nat) (rest : Chain)
  | cite (step : Nat) (forget : Bool)
  | stuck
  | part
  | pairs (witness : List Nat)
  | followUp (witness : List Nat)
  | potential

inductive Argument where
  | chain (chain : Chain)
  | replies (chains : List Chain)

/-- The player reaches her aim on the grid, moving first or second. -/
structure Goal where
  aim : Aim
  player : Player
  first : Bool
  grid : Grid

inductive Step where
  | goal (goal : Goal) (argument : Argument)
  | prove (argument : Argument)
  | draws (first second : Chain)

open Reader

/-- The rest of a chain, after its next keyword if that has been read. It has a verdict, a move and an end at most. -/
private def readChain (opened : Option Word := none) : (fuel : Nat := 3) → Reader Chain
  | 0 => Reader.reject "a chain has too many links"
  | fuel + 1 => do
    if opened.isNone then
      if let some number ← takeShortMove then return .move number (← readChain none fuel)
    match ← opened.elim word pure with
    | .wins => return .verdict true (← readChain none fuel)
    | .loses => return .verdict false (← readChain none fuel)
    | .move =>
      if (← number) != 0 then Reader.reject "the winner's move is illegal"
      return .move (← number) (← readChain none fuel)
    | .by => return .cite (← reference) false
    | .last => return .cite (← reference) true
    | .stuck => return .stuck
    | .part => return .part
    | .pairs => return .pairs (← counted number).toList
    | .followUp => return .followUp (← counted number).toList
    | .potential => return .potential
    | other => Reader.reject s!"`{other.text}` is no reason in a game with a goal"

private def readArgument : Reader Argument := do
  if let some number ← takeShortMove then return .chain (.move number (← readChain))
  match ← word with
  | .replies => return .replies (← counted readChain).toList
  | opened => return .chain (← readChain opened)

/-- The sign of a term says who plays its Left. -/
private def readSign (name : String) : Reader Player := do
  if ← isBinary then
    let code ← number
    if code / 2 == 1 then return if code == 2 then .left else .right
  else
    let text ← needed
    if text == "+" ++ name then return .left
    if text == "-" ++ name then return .right
  Reader.reject s!"expected a term: a sign, and then `{name}`"

/-- The rest of a step that opens with a keyword. Steps call the game by `name`. -/
def readStep (game : Ruleset) (name : String) (opened : Word) : Reader Step :=
  let goal (aim : Aim) (first : Bool) : Reader Step := do
    if (← number) != 1 then Reader.reject "a goal of this game is one term"
    return .goal { aim, first, player := ← readSign name, grid := ← sizedGrid game } (← readArgument)
  match opened with
  | .first => goal .win true
  | .second => goal .win false
  | .holdsFirst => goal .hold true
  | .holdsSecond => goal .hold false
  | .prove => return .prove (← readArgument)
  | .draws => return .draws (← readChain) (← readChain)
  | .atom | .braces => Reader.beyond s!"`{opened.text}` is not covered in a game with a goal"
  | _ => Reader.reject s!"a step about a game with a goal cannot start with `{opened.text}`"

end Verified.Placed
