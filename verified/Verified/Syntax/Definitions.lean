import Verified.Spec.Position
import Verified.Syntax.Figures
import Verified.Syntax.Generals
import Verified.Syntax.Lines
import Verified.Syntax.Rows

/-! # The rulesets of patterns that a head defines, and what the built-in names mean

The head says what is claimed, so this file is trusted. -/

namespace Verified.Placed

/-- A ruleset before its patterns are placed. -/
structure Definition where
  /-- The words of a summand before its board. -/
  label : List String
  rows : Nat
  cols : Nat
  /-- The lines, joined by `, `. -/
  text : String
  /-- The symbol in each row and column of the board that its size stands for. -/
  start : Nat → Nat → Char := fun _ _ => '.'
  /-- Whether a summand with no board stands for that one too. -/
  impliesBoard : Bool := false
  /-- In Maker-Breaker, the sets by which Left wins. Their members name the cells. -/
  sets : List (List String) := []

private def anywhere := "left . -> x, right . -> o"

/-- Each player wins by a pattern of her stones, which is given for Left. -/
private def race (moves pattern flags : String) : String :=
  s!"{moves}, left wins {pattern} {flags}, right wins {pattern.replace "x" "o"} {flags}, stuck draws"

private def stones (count : String) : Checked String := do
  let count ← readNatural count
  if 1 ≤ count && count ≤ 128 then pure (.ofList (.replicate count 'x')) else reject "a row has 1 to 128 stones"

private def pawns (slanting : String) : String :=
  s!"left ./x -> x/., right o/. -> ./o, left wins +/x, right wins o/+, {slanting}"

/-- The lines of a built-in game, by the words before its size. -/
private def builtInText : List String → Checked String
  | ["tic-tac-toe"] => pure (race anywhere "xxx" "eight-directions")
  | ["in-a-row", count] => return race anywhere (← stones count) "eight-directions"
  | ["connect", count] => return race "left ./{xo+} -> x/_, right ./{xo+} -> o/_" (← stones count) "eight-directions"
  | ["animal", shape] =>
    if shape.toList.all (· ∈ ['x', '.', '/']) then pure (race anywhere (shape.replace "." "_") "any-direction mirrored")
    else reject s!"{excerpt shape} is no animal"
  | ["notakto", count] => return s!"both . -> x, ends {← stones count} eight-directions, stuck wins"
  | ["hexapawn"] => pure (pawns "left o_/_x -> x_/_. mirrored, right o_/_x -> ._/_o mirrored")
  | ["breakthrough"] => pure (pawns "left {.o}_/_x -> x_/_. mirrored, right o_/_{.x} -> ._/_o mirrored")
  | ["dodgem"] => pure "left x. -> .x, left x/. -> ./x, left ./x -> x/., left x+ -> ._, \
      right ./o -> o/., right o. -> .o mirrored, right +/o -> _/., stuck wins"
  | ["toppling-dominoes"] => pure "left {xg}({xog}){.+} -> .(.)_ mirrored, right {og}({xog}){.+} -> .(.)_ mirrored"
  | words => reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"

/-- The game that the words before a size name. -/
private def builtIn (label : List String) (rows cols : Nat) : Checked Definition := do
  let plain : Definition := { label, rows, cols, text := ← builtInText label }
  let withPawns (ranks : Nat) : Checked Definition :=
    if rows < 2 * ranks then reject s!"{label.head!} needs {2 * ranks} rows"
    else pure { plain with start := fun row _ => if row < ranks then 'o' else if rows ≤ row + ranks then 'x' else '.' }
  match label with
  | ["tic-tac-toe"] =>
    if rows == 3 && cols == 3 then pure { plain with impliesBoard := true } else reject "tic-tac-toe is played on 3x3"
  | ["hexapawn"] => withPawns 1
  | ["breakthrough"] => withPawns 2
  | ["dodgem"] => pure { plain with
      start := fun row col => if (col == 0) == (row + 1 == rows) then '.' else if col == 0 then 'x' else 'o' }
  | _ => pure plain

private def makerBreaker (written : String) : Checked Definition := do
  let sets := (pieces written '/').map (pieces · ',')
  if let some name := sets.flatten.find? (!isVertexName ·) then reject s!"{excerpt name} cannot name a member of a set"
  return { label := ["maker-breaker", written], rows := 1, cols := sets.flatten.eraseDups.length
           text := s!"{anywhere}, stuck right", impliesBoard := true, sets }

/-- Whether the words of a line `ruleset` are those of a game of patterns. -/
def isNamedBy (words : List String) : Bool :=
  (words.headD "").startsWith "@" && words.length == 2 || words.headD "" ∈ ["in-a-row", "tic-tac-toe", "connect",
    "animal", "notakto", "hexapawn", "breakthrough", "dodgem", "toppling-dominoes", "maker-breaker"]

/-- A definition from the words of its line `ruleset`, and its lines `rules`. -/
def Definition.read (words : List String) (rules : List Line) : Checked Definition := do
  if let (["maker-breaker", sets], []) := (words, rules) then return ← makerBreaker sets
  let some (rows, cols) := readSize? (words.getLastD "") | reject s!"{excerpt (words.getLastD "")} is no size of a board"
  match words.dropLast, rules with
  | label, [] => builtIn label rows cols
  | [name], [line] =>
    if name.startsWith "@" && name.all isGraphic then return { label := [name], rows, cols, text := line.rest }
    else reject s!"these are not the rules of {excerpt name}"
  | _, _ => reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"

def Definition.hasGoal (definition : Definition) : Bool := (readRules definition.text).toOption.any (·.any Rule.isGoal)

/-- Places the patterns. -/
def Definition.ruleset (definition : Definition) : Checked Ruleset := do
  let { rows, cols, sets, .. } := definition
  unless 1 ≤ rows * cols && rows * cols ≤ 128 do reject "a board has 1 to 128 cells"
  let lines ← readRules definition.text
  let symbols := liveSymbols lines
  if symbols.length > 15 then reject "patterns hold at most 15 symbols"
  let frame : Frame := { rows, cols, symbols }
  checkSize frame lines
  let rules := frame.rules lines
  if sets.isEmpty then
    return { rows, cols, symbols, rules, names := (List.range (rows * cols)).map fun k => cellName (k / cols) (k % cols) }
  let names := sets.flatten.eraseDups
  let filled (set : List String) : Pattern :=
    (names.zipIdx.filter (set.contains ·.1)).map fun (_, cell) => { cell, codes := [codeOf symbols 'x'] }
  return { rows, cols, symbols, names, rules := { rules with left.goals := [⟨true, sets.map filled⟩] } }

/-- The board of a summand, unless the summand is of another game or another size. -/
def Definition.opening (definition : Definition) (symbols : List Char) (words : List String) :
    Checked (Option (List Nat)) := do
  let { label, rows, cols, .. } := definition
  unless label.isPrefixOf words do return none
  let start := (List.range (rows * cols)).map fun k => codeOf symbols (definition.start (k / cols) (k % cols))
  match words.drop label.length with
  | [] => return if definition.impliesBoard then start else none
  | [text] =>
    if let some size := readSize? text then return if size == (rows, cols) then start else none
    let board ← readRows symbols [] (text.dropSuffix "/").toString
    return if board.length == rows && board.head!.length == cols then board.flatten else none
  | _ => return none

end Verified.Placed
