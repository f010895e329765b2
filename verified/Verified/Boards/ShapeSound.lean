import Verified.Boards.Shape
import Verified.Boards.BitsSound

/-! # Sets of cells, by row and column -/

namespace Verified

namespace Shape
variable {shape : Shape} {x y : Bits} {i j : Int}

theorem of_make? {rows cols : Nat} (h : make? rows cols = some shape) : shape.rows = rows ∧ shape.cols = cols := by
  simpa using (Option.filter_eq_some_iff.1 h).2

theorem cols_le (shape : Shape) : shape.cols ≤ 128 :=
  Nat.le_trans (Nat.le_mul_of_pos_left _ shape.rows_pos) shape.small

theorem toUInt8_cols (shape : Shape) : shape.cols.toUInt8.toNat = shape.cols := by
  have := shape.cols_le
  simp; omega

theorem cell_natCast (shape : Shape) (i j : Nat) : shape.cell i j = i * shape.cols + j := by
  unfold cell; norm_cast

theorem Inside.natCast (inside : shape.Inside i j) :
    ∃ row col : Nat, i = row ∧ j = col ∧ row < shape.rows ∧ col < shape.cols := by
  unfold Inside at inside
  exact ⟨i.toNat, j.toNat, by omega⟩

theorem Inside.cell_eq (inside : shape.Inside i j) : (shape.cell i j : Int) = i * shape.cols + j := by
  obtain ⟨i, j, rfl, rfl, -, -⟩ := inside.natCast
  simp [cell_natCast]

theorem Inside.cell_lt_size (inside : shape.Inside i j) : shape.cell i j < shape.rows * shape.cols := by
  obtain ⟨i, j, rfl, rfl, row, col⟩ := inside.natCast
  have := Nat.mul_le_mul_right shape.cols (Nat.succ_le_of_lt row)
  rw [cell_natCast]
  rw [Nat.succ_mul] at this
  omega

theorem Inside.cell_lt (inside : shape.Inside i j) : shape.cell i j < 128 :=
  Nat.lt_of_lt_of_le inside.cell_lt_size shape.small

theorem inside_of_holds (h : shape.holds x i j = true) : shape.Inside i j := by
  simp only [holds, Bool.and_eq_true, decide_eq_true_eq] at h
  exact h.1

@[simp] theorem holds_empty : shape.holds .empty i j = false := by simp [holds]

@[simp] theorem holds_and : shape.holds (x &&& y) i j = (shape.holds x i j && shape.holds y i j) := by
  by_cases inside : shape.Inside i j <;> simp [holds, inside]

@[simp] theorem holds_or : shape.holds (x ||| y) i j = (shape.holds x i j || shape.holds y i j) := by
  by_cases inside : shape.Inside i j <;> simp [holds, inside]

@[simp] theorem holds_xor : shape.holds (x ^^^ y) i j = (shape.holds x i j ^^ shape.holds y i j) := by
  by_cases inside : shape.Inside i j <;> simp [holds, inside]

@[simp] theorem holds_not : shape.holds (~~~x) i j = (decide (shape.Inside i j) && !shape.holds x i j) := by
  by_cases inside : shape.Inside i j
  · simp [holds, inside, inside.cell_lt]
  · simp [holds, inside]

theorem holds_of_isEmpty (shape : Shape) (h : x.isEmpty = true) (i j : Int) : shape.holds x i j = false := by
  simp [holds, Bits.isEmpty_iff.1 h]

@[simp] theorem holds_cells {f : Nat → Nat → Bool} :
    shape.holds (shape.cells f) i j = (decide (shape.Inside i j) && f i.toNat j.toNat) := by
  by_cases inside : shape.Inside i j
  · simp only [holds, cells, Bits.get_ofCells inside.cell_lt, inside.cell_lt_size, inside]
    obtain ⟨i, j, rfl, rfl, -, col⟩ := inside.natCast
    have : (i * shape.cols + j) / shape.cols = i ∧ (i * shape.cols + j) % shape.cols = j :=
      (Nat.div_mod_unique shape.cols_pos).2 ⟨by rw [Nat.mul_comm, Nat.add_comm], col⟩
    simp only [cell_natCast, this]
    simp
  · simp [holds, inside]

/-- A shift by one looks at the next cell of the row. -/
theorem holds_shift_one (here : shape.Inside i j) (next : shape.Inside i (j + 1)) :
    shape.holds (x >>> (1 : UInt8)) i j = shape.holds x i (j + 1) := by
  have : shape.cell i (j + 1) = shape.cell i j + 1 := by
    have := here.cell_eq
    have := next.cell_eq
    omega
  simp [holds, here, next, this]

/-- A shift by the width looks at the cell below. -/
theorem holds_shift_cols (here : shape.Inside i j) (below : shape.Inside (i + 1) j) :
    shape.holds (x >>> shape.cols.toUInt8) i j = shape.holds x (i + 1) j := by
  have : shape.cell (i + 1) j = shape.cell i j + shape.cols := by
    have := here.cell_eq
    have := below.cell_eq
    rw [Int.add_mul] at this
    omega
  simp only [holds, here, below, this, Bits.get_shiftRight, toUInt8_cols]

