import Verified.Spec.Placed
import Verified.Boards.GridSound

/-! # Grids as boards whose cells are numbered -/

namespace Verified

namespace Bits
variable {x : Bits} {k : Nat}

/-- `get`, quickly. -/
@[inline] def has (x : Bits) (k : Nat) : Bool := k < 128 && x.test k.toUInt8

/-- The set of `k` alone, which is below 128. -/
@[inline] def only (k : Nat) : Bits := single k.toUInt8

theorem toNat_cell (small : k < 128) : k.toUInt8.toNat = k := by simp; omega

@[simp] theorem has_eq : x.has k = x.get k := by
  by_cases small : k < 128
  · rw [has, test_eq (by rwa [toNat_cell small]), toNat_cell small]; simp [small]
  · simp [has, small, get_of_ge (Nat.le_of_not_lt small)]

theorem get_only {n : Nat} (small : n < 128) : (only n).get k = decide (k = n) := by
  rw [only, get_single, toNat_cell small]
  grind

/-- The members, rising. The least is found without proof, and then tested. -/
private def membersOf (lo hi : UInt64) : (fuel : Nat) → List Nat
  | 0 => (List.range 128).filter (has ⟨lo, hi⟩)
  | fuel + 1 =>
    let x : Bits := ⟨lo, hi⟩
    if x.isEmpty then [] else
    let k := x.first.toNat
    let rest := x &&& ~~~only k
    if x.has k then k :: membersOf rest.lo rest.hi fuel else membersOf lo hi fuel

@[inline] def members (x : Bits) : List Nat := membersOf x.lo x.hi 129

@[simp] theorem mem_members : k ∈ x.members ↔ x.get k := by
  unfold members
  generalize 129 = fuel
  induction fuel generalizing x with
  | zero => simpa [membersOf] using lt_of_get
  | succ fuel ih =>
    simp only [membersOf, show (⟨x.lo, x.hi⟩ : Bits) = x from rfl, has_eq]
    generalize x.first.toNat = least
    split
    next empty => simp [isEmpty_iff.1 empty]
    split
    next held =>
      have := @lt_of_get x k
      simp only [List.mem_cons, ih, get_and, get_not, get_only (lt_of_get held)]
      grind
    next => exact ih

theorem isEmpty_eq_false : x.isEmpty = false ↔ ∃ k, x.get k := by
  simp [← Bool.not_eq_true, isEmpty_iff]

@[inline] def isWithin (x y : Bits) : Bool := (x &&& ~~~y).isEmpty

theorem isWithin_iff {y : Bits} : x.isWithin y ↔ ∀ k, x.get k → y.get k := by
  simp only [isWithin, isEmpty_iff, get_and, get_not]
  exact forall_congr' fun k => by have := @lt_of_get x k; grind

@[inline] def isSame (x y : Bits) : Bool := (x ^^^ y).isEmpty

theorem isSame_iff {y : Bits} : x.isSame y ↔ ∀ k, x.get k = y.get k := by simp [isSame, isEmpty_iff]

end Bits

namespace Placed

def Board.put (b : Board) (cell code : Nat) : Board := fun other => if other = cell then code else b other

def Board.toList (size : Nat) (b : Board) : List Nat := (List.range size).map b

/-- A code that a grid can hold, and that is no wall. -/
abbrev IsLive (code : Nat) : Prop := 0 < code ∧ code < 16

end Placed

namespace Grid
open Placed (IsLive)
variable {g : Grid} {k n : Nat} {cells : Bits}

def codes (g : Grid) : Placed.Board := fun k =>
  symbol (g.plane0.has k) (g.plane1.has k) (g.plane2.has k) (g.plane3.has k)

theorem codes_lt : g.codes k < 16 :=
  have small : ∀ a b c d, symbol a b c d < 16 := by decide
  small _ _ _ _

theorem codes_of_ge (large : 128 ≤ k) : g.codes k = 0 := by simp [codes, Bits.get_of_ge large, symbol]

theorem codes_ofPlanes {shape : Shape} {p0 p1 p2 p3 : Bits} :
    (ofPlanes shape p0 p1 p2 p3).codes k = symbol (p0.get k) (p1.get k) (p2.get k) (p3.get k) := by
  simp only [← Bits.has_eq]; rfl

