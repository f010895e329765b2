import Verified.Spec.Lines
import Verified.Syntax.Reader

/-! # The lines of rules with classes, edges, runs and goals

The head says what is claimed, so this file is trusted. -/

namespace Verified.Placed

private def isSymbol (c : Char) : Bool := '!' ≤ c && c ≤ '~' && !"/|_+-{}(),".contains c

/-- The cell that opens a text, and what is left. -/
private def readCell (text : List Char) : Checked (Item × List Char) :=
  let oneOf (members rest : List Char) : Checked (Item × List Char) :=
    if members.isEmpty || !members.all fun c => isSymbol c || c == '+' then reject "a symbol is missing"
    else pure ({ symbols := members.filter (· != '+'), mayBeOff := members.contains '+' }, rest)
  match text with
  | '_' :: rest => pure ({ isAny := true }, rest)
  | '{' :: rest =>
    match rest.span (· != '}') with
    | (members, _ :: rest) => oneOf members rest
    | _ => reject "a brace is left open"
  | _ => oneOf (text.take 1) (text.drop 1)

private def mostItems : Nat := 128

private def readRow : (room : Nat) → List Char → Checked (List Item)
  | _, [] => pure []
  | 0, _ => reject s!"a pattern has more than {mostItems} items"
  | room + 1, '(' :: text => do
    let (item, ')' :: rest) ← readCell text | reject "a run is one cell in round brackets"
    return { item with isRun := true } :: (← readRow room rest)
  | room + 1, text => do
    let (item, rest) ← readCell text
    return item :: (← readRow room rest)

private def readItems (text : String) : Checked (List (List Item)) := do
  let rows ← (text.toList.splitOn '/').mapM (readRow mostItems)
  unless rows.all fun row => !row.isEmpty && row.length == rows.head!.length do reject "the rows are ragged"
  if rows.flatten.length > mostItems then reject s!"a pattern has more than {mostItems} items"
  return rows

private def readFigure (text : String) (flags : List String) : Checked Figure := do
  let rows ← readItems text
  if let some flag := flags.find? (· ∉ ["any-direction", "diagonal", "eight-directions", "mirrored"]) then
    reject s!"{excerpt flag} is no flag"
  let eight := flags.contains "eight-directions"
  let diagonal := eight || flags.contains "diagonal"
  let runs := rows.flatten.countP (·.isRun)
  if diagonal && rows.length != 1 then reject "only a row can lie on a diagonal"
  if runs > 0 && rows.length != 1 && rows.head!.length != 1 then reject "a pattern with a run is one row or column"
  if runs > 2 then reject "a pattern has at most 2 runs"
  unless rows.flatten.any fun item => item.isOnBoard && !item.isRun do reject "no cell must lie on the board"
  return { rows, diagonal
           straight := eight || !diagonal
           turns := eight || flags.contains "any-direction"
           mirrored := flags.contains "mirrored" }

/-- Adds the right side of a move. -/
private def Figure.writing (figure : Figure) (text : String) : Checked Figure := do
  let after ← readItems text
  if after.map (·.map (·.isRun)) != figure.rows.map (·.map (·.isRun)) || text.contains '{' || text.contains '+' then
    reject "the right side is not symbols in the shape of the left"
  if (figure.rows.flatten.zip after.flatten).any fun (old, new) => !new.isAny && !old.isOnBoard then
    reject "a cell that may lie off the board is rewritten"
  return { figure with
    rows := List.zipWith (List.zipWith fun old new => { old with written := new.symbols.head? }) figure.rows after }

private def readPlayers : String → Checked (List Player)
  | "left" => pure [.left]
  | "right" => pure [.right]
  | "both" => pure [.left, .right]
  | word => reject s!"{excerpt word} is no player"

private def readRule : List String → Checked Rule
  | players :: before :: "->" :: after :: flags =>
    return .move (← readPlayers players) (← (← readFigure before flags).writing after)
  | "ends" :: figure :: flags => return .ends (← readFigure figure flags)
  | players :: "wins" :: figure :: flags => return .goal (← readPlayers players) true (← readFigure figure flags)
  | players :: "loses" :: figure :: flags => return .goal (← readPlayers players) false (← readFigure figure flags)
  | ["stuck", "loses"] => return .stuck .loses
  | ["stuck", "wins"] => return .stuck .wins
  | ["stuck", "draws"] => return .stuck .draws
  | ["stuck", "left"] => return .stuck (.favours .left)
  | ["stuck", "right"] => return .stuck (.favours .right)
  | _ => reject "the words make no rule"

/-- Lines joined by `, `. -/
def readRules (text : String) : Checked (List Rule) := do
  let written := text.splitOn ", "
  if written.length > 1024 then reject "more than 1024 rules"
  let lines ← written.mapM fun line =>
    (readRule (line.splitOn " ")).mapError (·.within s!"in the rule {excerpt line}, ")
  if lines.countP (· matches .stuck _) > 1 then reject "the rules have two lines `stuck`"
  return lines

def Rule.figure? : Rule → Option Figure
  | .move _ figure | .goal _ _ figure | .ends figure => figure
  | .stuck _ => none

/-- Whether the line makes the game one with a goal. -/
def Rule.isGoal (line : Rule) : Bool := line matches .goal .. | .stuck .draws | .stuck (.favours _)

/-- `.` and every symbol of any line, in ASCII order. -/
def liveSymbols (lines : List Rule) : List Char :=
  let items := (lines.filterMap Rule.figure?).flatMap (·.rows.flatten)
  ('.' :: items.flatMap fun item => item.symbols ++ item.written.toList).eraseDups.mergeSort (· ≤ ·)

/-- Stops before lines are placed that would fill the memory. -/
def checkSize (frame : Frame) (lines : List Rule) : Checked Unit := do
  let mut cells := 0
  for figure in lines.filterMap Rule.figure? do
    let stretched := stretch (max frame.rows frame.cols) figure.rows.flatten
    cells := cells + (stretched.map (·.length)).sum * (figure.directions []).length
    if cells > 2 ^ 18 then reject s!"the patterns have more than {2 ^ 18} cells"

end Verified.Placed
