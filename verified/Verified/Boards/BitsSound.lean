import Verified.Boards.Bits

/-! # What the operations on sets of cells mean -/

namespace Verified.Bits
variable {x y : Bits} {k : Nat}

theorem lt_of_get (h : x.get k = true) : k < 128 := by
  unfold get at h
  split at h
  · omega
  · have := BitVec.lt_of_getLsbD h
    omega

theorem get_of_ge (h : 128 ≤ k) : x.get k = false :=
  Bool.eq_false_iff.2 fun member => by have := lt_of_get member; omega

@[simp] theorem get_empty : empty.get k = false := by simp [get, empty]

@[simp] theorem get_and : (x &&& y).get k = (x.get k && y.get k) := by
  show (Bits.and x y).get k = _
  unfold get Bits.and
  split <;> simp

@[simp] theorem get_or : (x ||| y).get k = (x.get k || y.get k) := by
  show (Bits.or x y).get k = _
  unfold get Bits.or
  split <;> simp

@[simp] theorem get_xor : (x ^^^ y).get k = (x.get k ^^ y.get k) := by
  show (Bits.xor x y).get k = _
  unfold get Bits.xor
  split <;> simp

@[simp] theorem get_not : (~~~x).get k = (decide (k < 128) && !x.get k) := by
  show (Bits.not x).get k = _
  unfold get Bits.not
  split <;> simp only [UInt64.toBitVec_not, BitVec.getLsbD_not] <;> grind

theorem isEmpty_iff : x.isEmpty = true ↔ ∀ k, x.get k = false := by
  simp only [isEmpty, beq_iff_eq, UInt64.or_eq_zero_iff]
  refine ⟨fun ⟨lo, hi⟩ k => by simp [get, lo, hi], fun h => ⟨?_, ?_⟩⟩ <;>
    refine UInt64.toBitVec_inj.1 (BitVec.eq_of_getLsbD_eq fun k small => ?_)
  · simpa [get, small] using h k
  · simpa [get, show ¬ k + 64 < 64 by omega] using h (k + 64)

private theorem bit_shiftRight (w n : UInt64) (k : Nat) :
    (w >>> n).toBitVec.getLsbD k = w.toBitVec.getLsbD (n.toNat % 64 + k) := by
  simp [UInt64.toBitVec_shiftRight]

private theorem bit_shiftLeft (w n : UInt64) (k : Nat) :
    (w <<< n).toBitVec.getLsbD k =
      (decide (k < 64) && !decide (k < n.toNat % 64) && w.toBitVec.getLsbD (k - n.toNat % 64)) := by
  simp [UInt64.toBitVec_shiftLeft]

private theorem bit_mask (b : Bool) (k : Nat) :
    (0 - b.toUInt64).toBitVec.getLsbD k = (b && decide (k < 64)) := by
  cases b
  · simp [Bool.toUInt64]
  · exact BitVec.getLsbD_allOnes

private theorem bit_ge (w : UInt64) (k : Nat) (h : 64 ≤ k) : w.toBitVec.getLsbD k = false :=
  BitVec.getLsbD_of_ge _ _ h

private theorem toNat_sub (n : UInt8) : (63 - n.toUInt64).toNat % 64 = 63 - n.toNat % 64 := by
  have := n.toNat_lt
  simp [UInt64.toNat_sub]
  omega

