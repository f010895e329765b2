import Verified.Boards.Images

/-! # Regions that mirror themselves -/

namespace Verified.Map

/-- Whether the map, taken twice, gives back every board. Three cells show it for the plane. -/
def undoes (m : Map) (top left : Int) : Bool :=
  let returns (i j : Int) : Bool :=
    m.row top (m.row top i j) (m.col left i j) == i && m.col left (m.row top i j) (m.col left i j) == j
  returns 0 0 && returns 0 1 && returns 1 0 && (List.range 16).all fun a => m.colour (m.colour a) == a

/-- Whether the pattern, wherever it lies on live cells, misses its own image. -/
def misses (m : Map) (top left : Int) (g : Grid) (pattern : Pattern) : Bool :=
  g.shape.coordinates.all fun (i, j) =>
    pattern.changes.any (fun change => g.board (i + change.row) (j + change.col) == 0) ||
    pattern.changes.all fun change => !pattern.before.shape.Inside
      (m.row top (i + change.row) (j + change.col) - i) (m.col left (i + change.row) (j + change.col) - j)

/-- Whether the second player can answer each move on the grid with its image. -/
def mirrors (m : Map) (game : Patterns) (g : Grid) : Bool :=
  let top := m.firstRow g.shape.box
  let left := m.firstCol g.shape.box
  m.negates && m.grid g g.shape.box == some g && m.undoes top left &&
    (game.left.patterns ++ game.right.patterns).all (m.misses top left g)

end Verified.Map
