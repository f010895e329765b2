import Verified.Boards.Moves

/-! # The witness that play ends -/

namespace Verified

/-- `f 0 + ... + f (n - 1)`. -/
@[specialize] def sumBelow (f : Nat → Nat) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => sumBelow f n + f n

/-- For each live symbol `(a, b, d)`: in row `r` and column `c` it weighs `a + b r + d c`. -/
structure Weights where
  symbols : List (Int × Int × Int)

namespace Weights

def weight (entry : Int × Int × Int) (row col : Nat) : Int := entry.1 + entry.2.1 * row + entry.2.2 * col

/-- How far a symbol is above the lightest that its cell could hold. -/
def excess (w : Weights) (symbol row col : Nat) : Nat :=
  if symbol = 0 then 0 else
  let lightest := w.symbols.foldl (fun least entry => min least (weight entry row col)) 0
  (weight (w.symbols.getD (symbol - 1) (0, 0, 0)) row col - lightest).toNat

/-- The total excess of a board within a shape, with its corner at a place. -/
def total (w : Weights) (shape : Shape) (b : Board) (top left : Nat := 0) : Nat :=
  sumBelow (fun i => sumBelow (fun j => w.excess (b i j) (top + i) (left + j)) shape.cols) shape.rows

/-- Whether a pattern lowers the excess at each place that a board of 128 cells has. -/
def lowers (w : Weights) (pattern : Pattern) : Bool :=
  (List.range 128).all fun top => (List.range (128 / (top + 1))).all fun left =>
    w.total pattern.before.shape pattern.after.board top left <
      w.total pattern.before.shape pattern.before.board top left

/-- What the format asks: the pattern lowers the weight at rows and columns 0 and 127. That implies
`lowers`, on which alone the proof rests. -/
def lowersAtCorners (w : Weights) (pattern : Pattern) : Bool :=
  [(0, 0), (0, 127), (127, 0), (127, 127)].all fun (top, left) =>
    let weigh (symbol : Nat) (change : Change) : Int :=
      weight (((0, 0, 0) :: w.symbols).getD symbol (0, 0, 0)) (top + change.row) (left + change.col)
    (pattern.changes.map fun change => weigh change.after change - weigh change.before change).sum < 0

def showEnding (w : Weights) (game : Patterns) : Bool :=
  (game.left.patterns ++ game.right.patterns).all fun pattern =>
    w.lowersAtCorners pattern && w.lowers pattern

end Weights
end Verified
