import Verified.Packing.Size
import Verified.Packing.Templates
import Verified.Boards.Regions

/-! # The lemma `packing`: laying areas on a grid

An area is laid only if it is valid and apart from those before it. So any recipe may be followed. -/

namespace Verified.Packing

/-- The set of those listed cells that the shape has. -/
def maskOf (shape : Shape) : List Cell → Bits
  | [] => .empty
  | c :: later =>
    if shape.Inside c.1 c.2 then .single (shape.index c.1.toNat c.2.toNat) ||| maskOf shape later
    else maskOf shape later

/-- Crowded dominoes have rank 0, blocks 1, and the rest 2. Areas may lie side by side if their ranks add up
to at most 1. -/
def Kind.rank : Kind → UInt8
  | .crowded _ => 0
  | .block => 1
  | _ => 2

/-- `Counts`, a byte each. -/
structure Bytes where
  (s p a a' b b' c₁ c₂ c₃ : UInt8)

@[inline] def Bytes.counts (n : Bytes) : Counts :=
  ⟨n.s.toNat, n.p.toNat, n.a.toNat, n.a'.toNat, n.b.toNat, n.b'.toNat, n.c₁.toNat, n.c₂.toNat, n.c₃.toNat⟩

def Counts.bytes (n : Counts) : Bytes :=
  ⟨n.s.toUInt8, n.p.toUInt8, n.a.toUInt8, n.a'.toUInt8, n.b.toUInt8, n.b'.toUInt8, n.c₁.toUInt8, n.c₂.toUInt8, n.c₃.toUInt8⟩

/-- A template that lies within a shape. Its cells, those beside them, and those that must be closed or
exposed are sets, whose words are fields of their own so that they lie together in memory. -/
structure Site (shape : Shape) where
  template : Template
  sufficient : template.isSufficient = true
  inside : ∀ c ∈ template.cells, shape.Inside c.1 c.2
  (cellsLo cellsHi besideLo besideHi closedLo closedHi exposedLo exposedHi : UInt64)
  counts : Bytes
  rank : UInt8
  derived : ⟨cellsLo, cellsHi⟩ = maskOf shape template.cells ∧
    ⟨besideLo, besideHi⟩ = maskOf shape (template.cells.flatMap Cell.beside) ∧
    ⟨closedLo, closedHi⟩ = maskOf shape template.closed ∧ ⟨exposedLo, exposedHi⟩ = maskOf shape template.exposed ∧
    counts = template.kind.counts.bytes ∧ rank = template.kind.rank

namespace Site
variable {shape : Shape} (site : Site shape)

@[inline] def cells : Bits := ⟨site.cellsLo, site.cellsHi⟩
@[inline] def beside : Bits := ⟨site.besideLo, site.besideHi⟩
@[inline] def closed : Bits := ⟨site.closedLo, site.closedHi⟩
@[inline] def exposed : Bits := ⟨site.exposedLo, site.exposedHi⟩

def make? (shape : Shape) (template : Template) : Option (Site shape) :=
  if h : (∀ c ∈ template.cells, shape.Inside c.1 c.2) ∧ template.isSufficient = true then
    let cells := maskOf shape template.cells
    let beside := maskOf shape (template.cells.flatMap Cell.beside)
    let closed := maskOf shape template.closed
    let exposed := maskOf shape template.exposed
    some ⟨template, h.2, h.1, cells.lo, cells.hi, beside.lo, beside.hi, closed.lo, closed.hi, exposed.lo, exposed.hi,
      _, _, rfl, rfl, rfl, rfl, rfl, rfl⟩
  else none

end Site

/-- The areas laid so far: their counts, and the cells of those with rank at least 0, 1 and 2. It holds
no pointer, and is changed in place. -/
structure Layout where
  (laid s p a a' b b' c₁ c₂ c₃ : UInt8 := 0)
  (lo0 hi0 lo1 hi1 lo2 hi2 : UInt64 := 0)

namespace Layout

@[inline] def counts (n : Layout) : Counts := Bytes.counts ⟨n.s, n.p, n.a, n.a', n.b, n.b', n.c₁, n.c₂, n.c₃⟩

/-- It has no branch, which would allocate the set. -/
@[inline] def used (layout : Layout) (rank : UInt8) : Bits :=
  ⟨layout.lo0, layout.hi0⟩ &&& .fill (rank == 0) ||| ⟨layout.lo1, layout.hi1⟩ &&& .fill (rank == 1) |||
    ⟨layout.lo2, layout.hi2⟩ &&& .fill (rank == 2)

/-- Whether the site is valid on the grid, and apart from the areas that are laid. -/
@[inline] def admits (layout : Layout) (g : Grid) (exposed : Bits) (site : Site g.shape) : Bool :=
  layout.laid < 255 && (site.cells &&& (~~~g.holding 1 ||| layout.used 0) ||| site.closed &&& g.live ||| site.exposed &&& ~~~exposed |||
    site.beside &&& layout.used (2 - site.rank)).isEmpty

@[inline] def add {shape : Shape} (layout : Layout) (site : Site shape) : Layout :=
  let all : Bits := ⟨layout.lo0, layout.hi0⟩ ||| site.cells &&& .fill (0 ≤ site.rank)
  let higher : Bits := ⟨layout.lo1, layout.hi1⟩ ||| site.cells &&& .fill (1 ≤ site.rank)
  let highest : Bits := ⟨layout.lo2, layout.hi2⟩ ||| site.cells &&& .fill (2 ≤ site.rank)
  let n := site.counts
  ⟨layout.laid + 1, layout.s + n.s, layout.p + n.p, layout.a + n.a, layout.a' + n.a', layout.b + n.b, layout.b' + n.b',
    layout.c₁ + n.c₁, layout.c₂ + n.c₂, layout.c₃ + n.c₃, all.lo, all.hi, higher.lo, higher.hi, highest.lo, highest.hi⟩

/-- The left cells of Right's dominoes. -/
@[inline] def pairs (g : Grid) : Bits := g.joinedAcross ⟨true, false⟩

@[inline] def size (cells : Bits) : Nat := Bits.size cells.lo cells.hi

/-- The first rule: each of Right's dominoes covers two of the exposed cells, and they are too few. -/
@[inline] def outlastsCells (layout : Layout) (g : Grid) (exposed : Bits) : Bool :=
  (pairs g &&& ~~~(exposed &&& exposed >>> (1 : UInt8))).isEmpty && size exposed ≤ strength 1 layout.counts + 1

/-- The second rule: each of Right's dominoes covers one of the `pins`, and they are too few. -/
def outlastsDominoes (layout : Layout) (g : Grid) (pins : Bits) : Bool :=
  (pairs g &&& ~~~(pins ||| pins >>> (1 : UInt8))).isEmpty && 2 * size pins ≤ strength 0 layout.counts + 1

end Layout
end Verified.Packing
