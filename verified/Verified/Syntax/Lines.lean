import Verified.Syntax.Reader

/-! # The lines of a proof's head

The head says what is claimed, so this file is trusted.
-/

namespace Verified

/-- A line of the head that is not blank, without its comment. -/
structure Line where
  /-- The first word, in lower case. -/
  keyword : String
  /-- The other words. -/
  words : List String
  deriving Inhabited, DecidableEq

/-- What follows the keyword, with single spaces. -/
def Line.rest (line : Line) : String := " ".intercalate line.words

def Line.text (line : Line) : String := " ".intercalate (line.keyword :: line.words)

/-- The head of a proof, as written. -/
structure Head where
  /-- The words of the line `position`. -/
  position : List String
  misere : Bool
  /-- The lines between `play` and `steps`. -/
  lines : List Line
  deriving Inhabited, DecidableEq

/-- The lines that open with a keyword. -/
def Head.all (head : Head) (keyword : String) : List Line := head.lines.filter (·.keyword == keyword)

/-- The names on the last line `lemmas`. -/
def Head.lemmas (head : Head) : List String := ((head.all "lemmas").getLast?.map (·.words.map String.toLower)).getD []

namespace Reader

private def wordsOf (text : String) : List String :=
  let words := (text.dropPrefix "\uFEFF").split fun c : Char => c == ' ' || c == '\t' || c == '\x0c'
  (words.toStringList.filter (!·.isEmpty)).takeWhile (!·.startsWith "//")

/-- Controls, spaces other than ASCII's, and characters that set a direction or do not show. -/
private def unseen : List (Nat × Nat) := [(0, 0x1f), (0x7f, 0xa0), (0xad, 0xad), (0x34f, 0x34f), (0x61c, 0x61c),
  (0x115f, 0x1160), (0x1680, 0x1680), (0x17b4, 0x17b5), (0x180e, 0x180e), (0x2000, 0x200b), (0x200e, 0x200f),
  (0x2028, 0x202f), (0x205f, 0x206f), (0x2800, 0x2800), (0x3000, 0x3000), (0x3164, 0x3164), (0xfeff, 0xfeff),
  (0xffa0, 0xffa0), (0xfff0, 0xfffb), (0x1bca0, 0x1bca3), (0x1d173, 0x1d17a), (0xe0000, 0xe007f)]

private def isUnseen (c : Char) : Bool :=
  (c < ' ' || '~' < c) && unseen.any fun (low, high) => low ≤ c.toNat && c.toNat ≤ high

/-- The next line that is not blank. -/
def line : Reader Line := do
  repeat
    skipUntil (!isSpace ·)
    if (← peek).isNone then break
    let text ← textUntil fun byte => byte == 10 || byte == 13
    if ← isBinary then discard byte
    if let keyword :: words := wordsOf text then
      if (keyword :: words).any (·.any isUnseen) then reject "the head holds a character that does not show"
      return { keyword := keyword.toLower, words }
  reject "the proof is cut off in its head"

private def field (keyword : String) : Reader Line := do
  let line ← line
  if line.keyword == keyword then return line
  reject s!"not a Bouton proof: expected `{keyword}`, found {excerpt line.keyword}"

/-- Reads the zero byte that opens a binary proof, and says whether it was there. -/
def opening : Reader Bool := do
  skipUntil (!isSpace ·)
  let binary := (← peek) == some 0
  if binary then advance
  return binary

/-- Reads a head up to its line `steps`. -/
def head : Reader Head := do
  let version := (← field "bouton-proof").rest
  if version != "1" then reject s!"this checker reads format 1, not {excerpt version}"
  let position := (← field "position").words
  let play := (← field "play").rest.toLower
  if play != "normal" && play != "misere" then reject s!"play is `normal` or `misere`, not {excerpt play}"
  let mut lines := #[]
  repeat
    let line ← line
    if line.keyword == "steps" && line.words.isEmpty then break
    lines := lines.push line
  return { position, misere := play == "misere", lines := lines.toList }

end Reader
end Verified
