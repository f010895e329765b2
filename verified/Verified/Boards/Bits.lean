/-! # Sets of up to 128 cells

Two machine words are many times quicker than `BitVec 128`, which is a big number. The operations are
inlined, so that a set is allocated only where it is stored or passed to a loop.
-/

namespace Verified

structure Bits where
  lo : UInt64
  hi : UInt64
  deriving Inhabited

namespace Bits

/-- Whether the set holds `k`. Running code uses `test`. -/
def get (x : Bits) (k : Nat) : Bool :=
  if k < 64 then x.lo.toBitVec.getLsbD k else x.hi.toBitVec.getLsbD (k - 64)

/-- `get`, for `k` below 128. -/
@[inline] def test (x : Bits) (k : UInt8) : Bool :=
  ((if k < 64 then x.lo else x.hi) >>> k.toUInt64) &&& 1 != 0

@[inline] def empty : Bits := ⟨0, 0⟩
@[inline] def isEmpty (x : Bits) : Bool := x.lo ||| x.hi == 0

@[inline] protected def and (x y : Bits) : Bits := ⟨x.lo &&& y.lo, x.hi &&& y.hi⟩
@[inline] protected def or (x y : Bits) : Bits := ⟨x.lo ||| y.lo, x.hi ||| y.hi⟩
@[inline] protected def xor (x y : Bits) : Bits := ⟨x.lo ^^^ y.lo, x.hi ^^^ y.hi⟩
@[inline] protected def not (x : Bits) : Bits := ⟨~~~x.lo, ~~~x.hi⟩

/-- Each member less `n`. It has no branches, which inlining would multiply. -/
@[inline] protected def shiftRight (x : Bits) (n : UInt8) : Bits :=
  let near : UInt64 := 0 - (decide (n < 64)).toUInt64
  let far : UInt64 := 0 - (decide (64 ≤ n ∧ n < 128)).toUInt64
  let n := n.toUInt64
  ⟨(x.lo >>> n ||| x.hi <<< 1 <<< (63 - n)) &&& near ||| x.hi >>> n &&& far, x.hi >>> n &&& near⟩

/-- Each member plus `n`. -/
@[inline] protected def shiftLeft (x : Bits) (n : UInt8) : Bits :=
  let near : UInt64 := 0 - (decide (n < 64)).toUInt64
  let far : UInt64 := 0 - (decide (64 ≤ n ∧ n < 128)).toUInt64
  let n := n.toUInt64
  ⟨x.lo <<< n &&& near, (x.hi <<< n ||| x.lo >>> 1 >>> (63 - n)) &&& near ||| x.lo <<< n &&& far⟩

instance : AndOp Bits := ⟨Bits.and⟩
instance : OrOp Bits := ⟨Bits.or⟩
instance : XorOp Bits := ⟨Bits.xor⟩
instance : Complement Bits := ⟨Bits.not⟩
instance : HShiftRight Bits UInt8 Bits := ⟨Bits.shiftRight⟩
instance : HShiftLeft Bits UInt8 Bits := ⟨Bits.shiftLeft⟩

/-- Every number below 128, or none. -/
@[inline] def fill (full : Bool) : Bits := ⟨0 - full.toUInt64, 0 - full.toUInt64⟩

@[inline] def single (k : UInt8) : Bits := (⟨1, 0⟩ : Bits) <<< k

/-- The members below `n`, rising, and then `later`. -/
def membersBelow (lo hi : UInt64) (later : List UInt8) : (n : Nat) → List UInt8
  | 0 => later
  | n + 1 => membersBelow lo hi (if test ⟨lo, hi⟩ n.toUInt8 then n.toUInt8 :: later else later) n

/-- Moves each member up by one, and adds 0 if `bit` is set. -/
@[inline] def push (x : Bits) (bit : Bool) : Bits :=
  ⟨x.lo <<< 1 ||| bit.toUInt64, x.hi <<< 1 ||| x.lo >>> 63⟩

/-- Pushes the first `j` cells of row `i`, last first, and then the rows above it. -/
@[specialize] def pushCells (cols : Nat) (f : Nat → Nat → Bool) (i j : Nat) (lo hi : UInt64) : Bits :=
  match i, j with
  | i, j + 1 =>
    let x := push ⟨lo, hi⟩ (f i j)
    pushCells cols f i j x.lo x.hi
  | i + 1, 0 => pushCells cols f i cols lo hi
  | 0, 0 => ⟨lo, hi⟩

/-- The cells of a rectangle that satisfy `f`, where row `i` and column `j` is `i * cols + j`. -/
@[inline] def ofCells (rows cols : Nat) (f : Nat → Nat → Bool) : Bits := pushCells cols f rows 0 0 0

/-- The number of members of a word. Nothing is proved of it. -/
@[inline] def countWord (w : UInt64) : UInt64 :=
  let pairs : UInt64 := 0x3333333333333333
  let w : UInt64 := w - (w >>> (1 : UInt64) &&& 0x5555555555555555)
  let w : UInt64 := (w &&& pairs) + (w >>> (2 : UInt64) &&& pairs)
  let w : UInt64 := (w + (w >>> (4 : UInt64))) &&& (0x0f0f0f0f0f0f0f0f : UInt64)
  (w * 0x0101010101010101) >>> 56

/-- The set of the least member alone. Nothing is proved of it. -/
@[inline] def least (x : Bits) : Bits :=
  ⟨x.lo &&& (0 - x.lo), x.hi &&& (0 - x.hi) &&& (0 - (x.lo == 0).toUInt64)⟩

/-- The number of members. Nothing is proved of it. -/
@[inline] def count (x : Bits) : UInt64 := countWord x.lo + countWord x.hi

/-- The least member, or 128 if there is none. Nothing is proved of it. -/
@[inline] def first (x : Bits) : UInt8 :=
  if x.lo == 0 then (64 + countWord (~~~x.hi &&& (x.hi - 1))).toUInt8
  else (countWord (~~~x.lo &&& (x.lo - 1))).toUInt8

/-- The member that has `n` others below it. Nothing is proved of it. -/
def nth (lo hi : UInt64) : (n : Nat) → UInt8
  | 0 => first ⟨lo, hi⟩
  | n + 1 => if lo == 0 then nth lo (hi &&& (hi - 1)) n else nth (lo &&& (lo - 1)) hi n

end Bits
end Verified
