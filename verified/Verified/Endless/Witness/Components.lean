import Verified.Endless.Paths.Graph

/-! # Strongly connected components, by Tarjan's algorithm

Nothing in this folder is proved or trusted. It finds witnesses, which proved code then checks.
-/

namespace Verified.Endless.Witness

/-- The components, in an order in which no edge leads to a later one. -/
structure Components where
  /-- The vertices, one component after another. -/
  order : Array Nat
  /-- Where each component starts in `order`, and where the last one ends. -/
  starts : Array Nat
  /-- For each vertex, the size of the graph plus 1 plus the number of its component. While the search runs, it
  is 0 for a vertex not yet met, and the height for one on the stack. -/
  marks : Array Nat
  deriving Inhabited

def Components.count (found : Components) : Nat := found.starts.size - 1

@[inline] def Components.numberOf (found : Components) (v : Nat) : Nat := found.marks[v]! - found.marks.size - 1

mutual

/-- Starts a search at the first vertex from `root` on that has not been met. -/
private partial def nextRoot (graph : @& Graph) (order starts marks stack path : Array Nat) (root : Nat) :
    Components :=
  if root ≥ marks.size then { order, starts, marks }
  else if marks[root]! != 0 then nextRoot graph order starts marks stack path (root + 1)
  else visit graph order starts (marks.set! root 1) (stack.push root) path root graph.starts[root]! 1

/-- Follows the edges of `v` from `edge` on. `least` is the least height that `v` is known to reach, and `path`
holds the same three numbers for each of its ancestors. -/
private partial def visit (graph : @& Graph) (order starts marks stack path : Array Nat) (v edge least : Nat) :
    Components :=
  if edge < graph.starts[v + 1]! then
    let w := graph.targets[edge]!
    let mark := marks[w]!
    if mark != 0 then visit graph order starts marks stack path v (edge + 1) (min least mark)
    else
      let height := stack.size + 1
      let path := ((path.push v).push (edge + 1)).push least
      visit graph order starts (marks.set! w height) (stack.push w) path w graph.starts[w]! height
  else if least < marks[v]! then leave graph order starts marks stack path v least
  else close graph order starts marks stack path v least

/-- Moves the component of `v` off the stack. -/
private partial def close (graph : @& Graph) (order starts marks stack path : Array Nat) (v least : Nat) :
    Components :=
  let w := stack.back!
  let order := order.push w
  let marks := marks.set! w (marks.size + starts.size)
  if w == v then leave graph order (starts.push order.size) marks stack.pop path v least
  else close graph order starts marks stack.pop path v least

/-- Goes back to the parent of `v`. -/
private partial def leave (graph : @& Graph) (order starts marks stack path : Array Nat) (v least : Nat) :
    Components :=
  if path.isEmpty then nextRoot graph order starts marks stack path (v + 1)
  else
    let parent := path[path.size - 3]!
    let edge := path[path.size - 2]!
    let least := min least path[path.size - 1]!
    visit graph order starts marks stack path.pop.pop.pop parent edge least

end

/-- Follows the edges of the vertices in `gone` from `next` on, and adds each vertex that no other edge enters. -/
private partial def trim (graph : @& Graph) (entering gone : Array Nat) (next edge stop : Nat) : Array Nat :=
  if edge < stop then
    let w := graph.targets[edge]!
    let count := entering[w]! - 1
    trim graph (entering.set! w count) (if count == 0 then gone.push w else gone) next (edge + 1) stop
  else if h : next < gone.size then
    trim graph entering gone (next + 1) graph.starts[gone[next]]! graph.starts[gone[next] + 1]!
  else gone

/-- The vertices that no cycle leads to, each before its successors. In a strategy they are most of the graph, and
they are found faster than by a search in depth, whose cache misses cannot overlap. -/
private def unreached (graph : Graph) : Array Nat :=
  let entering := graph.targets.foldl (fun counts w => counts.set! w (counts[w]! + 1)) (.replicate graph.size 0)
  let sources := graph.size.fold (init := .emptyWithCapacity graph.size) fun v _ sources =>
    if entering[v]! == 0 then sources.push v else sources
  trim graph entering sources 0 0 0

def components (graph : Graph) : Components :=
  let size := graph.size
  let gone := unreached graph
  let marks := gone.foldl (fun marks v => marks.set! v 1) (.replicate size 0)
  let starts := (Array.emptyWithCapacity (size + 1)).push 0
  gone.foldr (init := nextRoot graph (.emptyWithCapacity size) starts marks #[] #[] 0) fun v { order, starts, marks } =>
    let marks := marks.set! v (size + starts.size)
    let order := order.push v
    { order, starts := starts.push order.size, marks }

/-- For each vertex, its place in the order. -/
def placesIn (order : Array Nat) : Array Nat :=
  order.size.fold (init := .replicate order.size 0) fun place _ places => places.set! order[place]! place

end Verified.Endless.Witness
