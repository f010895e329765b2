import Verified.Failure
import Verified.Spec.Claiming

/-! # The geometry of the point game and Hex, on sets of cells as the bits of a number

A *place* is a cell, or `size` or `size + 1` for one of a player's two sides.
-/

namespace Verified.Claiming

def bit (cell : Nat) : Nat := 1 <<< cell

def without (cells others : Nat) : Nat := cells ^^^ (cells &&& others)

def isSubset (cells others : Nat) : Bool := cells &&& others == cells

/-- The cells below `size` that pass the test. -/
@[specialize] def maskOf (test : Nat → Bool) : Nat → Nat
  | 0 => 0
  | size + 1 => if test size then maskOf test size ||| bit size else maskOf test size

/-- Adds what is next to each place that is reached, unless it is `done`. -/
@[specialize] def flood (next : Nat → Nat) (reached done : Nat) : (fuel : Nat) → Checked Nat
  | 0 => reject "a place is not on the board"
  | fuel + 1 =>
    let pending := without reached done
    if pending = 0 then pure reached else flood next (reached ||| next pending.log2) (done ||| bit pending.log2) fuel

structure Web where
  size : Nat
  /-- The rows and columns of a Hex board. -/
  shape : Option (Nat × Nat)
  /-- What is next to each place, for Left and for Right. -/
  left : Array Nat
  right : Array Nat
  /-- The lemmas that the head lists. -/
  lemmas : List String

def neighbours (size : Nat) (touches : Nat → Nat → Bool) : Array Nat :=
  .ofFn (n := size + 2) fun a => maskOf (fun b => touches a b || touches b a) (size + 2)

namespace Web

def ofHex (rows columns : Nat) (lemmas : List String) : Web :=
  let size := rows * columns
  { size, lemmas, shape := some (rows, columns)
    left := neighbours size (hexTouches size rows fun v => (v / columns, v % columns))
    right := neighbours size (hexTouches size columns fun v => (v % columns, v / columns)) }

def ofNetwork (network : Network) (lemmas : List String) : Web :=
  let size := network.names.size
  { size, lemmas, shape := none, left := neighbours size network.touches, right := #[] }

variable (web : Web)

def near (player : Player) (place : Nat) : Nat := (if player = .left then web.left else web.right).getD place 0

def others (cells : Nat) : Nat := without (bit web.size - 1) cells

/-- Where paths lead from the start, if their inner places are sides or among the cells. -/
@[inline] def reach (next : Nat → Nat) (cells start : Nat) : Checked Nat :=
  flood next (next start) (web.others cells) (web.size + 3)

def hasRoute (cells : Nat) : Checked Bool := do
  return (← web.reach (web.near .left) cells web.size).testBit (web.size + 1)

/-- Checks that Left's other cells link each two neighbours of the cell that are not Right's. -/
def checkDeadOn (left right cell : Nat) : Checked Unit :=
  let around := without (web.near .left cell) right
  (List.range (web.size + 2)).filter around.testBit |>.forM fun start => do
    let reached ← web.reach (web.near .left) (without left (bit cell)) start
    if isSubset around (reached ||| bit start) then pure () else reject s!"cell {cell} is not dead"

/-- Checks that the cell is dead if the opponent has all that is not spared. -/
def checkDead (player : Player) (own spared cell : Nat) : Checked Unit :=
  if player = .left then web.checkDeadOn own (web.others spared) cell
  else web.checkDeadOn (web.others spared) (web.others (web.others own)) cell

def allow (name : String) : Checked Unit :=
  if name ∈ web.lemmas then pure () else reject s!"the head does not list the lemma `{name}`"

def checkCell (cell : Nat) : Checked Unit :=
  if cell < web.size then pure () else reject s!"the board has no cell {cell}"

def turned (cell : Nat) : Nat := if cell < web.size then web.size - 1 - cell else cell

end Web

def transposed (side cell : Nat) : Nat := if cell < side * side then cell % side * side + cell / side else cell

end Verified.Claiming
