/-! # The lemma `wythoff-table`

The moves from a cell of the table lead to the earlier cells of its row, its column and its diagonal. Each of those
lines keeps the set of its values so far, as the bits of a number. -/

namespace Verified.Wythoff

def withValue (set value : Nat) : Nat := set ||| 1 <<< value

/-- Whether the value is the least that the set lacks. -/
def isMex (set value : Nat) : Bool := set % 2 ^ (value + 1) == 2 ^ value - 1

/-- Checks so many cells of a row from column `y` on. `row` holds the values before that. -/
def checkRow (value : Nat → Nat) (columns diagonals : Array Nat) (row y : Nat) : Nat → Bool
  | 0 => true
  | count + 1 =>
    isMex (row ||| columns[y]! ||| diagonals[y]!) (value y) &&
      checkRow value columns diagonals (withValue row (value y)) (y + 1) count

/-- Checks so many rows from row `x` on. -/
def checkRows (value : Nat → Nat → Nat) (width : Nat) (columns diagonals : Array Nat) (x : Nat) : Nat → Bool
  | 0 => true
  | count + 1 =>
    checkRow (value x) columns diagonals 0 0 width &&
      checkRows value width (.ofFn (n := width) fun y => withValue columns[y.val]! (value x y))
        (.ofFn (n := width) fun y => if y.val = 0 then 0 else withValue diagonals[y.val - 1]! (value x (y - 1))) (x + 1) count

def checkTable (value : Nat → Nat → Nat) (a b : Nat) : Bool :=
  checkRows value (b + 1) (.replicate (b + 1) 0) (.replicate (b + 1) 0) 0 (a + 1)

end Verified.Wythoff
