import Verified.Boards.Grid
import Verified.Theory.Length

/-! # Moves on grids

The places of a rule are found all at once, by shifting sets of cells. -/

namespace Verified

/-- A cell of a rule, with its symbol before and after. -/
structure Change where
  row : Nat
  col : Nat
  before : Nat
  after : Nat

def changesOf (before after : Grid) : List Change :=
  before.shape.coordinates.map fun (i, j) => ⟨i, j, before.board i j, after.board i j⟩

/-- A rule whose sides are rectangles of one size, the first without a wall. -/
structure Pattern where
  rule : Rule
  before : Grid
  after : Grid
  changes : List Change
  before_eq : Grid.ofRows? rule.before = some before
  after_eq : Grid.ofRows? rule.after = some after
  shape_eq : after.shape = before.shape
  changes_eq : changes = changesOf before after
  full : ∀ change ∈ changes, change.before ≠ 0

namespace Pattern

def ofRule? (rule : Rule) : Option Pattern :=
  match first : Grid.ofRows? rule.before, second : Grid.ofRows? rule.after with
  | some before, some after =>
    if h : after.shape = before.shape ∧ ∀ change ∈ changesOf before after, change.before ≠ 0 then
      some ⟨rule, before, after, _, first, second, h.1, rfl, h.2⟩
    else none
  | _, _ => none

/-- Keeps the places at which the grid has the symbols that the changes need. -/
def narrow (g : Grid) (lo hi : UInt64) : List Change → Bits
  | [] => ⟨lo, hi⟩
  | change :: rest =>
    let kept := ⟨lo, hi⟩ &&& g.holding change.before >>> g.shape.index change.row change.col
    narrow g kept.lo kept.hi rest

/-- Where the top left cell of the pattern can lie. -/
def places (pattern : Pattern) (g : Grid) : Bits :=
  let size := pattern.before.shape
  let room := g.shape.above (g.shape.rows + 1 - size.rows) &&& g.shape.leftOf (g.shape.cols + 1 - size.cols)
  narrow g room.lo room.hi pattern.changes

def write (place : UInt8) (g : Grid) : List Change → Grid
  | [] => g
  | change :: rest =>
    write place (g.put (.single (place + g.shape.index change.row change.col)) change.after) rest

/-- The grid after each move by the pattern, in reading order. -/
def options (pattern : Pattern) (g : Grid) : List Grid :=
  let places := pattern.places g
  (Bits.membersBelow places.lo places.hi [] (g.shape.rows * g.shape.cols)).map fun place =>
    write place g pattern.changes

/-- Makes the move with this number among those of the patterns, without listing the others. -/
def play (g : Grid) (number : Nat) : List Pattern → Option Grid
  | [] => none
  | pattern :: later =>
    let places := pattern.places g
    let count := places.count.toNat
    if number < count then
      let place := Bits.nth places.lo places.hi number
      if place.toNat < g.shape.rows * g.shape.cols && places.test place then
        some (write place g pattern.changes)
      else none
    else play g (number - count) later

end Pattern

/-- Whether some of the patterns have two columns, and whether some have two rows. -/
structure Reach where
  wide : Bool
  tall : Bool

def Reach.of (patterns : List Pattern) : Reach where
  wide := patterns.any (·.before.shape.cols > 1)
  tall := patterns.any (·.before.shape.rows > 1)

/-- One player's patterns. -/
structure Side (rules : Rules) (p : Player) where
  patterns : List Pattern
  reach : Reach := .of patterns
  patterns_eq : patterns.map (·.rule) = rules.filter (·.player = p)
  reach_eq : reach = .of patterns := by rfl

def Side.ofRules? (rules : Rules) (p : Player) : Option (Side rules p) :=
  let patterns := (rules.filter (·.player = p)).filterMap Pattern.ofRule?
  if h : patterns.map (·.rule) = rules.filter (·.player = p) then some { patterns, patterns_eq := h }
  else none

/-- Rules, ready for play on grids. -/
structure Patterns where
  rules : Rules
  left : Side rules .left
  right : Side rules .right

namespace Patterns

def ofRules? (rules : Rules) : Option Patterns :=
  return ⟨rules, ← Side.ofRules? rules .left, ← Side.ofRules? rules .right⟩

@[inline] def side (game : Patterns) : (p : Player) → Side game.rules p
  | .left => game.left
  | .right => game.right

def options (game : Patterns) (p : Player) (g : Grid) : List Grid :=
  (game.side p).patterns.flatMap (·.options g)

@[inline] def play (game : Patterns) (p : Player) (g : Grid) (number : Nat) : Option Grid :=
  Pattern.play g number (game.side p).patterns

def canMove (game : Patterns) (p : Player) (g : Grid) : Bool :=
  (game.side p).patterns.any fun pattern => !(pattern.places g).isEmpty

end Patterns
end Verified
