import Verified.Failure
import Verified.Spec.Endless
import Verified.Endless.Paths.Order
import Verified.Endless.Witness.Arrange

/-! # Checking the solution of a parity game

Keep the chosen move where the owner wins, and every move where the owner loses. No kept move may leave its
winner's region, and the highest priority on each cycle of kept moves must favour her.
-/

namespace Verified.Endless

/-- A parity game with its solution. -/
structure Solution where
  vertices : Array ParityVertex := #[]
  winners : Array Player := #[]
  /-- For each vertex that its owner wins, the number of her move. -/
  choices : Array Nat := #[]

namespace Solution
variable (solution : Solution)

@[inline] def winner (v : Nat) : Player := solution.winners.getD v .left

@[inline] def kept (v : Nat) : List Nat :=
  let vertex := solution.vertices[v]!
  if vertex.owner = solution.winner v then vertex.successors[solution.choices[v]!]?.toList else vertex.successors

/-- The priority, shifted so that it is even if it favours the winner. It is never 0. -/
@[inline] def weight (v : Nat) : Nat :=
  solution.vertices[v]!.priority + if solution.winner v = .left then 2 else 1

def isLegal (v : Nat) : Bool :=
  let vertex := solution.vertices[v]!
  vertex.successors.all (· < solution.vertices.size) &&
    (vertex.owner != solution.winner v || solution.choices[v]! < vertex.successors.length)

def staysInRegion (v : Nat) : Bool := (solution.kept v).all (solution.winner · = solution.winner v)

def winsCycles : Bool :=
  let size := solution.vertices.size
  let weights := Array.ofFn (n := size) fun v => solution.weight v
  let graph := Witness.Graph.build size fun v targets => (solution.kept v).foldl Array.push targets
  let order := Witness.Weighted.arrange { graph, weights }
  isGoodOrder size (solution.kept ·) (solution.weight ·) (Witness.placesIn order) (order.map (weights[·]!))

def leftCount : Nat := (List.range solution.vertices.size).countP (solution.winner · = .left)

end Solution

/-- Rejects the proof unless the test holds of each step, counted from 0. -/
@[inline] def checkSteps (count : Nat) (test : Nat → Bool) (reason : String) : Checked Unit :=
  if count.all fun step _ => test step then pure ()
  else reject s!"step {((List.range count).findIdx (!test ·)) + 1}: {reason}"

/-- Checks that Left wins so many vertices. -/
def Solution.check (solution : Solution) (count : Nat) : Checked Unit := do
  let size := solution.vertices.size
  checkSteps size solution.isLegal "a successor is no vertex, or the move is illegal"
  checkSteps size solution.staysInRegion "the winner's region is no trap: play can leave it here"
  if !solution.winsCycles then reject "a strategy allows a cycle whose highest priority favours the opponent"
  else if solution.leftCount = count then pure ()
  else reject s!"the claim fails: left wins {solution.leftCount} of {size} vertices"

end Verified.Endless
