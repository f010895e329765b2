/-! # Graphs in flat arrays

A parity game is kept in one, so `Graph.push` and `Graph.successors` are trusted. -/

namespace Verified.Endless

/-- The successors of each vertex, laid end to end. -/
structure Graph where
  starts : Array Nat := #[0]
  targets : Array Nat := #[]
  deriving Inhabited

def Graph.size (graph : Graph) : Nat := graph.starts.size - 1

@[inline] def Graph.degree (graph : Graph) (v : Nat) : Nat := graph.starts[v + 1]! - graph.starts[v]!

@[inline] def Graph.successor (graph : Graph) (v move : Nat) : Nat := graph.targets[graph.starts[v]! + move]!

def Graph.successors (graph : Graph) (v : Nat) : List Nat := (List.range (graph.degree v)).map (graph.successor v)

@[inline] def Graph.allSuccessors (graph : Graph) (v : Nat) (test : Nat → Bool) : Bool :=
  (graph.degree v).all fun move _ => test (graph.successor v move)

/-- Adds a vertex. -/
def Graph.push (graph : Graph) (successors : Array Nat) : Graph :=
  let { starts, targets } := graph
  let targets := successors.foldl Array.push targets
  { starts := starts.push targets.size, targets }

/-- The graph in which `add v` appends the successors of `v`. -/
@[inline] def Graph.build (size : Nat) (add : Nat → Array Nat → Array Nat) : Graph :=
  let rec @[specialize] loop (add : Nat → Array Nat → Array Nat) (v : Nat) (starts targets : Array Nat) : Graph :=
    if v < size then
      let targets := add v targets
      loop add (v + 1) (starts.push targets.size) targets
    else { starts, targets }
  loop add 0 ((Array.emptyWithCapacity (size + 1)).push 0) (.emptyWithCapacity (2 * size))

@[inline] def Graph.foldSuccessors {α : Type} (graph : Graph) (v : Nat) (init : α) (f : α → Nat → α) : α :=
  graph.targets.foldl f init graph.starts[v]! graph.starts[v + 1]!

end Verified.Endless
