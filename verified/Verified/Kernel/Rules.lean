import Verified.Boards.RegionsSound
import Verified.Boards.MirrorSound
import Verified.Boards.WeightsSound
import Verified.Syntax.Rulesets

/-! # A rewriting game with its verified witnesses -/

namespace Verified
open Game

structure Ruleset extends Patterns where
  written : Rewriting
  rules_eq : rules = written.rules
  /-- The symmetries, the identity first. -/
  maps : List Map
  keep : ∀ m ∈ maps, m.keeps toPatterns = true
  weights : Option { w : Weights // w.showEnding toPatterns = true }
  /-- The symbols that a board may hold as walls, beside `.`, `#` and `_`. -/
  walls : List Char := written.spelt.flatten.eraseDups

/-- The images of the live symbols, and then the effects. The flips follow the transposition. -/
def readMap (symbols : List Char) (line : Line) : Checked Map := do
  let images := line.words.head!.toList
  let effects := line.words.tail
  unless images.isPerm symbols do reject s!"the map {excerpt line.rest} does not permute the symbols"
  for effect in effects do
    unless ["transpose", "flip-rows", "flip-columns", "negates"].contains effect do
      reject s!"a map cannot {excerpt effect}"
  let transposes := effects.contains "transpose"
  return {
    transposes
    reversesRows := effects.contains (if transposes then "flip-columns" else "flip-rows")
    reversesCols := effects.contains (if transposes then "flip-rows" else "flip-columns")
    negates := effects.contains "negates"
    changes := ((symbols.zip images).filter fun (a, b) => a != b).map fun (a, b) => (codeOf symbols a, codeOf symbols b) }

def readWeights (symbols : List Char) (line : Line) : Checked Weights := do
  if line.words.length != symbols.length then reject "each symbol needs one weight"
  let integer (text : String) : Option Int :=
    if text.length > 20 then none else text.toInt?.filter fun n => -2 ^ 31 ≤ n && n < 2 ^ 31
  return ⟨← line.words.mapM fun word =>
    match (word.splitOn ",").map integer with
    | [some a, some b, some d] => pure (a, b, d)
    | _ => reject "a weight is three 32-bit integers"⟩

def Ruleset.make (written : Rewriting) (witnesses : List Line) : Checked Ruleset :=
  match made : Patterns.ofRules? written.rules with
  | none => reject "the sides of a rule differ in shape"
  | some game => do
    let verified (m : Map) (text : String) : Checked { m : Map // m.keeps game = true } :=
      if keeps : m.keeps game then pure ⟨m, keeps⟩ else reject s!"the map {excerpt text} is no symmetry of the rules"
    let mut maps := [← verified {} "that changes nothing"]
    let mut weights := none
    for line in witnesses do
      if line.words.isEmpty then reject s!"the line `{line.keyword}` is empty"
      if line.keyword == "map" then
        if maps.length > 64 then reject "more than 64 maps"
        maps := maps ++ [← verified (← readMap written.symbols line) line.rest]
      else
        let w ← readWeights written.symbols line
        if lower : w.showEnding game then weights := some ⟨w, lower⟩
        else reject "a rule does not lower the weight"
    return {
      toPatterns := game, written, weights
      rules_eq := Patterns.rules_ofRules? made
      maps := maps.map (·.val)
      keep := List.forall_mem_map.2 fun m _ => m.property }

end Verified
