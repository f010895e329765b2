import Verified.Boards.Moves
import Verified.Theory.Symmetry

/-! # Cropping a grid, and its images under the maps of its rules -/

namespace Verified

/-- A rectangle of cells. -/
structure Box where
  top : Nat
  left : Nat
  rows : Nat
  cols : Nat

def Shape.box (shape : Shape) : Box := ⟨0, 0, shape.rows, shape.cols⟩

namespace Grid

/-- The least `n` from `start` on that satisfies `f`. -/
@[specialize] private def firstFrom (f : Nat → Bool) (start : Nat) : (fuel : Nat) → Nat
  | 0 => start
  | fuel + 1 => if f start then start else firstFrom f (start + 1) fuel

/-- The least box that holds the live cells. Nothing is proved of it: see `liesIn`. -/
def box (g : Grid) : Box :=
  let top := firstFrom (fun n => !(g.live &&& g.shape.above (n + 1)).isEmpty) 0 g.shape.rows
  let left := firstFrom (fun n => !(g.live &&& g.shape.leftOf (n + 1)).isEmpty) 0 g.shape.cols
  let rows := firstFrom (fun n => (g.live &&& ~~~g.shape.above (top + n)).isEmpty) 1 g.shape.rows
  let cols := firstFrom (fun n => (g.live &&& ~~~g.shape.leftOf (left + n)).isEmpty) 1 g.shape.cols
  ⟨top, left, rows, cols⟩

/-- Whether the box is on the grid, and holds all its live cells. -/
def liesIn (g : Grid) (box : Box) : Bool :=
  let bottom := box.top + box.rows
  let right := box.left + box.cols
  let rows := g.shape.above bottom &&& ~~~g.shape.above box.top
  let cols := g.shape.leftOf right &&& ~~~g.shape.leftOf box.left
  bottom ≤ g.shape.rows && right ≤ g.shape.cols && (g.live &&& ~~~(rows &&& cols)).isEmpty

/-- The set that has, in row `i` and column `j`, the member `corner + i * down + j * across`. -/
def gather (shape : Shape) (lo hi : UInt64) (corner down across : UInt8) : Bits :=
  if Bits.isEmpty ⟨lo, hi⟩ then .empty
  else shape.cells fun i j => Bits.test ⟨lo, hi⟩ (corner + i.toUInt8 * down + j.toUInt8 * across)

/-- The grid with each symbol of `changes` replaced by its image. -/
def recolour (g : Grid) : (changes : List (Nat × Nat)) → Grid
  | [] => g
  | change :: rest => (recolour g rest).put (g.holding change.1) change.2

end Grid

namespace Map

/-- The row of the box that comes first in its image. -/
@[inline] def firstRow (m : Map) (box : Box) : Nat :=
  if m.reversesRows then box.top + box.rows - 1 else box.top

@[inline] def firstCol (m : Map) (box : Box) : Nat :=
  if m.reversesCols then box.left + box.cols - 1 else box.left

/-- The box of the grid, reflected into a grid of this shape. -/
def reflect (m : Map) (g : Grid) (box : Box) (shape : Shape) : Grid :=
  let nextRow : UInt8 := if m.reversesRows then -g.shape.cols.toUInt8 else g.shape.cols.toUInt8
  let nextCol : UInt8 := if m.reversesCols then -1 else 1
  let down := if m.transposes then nextCol else nextRow
  let across := if m.transposes then nextRow else nextCol
  let corner := g.shape.index (m.firstRow box) (m.firstCol box)
  .ofPlanes shape (Grid.gather shape g.lo0 g.hi0 corner down across)
    (Grid.gather shape g.lo1 g.hi1 corner down across) (Grid.gather shape g.lo2 g.hi2 corner down across)
    (Grid.gather shape g.lo3 g.hi3 corner down across)

@[inline] def shapeOf (m : Map) (box : Box) : Option Shape :=
  if m.transposes then Shape.make? box.cols box.rows else Shape.make? box.rows box.cols

/-- The image of the part of a grid that is in the box. -/
def grid (m : Map) (g : Grid) (box : Box) : Option Grid :=
  (m.shapeOf box).map fun shape => (m.reflect g box shape).recolour m.changes

/-- Whether the map permutes the symbols from 1 to 15. -/
def permutes (m : Map) : Bool :=
  m.changes.all (fun (a, b) => 0 < a && a < 16 && b < 16) &&
    (List.range 16).all fun a => (List.range 16).all fun b => m.colour a != m.colour b || a == b

/-- Whether the map takes the rules onto the rules. -/
def keeps (m : Map) (game : Patterns) : Bool :=
  m.permutes && [Player.left, Player.right].all fun p =>
    let images := (game.side p).patterns.map fun pattern =>
      (m.grid pattern.before pattern.before.shape.box, m.grid pattern.after pattern.before.shape.box)
    let targets := (game.side (p.under m.negates)).patterns.map fun pattern =>
      (some pattern.before, some pattern.after)
    images.all (· ∈ targets) && targets.all (· ∈ images)

end Map

/-- A grid, or its negative. -/
structure Oriented where
  grid : Grid
  negated : Bool

/-- The order in which one image is preferred to another: by size, by planes, and then by sign. -/
def Oriented.precedes (a b : Oriented) : Bool :=
  let order (x y : Bits) : Ordering := (compare x.hi y.hi).then (compare x.lo y.lo)
  let g := a.grid
  let h := b.grid
  if g.shape.rows != h.shape.rows then g.shape.rows < h.shape.rows
  else if g.shape.cols != h.shape.cols then g.shape.cols < h.shape.cols
  else if !(g.plane0 ^^^ h.plane0).isEmpty then (order g.plane0 h.plane0).isLT
  else if !(g.plane1 ^^^ h.plane1).isEmpty then (order g.plane1 h.plane1).isLT
  else if !(g.plane2 ^^^ h.plane2).isEmpty then (order g.plane2 h.plane2).isLT
  else if !(g.plane3 ^^^ h.plane3).isEmpty then (order g.plane3 h.plane3).isLT
  else b.negated && !a.negated

/-- The least of `best` and the images of the box under the maps. -/
def Grid.leastAmong (g : Grid) (negated : Bool) (box : Box) (best : Oriented) : List Map → Oriented
  | [] => best
  | m :: later =>
    -- An image with more rows loses without being made.
    if (if m.transposes then box.cols else box.rows) > best.grid.shape.rows then
      leastAmong g negated box best later
    else match m.grid g box with
      | none => leastAmong g negated box best later
      | some grid =>
        let image : Oriented := ⟨grid, negated ^^ m.negates⟩
        leastAmong g negated box (if image.precedes best then image else best) later

/-- The least image of a grid when it is cropped. -/
def Grid.leastImage (g : Grid) (negated : Bool) (maps : List Map) : Oriented :=
  let box := g.box
  if g.liesIn box then g.leastAmong negated box ⟨g, negated⟩ maps else ⟨g, negated⟩

end Verified
