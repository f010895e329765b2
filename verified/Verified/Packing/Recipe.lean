import Verified.Packing.LayoutSound

/-! # The lemma `packing`: the recipe of the format

Nothing is proved of how the areas are chosen: `lay` checks each. A domino is named by its top cell, and a
block by its top left cell. -/

namespace Verified.Packing
open Game

/-- For each template, its site at each cell. -/
abbrev Sites (shape : Shape) := Array (Array (Option (Site shape)))

private def templates : Array (Cell → Template) := #[
  .safe, .block true, .block false,
  .other false true true, .other false true false, .other false false true,
  .other true true true, .other true true false, .other true false true,
  .shift false false false, .shift false true false, .shift false false true, .shift false true true,
  .shift true false false, .shift true true false, .shift true false true, .shift true true true]

def Sites.make (shape : Shape) : Sites shape :=
  templates.map fun template => shape.coordinates.toArray.map fun (i, j) => Site.make? shape (template (i, j))

private abbrev Laid (g : Grid) (exposed : Bits) := { layout : Layout // layout.Sound g exposed }

/-- Lays a template at each cell of a set where that is admitted. -/
private def lay {g : Grid} {exposed : Bits} (sites : Array (Option (Site g.shape))) (lo hi : UInt64)
    (layout : Laid g exposed) : (fuel : Nat) → Laid g exposed
  | 0 => layout
  | fuel + 1 =>
    if lo ||| hi == 0 then layout else
    let rest := ⟨lo, hi⟩ ^^^ Bits.least ⟨lo, hi⟩
    match sites.getD (Bits.first ⟨lo, hi⟩).toNat none with
    | none => lay sites rest.lo rest.hi layout fuel
    | some site =>
      if admits : layout.val.admits g exposed site then
        lay sites rest.lo rest.hi ⟨_, layout.property.add admits⟩ fuel
      else lay sites rest.lo rest.hi layout fuel

/-- `lay` for the template with this number. Most sets are empty. -/
@[inline] private def layAll {g : Grid} {exposed : Bits} (sites : Sites g.shape) (template : Nat) (cells : Bits)
    (layout : Laid g exposed) : Laid g exposed :=
  if cells.isEmpty then layout else lay sites[template]! cells.lo cells.hi layout 128

section Steps
variable (shape : Shape) (x : Bits)
@[inline] private def left : Bits := x >>> (1 : UInt8) &&& shape.leftOf (shape.cols - 1)
@[inline] private def right : Bits := (x &&& shape.leftOf (shape.cols - 1)) <<< (1 : UInt8)
@[inline] private def beside : Bits := left shape x ||| right shape x
@[inline] private def up : Bits := x >>> shape.cols.toUInt8
@[inline] private def down : Bits := x <<< shape.cols.toUInt8
/-- The tops of the dominoes that lie within a set. -/
@[inline] private def tops : Bits := x &&& up shape x
/-- The tops of the dominoes that meet a set. -/
@[inline] private def meeting : Bits := x ||| up shape x
end Steps

/-- The first cells of as many pairs as fit, where each of the `starts` may pair with the cell `step` later. -/
private def pairOff (step : UInt8) (startsLo startsHi lo hi : UInt64) : (fuel : Nat) → Bits
  | 0 => ⟨lo, hi⟩
  | fuel + 1 =>
    let starts : Bits := ⟨startsLo, startsHi⟩
    if starts.isEmpty then ⟨lo, hi⟩ else
    let first := starts &&& ~~~(starts <<< step)
    let later := starts &&& ~~~(first ||| first <<< step)
    pairOff step later.lo later.hi (lo ||| first.lo) (hi ||| first.hi) fuel

@[inline] private def stack (shape : Shape) (cells : Bits) : Bits :=
  pairOff shape.cols.toUInt8 (tops shape cells).lo (tops shape cells).hi 0 0 128

/-- The corners of the blocks, taken in reading order from those in `lo` and `hi`. The `last` one is dropped
if their number is odd. -/
private def pickBlocks (shape : Shape) (lo hi takenLo takenHi : UInt64) (last : UInt8) : (fuel : Nat) → Bits
  | 0 => .empty
  | fuel + 1 =>
    let corners : Bits := ⟨lo, hi⟩
    let taken : Bits := ⟨takenLo, takenHi⟩
    if corners.isEmpty then taken ^^^ .single last &&& .fill (taken.count % 2 == 1) else
    let corner := corners.least
    let row := corner ||| beside shape corner
    let row := row ||| beside shape row
    let later := corners &&& ~~~(row ||| down shape row)
    pickBlocks shape later.lo later.hi (takenLo ||| corner.lo) (takenHi ||| corner.hi) corners.first fuel

/-- Takes a shift for each safe domino that has a free cell above it, or failing that below it. -/
private def layShifts {g : Grid} {exposed : Bits} (sites : Sites g.shape) (safeLo safeHi freeLo freeHi : UInt64)
    (layout : Laid g exposed) : (fuel : Nat) → Laid g exposed
  | 0 => layout
  | fuel + 1 =>
    let shape := g.shape
    let free : Bits := ⟨freeLo, freeHi⟩
    let safe := ⟨safeLo, safeHi⟩ &&& (down shape free ||| up shape (up shape free))
    if safe.isEmpty then layout else
    let top := safe.least
    let isBelow := (up shape top &&& free).isEmpty
    let cell := ((up shape top ||| down shape (down shape top)) &&& free).least
    let deadEnds := g.live &&& ~~~beside shape (g.live &&& ~~~cell)
    let template := (if isBelow then 13 else 9) + (if (left shape cell &&& deadEnds).isEmpty then 0 else 1) +
      if (right shape cell &&& deadEnds).isEmpty then 0 else 2
    let free := free &&& ~~~(cell ||| beside shape cell)
    layShifts sites (safe ^^^ top).lo (safe ^^^ top).hi free.lo free.hi (lay sites[template]! top.lo top.hi layout 1) fuel

/-- Whether the areas of the recipe show that Left wins moving second. -/
def check (g : Grid) (sites : Sites g.shape) : Option (PLift (Wins .normal .left .right (Rules.domineering.game g.board))) :=
  let shape := g.shape
  let empty := g.live
  let pairs := Layout.pairs g
  let exposed := empty &&& beside shape empty
  let safe := stack shape (empty &&& ~~~exposed)
  let walledLeft := ~~~meeting shape (right shape empty)
  let walledRight := ~~~meeting shape (left shape (left shape empty))
  let squares := tops shape pairs &&& (walledLeft ||| walledRight)
  let corners := pickBlocks shape squares.lo squares.hi 0 0 0 128
  let firstTops := safe ||| corners ||| right shape corners
  let others := stack shape (empty &&& ~~~(firstTops ||| down shape firstTops))
  let areas := firstTops ||| others ||| down shape (firstTops ||| others)
  let crowded := others &&& meeting shape (beside shape areas)
  let lone := others &&& ~~~crowded
  let layout : Laid g exposed := ⟨{}, Layout.sound_empty⟩
  let layout := layAll sites 1 (corners &&& walledLeft) layout
  let layout := layAll sites 2 (corners &&& ~~~walledLeft) layout
  let rich := tops shape exposed
  let poorBelow := exposed &&& ~~~rich
  let layout := layAll sites 3 (lone &&& rich) layout
  let layout := layAll sites 4 (lone &&& poorBelow) layout
  let layout := layAll sites 5 (lone &&& ~~~exposed) layout
  let layout := layAll sites 6 (crowded &&& rich) layout
  let layout := layAll sites 7 (crowded &&& poorBelow) layout
  let layout := layAll sites 8 (crowded &&& ~~~exposed) layout
  -- Shifts are sought only if the safe dominoes alone leave Right too many cells.
  let needsShifts := strength 1 layout.val.counts + 2 * safe.count.toNat + 1 < exposed.count.toNat
  let free := exposed &&& ~~~(areas ||| beside shape areas) &&& .fill needsShifts
  let layout := layShifts sites safe.lo safe.hi free.lo free.hi layout 128
  -- A safe domino that has a shift is laid already, and is not admitted again.
  let layout := layAll sites 0 safe layout
  if outlasts : layout.val.outlastsCells g exposed then some ⟨layout.property.wins_by_cells outlasts⟩
  else if outlasts : layout.val.outlastsDominoes g (pairOff 1 pairs.lo pairs.hi 0 0 128 <<< (1 : UInt8)) then
    some ⟨layout.property.wins_by_dominoes outlasts⟩
  else none

end Verified.Packing
