import Verified.Spec.Placed

/-! # What the lines of a ruleset mean: the patterns that they place on a board

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified.Placed

/-- A cell of a line's pattern, or a run of such cells. -/
structure Item where
  /-- Whether it is `_`, which asks nothing. -/
  isAny : Bool := false
  symbols : List Char := []
  /-- Whether it has `+`. -/
  mayBeOff : Bool := false
  isRun : Bool := false
  written : Option Char := none

def Item.isOnBoard (item : Item) : Bool := !item.isAny && !item.mayBeOff

/-- A pattern as a line writes it, with its flags. -/
structure Figure where
  rows : List (List Item)
  straight : Bool
  diagonal : Bool
  turns : Bool
  mirrored : Bool

/-- Items, each with its row and column. -/
abbrev Laid := List (Int × Int × Item)

/-- Each run becomes any number of its cell, and all together take at most `room` cells. -/
def stretch (room : Nat) : List Item → List (List Item)
  | [] => [[]]
  | item :: later =>
    if item.isRun then (List.range (room + 1)).flatMap fun n => (stretch (room - n) later).map (.replicate n item ++ ·)
    else (stretch room later).map (item :: ·)

/-- The items in the figure's rows, in each direction that its flags give. -/
def Figure.directions (figure : Figure) (items : List Item) : List Laid :=
  let width := if figure.rows.length = 1 then items.length else figure.rows.head!.length
  let plain : Laid := items.zipIdx.map fun (item, k) => (k / width, k % width, item)
  let slant (laid : Laid) : Laid := laid.map fun (_, col, item) => (col, col, item)
  let turn (laid : Laid) : Laid := laid.map fun (row, col, item) => (col, -row, item)
  let mirror (laid : Laid) : Laid := laid.map fun (row, col, item) => (row, -col, item)
  let all := (if figure.straight then [plain] else []) ++ (if figure.diagonal then [slant plain] else [])
  let all := if figure.turns then all.flatMap fun laid => (List.range 4).map (Nat.repeat turn · laid) else all
  if figure.mirrored then all ++ all.map mirror else all

/-- The size of a board, and its live symbols, which have the codes 1, 2, ... -/
structure Frame where
  rows : Nat
  cols : Nat
  symbols : List Char

namespace Frame
variable (frame : Frame)

/-- What an item asks at a row and a column, unless it can never match there. -/
def ask (row col : Int) (item : Item) : Option (List Test) :=
  if item.isAny then some []
  else if !(0 ≤ row && row < frame.rows && 0 ≤ col && col < frame.cols) then if item.mayBeOff then some [] else none
  else if item.symbols.isEmpty then none
  else
    let code (symbol : Char) := frame.symbols.idxOf symbol + 1
    let codes := (frame.symbols.filter item.symbols.contains).map code
    -- To write the only symbol that a cell may hold is to keep it.
    some [{ cell := (row * frame.cols + col).toNat, codes, written := (item.written.map code).filter ([·] != codes) }]

/-- A pattern at each place where it can match. Some item must lie on the board, and is tried on every cell. -/
def place (laid : Laid) : List Pattern :=
  (laid.find? (·.2.2.isOnBoard)).toList.flatMap fun (top, left, _) =>
    (List.range (frame.rows * frame.cols)).filterMap fun (cell : Nat) => do
      let asked ← laid.mapM fun (row, col, item) =>
        frame.ask (row - top + cell / frame.cols) (col - left + cell % frame.cols) item
      return asked.flatten.mergeSort (·.cell ≤ ·.cell)

def patterns (figure : Figure) : List Pattern :=
  ((stretch (max frame.rows frame.cols) figure.rows.flatten).flatMap figure.directions).flatMap frame.place

end Frame

/-- One line of a ruleset. -/
inductive Rule where
  | move (players : List Player) (figure : Figure)
  | goal (players : List Player) (wins : Bool) (figure : Figure)
  | ends (figure : Figure)
  | stuck (result : Stuck)

def Frame.side (frame : Frame) (lines : List Rule) (player : Player) : Side :=
  let goals : List Stage := lines.filterMap fun
    | .goal players wins figure => if player ∈ players then some ⟨wins, frame.patterns figure⟩ else none
    | _ => none
  { moves := lines.flatMap fun
      | .move players figure => if player ∈ players then frame.patterns figure else []
      | _ => []
    -- Consecutive goals with one verb make one stage.
    goals := (goals.splitBy (·.wins == ·.wins)).map fun run => ⟨run.all (·.wins), run.flatMap (·.patterns)⟩ }

def Frame.rules (frame : Frame) (lines : List Rule) : Rules where
  left := frame.side lines .left
  right := frame.side lines .right
  ends := lines.flatMap fun
    | .ends figure => frame.patterns figure
    | _ => []
  stuck := (lines.findSome? fun
    | .stuck result => some result
    | _ => none).getD .loses

end Verified.Placed
