import Verified.Boards.Moves

/-! # Dividing a grid

The classes of cells are found by a flood fill of which nothing is proved. `divide` then checks that
no pattern can cross from one to another. -/

namespace Verified.Grid

/-- The live cells that a pattern can join to the next in their row. -/
@[inline] def joinedAcross (g : Grid) (reach : Reach) : Bits :=
  g.live &&& g.live >>> (1 : UInt8) &&& g.shape.leftOf (g.shape.cols - 1) &&& .fill reach.wide

/-- The live cells that a pattern can join to the one below. -/
@[inline] def joinedDown (g : Grid) (reach : Reach) : Bits :=
  g.live &&& g.live >>> g.shape.cols.toUInt8 &&& .fill reach.tall

/-- Whether no cell of the set is joined to one outside it. -/
@[inline] def isClosed (g : Grid) (reach : Reach) (cells : Bits) : Bool :=
  ((cells ^^^ cells >>> (1 : UInt8)) &&& g.joinedAcross reach).isEmpty &&
    ((cells ^^^ cells >>> g.shape.cols.toUInt8) &&& g.joinedDown reach).isEmpty

/-- The pieces of the grid on these sets, if each is closed and together they hold every live cell. -/
def divide (g : Grid) (reach : Reach) : List Bits → Option (List Grid)
  | [] => if g.live.isEmpty then some [] else none
  | cells :: later =>
    if g.isClosed reach cells then (divide (g.only (~~~cells)) reach later).map (g.only cells :: ·)
    else none

@[inline] private def sideways (across x : Bits) : Bits :=
  x ||| (x &&& across) <<< (1 : UInt8) ||| x >>> (1 : UInt8) &&& across

/-- Adds to a set all that is joined to it, which lies within `most`. -/
private def flood (across down : Bits) (cols : UInt8) (mostLo mostHi lo hi : UInt64) : (fuel : Nat) → Bits
  | 0 => ⟨lo, hi⟩
  | fuel + 1 =>
    let x := sideways across (sideways across ⟨lo, hi⟩)
    let x := x ||| (x &&& down) <<< cols ||| x >>> cols &&& down
    if (x.lo ^^^ mostLo) ||| (x.hi ^^^ mostHi) == 0 then ⟨mostLo, mostHi⟩
    else if (x.lo ^^^ lo) ||| (x.hi ^^^ hi) == 0 then ⟨lo, hi⟩
    else flood across down cols mostLo mostHi x.lo x.hi fuel

private def classesIn (across down : Bits) (cols : UInt8) (lo hi : UInt64) : (fuel : Nat) → List Bits
  | 0 => []
  | fuel + 1 =>
    if lo ||| hi == 0 then [] else
    let seed := Bits.least ⟨lo, hi⟩
    let cells := flood across down cols lo hi seed.lo seed.hi 128
    cells :: classesIn across down cols (lo &&& ~~~cells.lo) (hi &&& ~~~cells.hi) fuel

/-- The connected classes of live cells, by their first cells. -/
def classes (g : Grid) (reach : Reach) : List Bits :=
  classesIn (g.joinedAcross reach) (g.joinedDown reach) g.shape.cols.toUInt8 g.live.lo g.live.hi 128

end Verified.Grid

namespace Verified.Patterns

@[inline] def reach (game : Patterns) : Reach :=
  ⟨game.left.reach.wide || game.right.reach.wide, game.left.reach.tall || game.right.reach.tall⟩

/-- The connected pieces of a grid on which somebody has a move. -/
def regions (game : Patterns) (g : Grid) : List Grid :=
  let pieces := match g.classes game.reach with
    | [_] => [g]
    | classes => (g.divide game.reach classes).getD [g]
  pieces.filter fun piece => game.canMove .left piece || game.canMove .right piece

/-- The pieces of a grid that a player cannot cross, given a colour below 4 for each class. -/
def cut (game : Patterns) (p : Player) (g : Grid) (colours : List Nat) : Option (List Grid) :=
  let reach := (game.side p).reach
  let classes := g.classes reach
  let coloured := classes.zip colours
  let piece (colour : Nat) : Bits :=
    coloured.foldl (fun cells entry => if entry.2 == colour then cells ||| entry.1 else cells) .empty
  if classes.length == colours.length then g.divide reach (([0, 1, 2, 3].map piece).filter (!·.isEmpty))
  else none

end Verified.Patterns
