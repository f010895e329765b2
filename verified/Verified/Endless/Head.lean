import Std.Data.HashMap
import Verified.Spec.Endless
import Verified.Syntax.Lines

/-! # The head of a proof about an arena or a parity game

The head says what is claimed, so this file is trusted.
-/

namespace Verified.Endless

def readPlayer (word : String) : Checked Player :=
  match word.toLower with
  | "left" => pure .left
  | "right" => pure .right
  | _ => reject s!"{excerpt word} is no player"

/-- The marks of a condition, which no name may hold. -/
def isMark (c : Char) : Bool := ",(){}&|!".contains c

/-- The positions of an arena in the order of the head, and Left's and Right's moves at each. -/
structure Positions where
  names : List String
  lists : Std.HashMap String (List String × List String)

def Positions.moves (positions : Positions) (player : Player) (name : String) : List String :=
  let (left, right) := positions.lists.getD name ([], [])
  if player = .left then left else right

def Positions.known (positions : Positions) (name : String) : Checked String :=
  if positions.lists.contains name then pure name else reject s!"the arena has no position {excerpt name}"

/-- Reads a line `at P left -> Q,R right -> S`. -/
private def readMoves (line : Line) : Checked (String × List String × List String) :=
  let names (list : String) := (list.split ',').toStringList
  match line.words with
  | [name] => pure (name, [], [])
  | [name, "left", "->", left] => pure (name, names left, [])
  | [name, "right", "->", right] => pure (name, [], names right)
  | [name, "left", "->", left, "right", "->", right] => pure (name, names left, names right)
  | _ => reject s!"cannot read the moves {excerpt line.rest}"

def readPositions (lines : List Line) : Checked Positions := do
  let entries ← lines.mapM readMoves
  let lists ← entries.foldlM (init := ({} : Std.HashMap _ _)) fun lists (name, moves) =>
    if name.any isMark || name.contains "->" then reject s!"{excerpt name} cannot name a position"
    else if lists.contains name then reject s!"{excerpt name} is defined twice"
    else pure (lists.insert name moves)
  let positions : Positions := { names := entries.map (·.1), lists }
  for (_, left, right) in entries do
    for name in left ++ right do discard (positions.known name)
  return positions

/-! ## Conditions -/

/-- Reads from a list of names and marks. -/
private abbrev Parser := StateT (List String) Checked

/-- The names in a word, and each mark alone. -/
private def pieces (word : String) : List String :=
  (word.toList.splitBy fun a b => !isMark a && !isMark b).map String.ofList

private def eat (piece : String) : Parser Bool := modifyGet fun rest =>
  if rest.head? = some piece then (true, rest.tail) else (false, rest)

private def expect (piece : String) : Parser Unit := do
  unless ← eat piece do reject s!"expected `{piece}` in the condition, found {excerpt ((← get).headD "")}"

private def position (positions : Positions) : Parser String := do
  let name :: rest ← get | reject "the condition is cut off"
  set rest
  positions.known name

/-- How deep brackets and `!` may nest. -/
def deepest : Nat := 200

/-- One or more items, with a mark between each two. -/
private def joined {α : Type} (mark : String) (item : Parser α) : Parser (α × List α) := do
  let first ← item
  let mut others := #[]
  while ← eat mark do others := others.push (← item)
  return (first, others.toList)

/-- `&` binds more tightly than `|`. -/
private def formula (factor : Parser (Formula String)) : Parser (Formula String) := do
  let conjunction := do
    let (first, others) ← joined "&" factor
    return others.foldl .and first
  let (first, others) ← joined "|" conjunction
  return others.foldl .or first

private def factor (positions : Positions) : Nat → Parser (Formula String)
  | 0 => beyond s!"the condition nests deeper than {deepest}"
  | room + 1 => do
    if ← eat "!" then return .not (← factor positions room)
    if ← eat "(" then return ← formula (factor positions room) <* expect ")"
    let finite ← eat "fin"
    unless finite do expect "inf"
    let name ← expect "(" *> position positions <* expect ")"
    return if finite then .not (.inf name) else .inf name

