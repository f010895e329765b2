/-! # An order that shows that the highest weight on each cycle is even

The vertices are given places. An edge may lead down freely. One that leads up, or stays, must end at an even
weight, and no place that it spans may hold a higher one. A cycle has such an edge across each of its vertices, so
its highest weight is even. The check takes linear time, however many weights there are.
-/

namespace Verified.Endless

/-- Goes down from `place` over all weights up to `weight`, a known span at a time. -/
def spanStart (weights starts : Array Nat) (weight : Nat) : Nat → Nat
  | 0 => 0
  | place + 1 =>
    if weights[place]! ≤ weight then spanStart weights starts weight (min starts[place]! place) else place + 1
decreasing_by omega

/-- For each of the first places, the lowest place from which no weight up to it is higher than its own. -/
def spanStarts (weights : Array Nat) (count : Nat) : Array Nat :=
  count.fold (init := .emptyWithCapacity count) fun place _ starts =>
    starts.push (spanStart weights starts weights[place]! place)

/-- Checks `places`, and the `weights` that it is said to put in a row. `allNext` tests the successors. -/
@[inline] def isGoodOrder (size : Nat) (allNext : Nat → (Nat → Bool) → Bool) (weight : Nat → Nat)
    (places weights : Array Nat) : Bool :=
  let starts := spanStarts weights weights.size
  size.all fun v _ =>
    let here := places[v]!
    weights[here]? == some (weight v) && allNext v fun w =>
      let there := places[w]!
      there < here || (weights[there]! % 2 == 0 && starts[there]! ≤ here)

end Verified.Endless
