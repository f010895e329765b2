import Verified.Spec.Claiming
import Verified.Endless.Head
import Verified.Syntax.Generals

/-! # The head of a proof about Hex, the point game or the link game

The head says what is claimed, so this file is trusted.
-/

namespace Verified.Claiming
open Endless (readPlayer)

/-- The most cells of a Hex board or a point game, and the most points of a grid of links. -/
def mostCells : Nat := 128
def mostPoints : Nat := 1100000

/-- The rows and columns of `RxC`. -/
private def size? (text : String) : Option (Nat × Nat) :=
  match (pieces text 'x').map readNatural with
  | [.ok rows, .ok columns] => some (rows, columns)
  | _ => none

/-- The columns are `a` to `z`, then `aa`. -/
private def columnName (column : Nat) : String :=
  (if column < 26 then "" else columnName (column / 26 - 1)).push (Char.ofNat ('a'.toNat + column % 26))

private def cellName (row column : Nat) : String := s!"{columnName column}{row + 1}"

/-- A board, who holds each cell, and the names of the cells. -/
structure Opening where
  board : Board
  stones : Array (Option Player)
  names : Array String

private def readHex (text : String) : Checked Opening := do
  let written := pieces (text.dropSuffix "/").toString '/'
  let (rows, columns) := (size? text).getD (written.length, (written.headD "").length)
  if rows * columns == 0 then reject "the board has no cell"
  if rows * columns > mostCells then beyond s!"a board has more than {mostCells} cells"
  let names := Array.ofFn (n := rows * columns) fun cell => cellName (cell.val / columns) (cell.val % columns)
  if (size? text).isSome then return { board := .hex rows columns, stones := #[], names }
  if written.any (·.length != columns) then reject s!"the board {excerpt text} is ragged"
  let stones ← (String.join written).toList.toArray.mapM fun
    | '.' => pure none
    | 'x' => pure (some .left)
    | 'o' => pure (some .right)
    | _ => reject s!"a Hex board holds `.`, `x` and `o`, and {excerpt text} does not"
  return { board := .hex rows columns, stones, names }

/-! ## Graphs -/

private def networkOf (items : List (List String)) (source target : String) : Checked Network := do
  let (names, numbers) ← numberVertices items
  let edges := items.toArray.filterMap fun
    | [a, b] => some (numbers[a]!, numbers[b]!)
    | _ => none
  match numbers[source]?, numbers[target]? with
  | some source, some target => if source = target then reject "the two ends are one" else pure { names, edges, source, target }
  | _, _ => reject s!"the graph lacks {excerpt source} or {excerpt target}"

private def withEnds : List String → Checked (String × String × String)
  | [graph] => pure (graph, "A", "B")
  | [graph, "between", source, target] => pure (graph, source, target)
  | _ => reject "expected a graph, and perhaps `between` and two vertices"

/-- Gives each cell that `marks` names to its player. -/
private def stonesOf (names : Array String) (marks : List (String × Player)) : Checked (Array (Option Player)) := do
  let marked := Std.HashMap.ofList marks
  let stones := names.map (marked[·]?)
  if stones.countP (·.isSome) == marks.length then pure stones else reject "a mark is on no cell, or a cell is marked twice"

private def readPoint (words : List String) : Checked (Network × Array (Option Player)) := do
  let (graph, source, target) ← withEnds words
  let items := (pieces graph ',').map (pieces · ':')
  let network ← networkOf (items.map fun item => pieces (item.headD "") '-') source target
  if network.names.size > mostCells then beyond s!"a graph has more than {mostCells} vertices"
  let marks ← items.filterMapM fun
    | [_] => pure none
    | [name, "claimed"] | [name, "blue"] => pure (some (name, Player.left))
    | [name, "deleted"] | [name, "red"] => pure (some (name, .right))
    | item => reject s!"{excerpt (":".intercalate item)} has an unknown mark"
  if marks.contains (source, .right) || marks.contains (target, .right) then reject "an end is deleted"
  return (network, ((← stonesOf network.names marks).set! network.source (some .left)).set! network.target (some .left))

/-- The links along each row, and then those down from it. A row whose points all have one name has none along it. -/
private def grid (rows columns : Nat) (name : Nat → Nat → String) : Checked (List (List String)) :=
  if rows * columns < 2 then reject "the grid is too small"
  else if rows * columns > mostPoints then beyond s!"a grid has more than {mostPoints} points"
  else pure <| (List.range rows).flatMap fun row =>
    let along := (List.range (columns - 1)).map fun column => [name row column, name row (column + 1)]
    let down := (List.range (if row + 1 < rows then columns else 0)).map fun column => [name row column, name (row + 1) column]
    along.filter (·.Nodup) ++ down

private def readLinks : List String → Checked Network
  | ["bridgit", side] => do
    let side ← readNatural side
    let name (row column : Nat) := if row = 0 then "A" else if row = side then "B" else cellName (row - 1) column
    networkOf (← grid (side + 1) side name) "A" "B"
  | "link" :: words => do
    let (graph, source, target) ← withEnds words
    match size? graph with
    | some (rows, columns) => networkOf (← grid rows columns cellName) source target
    | none => networkOf ((pieces graph ',').map (pieces · '-')) source target
  | _ => reject "`bridgit` takes one number"

/-- A link is named by its points, with `#k` if it is the kth between them and k > 1. -/
private def linkNames (network : Network) : Array String :=
  Prod.fst <| network.edges.foldl (init := (#[], ({} : Std.HashMap (Nat × Nat) Nat))) fun (names, counts) (a, b) =>
    let count := counts.getD (min a b, max a b) 0 + 1
    let name := s!"{network.names[a]!}-{network.names[b]!}"
    (names.push (if count = 1 then name else s!"{name}#{count}"), counts.insert (min a b, max a b) count)

private def readLinkGame (ruleset position : List String) : Checked Opening := do
  let (label, text) := match ruleset with
    | name :: tag :: text => if tag.startsWith "@" then ([name, tag], name :: text) else (ruleset, ruleset)
    | _ => (ruleset, ruleset)
  let network ← readLinks text
  if position.take label.length != label then reject "the position is not on the ruleset's graph"
  let items ← match position.drop label.length with
    | [] => pure []
    | ["with", marked] => pure (pieces marked ',')
    | words => reject s!"{excerpt (" ".intercalate words)} follows the graph"
  let marks ← items.mapM fun item => match pieces item ':' with
    | [name, "blue"] => pure (name, Player.left)
    | [name, "red"] => pure (name, .right)
    | _ => reject s!"{excerpt item} is no marked link"
  let names := linkNames network
  return { board := .link network, stones := ← stonesOf names marks, names }

/-! ## The whole head -/

private def readOpening : List String → List String → Checked Opening
  | ["hex"], ["hex", board] => readHex board
  | "point" :: ruleset, "point" :: position => do
    let (defined, _) ← readPoint ruleset
    let (network, stones) ← readPoint position
    if network != defined then reject "the position is not on the ruleset's graph"
    return { board := .point network, stones, names := network.names }
  | "hex" :: _, _ | "point" :: _, _ => reject "the position is not one board of the ruleset"
  | ruleset, position => readLinkGame ruleset position

private def readClaim (names : Array String) (line : Line) : Checked Claim := do
  match line.words.map String.toLower with
  | [starter, "starts,", winner, "wins"] => return .wins (← readPlayer starter) (← readPlayer winner)
  | [starter, "starts,", "winning", "moves", "none"] => return .winningMoves (← readPlayer starter) []
  | starter :: "starts," :: "winning" :: "moves" :: _ :: _ =>
    let cells ← (line.words.drop 4).mapM fun name => (names.idxOf? name).elim (reject s!"{excerpt name} is no move") pure
    return .winningMoves (← readPlayer starter) cells
  | ["routes", count] => return .routes (← readNatural count)
  | words =>
    if words.contains "draws" || words.contains "drawing" then beyond "a claim about draws is not covered in this game"
    else reject s!"unknown claim {excerpt line.rest}"

/-- Whether the head defines one of these games. -/
def isDefinedBy (head : Head) : Bool :=
  (head.all "ruleset").any fun line => line.words.headD "" ∈ ["hex", "point", "link", "bridgit"]

def readHead (head : Head) : Checked (Opening × List Claim) := do
  let [ruleset] := head.all "ruleset" | reject "a game with a goal stands alone"
  if head.misere then reject "a game with a goal has no misère play"
  if let some line := head.lines.find? (·.keyword ∉ ["claim", "ruleset", "lemmas"]) then
    reject s!"a line of the head cannot start with {excerpt line.keyword} here"
  let opening ← readOpening ruleset.words (if head.position.head? == some "+" then head.position.tail else head.position)
  let claims ← (head.all "claim").mapM (readClaim opening.names)
  if claims.isEmpty then reject "the proof claims nothing"
  return (opening, claims)

end Verified.Claiming
