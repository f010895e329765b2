import Verified.Spec.Game

/-! # Games in which play can go on for ever

Part of the specification: arenas, strategies with memory, and the conditions that decide an endless play.
-/

namespace Verified.Endless

/-- A game on a graph. A vertex is a position together with the player to move. -/
structure Arena (Vertex : Type) where
  mover : Vertex → Player
  moves : Vertex → List Vertex
  /-- Whether a player with no move wins. Otherwise she loses. -/
  misere : Bool
  /-- Whether the player wins this endless play. If neither does, it is a draw. -/
  winsEndless : Player → (Nat → Vertex) → Prop

/-- A strategy chooses by the vertex and a state of memory, which it updates after each move of either player. -/
structure Strategy (Vertex Memory : Type) where
  choice : Memory → Vertex → Vertex
  update : Memory → Vertex → Vertex → Memory

namespace Arena
variable {Vertex Memory : Type} (arena : Arena Vertex) (player : Player) (strategy : Strategy Vertex Memory)

/-- One move of a play in which the player follows the strategy. -/
def Step : Memory × Vertex → Memory × Vertex → Prop
  | (memory, here), (memory', there) =>
    there ∈ arena.moves here ∧
    (arena.mover here = player → there = strategy.choice memory here) ∧
    memory' = strategy.update memory here there

/-- What such a play can come to. -/
inductive Reaches (start : Memory × Vertex) : Memory × Vertex → Prop
  | start : Reaches start start
  | step {a b} : Reaches start a → Step arena player strategy a b → Reaches start b

/-- The strategy makes only legal moves, wins each play that ends, and allows only endless plays that are `good`. -/
structure Secures (good : (Nat → Vertex) → Prop) (start : Memory × Vertex) : Prop where
  legal : ∀ memory here, Reaches arena player strategy start (memory, here) →
    arena.mover here = player → arena.moves here ≠ [] → strategy.choice memory here ∈ arena.moves here
  ended : ∀ memory here, Reaches arena player strategy start (memory, here) →
    arena.moves here = [] → (arena.mover here = player ↔ arena.misere = true)
  endless : ∀ play : Nat → Memory × Vertex, play 0 = start →
    (∀ i : Nat, Step arena player strategy (play i) (play (i + 1))) → good fun i => (play i).2

/-- The player has a strategy that wins every play from the vertex. -/
def Wins (start : Vertex) : Prop :=
  ∃ (Memory : Type) (strategy : Strategy Vertex Memory) (memory : Memory),
    Secures arena player strategy (arena.winsEndless player) (memory, start)

/-- The player has a strategy that loses no play from the vertex. -/
def Survives (start : Vertex) : Prop :=
  ∃ (Memory : Type) (strategy : Strategy Vertex Memory) (memory : Memory),
    Secures arena player strategy (¬ arena.winsEndless player.opponent ·) (memory, start)

/-- One strategy with so many states of memory wins from all these vertices. With one state it is positional. -/
def WinsWithMemory (states : Nat) (starts : Vertex → Prop) : Prop :=
  ∃ strategy : Strategy Vertex (Fin states), ∀ start, starts start →
    ∃ memory, Secures arena player strategy (arena.winsEndless player) (memory, start)

end Arena

/-- The value occurs infinitely often in the sequence. -/
def Recurs {α : Type} (sequence : Nat → α) (value : α) : Prop := ∀ n : Nat, ∃ i : Nat, n ≤ i ∧ sequence i = value

/-! ## Parity games -/

structure ParityVertex where
  owner : Player
  priority : Nat
  /-- The places of the successors among the vertices, from 0. -/
  successors : List Nat

/-- Left wins an endless play if the highest priority that recurs is even, and Right if it is odd. -/
def parityArena (vertex : Nat → ParityVertex) : Arena Nat where
  mover v := (vertex v).owner
  moves v := (vertex v).successors
  misere := false
  winsEndless player play :=
    let priorities := fun i => (vertex (play i)).priority
    ∃ top : Nat, Recurs priorities top ∧ (∀ other, Recurs priorities other → other ≤ top) ∧
      (top % 2 = 0 ↔ player = .left)

/-- The vertices below `size` fall into two regions, each won by its player with no memory, and Left's has so many. -/
def LeftWinsVertices (size : Nat) (vertex : Nat → ParityVertex) (count : Nat) : Prop :=
  ∃ winner : Nat → Player,
    (∀ player, (parityArena vertex).WinsWithMemory player 1 fun v => v < size ∧ winner v = player) ∧
    (List.range size).countP (winner · = .left) = count

/-! ## Arenas with named positions -/

/-- A formula about what recurs. -/
inductive Formula (α : Type) where
  | const (value : Bool)
  | inf (atom : α)
  | not (a : Formula α)
  | and (a b : Formula α)
  | or (a b : Formula α)

def Formula.Holds {α : Type} (recurs : α → Prop) : Formula α → Prop
  | .const value => value = true
  | .inf atom => recurs atom
  | .not a => ¬ a.Holds recurs
  | .and a b => a.Holds recurs ∧ b.Holds recurs
  | .or a b => a.Holds recurs ∨ b.Holds recurs

/-- Who wins an endless play, by the positions that recur in it. -/
inductive Condition where
  | draw
  /-- Left wins if the formula holds, and otherwise Right. -/
  | formula (formula : Formula String)
  /-- Left wins if the positions that recur are exactly one of the sets, and otherwise Right. -/
  | muller (sets : List (List String))

def Condition.Winner (recurs : String → Prop) (player : Player) : Condition → Prop
  | .draw => False
  | .formula f => f.Holds recurs ↔ player = .left
  | .muller sets => (∃ set ∈ sets, ∀ position, recurs position ↔ position ∈ set) ↔ player = .left

/-- The players alternate, each with her own moves. -/
def alternating {Position : Type} (moves : Player → Position → List Position) (misere : Bool)
    (winsEndless : Player → (Nat → Position) → Prop) : Arena (Position × Player) where
  mover := fun (_, player) => player
  moves := fun (position, player) => (moves player position).map (·, player.opponent)
  misere := misere
  winsEndless player play := winsEndless player fun i => (play i).1

/-- An arena with named positions, in which a player with no move loses. -/
def namedArena (moves : Player → String → List String) (condition : Condition) : Arena (String × Player) :=
  alternating moves false fun player play => condition.Winner (Recurs play) player

/-- What a proof can claim of an arena. -/
inductive Claim (Vertex : Type) where
  | wins (start : Vertex) (winner : Player)
  | draw (start : Vertex)
  /-- One strategy with so many states of memory wins all that the other claims say that the player wins. -/
  | memory (player : Player) (states : Nat)

def Claim.Holds {Vertex : Type} (arena : Arena Vertex) (all : List (Claim Vertex)) : Claim Vertex → Prop
  | .wins start winner => arena.Wins winner start
  | .draw start => arena.Survives .left start ∧ arena.Survives .right start
  | .memory player states => arena.WinsWithMemory player states fun start => .wins start player ∈ all

end Verified.Endless
