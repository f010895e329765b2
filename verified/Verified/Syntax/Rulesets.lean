import Std.Data.HashSet.Basic
import Verified.Syntax.Definitions
import Verified.Syntax.Forms

/-! # The rulesets of a head, and their positions

The head says what is claimed, so this file is trusted. -/

namespace Verified

def readPlayer (word : String) : Checked Player :=
  match word.toLower with
  | "left" => pure .left
  | "right" => pure .right
  | _ => reject s!"{excerpt word} is no player"

/-! ## Rewriting games -/

/-- What the built-in names mean. A name that starts with `@` may have any rules. -/
def builtInRules : List (String × String) := [
  ("domineering", "left ./. -> #/#, right .. -> ##"),
  ("cram", "left ./. -> #/#, left .. -> ##, right ./. -> #/#, right .. -> ##"),
  ("clobber", "left o/x -> x/., left x/o -> ./x, left ox -> x., left xo -> .x, \
    right x/o -> o/., right o/x -> ./o, right xo -> o., right ox -> .o"),
  ("toads", "left T. -> .T, left TF. -> .FT, right .F -> F., right .TF -> FT.")]

def Rewriting.read (name text : String) : Checked Rewriting := do
  unless (name.startsWith "@" && name.all isGraphic) || builtInRules.contains (name, text) do
    reject s!"these are not the rules of {excerpt name}"
  let written ← (text.splitOn ", ").mapM fun rule =>
    match rule.splitOn " " with
    | ["left", before, "->", after] => pure (Player.left, before, after)
    | ["right", before, "->", after] => pure (.right, before, after)
    | _ => reject s!"cannot read the rule {excerpt rule}"
  if written.length > 1024 then reject "more than 1024 rules"
  let cells (side : String) := side.toList.filter (· != '/')
  let symbols := (written.flatMap (cells ·.2.1)).eraseDups.mergeSort (· ≤ ·)
  if symbols.length > 15 || symbols.contains '_' then reject "patterns hold at most 15 symbols, and no `_`"
  let rules ← written.mapM fun (player, before, after) =>
    return { player, before := ← readRows symbols [] before, after := ← readRows symbols after.toList after }
  return { name, symbols, rules, spelt := written.map (cells ·.2.2) }

/-- A board of the line `position`: rows, or `RxC`, which is all `.`, or in Clobber chequered. -/
def Rewriting.opening (game : Rewriting) (text : String) : Checked (List (List Nat)) := do
  if let some (rows, cols) := readSize? text then
    unless 1 ≤ rows * cols && rows * cols ≤ 128 do reject "a board has 1 to 128 cells"
    let symbol (i j : Nat) := if game.name != "clobber" then '.' else if (i + j) % 2 == 0 then 'x' else 'o'
    return (List.range rows).map fun i => (List.range cols).map fun j => codeOf game.symbols (symbol i j)
  readRows game.symbols game.spelt.flatten (text.dropSuffix "/").toString

/-! ## Game graphs -/

/-- Options such as `2+1,0`, which may cite the positions before `number`. -/
private def readOptions (number : Nat) (text : String) : Checked (List (List Nat)) :=
  if text.isEmpty then pure [] else
  (text.split ',').toStringList.mapM fun option =>
    if option == "0" then pure [] else
    (option.split '+').toStringList.mapM fun part => do
      let earlier ← readNatural part
      if 1 ≤ earlier && earlier < number then pure earlier
      else reject s!"{excerpt option} is no sum of earlier positions"

/-- Whether a name closes its round brackets, and holds `+` and `->` only inside them. Brackets in quotes do not count. -/
private def isBracketed (depth : Nat) : (quote : Option Char) → List Char → Bool
  | _, [] => depth == 0
  | some quote, '\\' :: _ :: rest => isBracketed depth quote rest
  | some quote, c :: rest => isBracketed depth (if c == quote then none else quote) rest
  | none, '(' :: rest => isBracketed (depth + 1) none rest
  | none, ')' :: rest => isBracketed (depth - 1) none rest
  | none, c :: rest =>
    if depth > 0 then isBracketed depth (if c == '\'' || c == '"' then c else none) rest
    else c != '+' && !(c == '-' && rest.head? == '>') && isBracketed depth none rest

/-- The name of a move joins those of positions by `+` and `->`, and must have one reading. -/
private def checkNames (names : Array String) : Checked Unit := do
  if names.any fun name => name.contains '+' || name.contains "->" then
    if let some name := names.find? (!isBracketed 0 none ·.toList) then
      reject s!"the name {excerpt name} could be mistaken for part of a move"

/-- Words `NAME:OPTIONS` or `NAME:LEFT|RIGHT`, numbered from 1. -/
def GameGraph.read (words : List String) : Checked GameGraph := do
  let mut vertices : Array Vertex := #[{}]
  let mut names : Std.HashSet String := ∅
  for word in words do
    let [name, options] := (word.split ':').toStringList | reject s!"{excerpt word} is no NAME:OPTIONS"
    unless name.startsWith (fun c : Char => c.isAlpha || c == '_' || c.toNat ≥ 128) do
      reject s!"{excerpt name} cannot be the name of a position"
    if names.contains name then reject s!"the position {excerpt name} is listed twice"
    if ["win", "draw", "loss", "?"].contains options then
      beyond "a game graph with a goal or an unlisted position is not covered"
    let vertex ← match ← (options.split '|').toStringList.mapM (readOptions vertices.size) with
      | [both] => pure { name, left := both, right := both }
      | [left, right] => pure { name, left, right }
      | _ => reject s!"{excerpt word} has more than one `|`"
    names := names.insert name
    vertices := vertices.push vertex
  checkNames (vertices.map (·.name))
  return ⟨vertices⟩

