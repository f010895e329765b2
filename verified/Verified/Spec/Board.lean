import Verified.Spec.Game

/-! # Boards and rewriting rules

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- The symbol in each row and column of the plane. Symbols are numbers, and `0` is a wall. -/
abbrev Board := Int → Int → Nat

/-- The board with these rows, from row 0 and column 0, and walls all around. -/
def Board.ofRows (rows : List (List Nat)) : Board := fun i j =>
  if 0 ≤ i ∧ 0 ≤ j then (rows.getD i.toNat []).getD j.toNat 0 else 0

/-- The player may replace the pattern `before`, anywhere on the board, by `after`. -/
structure Rule where
  player : Player
  before : List (List Nat)
  after : List (List Nat)
  deriving DecidableEq

/-- With its top left corner at `(top, left)`, the rule turns the board `b` into `b'`. -/
def Rule.Turns (rule : Rule) (top left : Int) (b b' : Board) : Prop := ∀ i j : Int,
  let before := Board.ofRows rule.before (i - top) (j - left)
  let after := Board.ofRows rule.after (i - top) (j - left)
  if before = 0 then b' i j = b i j else b i j = before ∧ b' i j = after

abbrev Rules := List Rule

def Rules.Move (rules : Rules) (p : Player) (b b' : Board) : Prop :=
  ∃ rule ∈ rules, rule.player = p ∧ ∃ top left, rule.Turns top left b b'

def Rules.game (rules : Rules) (board : Board) : Game :=
  { Position := Board, Move := rules.Move, start := board }

/-- In Domineering `1` is an empty cell. Left fills two in a column, and Right two in a row. -/
def Rules.domineering : Rules := [⟨.left, [[1], [1]], [[0], [0]]⟩, ⟨.right, [[1, 1]], [[0, 0]]⟩]

end Verified
