import Verified.Syntax.Reader

/-! # Boards, as a head writes them

The head says what is claimed, so this file is trusted. -/

namespace Verified

def isGraphic (c : Char) : Bool := '!' ≤ c && c ≤ '~'

/-- The code of a symbol: its place among the live ones, from 1, or 0 for a wall. -/
def codeOf (symbols : List Char) (symbol : Char) : Nat :=
  if symbols.contains symbol then symbols.idxOf symbol + 1 else 0

/-- Rows joined by `/`. Beside the live symbols they may hold `.`, `#`, `_` and the other `walls`. -/
def readRows (symbols walls : List Char) (text : String) : Checked (List (List Nat)) := do
  let rows := text.toList.splitOn '/'
  let known (c : Char) := isGraphic c && c != '|' && (symbols.contains c || ".#_".contains c || walls.contains c)
  unless rows.all (·.all known) do reject s!"the board {excerpt text} holds a symbol that its rules do not"
  unless rows.all (·.length == rows.head!.length) do reject s!"the board {excerpt text} is ragged"
  let cells := rows.length * rows.head!.length
  unless 1 ≤ cells && cells ≤ 128 do reject "a board has 1 to 128 cells"
  return rows.map (·.map (codeOf symbols))

/-- The rows and columns of `RxC`. -/
def readSize? (text : String) : Option (Nat × Nat) :=
  match (text.splitOn "x").map readNatural with
  | [.ok rows, .ok cols] => some (rows, cols)
  | _ => none

end Verified