private theorem symbol_bits : ∀ n < 16, symbol (n.toUInt8 &&& 1 != 0) (n.toUInt8 &&& 2 != 0)
    (n.toUInt8 &&& 4 != 0) (n.toUInt8 &&& 8 != 0) = n := by decide

theorem get_holding (live : IsLive n) : (g.holding n).get k ↔ g.codes k = n := by
  by_cases small : k < 128
  · conv => rhs; rw [← symbol_bits n live.2]
    simp [holding, spread, codes, symbol_inj, small, and_assoc]
  · have large := Nat.le_of_not_lt small
    simp [Bits.get_of_ge large, codes_of_ge large]
    omega

theorem codes_put (small : n < 16) : (g.put cells n).codes k = if cells.get k then n else g.codes k := by
  simp only [put, mix, spread, codes_ofPlanes, Bits.get_and, Bits.get_xor, Bits.get_fill]
  split
  next held => simpa [held, Bits.lt_of_get held] using symbol_bits n small
  next missed => simp [missed, codes]

theorem codes_put_only (small : n < 16) (inside : k < 128) : (g.put (.only k) n).codes = g.codes.put k n := by
  funext cell
  simp [codes_put small, Bits.get_only inside, Placed.Board.put]

/-- Adds the cells that hold one of the codes. -/
private def addHolding (g : Grid) (lo hi : UInt64) : List Nat → Bits
  | [] => ⟨lo, hi⟩
  | code :: later =>
    let more := ⟨lo, hi⟩ ||| g.holding code
    addHolding g more.lo more.hi later

/-- The cells that hold one of the codes. -/
@[inline] def among (g : Grid) (codes : List Nat) : Bits := g.addHolding 0 0 codes

theorem get_among {codes : List Nat} (live : ∀ code ∈ codes, IsLive code) :
    (g.among codes).get k ↔ g.codes k ∈ codes := by
  suffices ∀ x : Bits, (g.addHolding x.lo x.hi codes).get k ↔ x.get k ∨ g.codes k ∈ codes by
    exact (this .empty).trans (by simp)
  induction codes with
  | nil => simp [addHolding]
  | cons code later ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 live
    intro x
    rw [addHolding, ih rest]
    simp [get_holding first, or_assoc]

private def putAll (shape : Shape) (cell : Nat) : List Nat → Grid
  | [] => ofPlanes shape .empty .empty .empty .empty
  | code :: later => (putAll shape (cell + 1) later).put (.only cell) code

private theorem codes_putAll {shape : Shape} {cell : Nat} {codes : List Nat} (short : cell + codes.length ≤ 128)
    (small : ∀ code ∈ codes, code < 16) :
        (putAll shape cell codes).codes k = if cell ≤ k then codes.getD (k - cell) 0 else 0 := by
  induction codes generalizing cell with
  | nil => simp [putAll, codes_ofPlanes, symbol]
  | cons code later ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 small
    rw [List.length_cons] at short
    rw [putAll, codes_put_only first (by omega), Placed.Board.put, ih (by omega) rest]
    grind

/-- The grid with these codes, if they fit. -/
def ofCodes? (shape : Shape) (codes : List Nat) : Option { g : Grid // g.codes = .ofList codes } :=
  if fits : codes.length ≤ 128 ∧ codes.all (· < 16) then
    some ⟨putAll shape 0 codes, funext fun _ => by
      rw [codes_putAll (by omega) (by simpa using fits.2)]
      simp [Placed.Board.ofList]⟩
  else none

/-- `g.codes.toList`, quickly. -/
def toList (size : Nat) (g : Grid) : List Nat := onto size [] where
  onto : Nat → List Nat → List Nat
    | 0, later => later
    | k + 1, later => onto k (g.codes k :: later)

theorem toList_eq {size : Nat} : g.toList size = g.codes.toList size := by
  suffices ∀ later, toList.onto g size later = g.codes.toList size ++ later by simpa [toList] using this []
  induction size <;> simp_all [toList.onto, Placed.Board.toList, List.range_succ]

end Grid
end Verified
