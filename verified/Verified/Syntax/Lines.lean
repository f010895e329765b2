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

namespace Reader

private def wordsOf (text : String) : List String :=
  let words := (text.dropPrefix "\uFEFF").split fun c : Char => c == ' ' || c == '\t' || c == '\x0c'
  (words.toStringList.filter (!·.isEmpty)).takeWhile (!·.startsWith "//")

private def isControl (c : Char) : Bool := c.toNat < 32 || (127 ≤ c.toNat && c.toNat < 160)

/-- The next line that is not blank. -/
def line : Reader Line := do
  repeat
    skipUntil (!isSpace ·)
    if (← peek).isNone then break
    let text ← textUntil fun byte => byte == 10 || byte == 13
    if ← isBinary then discard byte
    if let keyword :: words := wordsOf text then
      if (keyword :: words).any (·.any isControl) then reject "a control character in the head"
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
