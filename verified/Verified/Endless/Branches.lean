import Verified.Kernel.Branch
import Verified.Endless.Head
import Verified.Endless.NamedSound

/-! # Reading the steps of a proof about endless play, which are checked together at its end

The steps of a parity game are also the game itself, and each branch puts together its statement, so this file is trusted.
-/

namespace Verified.Endless

def readVertex (opening : Word) : Reader SolvedVertex := do
  let word ← if opening == .skip then Reader.number *> Reader.word else pure opening
  unless word == .left || word == .right do Reader.reject s!"expected `left` or `right`, found `{word.text}`"
  let priority ← Reader.number
  if priority >>> 32 != 0 then Reader.reject "a priority reaches 2^32"
  let successors ← Reader.times Reader.number (← Reader.number) (.emptyWithCapacity 8)
  let choice ← match ← Reader.word with
    | .wins => some <$> Reader.number
    | .loses => pure none
    | other => Reader.reject s!"expected `wins` or `loses`, found `{other.text}`"
  return { owner := if word == .left then .left else .right, priority, successors, choice }

def parityBranch : Branch where
  State := (Nat × Nat) × Solution
  Step _ := SolvedVertex
  start head _ := return (← readParity head, {})
  read _ := readVertex
  step := fun (claimed, solution) vertex => pure (claimed, solution.push vertex)
  finish := fun ((size, count), solution) => do
    if solution.size != size then reject s!"the game has {solution.size} vertices, not {size}"
    let checked ← (solution.check_sound count).attach
    return ⟨.parity solution.size solution.vertex count, checked.property⟩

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

/-- The head of a proof about rules under which play can repeat, less its line `endless draw`. -/
def withoutDraw (head : Head) : Checked Head := do
  unless (head.all "endless").map (·.words) == [["draw"]] do reject "endless play is a draw, except in an arena"
  unless (head.all "lemmas").isEmpty do reject "a proof about endless play uses no lemmas"
  if (head.all "claim").any (·.words[1]?.any (·.toLower == "uses")) then beyond "the claim `uses memory` is covered only in an arena"
  return { head with lines := head.lines.filter (·.keyword != "endless") }

def arenaBranch : Branch where
  State := ArenaHead × Array Row
  Step _ := Row
  start head _ := return (← readArena head, #[])
  read _ := readRow
  step := fun (head, rows) row => pure (head, rows.push row)
  finish := fun ({ positions, condition, claims }, rows) => do
    let checked ← (checkArena_sound positions.moves condition claims rows).attach
    return ⟨.arena positions.names positions.moves condition claims, checked.property⟩

end Verified.Endless