/-- Settles an equation between bits of words, once the cases that matter are told apart. -/
local macro "words" lo:term:max hi:term:max : tactic => `(tactic| first
  | omega
  | (simp (disch := omega) only [$lo:term, $hi:term, if_pos, if_neg, decide_eq_true, decide_eq_false,
      Bool.and_true, Bool.and_false, Bool.true_and, Bool.false_and, Bool.or_false, Bool.false_or,
      Bool.not_true, Bool.not_false] <;> congr 1 <;> omega))

theorem test_eq {k : UInt8} (small : k.toNat < 128) : x.test k = x.get k.toNat := by
  have low (w : UInt64) : (w &&& 1 != 0) = w.toBitVec.getLsbD 0 := by
    rw [Bool.eq_iff_iff]
    simp [← UInt64.toNat_inj, BitVec.getLsbD]
  simp only [test, low, bit_shiftRight, get, UInt8.lt_iff_toNat_lt, UInt8.toNat_toUInt64, UInt8.toNat_ofNat]
  split <;> congr 1 <;> omega

@[simp] theorem get_shiftRight {n : UInt8} : (x >>> n).get k = x.get (k + n.toNat) := by
  show (Bits.shiftRight x n).get k = _
  simp only [get, Bits.shiftRight, UInt64.toBitVec_or, UInt64.toBitVec_and, BitVec.getLsbD_or,
    BitVec.getLsbD_and, bit_mask, bit_shiftLeft, bit_shiftRight, toNat_sub, UInt8.toNat_toUInt64,
    UInt8.lt_iff_toNat_lt, UInt8.le_iff_toNat_le, UInt8.toNat_ofNat, UInt64.toNat_ofNat]
  have lo := bit_ge x.lo
  have hi := bit_ge x.hi
  generalize x.lo.toBitVec.getLsbD = f at *
  generalize x.hi.toBitVec.getLsbD = g at *
  by_cases n.toNat < 64 <;> by_cases n.toNat < 128 <;> by_cases k < 64 <;>
    by_cases k + n.toNat < 64 <;> by_cases k < 128 <;> by_cases k + n.toNat = 63 <;> words lo hi

@[simp] theorem get_shiftLeft {n : UInt8} :
    (x <<< n).get k = (decide (n.toNat ≤ k ∧ k < 128) && x.get (k - n.toNat)) := by
  show (Bits.shiftLeft x n).get k = _
  simp only [get, Bits.shiftLeft, UInt64.toBitVec_or, UInt64.toBitVec_and, BitVec.getLsbD_or,
    BitVec.getLsbD_and, bit_mask, bit_shiftLeft, bit_shiftRight, toNat_sub, UInt8.toNat_toUInt64,
    UInt8.lt_iff_toNat_lt, UInt8.le_iff_toNat_le, UInt8.toNat_ofNat, UInt64.toNat_ofNat]
  have lo := bit_ge x.lo
  have hi := bit_ge x.hi
  generalize x.lo.toBitVec.getLsbD = f at *
  generalize x.hi.toBitVec.getLsbD = g at *
  grind (splits := 40)

@[simp] theorem get_fill {full : Bool} : (fill full).get k = (full && decide (k < 128)) := by
  simp only [get, fill, bit_mask]
  grind

theorem get_single {n : UInt8} : (single n).get k = decide (k = n.toNat ∧ k < 128) := by
  have one (k : Nat) : (⟨1, 0⟩ : Bits).get k = decide (k = 0) := by
    unfold get
    split <;> simp <;> omega
  rw [single, get_shiftLeft, one]
  grind

theorem mem_membersBelow {n : Nat} {later : List UInt8} {member : UInt8} (small : n ≤ 128) :
    member ∈ membersBelow x.lo x.hi later n ↔ member ∈ later ∨ (member.toNat < n ∧ x.test member) := by
  induction n generalizing later with
  | zero => simp [membersBelow]
  | succ n ih =>
    have last : member = n.toUInt8 ↔ member.toNat = n := by
      simp [← UInt8.toNat_inj]
      omega
    rw [membersBelow, ih (by omega), show (⟨x.lo, x.hi⟩ : Bits) = x from rfl]
    generalize n.toUInt8 = top at *
    grind

theorem get_push {bit : Bool} (small : k < 128) :
    (x.push bit).get k = if k = 0 then bit else x.get (k - 1) := by
  have one (k : Nat) : bit.toUInt64.toBitVec.getLsbD k = (bit && decide (k = 0)) := by
    cases bit <;> simp [Bool.toUInt64]
  simp only [get, push, UInt64.toBitVec_or, BitVec.getLsbD_or, bit_shiftLeft, bit_shiftRight, one,
    UInt64.toNat_ofNat]
  have lo := bit_ge x.lo
  generalize x.lo.toBitVec.getLsbD = f at *
  generalize x.hi.toBitVec.getLsbD = g at *
  by_cases k = 0 <;> by_cases k < 64 <;> by_cases k = 64 <;> words lo lo

private theorem get_pushCells {cols : Nat} {f : Nat → Nat → Bool} {i j : Nat} {lo hi : UInt64}
    (within : j ≤ cols) (small : k < 128) :
    (pushCells cols f i j lo hi).get k =
      if k < i * cols + j then f (k / cols) (k % cols) else get ⟨lo, hi⟩ (k - (i * cols + j)) := by
  fun_induction pushCells cols f i j lo hi with
  | case1 lo hi i j x ih =>
    have cell : (i * cols + j) / cols = i ∧ (i * cols + j) % cols = j :=
      (Nat.div_mod_unique (by omega)).2 ⟨by rw [Nat.mul_comm, Nat.add_comm], by omega⟩
    rw [ih (by omega), show (⟨x.lo, x.hi⟩ : Bits) = push ⟨lo, hi⟩ (f i j) from rfl, get_push (by omega)]
    by_cases here : k = i * cols + j
    · simp [here, cell]
    · generalize i * cols = above at *
      clear cell ih
      grind
  | case2 lo hi i ih => simp [ih (Nat.le_refl _), Nat.succ_mul]
  | case3 => simp

theorem get_ofCells {rows cols : Nat} {f : Nat → Nat → Bool} (small : k < 128) :
    (ofCells rows cols f).get k = (decide (k < rows * cols) && f (k / cols) (k % cols)) := by
  rw [ofCells, get_pushCells (Nat.zero_le _) small, show (⟨0, 0⟩ : Bits) = empty from rfl]
  simp

end Verified.Bits
