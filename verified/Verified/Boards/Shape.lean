import Verified.Boards.Bits

/-! # The size of a board -/

namespace Verified

/-- The size of a board, which has from 1 to 128 cells. Row `i` and column `j` is the cell
`i * cols + j`. -/
structure Shape where
  rows : Nat
  cols : Nat
  rows_pos : 0 < rows
  cols_pos : 0 < cols
  small : rows * cols ≤ 128
  /-- For each `n`, the cells of the first `n` rows. -/
  firstRows : Array Bits := .ofFn (n := rows + 1) fun n => .ofCells rows cols fun i _ => i < n.val
  firstCols : Array Bits := .ofFn (n := cols + 1) fun n => .ofCells rows cols fun _ j => j < n.val
  firstRows_eq : firstRows = .ofFn (n := rows + 1) fun n => .ofCells rows cols fun i _ => i < n.val := by rfl
  firstCols_eq : firstCols = .ofFn (n := cols + 1) fun n => .ofCells rows cols fun _ j => j < n.val := by rfl

namespace Shape

instance : Inhabited Shape :=
  ⟨{ rows := 1, cols := 1, rows_pos := by decide, cols_pos := by decide, small := by decide }⟩

theorem ext {s t : Shape} (rows : s.rows = t.rows) (cols : s.cols = t.cols) : s = t := by
  cases s; cases t
  cases rows; cases cols
  simp_all

@[inline] instance : DecidableEq Shape := fun s t =>
  decidable_of_iff (s.rows = t.rows ∧ s.cols = t.cols) ⟨fun both => ext both.1 both.2, by simp +contextual⟩

instance : Hashable Shape := ⟨fun shape => shape.rows.toUInt64 * 129 + shape.cols.toUInt64⟩

/-- Every shape, by rows and then columns. Each is made once, and shared by all its boards. -/
private def table : Array (Array (Option Shape)) :=
  .ofFn (n := 129) fun rows => .ofFn (n := 128 / rows.val + 1) fun cols =>
    if h : 0 < rows.val ∧ 0 < cols.val ∧ rows.val * cols.val ≤ 128 then
      some { rows, cols, rows_pos := h.1, cols_pos := h.2.1, small := h.2.2 }
    else none

@[inline] def make? (rows cols : Nat) : Option Shape :=
  ((table.getD rows #[]).getD cols none).filter fun shape => shape.rows == rows && shape.cols == cols

def Inside (shape : Shape) (i j : Int) : Prop := 0 ≤ i ∧ i < shape.rows ∧ 0 ≤ j ∧ j < shape.cols

instance (shape : Shape) (i j : Int) : Decidable (shape.Inside i j) := by unfold Inside; infer_instance

def cell (shape : Shape) (i j : Int) : Nat := (i * shape.cols + j).toNat

/-- `cell`, in machine arithmetic. -/
@[inline] def index (shape : Shape) (i j : Nat) : UInt8 := i.toUInt8 * shape.cols.toUInt8 + j.toUInt8

/-- The row and column of each cell, in reading order. -/
def coordinates (shape : Shape) : List (Nat × Nat) :=
  (List.range shape.rows).flatMap fun i => (List.range shape.cols).map fun j => (i, j)

/-- Whether a set holds the cell in row `i` and column `j`. -/
def holds (shape : Shape) (cells : Bits) (i j : Int) : Bool :=
  decide (shape.Inside i j) && cells.get (shape.cell i j)

/-- The cells that satisfy `f`. -/
@[inline] def cells (shape : Shape) (f : Nat → Nat → Bool) : Bits := .ofCells shape.rows shape.cols f

/-- The cells of the first `n` rows. -/
@[inline] def above (shape : Shape) (n : Nat) : Bits :=
  shape.firstRows[min n shape.rows]'(by simp [shape.firstRows_eq]; omega)

/-- The cells of the first `n` columns. -/
@[inline] def leftOf (shape : Shape) (n : Nat) : Bits :=
  shape.firstCols[min n shape.cols]'(by simp [shape.firstCols_eq]; omega)

@[inline] def all (shape : Shape) : Bits := shape.above shape.rows

end Shape
end Verified
