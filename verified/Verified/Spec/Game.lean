/-! # Games, and what it is to win

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

inductive Player where
  | left | right
  deriving DecidableEq, Inhabited

def Player.opponent : Player → Player
  | left => right
  | right => left

/-- Under normal play whoever cannot move loses, and under misère play wins. -/
inductive Play where
  | normal | misere
  deriving DecidableEq, Inhabited

/-- A game is a graph of positions with moves for each player, and the position at which play
starts. Play need not end. -/
structure Game : Type 1 where
  Position : Type
  Move : Player → Position → Position → Prop
  start : Position

namespace Game

/-- `Moves p g g'`: the player `p` can move from `g` to `g'`, which is then an *option* of `g`. -/
def Moves (p : Player) (g g' : Game) : Prop :=
  ∃ next, g.Move p g.start next ∧ g' = { g with start := next }

/-- `Wins play winner starter g`: when `starter` moves first in `g` and the players alternate,
`winner` can force a win in finitely many moves. -/
inductive Wins (play : Play) (winner : Player) : Player → Game → Prop where
  /-- The winner has a move after which she wins. -/
  | move {g g'} : Moves winner g g' → Wins play winner winner.opponent g' →
      Wins play winner winner g
  /-- Under misère play the winner is to move, and cannot. -/
  | stuck {g} : play = .misere → (∀ g', ¬ Moves winner g g') → Wins play winner winner g
  /-- The winner wins after each move of the opponent, who under misère play must have one. -/
  | replies {g} : (play = .misere → ∃ g', Moves winner.opponent g g') →
      (∀ g', Moves winner.opponent g g' → Wins play winner winner g') →
      Wins play winner winner.opponent g

/-- In the game `0` nobody has a move. -/
instance : Zero Game where
  zero := { Position := Unit, Move := fun _ _ _ => False, start := () }

/-- In the negative the players exchange their moves. -/
instance : Neg Game where
  neg g := { g with Move := fun p => g.Move p.opponent }

/-- A move in a sum is a move in one of the summands. -/
instance : Add Game where
  add g h := {
    Position := g.Position × h.Position
    Move := fun p a b => (g.Move p a.1 b.1 ∧ b.2 = a.2) ∨ (h.Move p a.2 b.2 ∧ b.1 = a.1)
    start := (g.start, h.start) }

/-- The game in which each player has the listed options. -/
def ofOptions {α : Type} (options : Player → α → List α) (start : α) : Game :=
  { Position := α, Move := fun p a b => b ∈ options p a, start }

/-- `g` has the value `h`: under normal play the second player wins their difference. -/
def HasValue (g h : Game) : Prop := ∀ p : Player, Wins .normal p p.opponent (g + -h)

end Game

/-- The game `number + ups·↑ + *star`. A Nim heap of `n` counters is `*n`. -/
structure Atom where
  number : Dyadic := 0
  ups : Int := 0
  star : Nat := 0
  deriving DecidableEq

def Atom.neg (a : Atom) : Atom := { a with number := -a.number, ups := -a.ups }

/-- Left's option in a number: `(m - 1)/2^k` from `m/2^k` with `m` odd and `k > 0`, and `n - 1`
from a positive integer `n`. -/
def numberOption (x : Dyadic) : Option Dyadic :=
  let k := x.precision.getD 0
  if k > 0 then some (x - .ofIntWithPrec 1 k) else if x > 0 then some (x - 1) else none

/-- Left's options in the canonical form of an atom. -/
def Atom.leftOptions (a : Atom) : List Atom :=
  let x := a.number
  if a.ups = 0 ∧ a.star = 0 then (numberOption x).toList.map fun y => ⟨y, 0, 0⟩
  else if a.ups = 0 then (List.range a.star).map fun n => ⟨x, 0, n⟩
  else if a.ups = 1 ∧ a.star = 1 then [⟨x, 0, 0⟩, ⟨x, 0, 1⟩]
  else if a.ups > 0 ∨ (a.ups = -1 ∧ a.star = 1) then [⟨x, 0, 0⟩]
  else [⟨x, a.ups + 1, a.star ^^^ 1⟩]

def Atom.options : Player → Atom → List Atom
  | .left, a => a.leftOptions
  | .right, a => a.neg.leftOptions.map Atom.neg

/-- A game written out: an atom, or `{left | right}`. -/
inductive Form where
  | atom (a : Atom)
  | braces (left right : List Form)

def Form.options : Player → Form → List Form
  | p, atom a => (a.options p).map atom
  | .left, braces left _ => left
  | .right, braces _ right => right

def Form.game (form : Form) : Game := .ofOptions Form.options form

end Verified
