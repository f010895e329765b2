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
@[inline] def gather (shape : Shape) (lo hi : UInt64) (corner down across : UInt8) : Bits :=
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

@[inline] def nextRow (m : Map) (g : Grid) : UInt8 :=
  if m.reversesRows then -g.shape.cols.toUInt8 else g.shape.cols.toUInt8

@[inline] def nextCol (m : Map) : UInt8 := if m.reversesCols then -1 else 1

/-- The cell of the grid that comes first in the image of the box. -/
@[inline] def corner (m : Map) (g : Grid) (box : Box) : UInt8 := g.shape.index (m.firstRow box) (m.firstCol box)

/-- The step on the grid that is a step down in the image. -/
@[inline] def down (m : Map) (g : Grid) : UInt8 := if m.transposes then m.nextCol else m.nextRow g

@[inline] def across (m : Map) (g : Grid) : UInt8 := if m.transposes then m.nextRow g else m.nextCol

/-- The box of the grid, reflected into a grid of this shape. -/
def reflect (m : Map) (g : Grid) (box : Box) (shape : Shape) : Grid :=
  let corner := m.corner g box
  let down := m.down g
  let across := m.across g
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

/-! ## The least image

Images are ordered by size, then by planes, and then by sign. Nothing is proved of the choice: any is sound. -/

/-- Compares two sets as `gather` would lay them out, from the cell before `(i, j)` backwards. -/
private def compareGathered (lo hi : UInt64) (corner down across : UInt8) (lo' hi' : UInt64)
    (corner' down' across' : UInt8) (cols : Nat) : (i j : Nat) → Ordering
  | i, j + 1 =>
    let first := Bits.test ⟨lo, hi⟩ (corner + i.toUInt8 * down + j.toUInt8 * across)
    let second := Bits.test ⟨lo', hi'⟩ (corner' + i.toUInt8 * down' + j.toUInt8 * across')
    if first == second then compareGathered lo hi corner down across lo' hi' corner' down' across' cols i j
    else if second then .lt else .gt
  | i + 1, 0 => compareGathered lo hi corner down across lo' hi' corner' down' across' cols i cols
  | 0, 0 => .eq

/-- The cells whose symbols have this bit after the changes, given those that have it before. -/
private def recolouredPlane (g : Grid) (bit : UInt8) (lo hi : UInt64) : List (Nat × Nat) → Bits
  | [] => ⟨lo, hi⟩
  | change :: rest =>
    let plane := Grid.mix ⟨lo, hi⟩ (Grid.spread change.2 bit) (g.holding change.1)
    recolouredPlane g bit plane.lo plane.hi rest

@[inline] private def compareSets (g : Grid) (box : Box) (m n : Map) (rows cols : Nat) (first second : Bits) : Ordering :=
  if (first ||| second).isEmpty then .eq
  else compareGathered first.lo first.hi (m.corner g box) (m.down g) (m.across g)
    second.lo second.hi (n.corner g box) (n.down g) (n.across g) cols rows 0

private def compareRecoloured (g : Grid) (box : Box) (m n : Map) (rows cols : Nat) (bit : UInt8) (lo hi : UInt64) : Ordering :=
  match m.changes, n.changes with
  | first, [] => compareSets g box m n rows cols (recolouredPlane g bit lo hi first) ⟨lo, hi⟩
  | [], second => compareSets g box m n rows cols ⟨lo, hi⟩ (recolouredPlane g bit lo hi second)
  | first, second =>
    compareSets g box m n rows cols (recolouredPlane g bit lo hi first) (recolouredPlane g bit lo hi second)

/-- Compares one plane of the images under two maps, which have these sizes, without making them. -/
@[inline] private def comparePlane (g : Grid) (box : Box) (m n : Map) (rows cols : Nat) (bit : UInt8) (lo hi : UInt64) :
    Ordering :=
  if m.changes.isEmpty && n.changes.isEmpty then compareSets g box m n rows cols ⟨lo, hi⟩ ⟨lo, hi⟩
  else compareRecoloured g box m n rows cols bit lo hi

/-- Whether the image under `m` comes before that under `n`. -/
def Map.precedes (m n : Map) (g : Grid) (box : Box) (negated : Bool) : Bool :=
  let rows := if m.transposes then box.cols else box.rows
  let cols := if m.transposes then box.rows else box.cols
  if m.transposes != n.transposes && rows != cols then rows < cols else
  match comparePlane g box m n rows cols 1 g.lo0 g.hi0 with
  | .lt => true
  | .gt => false
  | .eq =>
    match (comparePlane g box m n rows cols 2 g.lo1 g.hi1).then <|
      (comparePlane g box m n rows cols 4 g.lo2 g.hi2).then (comparePlane g box m n rows cols 8 g.lo3 g.hi3) with
    | .eq => m.negates == negated && n.negates != negated
    | order => order.isLT

def Grid.bestMap (g : Grid) (negated : Bool) (box : Box) (best : Map) : List Map → Map
  | [] => best
  | m :: later => bestMap g negated box (if m.precedes best g box negated then m else best) later

/-- The least image of a grid when it is cropped. -/
def Grid.leastImage (g : Grid) (negated : Bool) : (maps : List Map) → Oriented
  | [] => ⟨g, negated⟩
  | first :: others =>
    let box := g.box
    let m := g.bestMap negated box first others
    match g.liesIn box, m.grid g box with
    | true, some image => ⟨image, negated ^^ m.negates⟩
    | _, _ => ⟨g, negated⟩

end Verified
