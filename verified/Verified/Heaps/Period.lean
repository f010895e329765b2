import Verified.Heaps.Sequence

/-! # Checking the period of the nim values: the lemma `periodicity` -/

namespace Verified.Heaps

def mostTaken (rule : HeapRule) : Nat := (rule.leavingNone ++ rule.leavingOne ++ rule.leavingTwo).foldl max 0

/-- If the values repeat from the start up to this heap, they do so for ever (Guy and Smith 1956). -/
def periodBound (rule : HeapRule) (start length : Nat) : Nat :=
  let t := max start 1
  if rule.leavingTwo = [] then t + mostTaken rule
  else if rule.unequal then 2 * t + 2 * length + mostTaken rule
  else 2 * t + length + mostTaken rule

/-- Whether each of so many heaps from `start` on has the value of the heap that is `length` larger. -/
def repeats (values : Array Nat) (start count length : Nat) : Bool :=
  count.all fun offset _ => values[start + offset + length]! == values[start + offset]!

/-- Checks a `period` step. -/
def Sequence.repeat (rule : HeapRule) (sequence : Sequence) (start length : Nat) : Checked Sequence :=
  let values := sequence.values
  let bound := periodBound rule start length
  if length = 0 then reject "a period has a length"
  else if values.size < bound + length then reject s!"this period needs the values of {bound + length} heaps"
  else if !repeats values start (bound - start) length then reject "the values do not repeat so"
  else if 0 < start ∧ repeats values (start - 1) 1 length then reject "the period starts earlier"
  else if length.any fun part _ => length % part == 0 && repeats values start (length - part) part then
    reject "a shorter period holds"
  else pure { sequence with period := some (start, length) }

/-- The value of a heap, if the table or its period gives it. -/
def Sequence.value? (sequence : Sequence) (heap : Nat) : Option Nat :=
  match sequence.period with
  | some (start, length) => sequence.values[if heap < start then heap else start + (heap - start) % length]?
  | none => sequence.values[heap]?

end Verified.Heaps
