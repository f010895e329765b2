import Verified.Spec.Game

/-! # Games of claiming cells: Hex, the point game and Shannon's link game

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified.Claiming

/-- A set of cells. -/
abbrev Cells := Nat → Prop

/-- Who has claimed each cell. -/
abbrev Stones := Nat → Option Player

def Stones.put (stones : Stones) (cell : Nat) (player : Player) : Stones :=
  fun other => if other = cell then some player else stones other

/-- The players take turns to claim an empty cell below `size`. Left wants her cells to connect, and Right wants to
prevent it. -/
structure Contest where
  size : Nat
  Connects : Cells → Prop

namespace Contest
variable (game : Contest)

/-- Whether the player has won if these cells are hers. -/
def Suffices (cells : Cells) : Player → Prop
  | .left => game.Connects cells
  | .right => ¬ game.Connects fun cell => ¬ cells cell

def IsOver (stones : Stones) : Prop := ∃ player, game.Suffices (stones · = some player) player

def IsMove (stones : Stones) (cell : Nat) : Prop := ¬ game.IsOver stones ∧ cell < game.size ∧ stones cell = none

/-- `Wins winner starter stones`: when `starter` moves first, `winner` can force a win. -/
inductive Wins (winner : Player) : Player → Stones → Prop where
  | won {starter stones} : game.Suffices (stones · = some winner) winner → Wins winner starter stones
  | move {stones cell} : game.IsMove stones cell → Wins winner winner.opponent (stones.put cell winner) →
      Wins winner winner stones
  | replies {stones} : (∃ cell, game.IsMove stones cell) →
      (∀ cell, game.IsMove stones cell → Wins winner winner (stones.put cell winner.opponent)) →
      Wins winner winner.opponent stones

/-- Each of these disjoint sets of empty cells would connect together with Left's. -/
def AreRoutes (stones : Stones) (routes : List Cells) : Prop :=
  routes.Pairwise (fun a b => ∀ cell, ¬ (a cell ∧ b cell)) ∧
  ∀ route ∈ routes, (∀ cell, route cell → stones cell = none) ∧
    game.Connects fun cell => route cell ∨ stones cell = some .left

end Contest

inductive Claim where
  | wins (starter winner : Player)
  | winningMoves (starter : Player) (cells : List Nat)
  /-- So many routes share no empty cell, and no more do. -/
  | routes (count : Nat)

def Claim.Holds (game : Contest) (stones : Stones) : Claim → Prop
  | .wins starter winner => game.Wins winner starter stones
  | .winningMoves starter cells =>
    ∀ cell, cell ∈ cells ↔ game.IsMove stones cell ∧ game.Wins starter starter.opponent (stones.put cell starter)
  | .routes count =>
    (∃ routes, game.AreRoutes stones routes ∧ routes.length = count) ∧
      ∀ routes, game.AreRoutes stones routes → routes.length ≤ count

/-- A path of one or more edges leads from `a` to the other vertex, and its inner vertices satisfy `Inner`. -/
inductive Joins (Edge : Nat → Nat → Prop) (Inner : Nat → Prop) (a : Nat) : Nat → Prop where
  | edge {b} : Edge a b → Joins Edge Inner a b
  | step {b c} : Joins Edge Inner a b → Inner b → Edge b c → Joins Edge Inner a c

/-- The cells are the vertices of a graph, which has two more: Left's sides, `size` and `size + 1`. -/
def pointGame (size : Nat) (touches : Nat → Nat → Bool) : Contest where
  size := size
  Connects cells :=
    Joins (fun a b => a < size + 2 ∧ b < size + 2 ∧ (touches a b ∨ touches b a)) (fun v => cells v ∨ size ≤ v) size (size + 1)

/-- In Hex a cell touches the next in its row, and the one below with the one before that. The first row touches one
side and the last the other. `place` gives a cell's row and column. -/
def hexTouches (size rows : Nat) (place : Nat → Nat × Nat) (a b : Nat) : Bool :=
  a < size ∧
    if b < size then
      place b = ((place a).1, (place a).2 + 1) ∨ place b = ((place a).1 + 1, (place a).2) ∨
        ((place b).1, (place b).2 + 1) = ((place a).1 + 1, (place a).2)
    else (b = size ∧ (place a).1 = 0) ∨ (b = size + 1 ∧ (place a).1 + 1 = rows)

/-- A graph with two ends. -/
structure Network where
  names : Array String
  edges : Array (Nat × Nat)
  source : Nat
  target : Nat
  deriving DecidableEq

/-- Each end touches one of Left's sides. -/
def Network.touches (network : Network) (a b : Nat) : Bool :=
  (a, b) = (network.source, network.names.size) ∨ (a, b) = (network.target, network.names.size + 1) ∨ (a, b) ∈ network.edges

/-- One of these links lies between the two vertices. -/
def Network.Linked (network : Network) (links : Cells) (a b : Nat) : Prop :=
  ∃ link, links link ∧ (network.edges[link]? = some (a, b) ∨ network.edges[link]? = some (b, a))

inductive Board where
  | hex (rows columns : Nat)
  | point (network : Network)
  /-- The cells are the edges. -/
  | link (network : Network)
  deriving DecidableEq

def Board.game : Board → Contest
  | .hex rows columns => pointGame (rows * columns) (hexTouches (rows * columns) rows fun v => (v / columns, v % columns))
  | .point network => pointGame network.names.size network.touches
  | .link network =>
    { size := network.edges.size
      Connects := fun links => Joins (network.Linked links) (fun _ => True) network.source network.target }

end Verified.Claiming
