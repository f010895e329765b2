import Verified.Spec.Board
import Verified.Spec.General

/-! # The position of a proof, and the names of its moves

This file is part of the specification: it is to be read and believed, and holds no proof. Names matter
only to claims about winning moves. -/

namespace Verified

/-- Rewriting rules, with what their moves are named by. -/
structure Rewriting where
  name : String
  /-- The live symbols, which have the codes 1, 2, ... -/
  symbols : List Char
  rules : Rules
  /-- The right-hand side of each rule as written, in reading order. -/
  spelt : List (List Char)
  deriving DecidableEq

inductive Summand where
  | board (game : Rewriting) (rows : List (List Nat))
  | general (game : General) (state : List Nat)
  | form (form : Form)

def Summand.game : Summand → Game
  | board game rows => game.rules.game (.ofRows rows)
  | general game state => game.game state
  | form written => written.game

/-- A sum. Each summand is marked `true` if it is negated. -/
abbrev Position := List (Bool × Summand)

def Position.game (position : Position) : Game :=
  (position.map fun (negated, summand) => if negated then -summand.game else summand.game).sum

/-! ## Names -/

/-- Columns are `a` to `z`, then `aa`, `ab` and so on. Row 1 is at the top. -/
def cellName (row col : Nat) : String :=
  let letter (k : Nat) : String := (Char.ofNat ('a'.toNat + k)).toString
  s!"{if col < 26 then "" else letter (col / 26 - 1)}{letter (col % 26)}{row + 1}"

/-- The row and column of each entry, in reading order. -/
def cellsOf (rows : List (List Nat)) : List (Nat × Nat) :=
  rows.zipIdx.flatMap fun (row, i) => (List.range row.length).map fun j => (i, j)

def Rule.fits (rule : Rule) (top left : Nat) (rows : List (List Nat)) : Bool :=
  (cellsOf rule.before).all fun (i, j) => Board.ofRows rows (top + i) (left + j) == Board.ofRows rule.before i j

def Rule.rewrite (rule : Rule) (top left : Nat) (rows : List (List Nat)) : List (List Nat) :=
  rows.mapIdx fun i row => row.mapIdx fun j symbol =>
    if Board.ofRows rule.before (i - top) (j - left) = 0 then symbol
    else Board.ofRows rule.after (i - top) (j - left)

/-- The cells that a move changes, those that become `.` first, and the symbols that it writes there. -/
def Rule.describe (rule : Rule) (spelt : List Char) (top left : Nat) : String × String :=
  let changed := ((cellsOf rule.before).zip spelt).filter fun ((i, j), _) =>
    Board.ofRows rule.before i j != Board.ofRows rule.after i j
  let changed := changed.filter (·.2 == '.') ++ changed.filter (·.2 != '.')
  ("-".intercalate (changed.map fun ((i, j), _) => cellName (top + i) (left + j)), .ofList (changed.map (·.2)))

/-- A move is named by its cells, and also by its symbols if another has the same cells. -/
def Rewriting.moves (game : Rewriting) (p : Player) (rows : List (List Nat)) : List (String × List (List Nat)) :=
  let found := (game.rules.zip game.spelt).flatMap fun (rule, spelt) =>
    ((cellsOf rows).filter fun (top, left) => rule.player = p && rule.fits top left rows).map fun (top, left) =>
      (rule.describe spelt top left, rule.rewrite top left rows)
  found.map fun ((cells, symbols), next) =>
    if cells.isEmpty then ("pass", next)
    else if found.any fun (other, _) => other.1 == cells && other.2 != symbols then (s!"{cells}={symbols}", next)
    else (cells, next)

/-- The size of the Nim heap that a form is, if it is one. -/
def Form.heap? : Form → Option Nat
  | atom a => if a.number = 0 ∧ a.ups = 0 then some a.star else none
  | braces .. => none

def heapMoveName (before after : Nat) : String := s!"{before}->{after}"

/-- The player's moves in order, each with its name and what it leaves. -/
def Summand.moves (p : Player) : Summand → List (String × Summand)
  | board game rows => (game.moves p rows).map fun (name, next) => (name, board game next)
  | general game state => (game.options p state).map fun next => (game.moveName p state next, general game next)
  | form written =>
    match written.heap? with
    | some n => (List.range n).map fun m => (heapMoveName n m, form (.atom { star := m }))
    | none => (written.options p).zipIdx.map fun (next, k) => (s!"option-{k + 1}", form next)

/-- In a sum, the number of the summand comes first. -/
def Position.moveName (position : Position) (k : Nat) (name : String) : String :=
  if position.length > 1 then s!"{k + 1}:{name}" else name

def Position.moves (position : Position) (p : Player) : List (String × Position) :=
  position.zipIdx.flatMap fun ((negated, summand), k) =>
    (summand.moves (if negated then p.opponent else p)).map fun (name, next) =>
      (position.moveName k name, position.set k (negated, next))

end Verified
