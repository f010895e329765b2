import Verified.Boards.BitsSound

/-! # Counting the members of a set, a byte at a time -/

namespace Verified.Bits

/-- How many numbers below `n` satisfy `f`. -/
private def tally (f : Nat → Bool) : (n : Nat) → Nat
  | 0 => 0
  | n + 1 => tally f n + (f n).toNat

private theorem tally_congr {f g : Nat → Bool} {n : Nat} (same : ∀ k < n, f k = g k) : tally f n = tally g n := by
  induction n <;> grind [tally]

private theorem tally_add (f : Nat → Bool) (m n : Nat) : tally f (m + n) = tally f m + tally (fun k => f (m + k)) n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [← Nat.add_assoc, tally, tally, ih, Nat.add_assoc]

private def byteSizes : Array Nat := .ofFn (n := 256) fun byte => tally byte.val.testBit 8

/-- `count` and the number of members in the first bytes of a word. -/
private def sizeOfBytes (w : UInt64) (count : Nat) : (bytes : Nat) → Nat
  | 0 => count
  | bytes + 1 =>
    sizeOfBytes (w >>> 8) (count + byteSizes[w.toUInt8.toNat]'(by simpa [byteSizes] using w.toUInt8.toNat_lt)) bytes

private theorem sizeOfBytes_eq (w : UInt64) (count bytes : Nat) :
    sizeOfBytes w count bytes = count + tally w.toNat.testBit (8 * bytes) := by
  induction bytes generalizing w count with
  | zero => rfl
  | succ bytes ih =>
    rw [sizeOfBytes, ih, Nat.mul_succ, Nat.add_comm _ 8, tally_add, Nat.add_assoc]
    simp only [byteSizes, Array.getElem_ofFn]
    congr 2 <;> refine tally_congr fun k small => ?_
    · rw [UInt64.toNat_toUInt8, Nat.testBit_mod_two_pow]
      simp [small]
    · simp

/-- The number of members. Unlike `count`, it is proved to be that. -/
def size (lo hi : UInt64) : Nat := sizeOfBytes hi (sizeOfBytes lo 0 8) 8

private theorem length_eq_tally {x : Bits} {n : Nat} {later : List UInt8} (small : n ≤ 128) :
    (membersBelow x.lo x.hi later n).length = later.length + tally x.get n := by
  induction n generalizing later with
  | zero => rfl
  | succ n ih =>
    have exact : n.toUInt8.toNat = n := by simp; omega
    rw [membersBelow, ih (by omega), tally, show (⟨x.lo, x.hi⟩ : Bits) = x from rfl, test_eq (by omega), exact]
    cases x.get n <;> simp <;> omega

theorem length_members (x : Bits) : (membersBelow x.lo x.hi [] 128).length = size x.lo x.hi := by
  rw [length_eq_tally (Nat.le_refl _), size, sizeOfBytes_eq, sizeOfBytes_eq, tally_add _ 64 64, List.length_nil,
    Nat.zero_add, Nat.zero_add]
  have low : tally x.get 64 = tally x.lo.toNat.testBit 64 := tally_congr fun k small => by
    simp [get, small, BitVec.getLsbD]
  have high : tally (fun k => x.get (64 + k)) 64 = tally x.hi.toNat.testBit 64 := tally_congr fun k _ => by
    simp [get, show ¬ 64 + k < 64 by omega, BitVec.getLsbD]
  rw [low, high]

end Verified.Bits
