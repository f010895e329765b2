import Verified.Spec.Game
import Verified.Syntax.Reader

/-! # Atoms and forms as they are written

The head says what is claimed, so this file is trusted. -/

namespace Verified

/-- What comes before the first of some marks, the mark, and what follows it. -/
def splitAtMark (text : List Char) (marks : List Char) : List Char × Option (Char × List Char) :=
  match text.span (!marks.contains ·) with
  | (before, []) => (before, none)
  | (before, mark :: after) => (before, some (mark, after))

/-- A number such as `-3/4`, which is 0 if it is left out. -/
private def readNumber (text : List Char) : Checked Dyadic := do
  if text.isEmpty then return 0
  let negative := text.head? == some '-'
  let (above, below) := splitAtMark (if negative then text.tail else text) ['/']
  let numerator : Int ← readNatural (.ofList above)
  let denominator ← match below with
    | none => pure 1
    | some (_, digits) => readNatural (.ofList digits)
  if denominator != 2 ^ denominator.log2 then reject "a denominator is a power of two"
  return .ofIntWithPrec (if negative then -numerator else numerator) denominator.log2

/-- A number, then ups or downs, then a nimber, each optional: `-3/4`, `*`, `1^2*3`. -/
def readAtom (text : List Char) : Checked Atom := do
  if text.isEmpty then reject "a form is missing"
  let count : Option (Char × List Char) → Checked Nat
    | none => pure 0
    | some (_, []) => pure 1
    | some (_, digits) => readNatural (.ofList digits)
  let (rest, star) := splitAtMark text ['*']
  let (number, arrows) := splitAtMark rest ['^', 'v']
  let ups : Int ← count arrows
  let down := arrows.any (·.1 == 'v')
  return { number := ← readNumber number, ups := if down then -ups else ups, star := ← count star }

/-- The most options that one side of braces may have. -/
private def mostOptions : Nat := 2 ^ 24

mutual
  /-- A form at the start of a text, and the rest of the text. -/
  private def formAt (depth : Nat) (text : List Char) : Checked (Form × List Char) :=
    match depth, text with
    | 0, '{' :: _ => beyond "braces nest deeper than 1000"
    | depth + 1, '{' :: text => do
      let (left, text) ← sideAt depth '|' [] text mostOptions
      let (right, text) ← sideAt depth '}' [] text mostOptions
      return (.braces left right, text)
    | _, _ =>
      let (word, rest) := text.span (!",|}".contains ·)
      return (.atom (← readAtom word), rest)
  termination_by (depth, 0)

  /-- The options up to a closing mark. `earlier` holds those that were read, last first. -/
  private def sideAt (depth : Nat) (close : Char) (earlier : List Form) (text : List Char) :
      (fuel : Nat) → Checked (List Form × List Char)
    | 0 => beyond s!"a form has more than {mostOptions} options"
    | fuel + 1 => do
      if text.head? == some close then return (earlier.reverse, text.tail)
      if !earlier.isEmpty && text.head? != some ',' then
        reject s!"expected `,` or `{close}` at {excerpt (.ofList text)}"
      let (option, rest) ← formAt depth (if earlier.isEmpty then text else text.tail)
      sideAt depth close (option :: earlier) rest fuel
  termination_by fuel => (depth, fuel + 1)
end

/-- An atom, or `{FORM,...|FORM,...}`. -/
def readForm (text : String) : Checked Form := do
  let (form, rest) ← formAt 1000 text.toList
  if rest.isEmpty then pure form else reject s!"{excerpt (.ofList rest)} follows a form"

end Verified
