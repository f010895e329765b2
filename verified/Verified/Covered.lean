import Verified.Kernel.Branch
import Verified.Syntax.Rulesets

/-! # Which heads this checker covers

The format grows, and this checker cannot tell a word that it has not learnt from a wrong one. So a head that goes
beyond these lists gets no verdict. A new branch adds its words here. Nothing here is trusted: it can only end a check. -/

namespace Verified

private def keywords : List String :=
  ["claim", "figure", "ruleset", "rules", "map", "weights", "lemmas", "endless", "at", "family"]

/-- The words that open a claim. -/
private def claims : List String := ["left", "right", "value", "period", "routes", "quotient", "outcomes"]

/-- The games that are not given by rules or patterns. -/
private def games : List String := ["bridgit", "dawsons-chess", "dawsons-kayles", "game-graph", "geography", "grundy",
  "hex", "kayles", "link", "octal", "point", "subtraction", "wythoff"]

/-- The first name that stands before a bracket in the condition of an arena, and is neither `inf` nor `fin`. -/
private def unknownCall (condition : String) : Option String :=
  let names := (condition.splitOn "(").dropLast.map fun before =>
    String.ofList (before.toList.reverse.takeWhile Char.isAlpha).reverse
  names.find? fun name => !["", "inf", "fin"].contains name.toLower

/-- What is not covered in a line, if anything. -/
private def Line.uncovered (line : Line) (isArena : Bool) : Option String :=
  match line.keyword, line.words with
  | "claim", first :: _ => if claims.contains first.toLower then none else s!"the claim {excerpt line.rest}"
  | "ruleset", ["subtraction", set] => if set.contains '|' then s!"the game {excerpt line.rest}" else none
  | "ruleset", name :: _ =>
    if games.contains name || name.startsWith "@" || builtInRules.any (·.1 == name) || Placed.isNamedBy line.words then none
    else s!"the game {excerpt name}"
  | "lemmas", names => (names.find? (!lemmaNames.contains ·.toLower)).map (s!"the lemma {excerpt ·}")
  | "endless", condition =>
    if isArena then (unknownCall line.rest).map (s!"{excerpt ·} in a condition")
    else if condition == ["draw"] || condition == ["parity"] then none else s!"{excerpt line.text} in this game"
  | "at", _ => if isArena then none else some "a line `at` in this game"
  | keyword, _ => if keywords.contains keyword then none else s!"the line {excerpt keyword}"

/-- A game is named before anything that is said of it. -/
def Head.checkCovered (head : Head) : Checked Unit := do
  if head.position == ["owned", "arena"] then beyond "an arena with owners is not covered"
  if let some what := (head.all "ruleset" ++ head.lines).findSome? (·.uncovered (head.position == ["arena"])) then
    beyond s!"{what} is not covered"

end Verified
