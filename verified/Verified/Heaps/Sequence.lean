import Verified.Failure
import Verified.Spec.Heaps

/-! # Checking the nim values of heaps: the lemma `sparse-space`

A value is right if moves give all smaller ones, and none gives it. A mask sorts the heaps into *common* and *rare*
ones, so that two common parts never give a common heap its own value (Berlekamp, Conway and Guy 1982). For a common
heap it is then enough to try the splits that have a rare part.
-/

namespace Verified.Heaps

/-- A mask, taken apart. -/
structure Sieve where
  /-- The bits of a value that count. -/
  bits : List Nat := []
  /-- If the parity of the heap counts too, that of all numbers that are taken with a split. -/
  parity : Option Nat := none
  deriving DecidableEq

def Sieve.ofMask (rule : HeapRule) (mask : Nat) : Sieve where
  bits := (List.range 16).filter (mask / 2).testBit
  parity := if mask % 2 = 1 then some (rule.leavingTwo.headD 0 % 2) else none

def Sieve.suits (sieve : Sieve) (rule : HeapRule) : Bool :=
  sieve.parity.all fun parity => rule.leavingTwo.all (· % 2 = parity)

def hasOddBits (value : Nat) : List Nat → Bool
  | [] => false
  | bit :: bits => value.testBit bit ^^ hasOddBits value bits

def Sieve.isCommon (sieve : Sieve) (heap value : Nat) : Bool :=
  hasOddBits value sieve.bits ^^ sieve.parity.any fun parity => (heap + parity) % 2 = 1

/-- What is known of the values under one rule. -/
structure Sequence where
  /-- The values of the first heaps. -/
  values : Array Nat := #[]
  sieve : Sieve := {}
  rare : Array Nat := #[]
  /-- The least start and length of the period, once that is proved. -/
  period : Option (Nat × Nat) := none
  deriving Inhabited

/-- Whether so many counters may be split into this part and another. -/
@[inline] def isSplit (rule : HeapRule) (rest part : Nat) : Bool :=
  0 < part && part < rest && !(rule.unequal && part + part == rest)

/-- Whether no move from the next heap gives this value. -/
def avoids (rule : HeapRule) (values rare : Array Nat) (isCommon : Bool) (value : Nat) : Bool :=
  let heap := values.size
  !(value == 0 && 0 < heap && rule.leavingNone.contains heap) &&
  rule.leavingOne.all (fun k => !(0 < k && k < heap) || values[heap - k]! != value) &&
  rule.leavingTwo.all fun k =>
    let rest := heap - k
    if isCommon then rare.all fun part => !isSplit rule rest part || values[part]! ^^^ values[rest - part]! != value
    else (rest / 2 + 1).all fun part _ => !isSplit rule rest part || values[part]! ^^^ values[rest - part]! != value

/-- Marks the values that the next heap has by the moves that split off this part. -/
@[inline] def markSplits (rule : HeapRule) (values : Array Nat) (part : Nat) (seen : Array Bool) : Array Bool :=
  rule.leavingTwo.foldl (init := seen) fun seen k =>
    let rest := values.size - k
    if isSplit rule rest part then seen.setIfInBounds (values[part]! ^^^ values[rest - part]!) true else seen

/-- Tries the rare parts and then all parts, until each value from `next` up to `value` has been seen. -/
def seesAll (rule : @& HeapRule) (values rare : @& Array Nat) (value next tried : Nat) (seen : Array Bool) : Bool :=
  if value ≤ next then true
  else if seen[next]! then seesAll rule values rare value (next + 1) tried seen
  else if tried < rare.size + values.size then
    let part := if h : tried < rare.size then rare[tried] else tried - rare.size
    seesAll rule values rare value next (tried + 1) (markSplits rule values part seen)
  else false
termination_by (value - next) + (rare.size + values.size - tried)

/-- Marks the values that the next heap has by the moves that do not split it. -/
def markWholes (rule : HeapRule) (values : Array Nat) (value : Nat) : Array Bool :=
  let heap := values.size
  let blank := Array.replicate value false
  let cleared := if 0 < heap && rule.leavingNone.contains heap then blank.setIfInBounds 0 true else blank
  rule.leavingOne.foldl (init := cleared) fun seen k =>
    if 0 < k && k < heap then seen.setIfInBounds values[heap - k]! true else seen

/-- Checks the value of the next heap, and adds it. -/
def Sequence.push (rule : HeapRule) (sequence : Sequence) (value : Nat) : Checked Sequence :=
  let { values, sieve, rare, period } := sequence
  let heap := values.size
  let isCommon := sieve.isCommon heap value
  if value ≥ 65536 then reject "a nim value passes 65535"
  else if !avoids rule values rare isCommon value then reject s!"heap {heap} has a move to its own value {value}"
  else if !seesAll rule values rare value 0 0 (markWholes rule values value) then
    reject s!"heap {heap} is worth less than {value}"
  else pure { values := values.push value, sieve, rare := if isCommon then rare else rare.push heap, period }

/-- Sorts the heaps anew. -/
def Sequence.sift (sequence : Sequence) (sieve : Sieve) : Sequence :=
  if sieve = sequence.sieve then sequence
  else
    let rare := (Array.range sequence.values.size).filter fun heap => !sieve.isCommon heap sequence.values[heap]!
    { sequence with sieve, rare }

/-- Checks a `sequence` step. -/
def Sequence.extend (rule : HeapRule) (sequence : Sequence) (mask : Nat) (values : List Nat) : Checked Sequence :=
  let sieve := Sieve.ofMask rule mask
  if sieve.suits rule then values.foldlM (Sequence.push rule) (sequence.sift sieve)
  else reject "this game allows no odd mask"

end Verified.Heaps
