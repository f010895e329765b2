import Verified.Failure

/-! # Reading bytes

A proof arrives in chunks. A reader sees the bytes that have arrived and are not yet used. If it runs off
their end, it stops with `Stop.starved`, and is run again from the same place when there are more.

The head is read with these, so this file is trusted.
-/

namespace Verified

/-- What a reader looks at. -/
structure Input where
  bytes : ByteArray
  /-- Whether the file ends with these bytes. -/
  complete : Bool
  binary : Bool := false
  /-- The number of the step that is being read, from 1. -/
  step : Nat := 0

/-- Why a reader gave no result. -/
inductive Stop where
  | starved
  | failed (failure : Failure)
  deriving Inhabited

/-- A reader's state is its offset in the bytes. -/
abbrev Reader := ReaderT Input (EStateM Stop Nat)

/-- Quotes the start of a user's text for a message. -/
def excerpt (text : String) : String :=
  let shown := (text.take 60).toString
  if shown.utf8ByteSize < text.utf8ByteSize then s!"`{shown}...`" else s!"`{shown}`"

namespace Reader
variable {α : Type}

def reject (reason : String) : Reader α := throw (.failed (.rejected reason))

def beyond (reason : String) : Reader α := throw (.failed (.beyond reason))

@[inline] def ofChecked : Checked α → Reader α
  | .ok a => pure a
  | .error failure => throw (.failed failure)

instance : MonadLift Checked Reader := ⟨ofChecked⟩

@[inline] def isBinary : Reader Bool := fun input offset => .ok input.binary offset

/-- Stops for want of bytes. -/
def cutOff : Reader α := do
  if (← read).complete then reject "the proof is cut off before its `end`" else throw .starved

/-- The next byte, which is not used up, or `none` at the end of the file. -/
@[inline] def peek : Reader (Option UInt8) := fun input offset =>
  if h : offset < input.bytes.size then .ok (some input.bytes[offset]) offset
  else if input.complete then .ok none offset
  else .error .starved offset

@[inline] def advance (count : Nat := 1) : Reader Unit := modify (· + count)

@[inline] def byte : Reader UInt8 := fun input offset =>
  if h : offset < input.bytes.size then .ok input.bytes[offset] (offset + 1) else cutOff input offset

/-- The first offset from `offset` on whose byte satisfies `stop`, or the end of the bytes. -/
@[specialize] def scan (stop : UInt8 → Bool) (bytes : ByteArray) (offset : Nat) : Nat :=
  if h : offset < bytes.size then
    if stop bytes[offset] then offset else scan stop bytes (offset + 1)
  else offset

/-- Moves to the first byte that satisfies `stop`, or to the end of the file. -/
@[inline] def skipUntil (stop : UInt8 → Bool) : Reader Unit := fun input offset =>
  let next := scan stop input.bytes offset
  if next < input.bytes.size || input.complete then .ok () next else .error .starved offset

/-- The text up to the first byte that satisfies `stop`, or to the end of the file. -/
@[inline] def textUntil (stop : UInt8 → Bool) : Reader String := do
  let start ← get
  skipUntil fun byte => byte == 0 || stop byte
  if (← peek) == some 0 then reject "a zero byte in the text: this is not a Bouton proof"
  match String.fromUTF8? ((← read).bytes.extract start (← get)) with
  | some text => pure text
  | none => reject "the text is not UTF-8"

/-- Runs `item` so many times. Each run must use a byte, so that a false count cannot exhaust the memory. -/
@[specialize] def times (item : Reader α) (count : Nat) (items : Array α := #[]) : Reader (Array α) :=
  match count with
  | 0 => pure items
  | count + 1 => do times item count (items.push (← item))

end Reader

@[inline] def isSpace (byte : UInt8) : Bool :=
  byte == 32 || byte == 10 || byte == 9 || byte == 13 || byte == 12

/-- The most digits that a whole number may have. -/
def mostDigits : Nat := 100000

/-- A whole number in decimal digits. -/
def readNatural (text : String) : Checked Nat :=
  if text.utf8ByteSize > mostDigits then beyond s!"a number has more than {mostDigits} digits"
  else if text.isEmpty || !text.all Char.isDigit then reject s!"{excerpt text} is no whole number"
  else pure (text.foldl (fun number digit => 10 * number + (digit.toNat - '0'.toNat)) 0)

end Verified
