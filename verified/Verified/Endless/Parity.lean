import Verified.Failure
import Verified.Spec.Endless
import Verified.Endless.Paths.Order
import Verified.Endless.Witness.Arrange

/-! # Checking the solution of a parity game

Keep the chosen move where the owner wins, and every move where the owner loses. No kept move may leave its
winner's region, and the highest priority on each cycle of kept moves must favour her.

`Solution.push` and `Solution.vertex` keep the game that the statement is about, and so are trusted.
-/

namespace Verified.Endless

/-- One step: a vertex, with its owner's winning move if she has one. -/
structure SolvedVertex where
  owner : Player
  priority : Nat
  successors : Array Nat
  choice : Option Nat

/-- A parity game with its solution. In the bytes, 0 is Left. -/
structure Solution where
  graph : Graph := {}
  priorities : Array Nat := #[]
  owners : ByteArray := .empty
  winners : ByteArray := .empty
  /-- For each vertex that its owner wins, the number of her move. -/
  choices : Array Nat := #[]

namespace Solution
variable (solution : Solution)

def push (step : SolvedVertex) : Solution :=
  let { graph, priorities, owners, winners, choices } := solution
  let winner := if step.choice.isSome then step.owner else step.owner.opponent
  { graph := graph.push step.successors
    priorities := priorities.push step.priority
    owners := owners.push (if step.owner = .left then 0 else 1)
    winners := winners.push (if winner = .left then 0 else 1)
    choices := choices.push (step.choice.getD 0) }

@[inline] def size : Nat := solution.priorities.size
@[inline] def owner (v : Nat) : Player := if solution.owners.get! v = 0 then .left else .right
@[inline] def winner (v : Nat) : Player := if solution.winners.get! v = 0 then .left else .right

def vertex (v : Nat) : ParityVertex :=
  { owner := solution.owner v, priority := solution.priorities[v]!, successors := solution.graph.successors v }

/-- The vertex that the owner moves to, if she wins. -/
@[inline] def chosen (v : Nat) : Nat := solution.graph.successor v solution.choices[v]!

/-- Whether each kept move of the vertex leads to one that passes the test. -/
@[inline] def allKept (v : Nat) (test : Nat → Bool) : Bool :=
  if solution.owner v = solution.winner v then test (solution.chosen v) else solution.graph.allSuccessors v test

/-- The priority, shifted so that it is even if it favours the winner. It is never 0. -/
@[inline] def weight (v : Nat) : Nat := solution.priorities[v]! + if solution.winner v = .left then 2 else 1

def isLegal (v : Nat) : Bool :=
  solution.graph.allSuccessors v (· < solution.size) &&
    (solution.owner v != solution.winner v || solution.choices[v]! < solution.graph.degree v)

def staysInRegion (v : Nat) : Bool := solution.allKept v (solution.winner · = solution.winner v)

def winsCycles : Bool :=
  let weights := Array.ofFn (n := solution.size) fun v => solution.weight v
  let graph := Graph.build solution.size fun v targets =>
    if solution.owner v = solution.winner v then targets.push (solution.chosen v)
    else solution.graph.foldSuccessors v targets Array.push
  let order := Witness.Weighted.arrange { graph, weights }
  isGoodOrder solution.size (solution.allKept · ·) (solution.weight ·) (Witness.placesIn order) (order.map (weights[·]!))

def leftCount : Nat := solution.size.fold (fun v _ count => if solution.winner v = .left then count + 1 else count) 0

end Solution

/-- Rejects the proof unless the test holds of each step, counted from 0. -/
@[inline] def checkSteps (count : Nat) (test : Nat → Bool) (reason : String) : Checked Unit :=
  if count.all fun step _ => test step then pure ()
  else reject s!"step {((List.range count).findIdx (!test ·)) + 1}: {reason}"

/-- Checks that Left wins so many vertices. -/
def Solution.check (solution : Solution) (count : Nat) : Checked Unit := do
  let size := solution.size
  checkSteps size solution.isLegal "a successor is no vertex, or the move is illegal"
  checkSteps size solution.staysInRegion "the winner's region is no trap: play can leave it here"
  if !solution.winsCycles then reject "a strategy allows a cycle whose highest priority favours the opponent"
  else if solution.leftCount = count then pure ()
  else reject s!"the claim fails: left wins {solution.leftCount} of {size} vertices"

end Verified.Endless
