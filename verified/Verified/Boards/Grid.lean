import Verified.Spec.Board
import Verified.Boards.Shape

/-! # Boards as the checker holds them -/

namespace Verified

/-- A board with symbols below 16. Each of four planes holds one bit of every cell's symbol. The words are
fields of their own, so that a grid is one object in memory. -/
structure Grid where
  shape : Shape
  (lo0 hi0 lo1 hi1 lo2 hi2 lo3 hi3 : UInt64)
  deriving Inhabited

namespace Grid

@[inline] def plane0 (g : Grid) : Bits := ⟨g.lo0, g.hi0⟩
@[inline] def plane1 (g : Grid) : Bits := ⟨g.lo1, g.hi1⟩
@[inline] def plane2 (g : Grid) : Bits := ⟨g.lo2, g.hi2⟩
@[inline] def plane3 (g : Grid) : Bits := ⟨g.lo3, g.hi3⟩

@[inline] def ofPlanes (shape : Shape) (p0 p1 p2 p3 : Bits) : Grid :=
  ⟨shape, p0.lo, p0.hi, p1.lo, p1.hi, p2.lo, p2.hi, p3.lo, p3.hi⟩

/-- The symbol with these four bits, lowest first. -/
def symbol (b0 b1 b2 b3 : Bool) : Nat := b0.toNat + 2 * b1.toNat + 4 * b2.toNat + 8 * b3.toNat

/-- The board that a grid stands for. -/
def board (g : Grid) : Board := fun i j =>
  symbol (g.shape.holds g.plane0 i j) (g.shape.holds g.plane1 i j) (g.shape.holds g.plane2 i j)
    (g.shape.holds g.plane3 i j)

/-- The cells that are no walls. -/
@[inline] def live (g : Grid) : Bits := g.plane0 ||| g.plane1 ||| g.plane2 ||| g.plane3

/-- The grid with walls on all other cells. -/
@[inline] def only (g : Grid) (cells : Bits) : Grid :=
  ofPlanes g.shape (g.plane0 &&& cells) (g.plane1 &&& cells) (g.plane2 &&& cells) (g.plane3 &&& cells)

/-- Every cell if the symbol has this bit, and otherwise none. -/
@[inline] def spread (symbol : Nat) (bit : UInt8) : Bits := .fill (symbol.toUInt8 &&& bit != 0)

/-- The cells that hold a symbol. -/
@[inline] def holding (g : Grid) (symbol : Nat) : Bits :=
  ~~~((g.plane0 ^^^ spread symbol 1) ||| (g.plane1 ^^^ spread symbol 2) |||
    (g.plane2 ^^^ spread symbol 4) ||| (g.plane3 ^^^ spread symbol 8))

/-- The set that is as `new` on some cells, and as `old` elsewhere. -/
@[inline] def mix (old new cells : Bits) : Bits := old ^^^ ((old ^^^ new) &&& cells)

/-- The grid with a symbol on some cells. -/
@[inline] def put (g : Grid) (cells : Bits) (symbol : Nat) : Grid :=
  ofPlanes g.shape (mix g.plane0 (spread symbol 1) cells) (mix g.plane1 (spread symbol 2) cells)
    (mix g.plane2 (spread symbol 4) cells) (mix g.plane3 (spread symbol 8) cells)

/-- The part of a board that lies within a shape. -/
def ofBoard (shape : Shape) (b : Board) : Grid :=
  let plane (bit : Nat) := shape.cells fun i j => (b i j).testBit bit
  ofPlanes shape (plane 0) (plane 1) (plane 2) (plane 3)

/-- The grid of a rectangle of symbols, if it is one and is within the limits. -/
def ofRows? (rows : List (List Nat)) : Option Grid := do
  let shape ← Shape.make? rows.length (rows.headD []).length
  guard (rows.all fun row => row.length == shape.cols && row.all (· < 16))
  return ofBoard shape (.ofRows rows)

deriving instance DecidableEq for Grid

@[inline] private def stir (sum word : UInt64) : UInt64 :=
  let product : UInt64 := (sum ^^^ word) * 0x9e3779b97f4a7c15
  product ^^^ product >>> (29 : UInt64)

instance : Hashable Grid where
  hash g :=
    let low := stir (stir (stir (stir (hash g.shape) g.lo0) g.lo1) g.lo2) g.lo3
    stir (stir (stir (stir low g.hi0) g.hi1) g.hi2) g.hi3

end Grid
end Verified
