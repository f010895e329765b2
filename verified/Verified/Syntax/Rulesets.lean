import Std.Data.HashSet.Basic
import Verified.Spec.Position
import Verified.Syntax.Forms
import Verified.Syntax.Generals
import Verified.Syntax.Lines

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

private def isGraphic (c : Char) : Bool := '!' ≤ c && c ≤ '~'

/-- The code of a symbol: its place among the live ones, from 1, or 0 for a wall. -/
def codeOf (symbols : List Char) (symbol : Char) : Nat :=
  if symbols.contains symbol then symbols.idxOf symbol + 1 else 0

/-- Rows joined by `/`. Beside the live symbols they may hold `.`, `#`, `_` and the other `walls`. -/
def readRows (symbols walls : List Char) (text : String) : Checked (List (List Nat)) := do
  let rows := text.toList.splitOn '/'
  let known (c : Char) := isGraphic c && c != '|' && (symbols.contains c || ".#_".contains c || walls.contains c)
  unless rows.all (·.all known) do reject s!"the board {excerpt text} holds a symbol that its rules do not"
  unless rows.all (·.length == rows.head!.length) do reject s!"the board {excerpt text} is ragged"
  let cells := rows.length * rows.head!.length
  unless 1 ≤ cells && cells ≤ 128 do reject "a board has 1 to 128 cells"
  return rows.map (·.map (codeOf symbols))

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
  if let [some rows, some cols] := (text.splitOn "x").map (readNatural · |>.toOption) then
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

def Declared.label : Declared → List String
  | rewriting game _ => [game.name]
  | general label _ => label

private def uncoveredGames : List String :=
  ["amazons", "chomp", "col", "green-hackenbush", "hackenbush", "konane", "node-kayles", "nogo", "outside", "snort",
    "in-a-row", "tic-tac-toe", "connect", "animal", "notakto", "hexapawn", "breakthrough", "dodgem",
    "toppling-dominoes", "maker-breaker"]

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
  | words@(name :: rest), _ =>
    if uncoveredGames.contains name || (name.startsWith "@" && rest.length == 1) then
      beyond s!"the game {excerpt name} is not covered"
    else reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"
  | words, _ => reject s!"cannot read the ruleset {excerpt (" ".intercalate words)}"

def Head.rulesets (head : Head) : Checked (List Declared) := do
  let lines := head.lines.filter (["ruleset", "rules", "map", "weights"].contains ·.keyword)
  let blocks := lines.splitBy fun _ next => next.keyword != "ruleset"
  if blocks.length > 1000 then reject "more than 1000 rulesets"
  let rulesets ← blocks.mapM fun block => do
    let line := block.head!
    if line.keyword != "ruleset" then reject s!"a line `{line.keyword}` comes before any ruleset"
    Declared.read line.words block.tail
  let labels := rulesets.map (·.label)
  if labels.eraseDups.length != labels.length then reject "a ruleset is defined twice"
  return rulesets

end Verified