/-- The state that the words after a general game's label stand for. -/
def General.opening : General → List String → Checked (List Nat)
  | .heaps _, words => words.mapM readNatural
  | .wythoff, words => if words.length = 2 then words.mapM readNatural else reject "Wythoff's game has two heaps"
  | .geography game, words => game.opening words
  | .placed _, _ => reject "a summand of these rules is a board"
  | .graph _, [] => reject "a position of the game graph is missing"
  | .graph _, ["0"] => pure []
  | .graph game, names => names.mapM fun name =>
    match game.vertices.findIdx? (·.name == name) with
    | some number => pure number
    | none => reject s!"the game graph has no position {excerpt name}"

/-! ## The lines `ruleset` -/

inductive Declared where
  /-- The lines `map` and `weights` are witnesses, and no part of what is claimed. -/
  | rewriting (game : Rewriting) (witnesses : List Line)
  /-- The label is the words that open the game's summands. -/
  | general (label : List String) (game : General)
  | placed (definition : Placed.Definition) (game : Placed.Ruleset) (witnesses : List Line)

def Declared.label : Declared → List String
  | rewriting game _ => [game.name]
  | general label _ => label
  | placed definition .. => definition.label

/-- Patterns are defined once for each size of board. -/
def Declared.size? : Declared → Option (Nat × Nat)
  | placed _ game _ => some (game.rows, game.cols)
  | _ => none

private def uncoveredGames : List String :=
  ["amazons", "chomp", "col", "green-hackenbush", "hackenbush", "konane", "node-kayles", "nogo", "outside", "snort"]

/-- A ruleset, from the words of its line and the lines `rules`, `map` and `weights` that follow. -/
def Declared.read : (words : List String) → (later : List Line) → Checked Declared
  | "game-graph" :: tag :: words, [] => do
    unless tag.startsWith "@" && !words.isEmpty do reject "a game graph needs a tag, and then its positions"
    return general ["game-graph", tag] (.graph (← GameGraph.read words))
  | ["wythoff"], [] => return general ["wythoff"] .wythoff
  | ["geography", graph], [] => return general ["geography", graph] (.geography (← Geography.read graph))
  | ["geography", tag, graph], [] => do
    unless tag.startsWith "@" do reject s!"{excerpt tag} is no tag"
    return general ["geography", tag] (.geography (← Geography.read graph))
  | [name], line :: witnesses => do
    if line.keyword != "rules" || witnesses.any (·.keyword == "rules") then
      reject s!"one line `rules` must follow the ruleset {excerpt name}"
    return rewriting (← Rewriting.read name line.rest) witnesses
  | words@(name :: _), [] =>
    if let some rule := HeapRule.read words then return general words (.heaps (← rule))
    else if name.startsWith "@" || builtInRules.any (·.1 == name) then reject s!"{excerpt name} has no rules"
    else if uncoveredGames.contains name then beyond s!"the game {excerpt name} is not covered"
    else reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"
  | words, _ => reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"

private def Declared.readPlaced (words : List String) (later : List Line) : Checked Declared := do
  let definition ← Placed.Definition.read words (later.takeWhile (·.keyword == "rules"))
  let witnesses := later.dropWhile (·.keyword == "rules")
  if witnesses.any (·.keyword == "rules") then reject "a line `rules` must follow its ruleset"
  return placed definition (← definition.ruleset) witnesses

/-- Each line `ruleset`, with the lines `rules`, `map` and `weights` that follow it. -/
def Head.blocks (head : Head) : List (Line × List Line) :=
  let lines := head.lines.filter (["ruleset", "rules", "map", "weights"].contains ·.keyword)
  (lines.splitBy fun _ next => next.keyword != "ruleset").map fun block => (block.head!, block.tail)

def Head.rulesets (head : Head) : Checked (List Declared) := do
  let blocks := head.blocks
  if blocks.length > 1000 then reject "more than 1000 rulesets"
  let rulesets ← blocks.mapM fun (line, later) => do
    if line.keyword != "ruleset" then reject s!"a line `{line.keyword}` comes before any ruleset"
    if Placed.isNamedBy line.words then Declared.readPlaced line.words later else Declared.read line.words later
  let labels := rulesets.map fun ruleset => (ruleset.label, ruleset.size?)
  if labels.eraseDups.length != labels.length then reject "a ruleset is defined twice"
  let own := blocks.filterMap fun (line, later) =>
    (later.find? (·.keyword == "rules")).map (line.words.head?, Placed.isNamedBy line.words, ·.words)
  if own.eraseDups.length != (own.map (·.1)).eraseDups.length then
    reject "two rulesets with one name have different rules"
  return rulesets

end Verified
