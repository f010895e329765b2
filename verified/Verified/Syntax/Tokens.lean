import Verified.Syntax.Reader
import Verified.Syntax.Word

/-! # The tokens of the steps, read alike from the text form and the binary form

The steps of a parity game are the game itself, so for it this file is trusted. All other steps are checked,
whatever is read.
-/

namespace Verified.Reader

/-- The next word of the text form, past any `//` comments. It is empty at the end of the file. -/
def spaced : Reader String := do
  repeat
    skipUntil (!isSpace ·)
    let word ← textUntil isSpace
    unless word.startsWith "//" do return word
    skipUntil fun byte => byte == 10 || byte == 13
  return ""

/-- The next word of the text form, which must be there. -/
def needed : Reader String := do
  let word ← spaced
  if word.isEmpty then cutOff else pure word

/-- In the binary form, the byte `shortMove + k` stands for `move 0 k`. -/
def shortMove : UInt8 := 128

private def speltWord : Reader Word := do
  let text ← needed
  match Word.ofText text.toLower with
  | some word => pure word
  | none =>
    if (← peek).isSome && text.all fun c : Char => c.isAlpha || c == '-' then
      beyond s!"the keyword {excerpt text} is not covered"
    else reject s!"expected a keyword, found {excerpt text}; is an answer missing?"

/-- A keyword. One that this checker does not know may be the format's, and so gives no verdict. A short move is none: see `takeShortMove`. -/
@[inline] def word : Reader Word := do
  if ← isBinary then
    let code ← byte
    match Word.ofByte code with
    | some word => pure word
    | none =>
      if 0 < code && code < shortMove then beyond s!"the keyword with the byte {code} is not covered"
      else reject s!"byte {code} is no keyword here"
  else speltWord

/-- Reads the one byte for `move 0 k`, if that is next, and returns `k`. -/
@[inline] def takeShortMove : Reader (Option Nat) := fun input offset =>
  if h : offset < input.bytes.size then
    let code := input.bytes[offset]
    if input.binary && code ≥ shortMove then .ok (some (code - shortMove).toNat) (offset + 1)
    else .ok none offset
  else .ok none offset

private def packedNumber (room : Nat) (shift sum : UInt64) : Reader Nat :=
  match room with
  | 0 => reject "a number is longer than nine bytes"
  | room + 1 => do
    let next ← byte
    let sum := sum ||| (next &&& 127).toUInt64 <<< shift
    if next < 128 then pure sum.toNat else packedNumber room (shift + 7) sum

private def speltNumber : Reader Nat := do readNatural (← needed)

/-- A COUNT, TERM or K. -/
def number : Reader Nat := do
  if ← isBinary then packedNumber 9 0 0 else speltNumber

/-- A count, and then so many items. -/
@[inline] def counted {α : Type} (item : Reader α) : Reader (Array α) := do times item (← number)

/-- An earlier step, counted from 0. -/
def reference : Reader Nat := do
  let written ← number
  let input ← read
  let step := if input.binary then input.step - written else written
  if 0 < step && step < input.step then pure (step - 1)
  else reject s!"step {step} is not an earlier step, so citing it is circular"

/-- A word that is no keyword: an ATOM or a WHOLE. -/
def text : Reader String := do
  unless ← isBinary do return ← needed
  let text ← textUntil fun byte => byte ≤ 32 || byte ≥ 127
  if (← byte) != 32 || text.isEmpty then reject "a malformed word"
  return text

/-- The state of a general game. -/
def state : Reader (List Nat) := do
  return (← counted do readNatural (← text)).toList

/-- Opens a step and returns its keyword, which is `end` or `next` if the proof is over. -/
def openStep : Reader Word := do
  if ← isBinary then return ← word
  let label ← needed
  let step := (← read).step
  if label == toString step then
    let word ← word
    if word == .end || word == .next then reject s!"`{word.text}` takes no number"
    return word
  match label.toLower with
  | "end" => return .end
  | "next" => return .next
  | _ => reject s!"expected step {step} or `end`, found {excerpt label}"

/-- Checks that nothing follows the `end`. -/
def endOfFile : Reader Unit := do
  let isOver ← if ← isBinary then pure (← peek).isNone else pure (← spaced).isEmpty
  unless isOver do reject "something follows the `end`"

end Verified.Reader