theorem Inside.cell_inj {r c : Int} (first : shape.Inside i j) (second : shape.Inside r c)
    (same : shape.cell i j = shape.cell r c) : i = r ∧ j = c := by
  obtain ⟨i, j, rfl, rfl, -, small⟩ := first.natCast
  obtain ⟨r, c, rfl, rfl, -, small'⟩ := second.natCast
  rw [cell_natCast, cell_natCast] at same
  have cols := congrArg (· % shape.cols) same
  simp only [Nat.mul_add_mod', Nat.mod_eq_of_lt small, Nat.mod_eq_of_lt small'] at cols
  have := Nat.eq_of_mul_eq_mul_right shape.cols_pos (show i * shape.cols = r * shape.cols by omega)
  omega

theorem inside_natCast {i j : Nat} : shape.Inside i j ↔ i < shape.rows ∧ j < shape.cols := by
  simp [Inside]

theorem mem_coordinates {i j : Nat} : (i, j) ∈ shape.coordinates ↔ shape.Inside i j := by
  simp [coordinates, inside_natCast]

theorem toNat_index {i j : Nat} (inside : shape.Inside i j) :
    (shape.index i j).toNat = shape.cell i j := by
  have small := inside.cell_lt
  rw [cell_natCast] at *
  rw [index, ← UInt8.ofNat_mul, ← UInt8.ofNat_add, UInt8.toNat_ofNat']
  omega

theorem index_add (i j r c : Nat) : shape.index i j + shape.index r c = shape.index (i + r) (j + c) := by
  simp only [index, Nat.toUInt8, UInt8.ofNat_add]
  grind

/-- Each number below the size is a cell. -/
theorem exists_index {k : UInt8} (small : k.toNat < shape.rows * shape.cols) :
    ∃ i j : Nat, shape.Inside i j ∧ k = shape.index i j := by
  have inside : shape.Inside (k.toNat / shape.cols : Nat) (k.toNat % shape.cols : Nat) :=
    inside_natCast.2 ⟨(Nat.div_lt_iff_lt_mul shape.cols_pos).2 small, Nat.mod_lt _ shape.cols_pos⟩
  refine ⟨_, _, inside, UInt8.toNat_inj.1 ?_⟩
  rw [toNat_index inside, cell_natCast, Nat.div_add_mod']

theorem test_index {i j : Nat} (inside : shape.Inside i j) :
    x.test (shape.index i j) = shape.holds x i j := by
  rw [Bits.test_eq (by rw [toNat_index inside]; exact inside.cell_lt), toNat_index inside]
  simp [holds, inside]

theorem holds_single {r c : Nat} (inside : shape.Inside r c) :
    shape.holds (.single (shape.index r c)) i j = decide (i = r ∧ j = c) := by
  rw [Bool.eq_iff_iff]
  simp only [holds, Bits.get_single, toNat_index inside, Bool.and_eq_true, decide_eq_true_eq]
  constructor
  · exact fun ⟨here, same, _⟩ => here.cell_inj inside same
  · rintro ⟨rfl, rfl⟩
    exact ⟨inside, rfl, inside.cell_lt⟩

/-- A shift by a cell's number looks so many rows down and columns to the right. -/
theorem holds_shift_index {r c : Nat} (here : shape.Inside i j) (there : shape.Inside (i + r) (j + c)) :
    shape.holds (x >>> shape.index r c) i j = shape.holds x (i + r) (j + c) := by
  have offset : shape.Inside r c := by unfold Inside at *; omega
  have : shape.cell (i + r) (j + c) = shape.cell i j + shape.cell r c := by
    have := here.cell_eq
    have := offset.cell_eq
    have := there.cell_eq
    rw [Int.add_mul] at this
    omega
  simp only [holds, here, there, this, Bits.get_shiftRight, toNat_index offset]

@[simp] theorem holds_fill {full : Bool} :
    shape.holds (.fill full) i j = (decide (shape.Inside i j) && full) := by
  by_cases inside : shape.Inside i j
  · simp [holds, inside, inside.cell_lt]
  · simp [holds, inside]

@[simp] theorem holds_above {n : Nat} :
    shape.holds (shape.above n) i j = decide (shape.Inside i j ∧ i < n) := by
  have : shape.above n = shape.cells fun i _ => i < min n shape.rows := by
    simp [above, shape.firstRows_eq, cells]
  rw [this, holds_cells, Bool.eq_iff_iff]
  simp only [Bool.and_eq_true, decide_eq_true_eq]
  unfold Inside
  omega

@[simp] theorem holds_leftOf {n : Nat} :
    shape.holds (shape.leftOf n) i j = decide (shape.Inside i j ∧ j < n) := by
  have : shape.leftOf n = shape.cells fun _ j => j < min n shape.cols := by
    simp [leftOf, shape.firstCols_eq, cells]
  rw [this, holds_cells, Bool.eq_iff_iff]
  simp only [Bool.and_eq_true, decide_eq_true_eq]
  unfold Inside
  omega

end Shape

end Verified
