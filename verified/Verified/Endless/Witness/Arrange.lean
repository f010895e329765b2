import Verified.Endless.Witness.Components

/-! # Finding an order that shows that the highest weight on each cycle is even

`Order.lean` says what the order must satisfy. Components come one after another. In each, the even weights above
every odd one come last, rising, and the rest is arranged before them. Taking off one layer at a time would be
quadratic, so the rest is divided at a median weight: the components of the lower half are shrunk to points of
weight 0, and they and the shrunken graph are arranged apart.

If some cycle has an odd highest weight, the result is some order that fails the check.
-/

namespace Verified.Endless.Witness

structure Weighted where
  graph : Graph
  weights : Array Nat

/-- Keeps only the edges that leave a vertex of at most this weight. -/
private def Weighted.upTo (whole : Weighted) (limit : Nat) : Graph :=
  .build whole.graph.size fun v targets =>
    if whole.weights[v]! ≤ limit then whole.graph.foldSuccessors v targets Array.push else targets

/-- The subgraph on the vertices from one place of the order up to another, numbered from 0. -/
private def Weighted.between (whole : Weighted) (order places : Array Nat) (start stop : Nat) : Weighted where
  graph := .build (stop - start) fun v targets =>
    whole.graph.foldSuccessors order[start + v]! targets fun targets w =>
      let place := places[w]!
      if start ≤ place && place < stop then targets.push (place - start) else targets
  weights := (order.extract start stop).map (whole.weights[·]!)

/-- Each component becomes a point, whose weight is 0 unless it passes the limit. -/
private def Weighted.shrunk (whole : Weighted) (found : Components) (limit : Nat) : Weighted where
  graph := .build found.count fun point targets =>
    found.order.foldl (start := found.starts[point]!) (stop := found.starts[point + 1]!) (init := targets)
      fun targets v => whole.graph.foldSuccessors v targets fun targets w =>
        let other := found.numberOf w
        if other == point then targets else targets.push other
  weights := .ofFn (n := found.count) fun point =>
    let weight := whole.weights[found.order[found.starts[point.val]!]!]!
    if weight > limit then weight else 0

/-- The vertices of the components that `numbers` lists, each component in the order that `inner` gives it. -/
private def Weighted.expand (whole : Weighted) (found : Components) (numbers : Array Nat)
    (inner : Weighted → Array Nat) : Array Nat :=
  let places := if found.count == found.order.size then #[] else placesIn found.order
  numbers.foldl (init := .emptyWithCapacity found.order.size) fun result number =>
    let start := found.starts[number]!
    let stop := found.starts[number + 1]!
    if stop == start + 1 then result.push found.order[start]!
    else (inner (whole.between found.order places start stop)).foldl (init := result) fun result v =>
      result.push found.order[start + v]!

private def highestOdd (weights : Array Nat) : Nat :=
  weights.foldl (fun top weight => if weight % 2 == 1 then max top weight else top) 0

/-- The median of a sample of the odd weights. -/
private def middleOdd (weights : Array Nat) : Nat :=
  let odd := weights.filter (· % 2 == 1)
  let count := min odd.size 63
  let sample := Array.ofFn (n := count) fun i => odd[i.val * odd.size / count]!
  sample.mergeSort[(count - 1) / 2]?.getD 0

mutual

/-- Arranges any graph. -/
partial def Weighted.arrange (whole : Weighted) : Array Nat :=
  let found := components whole.graph
  whole.expand found (.range found.count) peel

/-- Arranges a strongly connected graph by putting its highest even weights last. -/
private partial def peel (whole : Weighted) : Array Nat :=
  let limit := highestOdd whole.weights
  let all := Array.range whole.weights.size
  let heads := all.filter (whole.weights[·]! > limit)
  if heads.isEmpty then all
  else
    let found := components (whole.upTo limit)
    let rest := (whole.expand found (.range found.count) divide).filter (whole.weights[·]! ≤ limit)
    rest ++ heads.mergeSort (whole.weights[·]! ≤ whole.weights[·]!)

/-- Arranges a strongly connected graph by halving its odd weights. -/
private partial def divide (whole : Weighted) : Array Nat :=
  let limit := middleOdd whole.weights
  if limit == highestOdd whole.weights then peel whole
  else
    let found := components (whole.upTo limit)
    whole.expand found (whole.shrunk found limit).arrange peel

end

end Verified.Endless.Witness
