import Std.Data.HashMap
import Verified.Spec.Geography
import Verified.Spec.Heaps
import Verified.Syntax.Reader

/-! # Heap rules and graphs, as a head writes them

The head says what is claimed, so this file is trusted. -/

namespace Verified

def pieces (text : String) (mark : Char) : List String := (text.split mark).toStringList

/-! ## Heap rules -/

private def mostTaken : Nat := 1000000

private def readOctal (code : String) : Checked HeapRule := do
  let first :: '.' :: others := code.toList | reject s!"{excerpt code} is no octal code"
  unless (first == '0' || first == '4') && others.all (fun digit => '0' ≤ digit && digit ≤ '7') do
    reject s!"{excerpt code} is no octal code"
  if (first :: others).all (· == '0') || others.length > mostTaken then reject s!"a move takes from 0 to {mostTaken}"
  return .octal ((first :: others).map (·.toNat - '0'.toNat))

/-- The rule that a label names, if it is one of a heap game. -/
def HeapRule.read : List String → Option (Checked HeapRule)
  | ["kayles"] => readOctal "0.77"
  | ["dawsons-kayles"] => readOctal "0.07"
  | ["dawsons-chess"] => readOctal "0.137"
  | ["octal", code] => readOctal code
  | ["grundy"] => some (pure .grundy)
  | ["subtraction", set] => some do
    let set ← (pieces set ',').mapM readNatural
    unless ((0 :: set).zip set).all (fun (a, b) => a < b && b ≤ mostTaken) do
      reject s!"a subtraction set rises from 1 to at most {mostTaken}"
    return .subtraction set
  | _ => none

/-! ## Graphs -/

def isVertexName (name : String) : Bool :=
  !name.isEmpty && name.toLower != "none" && name.all fun c : Char => c.isAlphanum || c == '_' || c.toNat ≥ 128

/-- The names in order of appearance, and the number of each. An item is one vertex, or the two of an edge. -/
def numberVertices (items : List (List String)) : Checked (Array String × Std.HashMap String Nat) := do
  if let some item := items.find? fun item => item.length > 2 || !item.all isVertexName then
    reject s!"{excerpt ("-".intercalate item)} is no vertex or edge"
  return items.flatten.foldl (init := (#[], {})) fun (names, numbers) name =>
    if numbers.contains name then (names, numbers) else (names.push name, numbers.insert name numbers.size)

/-- Edges `a-b`, directed edges `a->b` and lone vertices, joined by commas. -/
def Geography.read (text : String) : Checked Geography := do
  let items := (pieces text ',').map fun item => match pieces item '-' with
    | [a, b] => (b.startsWith '>', [a, (b.dropPrefix '>').toString])
    | other => (false, other)
  let (names, numbers) ← numberVertices (items.map (·.2))
  let next := items.foldl (init := Array.replicate names.size []) fun next (directed, item) =>
    match item.map (numbers[·]!) with
    | [a, b] =>
      let next := next.modify a (b :: ·)
      if directed then next else next.modify b (a :: ·)
    | _ => next
  return { names, next := next.map (·.mergeSort.eraseReps), directed := items.any (·.1) }

def Geography.opening (graph : Geography) (words : List String) : Checked (List Nat) := do
  let names ← match words with
    | ["from", start] => pure [start]
    | ["from", start, "without", gone] => pure (start :: pieces gone ',')
    | _ => reject "expected `from` and a vertex after the graph"
  let state ← names.mapM fun name => (graph.names.idxOf? name).elim (reject s!"{excerpt name} is no vertex") pure
  if state.mergeSort.eraseReps.length < state.length then reject "a vertex is named twice"
  return state.head! :: state.tail.mergeSort

end Verified
