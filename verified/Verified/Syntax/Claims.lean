import Verified.Spec.Claims
import Verified.Syntax.Rulesets

/-! # The position and the claims of a head

The head says what is claimed, so this file is trusted. -/

namespace Verified

/-- The most terms that a sum may have. -/
def mostTerms : Nat := 10000

/-- The summands that the words between two signs stand for. Each Nim heap is one. -/
private def readSummands (rulesets : List Declared) (words : List String) : Checked (List Summand) := do
  for ruleset in rulesets do
    if let .placed definition game _ := ruleset then
      if let some codes ← definition.opening game.symbols words then return [.general (.placed game) codes]
  match rulesets.find? (·.label.isPrefixOf words), words with
  | some (.placed ..), _ => reject s!"no ruleset has the board of {excerpt (" ".intercalate words)}"
  | some (.general label game), _ => return [.general game (← game.opening (words.drop label.length))]
  | some (.rewriting game _), [_, board] => return [.board game (← game.opening board)]
  | _, "nim" :: first :: others =>
    (first :: others).mapM fun heap => return .form (.atom { star := ← readNatural heap })
  | _, [form] => return [.form (← readForm form)]
  | none, [name, _] => reject s!"the head defines no ruleset {excerpt name}"
  | _, _ => reject s!"cannot read the summand {excerpt (" ".intercalate words)}"

/-- The words of each summand, and whether it is negated. The first may follow its sign. -/
private def signedWords (words : List String) : List (Bool × List String) :=
  let isSign (word : String) := word == "+" || word == "-"
  (words.splitBy fun _ next => !isSign next).map fun signed =>
    (signed.head! == "-", if isSign signed.head! then signed.tail else signed)

/-- Summands joined by `+` or `-`. -/
def Position.read (rulesets : List Declared) (words : List String) : Checked Position := do
  let position ← (signedWords words).flatMapM fun (negated, words) =>
    return (← readSummands rulesets words).map (negated, ·)
  if position.isEmpty then reject "the position is missing"
  if position.length > mostTerms then reject s!"the position has more than {mostTerms} terms"
  return position

def Claim.read (rulesets : List Declared) (position : Position) (words : List String) : Checked Claim := do
  match words.map String.toLower with
  | [starter, "starts,", winner, "wins"] => return .wins (← readPlayer starter) (← readPlayer winner)
  | [starter, "starts,", "winning", "moves", "none"] => return .winningMoves (← readPlayer starter) []
  | starter :: "starts," :: "winning" :: "moves" :: _ :: _ =>
    return .winningMoves (← readPlayer starter) (words.drop 4)
  | [starter, "starts,", "winning", "or", "drawing", "moves", "none"] => return .safeMoves (← readPlayer starter) []
  | starter :: "starts," :: "winning" :: "or" :: "drawing" :: "moves" :: _ :: _ =>
    return .safeMoves (← readPlayer starter) (words.drop 6)
  | ["value", _] => return .value position (← readForm words[1]!)
  | "value" :: _ :: "of" :: _ :: _ => return .value (← Position.read rulesets (words.drop 3)) (← readForm words[1]!)
  | [starter, "starts,", "draw"] => return .draw (← readPlayer starter)
  | ["period", length, "from", start] =>
    let [(_, .general (.heaps rule) _)] := position | reject "a period is that of one rule"
    return .period rule (← readNatural start) (← readNatural length)
  | "routes" :: _ => beyond "the claim `routes` is not covered"
  | _ => reject s!"unknown claim {excerpt (" ".intercalate words)}"

/-- Rejects a head that shows something which its claims are not about. -/
private def checkShown (head : Head) (rulesets : List Declared) (position : Position) : Checked Unit := do
  let others := (head.all "claim").filterMap fun line =>
    if (line.words.map String.toLower) matches "value" :: _ :: "of" :: _ then some (line.words.drop 3) else none
  let own := (signedWords head.position).map (·.2)
  let claimed := others.flatMap fun words => (signedWords words).map (·.2)
  -- The claims of a sequence are about the heaps under a rule that the position names.
  let isSequence := position matches [(_, .general (.heaps _) [])] && claimed.all (own.head!.isPrefixOf ·)
  if others.length == (head.all "claim").length && !isSequence then reject "no claim is about the position"
  for label in rulesets.map (·.label) do
    if label.any (·.startsWith "@") && !(own ++ claimed).any (label.isPrefixOf ·) then
      reject s!"the ruleset {excerpt (" ".intercalate label)} is in neither the position nor a claim"

def Head.checkKeywords (head : Head) : Checked Unit := do
  for line in head.lines do
    unless ["claim", "ruleset", "rules", "map", "weights", "lemmas", "figure"].contains line.keyword do
      reject s!"a line of the head cannot start with {excerpt line.keyword}"

/-- The lines that say what is claimed. -/
def Head.stated (head : Head) : List String :=
  let lines := head.all "claim" ++ head.lines.filter fun line => line.keyword == "ruleset" || line.keyword == "rules"
  " ".intercalate ("position" :: head.position) :: (if head.misere then "play misere" else "play normal") :: lines.map Line.text

def Claims.read (head : Head) (rulesets : List Declared) : Checked Claims := do
  head.checkKeywords
  for ruleset in rulesets do
    if let .placed definition game _ := ruleset then
      if definition.hasGoal then reject "a game with a goal stands alone"
      if game.rules.stuck = .wins && !head.misere then reject "`stuck wins` needs misère play"
  let position ← (Position.read rulesets head.position).mapError (·.within "in the position, ")
  let claims ← (head.all "claim").mapM (Claim.read rulesets position ·.words)
  if claims.isEmpty then reject "the head has no claim"
  checkShown head rulesets position
  return { play := if head.misere then .misere else .normal, position, claims, text := head.stated }

end Verified
