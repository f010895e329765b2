import Verified.Branch
import Verified.Endless.Head
import Verified.Endless.NamedSound

/-! # Reading the steps of a proof about endless play, which are checked together at its end

The steps of a parity game are also the game itself, so `readVertex` is trusted, with the tokens that it reads.
-/

namespace Verified.Endless

/-- A vertex, with its owner's winning move if she has one. -/
def readVertex (opening : Word) : Reader (ParityVertex × Option Nat) := do
  let word ← if opening == .skip then Reader.number *> Reader.word else pure opening
  unless word == .left || word == .right do Reader.reject s!"expected `left` or `right`, found `{word.text}`"
  let priority ← Reader.number
  if priority ≥ 2 ^ 32 then Reader.reject "a priority reaches 2^32"
  let successors ← Reader.counted Reader.number
  let vertex := { owner := if word == .left then .left else .right, priority, successors := successors.toList }
  match ← Reader.word with
  | .wins => return (vertex, some (← Reader.number))
  | .loses => return (vertex, none)
  | other => Reader.reject s!"expected `wins` or `loses`, found `{other.text}`"

def Solution.push (solution : Solution) (vertex : ParityVertex) (choice : Option Nat) : Solution :=
  let { vertices, winners, choices } := solution
  { vertices := vertices.push vertex
    winners := winners.push (if choice.isSome then vertex.owner else vertex.owner.opponent)
    choices := choices.push (choice.getD 0) }

def parityBranch : Branch where
  State := (Nat × Nat) × Solution
  Step := ParityVertex × Option Nat
  start head _ := return (← readParity head, {})
  read _ := readVertex
  step := fun (claimed, solution) (vertex, choice) => pure (claimed, solution.push vertex choice)
  finish := fun ((size, count), solution) => do
    if solution.vertices.size != size then reject s!"the game has {solution.vertices.size} vertices, not {size}"
    let checked ← (solution.check_sound count).attach
    return ⟨.parity solution.vertices count, checked.property⟩

def readRow (word : Word) : Reader Row := do
  let row : Reader Nat := do
    let number ← Reader.number
    if number == 0 then Reader.reject "there is no step 0" else pure (number - 1)
  let rows := Array.toList <$> Reader.counted row
  match word with
  | .wins => return { kind := .wins (← Reader.number), next := [← row] }
  | .stuck => return { kind := .stuck, next := [] }
  | .loses => return { kind := .loses, next := ← rows }
  | .draws => return { kind := .draws, next := ← rows }
  | .replies => return { kind := .replies, next := ← rows }
  | _ => Reader.reject s!"a row cannot start with `{word.text}`"

def arenaBranch : Branch where
  State := ArenaHead × Array Row
  Step := Row
  start head _ := return (← readArena head, #[])
  read _ := readRow
  step := fun (head, rows) row => pure (head, rows.push row)
  finish := fun ({ positions, condition, claims }, rows) => do
    let checked ← (checkArena_sound positions.moves condition claims rows).attach
    return ⟨.arena positions.names positions.moves condition claims, checked.property⟩

end Verified.Endless
