import Verified.Spec.Game

/-! # Rules as patterns placed on a board, with goals and draws

This file is part of the specification: it is to be read and believed, and holds no proof. `Lines.lean`
says which patterns the lines of a ruleset place. -/

namespace Verified.Placed

/-- The code of the symbol on each cell, in reading order. `0` is a wall. -/
abbrev Board := Nat → Nat

def Board.ofList (codes : List Nat) : Board := fun cell => codes.getD cell 0

/-- A cell must hold one of the `codes`. A move may write another there. -/
structure Test where
  cell : Nat
  codes : List Nat
  written : Option Nat := none
  deriving DecidableEq

abbrev Pattern := List Test

def Pattern.isOn (pattern : Pattern) (b : Board) : Bool := pattern.all fun test => test.codes.contains (b test.cell)

def Pattern.writes (pattern : Pattern) (cell : Nat) : Option Nat :=
  pattern.findSome? fun test => if test.cell = cell then test.written else none

def Pattern.rewrite (pattern : Pattern) (b : Board) : Board := fun cell => (pattern.writes cell).getD (b cell)

/-- Patterns by which a player wins, or else loses, if one is on the board when her opponent is to move. -/
structure Stage where
  wins : Bool
  patterns : List Pattern
  deriving DecidableEq

/-- What becomes of a player who has no move. -/
inductive Stuck where
  | loses | wins | draws
  /-- This player wins, whoever is stuck. -/
  | favours (player : Player)
  deriving DecidableEq

def Stuck.winner (mover : Player) : Stuck → Option Player
  | loses => mover.opponent
  | wins => mover
  | draws => none
  | favours player => player

structure Side where
  moves : List Pattern
  goals : List Stage
  deriving DecidableEq

structure Rules where
  left : Side
  right : Side
  /-- Nobody has a move if one of these is on the board. -/
  ends : List Pattern
  stuck : Stuck
  deriving DecidableEq

namespace Rules
variable (rules : Rules)

def side : Player → Side
  | .left => rules.left
  | .right => rules.right

/-- Who has won by a goal, at a turn of the mover's. The first of her opponent's that is on the board decides. -/
def winner (mover : Player) (b : Board) : Option Player :=
  ((rules.side mover.opponent).goals.find? (·.patterns.any (·.isOn b))).map fun stage =>
    if stage.wins then mover.opponent else mover

def options (mover : Player) (b : Board) : List Board :=
  if (rules.winner mover b).isSome || rules.ends.any (·.isOn b) then []
  else ((rules.side mover).moves.filter (·.isOn b)).map (·.rewrite b)

/-- Who has won if the mover has no option. With `none` it is a draw. -/
def result (mover : Player) (b : Board) : Option Player := (rules.winner mover b).or (rules.stuck.winner mover)

/-- `Wins player mover b`: when `mover` moves first on `b`, `player` can force a win in finitely many moves. -/
inductive Wins (player : Player) : Player → Board → Prop where
  | over {mover b} : rules.options mover b = [] → rules.result mover b = some player → Wins player mover b
  | move {b b'} : b' ∈ rules.options player b → Wins player player.opponent b' → Wins player player b
  | replies {b} : rules.options player.opponent b ≠ [] →
      (∀ b' ∈ rules.options player.opponent b, Wins player player b') → Wins player player.opponent b

end Rules

/-- Rules on a board of one size, with what their moves are named by. -/
structure Ruleset where
  rows : Nat
  cols : Nat
  /-- The live symbols, which have the codes 1, 2, ... -/
  symbols : List Char
  /-- The name of each cell. -/
  names : List String
  rules : Rules
  deriving DecidableEq

namespace Ruleset
variable (game : Ruleset)

/-- The different options as lists of codes. In their order, a cell that has changed comes before one that has not. -/
def options (mover : Player) (codes : List Nat) : List (List Nat) :=
  let listed := (game.rules.options mover (.ofList codes)).map (List.range (game.rows * game.cols)).map
  let rank (next : List Nat) := List.zipWith (fun old new => if old = new then 16 else new) codes next
  (listed.mergeSort (rank · ≤ rank ·)).eraseDups

/-- The cells that a move changes, those that become `.` first, and its symbols if another changes the same. -/
def moveName (mover : Player) (codes next : List Nat) : String :=
  let symbol (after : List Nat) (cell : Nat) := game.symbols[after[cell]! - 1]!
  let changed (after : List Nat) :=
    let cells := (List.range after.length).filter fun cell => codes[cell]! != after[cell]!
    cells.filter (symbol after · == '.') ++ cells.filter (symbol after · != '.')
  let cells := changed next
  let name := "-".intercalate (cells.map (game.names[·]!))
  if cells.isEmpty then "pass"
  else if (game.options mover codes).any fun other => other != next && changed other == cells then
    s!"{name}={String.ofList (cells.map (symbol next))}"
  else name

end Ruleset

/-- A claim about a game with a goal. -/
inductive Claim where
  | wins (starter winner : Player)
  /-- The player wins or draws: her opponent cannot force a win. -/
  | holds (starter player : Player)
  | draw (starter : Player)
  /-- Exactly the first moves with these names win. -/
  | winningMoves (starter : Player) (names : List String)
  /-- Exactly the first moves with these names win or draw. -/
  | safeMoves (starter : Player) (names : List String)

def Claim.Holds (game : Ruleset) (codes : List Nat) : Claim → Prop
  | wins starter winner => game.rules.Wins winner starter (.ofList codes)
  | holds starter player => ¬ game.rules.Wins player.opponent starter (.ofList codes)
  | draw starter => ∀ winner, ¬ game.rules.Wins winner starter (.ofList codes)
  | winningMoves starter names => ∀ name, name ∈ names ↔ ∃ next ∈ game.options starter codes,
      game.moveName starter codes next = name ∧ game.rules.Wins starter starter.opponent (.ofList next)
  | safeMoves starter names => ∀ name, name ∈ names ↔ ∃ next ∈ game.options starter codes,
      game.moveName starter codes next = name ∧ ¬ game.rules.Wins starter.opponent starter.opponent (.ofList next)

/-- What the head of a proof about a game with a goal says. -/
structure Claims where
  game : Ruleset
  /-- The position. -/
  codes : List Nat
  claims : List Claim
  /-- The lines of the head from which these were read. -/
  text : List String

def Claims.Hold (head : Claims) : Prop := ∀ claim ∈ head.claims, claim.Holds head.game head.codes

end Verified.Placed
