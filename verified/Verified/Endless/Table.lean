import Std.Data.HashMap
import Verified.Endless.Parity

/-! # Strategies with memory, as a table of rows

Each row stands for a vertex in some state of memory, says how its mover fares, and names the rows that its moves
lead to. Here the table is checked against the moves of the game. Its endless paths are left to `Recurrence.lean`.
-/

namespace Verified.Endless
variable {Vertex : Type}

/-- What a row says of the player who is to move. -/
inductive Kind where
  | wins (move : Nat)
  | stuck
  | loses
  | draws
  /-- Nothing: the row lists a verdict for each of her moves. -/
  | replies
  deriving DecidableEq, Inhabited

structure Row where
  kind : Kind
  /-- The rows that its moves lead to, counted from 0. -/
  next : List Nat
  deriving Inhabited

/-- The moves that a row of this kind follows. -/
def Kind.follows (moves : List Vertex) : Kind → List Vertex
  | .wins move => moves[move]?.toList
  | _ => moves

def Kind.isWin : Kind → Bool
  | .wins _ | .stuck => true
  | _ => false

def Kind.mayLeadTo (kind after : Kind) : Bool :=
  match kind with
  | .wins _ => after = .loses
  | .stuck => false
  | .loses => after.isWin
  | .draws => after.isWin || after = .draws
  | .replies => after != .replies

structure Table (Vertex : Type) where
  rows : Array Row
  vertices : Array Vertex

/-- Gives each row the vertex of the first move that leads to it. Nothing is proved of this: `Table.check` checks it. -/
def Table.lay (arena : Arena Vertex) (rows : Array Row) (starts : Array Vertex) : Checked (Table Vertex) := do
  let mut vertices := starts
  for row in rows, step in [1:rows.size + 1] do
    let some here := vertices[step - 1]? | reject s!"step {step}: no claim or earlier step leads to this one"
    let followed := row.kind.follows (arena.moves here)
    if followed.length != row.next.length then reject s!"step {step}: a move is illegal, or one is missing"
    for there in followed, after in row.next do
      if after > vertices.size then reject s!"step {step}: step {after + 1} is cited out of order"
      if after == vertices.size then vertices := vertices.push there
  if rows.size < vertices.size then reject s!"step {rows.size + 1} is missing"
  return { rows, vertices }

namespace Table
variable [Inhabited Vertex] [DecidableEq Vertex] (table : Table Vertex) (arena : Arena Vertex)

@[inline] def vertex (row : Nat) : Vertex := table.vertices[row]!
@[inline] def kind (row : Nat) : Kind := table.rows[row]!.kind
@[inline] def next (row : Nat) : List Nat := table.rows[row]!.next

def winner (row : Nat) : Option Player :=
  let mover := arena.mover (table.vertex row)
  if (table.kind row).isWin then mover else if table.kind row = .loses then mover.opponent else none

def followsMoves (row : Nat) : Bool :=
  (table.next row).all (· < table.rows.size) &&
    (table.next row).map table.vertex = (table.kind row).follows (arena.moves (table.vertex row))

/-- Whether the row has the moves that its verdict needs. -/
def isSupported (row : Nat) : Bool :=
  match table.kind row with
  | .wins _ => !(table.next row).isEmpty
  | .stuck => arena.misere
  | .loses => !arena.misere || !(table.next row).isEmpty
  | .draws => (table.next row).any (table.kind · = .draws)
  | .replies => true

def staysInRegion (row : Nat) : Bool := (table.next row).all fun after => (table.kind row).mayLeadTo (table.kind after)

def check : Checked Unit := do
  let size := table.rows.size
  checkSteps size (table.followsMoves arena) "a move leads to a step about another position"
  checkSteps size (table.isSupported arena) "no move bears out this verdict"
  checkSteps size table.staysInRegion "a move leads to a step whose verdict does not fit: the region is no trap"

def rowsOf (player : Player) : List Nat := (List.range table.rows.size).filter (table.winner arena · = some player)

/-- Whether the player wins at most so many rows at each vertex. -/
def fitsMemory [Hashable Vertex] (player : Player) (states : Nat) : Bool :=
  let rows := table.rowsOf arena player
  let groups : Std.HashMap Vertex (List Nat) :=
    rows.foldl (fun groups row => groups.insert (table.vertex row) (row :: groups.getD (table.vertex row) [])) {}
  rows.all fun row => ((groups.getD (table.vertex row) []).take states).contains row

end Table
end Verified.Endless
