import Verified.Boards.Grid
import Verified.Boards.ShapeSound
import Verified.Theory.Patches

/-! # What the operations on grids mean, as operations on boards -/

namespace Verified

namespace Grid
variable {g h : Grid} {shape : Shape} {cells : Bits} {i j : Int}

theorem symbol_inj : ∀ {a b c d a' b' c' d' : Bool},
    symbol a b c d = symbol a' b' c' d' ↔ a = a' ∧ b = b' ∧ c = c' ∧ d = d' := by decide

theorem symbol_eq_zero : ∀ {a b c d : Bool}, symbol a b c d = 0 ↔ (a || b || c || d) = false := by decide

theorem symbol_testBit : ∀ n < 16, symbol (n.testBit 0) (n.testBit 1) (n.testBit 2) (n.testBit 3) = n := by decide

theorem board_lt : g.board i j < 16 :=
  have small : ∀ a b c d, symbol a b c d < 16 := by decide
  small _ _ _ _

@[simp] theorem shape_ofPlanes {p0 p1 p2 p3 : Bits} : (ofPlanes shape p0 p1 p2 p3).shape = shape := rfl
@[simp] theorem shape_only : (g.only cells).shape = g.shape := rfl
@[simp] theorem shape_ofBoard {b : Board} : (ofBoard shape b).shape = shape := rfl

theorem board_ofPlanes {p0 p1 p2 p3 : Bits} : (ofPlanes shape p0 p1 p2 p3).board i j =
    symbol (shape.holds p0 i j) (shape.holds p1 i j) (shape.holds p2 i j) (shape.holds p3 i j) := rfl

theorem holds_live : g.shape.holds g.live i j = decide (g.board i j ≠ 0) := by
  simp only [live, Shape.holds_or, board, ne_eq, symbol_eq_zero, Bool.not_eq_false, Bool.decide_eq_true]

theorem inside_of_live (live : g.board i j ≠ 0) : g.shape.Inside i j :=
  Shape.inside_of_holds (x := g.live) (by simp [holds_live, live])

theorem board_outside (outside : ¬ g.shape.Inside i j) : g.board i j = 0 :=
  Decidable.byContradiction fun live => outside (inside_of_live live)

theorem board_only : (g.only cells).board = g.board.only (g.shape.holds cells) := by
  funext i j
  simp only [only, board_ofPlanes, Shape.holds_and, Board.only]
  cases g.shape.holds cells i j <;> simp [board, symbol]

private theorem symbol_spread : ∀ n < 16, symbol (n.toUInt8 &&& 1 != 0) (n.toUInt8 &&& 2 != 0)
    (n.toUInt8 &&& 4 != 0) (n.toUInt8 &&& 8 != 0) = n := by decide

theorem holds_holding {n : Nat} (small : n < 16) :
    g.shape.holds (g.holding n) i j = decide (g.shape.Inside i j ∧ g.board i j = n) := by
  conv => rhs; rw [← symbol_spread n small]
  rw [Bool.eq_iff_iff]
  simp only [holding, spread, Shape.holds_not, Shape.holds_or, Shape.holds_xor, Shape.holds_fill, board,
    symbol_inj]
  by_cases inside : g.shape.Inside i j <;> simp [inside, and_assoc]

@[simp] theorem shape_put {n : Nat} : (g.put cells n).shape = g.shape := rfl

theorem board_put {n : Nat} (small : n < 16) :
    (g.put cells n).board i j = if g.shape.holds cells i j then n else g.board i j := by
  simp only [put, mix, spread, board_ofPlanes, Shape.holds_and, Shape.holds_xor, Shape.holds_fill]
  split
  next held => simpa [held, Shape.inside_of_holds held] using symbol_spread n small
  next missed => simp [missed, board]

theorem board_ofBoard {b : Board} (small : b i j < 16) :
    (ofBoard shape b).board i j = if shape.Inside i j then b i j else 0 := by
  simp only [ofBoard, board_ofPlanes, Shape.holds_cells]
  by_cases inside : shape.Inside i j
  · obtain ⟨i, j, rfl, rfl, -, -⟩ := inside.natCast
    simp only [inside, decide_true, Bool.true_and, Int.toNat_natCast, symbol_testBit _ small, if_true]
  · simp [inside, symbol]

theorem board_ofRows? {rows : List (List Nat)} (made : ofRows? rows = some g) : g.board = .ofRows rows := by
  simp only [ofRows?, Option.bind_eq_bind, Option.bind_eq_some_iff, guard, Option.pure_def] at made
  obtain ⟨shape, size, _, valid, ⟨⟩⟩ := made
  split at valid <;> cases valid
  rename_i valid
  simp only [List.all_eq_true, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at valid
  have size := Shape.of_make? size
  funext i j
  have bounded : Board.ofRows rows i j = 0 ∨ Board.ofRows rows i j < 16 ∧ shape.Inside i j := by
    unfold Board.ofRows Shape.Inside
    by_cases row : i.toNat < rows.length
    · have valid := valid _ (List.getElem_mem row)
      by_cases col : j.toNat < rows[i.toNat].length
      · have := valid.2 _ (List.getElem_mem col)
        grind
      · simp [row, col]
    · simp [row]
  rw [board_ofBoard (by omega)]
  grind

end Grid
end Verified