private def condition (positions : Positions) : Parser Condition := do
  if ← eat "draw" then return .draw
  if ← eat "left" then return .formula (.const true)
  if ← eat "right" then return .formula (.const false)
  unless ← eat "muller" do return .formula (← formula (factor positions (deepest + 1)))
  let mut sets := #[]
  while ← eat "{" do
    let (first, others) ← joined "," (position positions) <* expect "}"
    sets := sets.push (first :: others)
  return .muller sets.toList

def readCondition (positions : Positions) (words : List String) : Checked Condition := do
  match ← (condition positions).run (words.flatMap pieces) with
  | (condition, []) => pure condition
  | (_, extra :: _) => reject s!"{excerpt extra} follows the condition"

/-! ## Claims -/

private def readClaim (positions : Positions) (line : Line) : Checked (Claim (String × Player)) := do
  -- Letter case matters only in the name of the position.
  let start (starter : String) : Checked (String × Player) := do
    let some name := line.words[3]!.dropSuffix? "," | reject s!"unknown claim {excerpt line.rest}"
    return (← positions.known name.toString, ← readPlayer starter)
  match line.words.map String.toLower with
  | [starter, "starts", "at", _, "draw"] => return .draw (← start starter)
  | [starter, "starts", "at", _, winner, "wins"] => return .wins (← start starter) (← readPlayer winner)
  | [player, "uses", "memory", "at", "most", states] => return .memory (← readPlayer player) (← readNatural states)
  | _ => reject s!"unknown claim {excerpt line.rest}"

def Claim.memoryOf? {Vertex : Type} : Claim Vertex → Option Player
  | .memory player _ => player
  | _ => none

def readClaims (positions : Positions) (lines : List Line) : Checked (List (Claim (String × Player))) := do
  let claims ← lines.mapM (readClaim positions)
  let (verdicts, bounds) := claims.span (·.memoryOf?.isNone)
  if verdicts.isEmpty then reject "the proof claims no verdict"
  if bounds.any (·.memoryOf?.isNone) then reject "the claims on memory come last"
  if (bounds.map (·.memoryOf?)).eraseDups.length < bounds.length then reject "a player's memory is claimed twice"
  return claims

/-! ## Whole heads -/

/-- The words of the line `endless`, and the lines `at` that follow it. -/
private def readBody (head : Head) : Checked (List String × List Line) := do
  if head.misere then reject "an arena has normal play"
  let opening :: moves := head.lines.filter (·.keyword != "claim") | reject "an arena needs a line `endless`"
  if let some line := if opening.keyword == "endless" then moves.find? (·.keyword != "at") else opening then
    reject s!"a line of the head cannot start with {excerpt line.keyword} here"
  return (opening.words, moves)

/-- The number of vertices of a parity game, and how many Left is said to win. -/
def readParity (head : Head) : Checked (Nat × Nat) := do
  let (["parity"], []) ← readBody head | reject "a parity game has the line `endless parity`, and no line `at`"
  let ["parity", size] := head.position | reject "expected the position `parity` and a count"
  let size ← readNatural size
  let first :: others ← (head.all "claim").mapM fun line => do
      let ["left", "wins", count, "of", total, "vertices"] := line.words.map String.toLower
        | reject s!"unknown claim {excerpt line.rest}"
      if (← readNatural total) != size then reject s!"the game has {size} vertices, not {total}"
      readNatural count
    | reject "the proof claims nothing"
  if others.any (· != first) then reject "the claims contradict each other"
  return (size, first)

structure ArenaHead where
  positions : Positions
  condition : Condition
  claims : List (Claim (String × Player))

def readArena (head : Head) : Checked ArenaHead := do
  let (condition, moves) ← readBody head
  let positions ← readPositions moves
  return { positions, condition := ← readCondition positions condition, claims := ← readClaims positions (head.all "claim") }

end Verified.Endless
