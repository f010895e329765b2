import Verified.Spec.Geography
import Verified.Spec.Heaps
import Verified.Spec.Placed

/-! # Games whose positions are lists of numbers

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- A position of a game graph. Each option is a sum of positions, given by their numbers. -/
structure Vertex where
  name : String := ""
  left : List (List Nat) := []
  right : List (List Nat) := []
  deriving DecidableEq

/-- The positions of a game graph, by their numbers. -/
structure GameGraph where
  vertices : Array Vertex
  deriving DecidableEq

namespace GameGraph

def vertex (graph : GameGraph) (n : Nat) : Vertex := graph.vertices.getD n {}

def listed (graph : GameGraph) : Player → Nat → List (List Nat)
  | .left, n => (graph.vertex n).left
  | .right, n => (graph.vertex n).right

def hasMoves (graph : GameGraph) (n : Nat) : Bool :=
  !(graph.listed .left n).isEmpty || !(graph.listed .right n).isEmpty

/-- A sum in its usual spelling: sorted, and if it has two or more positions, only those with a move. -/
def tidy (graph : GameGraph) (state : List Nat) : List Nat :=
  (if state.length > 1 then state.filter graph.hasMoves else state).mergeSort

/-- A move replaces one position of the sum by one of its options. -/
def options (graph : GameGraph) (p : Player) (state : List Nat) : List (List Nat) :=
  state.mergeSort.flatMap fun n => (graph.listed p n).map fun option => graph.tidy (option ++ state.erase n)

/-- The position that was moved in, and those that the sum gained. -/
def moveName (graph : GameGraph) (before after : List Nat) : String :=
  let spell (numbers others : List Nat) : String :=
    match (others.foldl List.erase numbers).mergeSort with
    | [] => "0"
    | lacked => "+".intercalate (lacked.map fun n => (graph.vertex n).name)
  s!"{spell (before.filter graph.hasMoves) after}->{spell after before}"

end GameGraph

inductive General where
  | graph (graph : GameGraph)
  | heaps (rule : HeapRule)
  | wythoff
  | geography (graph : Geography)
  /-- Patterns with no goal. A state is the codes of a board. -/
  | placed (game : Placed.Ruleset)
  deriving DecidableEq

def General.options : General → Player → List Nat → List (List Nat)
  | .graph game => game.options
  | .heaps rule => fun _ => rule.options
  | .wythoff => fun _ => Wythoff.options
  | .geography game => fun _ => game.options
  | .placed game => game.options

def General.moveName (p : Player) : General → (before after : List Nat) → String
  | .graph game => game.moveName
  | .heaps _ => HeapRule.moveName
  | .wythoff => fun before after => s!"{before[0]!},{before[1]!}->{after[0]!},{after[1]!}"
  | .geography game => fun _ after => game.names[after.head!]!
  | .placed game => game.moveName p

def General.game (rules : General) (state : List Nat) : Game := .ofOptions rules.options state

end Verified
