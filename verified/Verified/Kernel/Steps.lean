import Verified.Kernel.Terms
import Verified.Placed.Cells
import Verified.Syntax.Tokens

/-! # The steps of a proof about finite games, and how they are read

Nothing here is trusted: whatever is read, the kernel checks. -/

namespace Verified

/-- A term as a step writes it. -/
inductive Written (cx : Context) where
  | term (term : Term cx)
  | form (negated : Bool) (step : Nat)

/-- Links, each with the rest of its chain, and ends. Steps are counted from 0. -/
inductive Chain where
  | verdict (wins : Bool) (rest : Chain)
  | move (term number : Nat) (rest : Chain)
  | shrink (term step : Nat) (rest : Chain)
  | leave (term : Nat) (state : List Nat) (rest : Chain)
  | cut (colours : List Nat) (rest : Chain)
  | remote (step : Nat) (rest : Chain)
  | swap (term step : Nat) (rest : Chain)
  | strike (rest : Chain)
  | cite (step : Nat) (forget : Bool)
  | invariant (witness : List Nat)
  | leaf (word : Word)

inductive Argument where
  | chain (chain : Chain)
  | replies (chains : List Chain)

inductive Step (cx : Context) where
  | atom (a : Atom)
  | braces (left right : List Nat)
  | value (term : Written cx) (form : Nat)
  | equals (term : Written cx) (form : Nat) (first second : Chain)
  | nimber (term : Written cx) (form : Nat) (witness : List Nat)
  | sequence (term : Written cx) (mask : Nat) (values : List Nat)
  | period (term : Written cx) (start length : Nat)
  | goal (starter : Player) (terms : List (Written cx)) (argument : Argument)
  | prove (argument : Argument)

/-- What a term can be of. -/
inductive Kind (cx : Context) where
  | form
  | board (rules : Fin cx.boards.size)
  | general (rules : Fin cx.generals.size)

/-- The kinds by their numbers in the binary form, with their names in the text form. -/
abbrev Kinds (cx : Context) := Array (String × Kind cx)

namespace Reader
variable {cx : Context}

/-- The set whose members are the bits of the next bytes, from `place` on. -/
private def plane (lo hi : UInt64) (place : UInt8) : (count : Nat) → Reader Bits
  | 0 => pure ⟨lo, hi⟩
  | count + 1 => do
    let bits := (← byte).toUInt64 <<< place.toUInt64
    if place < 64 then plane (lo ||| bits) hi (place + 8) count else plane lo (hi ||| bits) (place + 8) count

private def packedGrid (symbols : Nat) : Reader Grid := do
  let rows ← byte
  let cols ← byte
  let some shape := Shape.make? rows.toNat cols.toNat | reject "a board has 1 to 128 cells"
  let next (needed : Bool) : Reader Bits :=
    if needed then plane 0 0 0 ((shape.rows * shape.cols + 7) / 8) else pure .empty
  let grid := Grid.ofPlanes shape (← next true) (← next (symbols ≥ 2)) (← next (symbols ≥ 4)) (← next (symbols ≥ 8))
  let isUnknown (extra : Nat) := !(grid.holding (symbols + 1 + extra)).isEmpty
  let unused := if symbols < 4 then symbols % 2 ^^^ 1 else if symbols < 8 then 7 - symbols else 15 - symbols
  if (grid.live &&& ~~~shape.all).isEmpty && !(List.range unused).any isUnknown then pure grid
  else reject "a board holds an unknown symbol"

private def speltGrid (game : Ruleset) : Reader Grid := do
  let some grid := Grid.ofRows? (← readRows game.written.symbols game.walls (← needed))
    | reject "a board has 1 to 128 cells"
  return grid

/-- A board of the size that some patterns are placed on. -/
def sizedGrid (game : Placed.Ruleset) : Reader Grid := do
  let grid ← if ← isBinary then packedGrid game.symbols.length else do
    let rows ← readRows game.symbols [] (← needed)
    let some ⟨grid, _⟩ := (Shape.make? rows.length rows.head!.length).bind (Grid.ofCodes? · rows.flatten)
      | reject "a board has 1 to 128 cells"
    pure grid
  if grid.shape.rows == game.rows && grid.shape.cols == game.cols then pure grid
  else reject "a board has another size than its ruleset"

private def kind (kinds : Kinds cx) : Reader (Bool × Kind cx) := do
  if ← isBinary then
    let code ← number
    if let some (_, kind) := kinds[code / 2]? then return (code % 2 == 1, kind)
  else
    let text ← needed
    if text.startsWith '+' || text.startsWith '-' then
      let name := (text.drop 1).toString
      if let some (_, kind) := kinds.find? (·.1 == name) then return (text.startsWith '-', kind)
  reject "expected a term: a sign, then `form` or a ruleset of the head"

def term (kinds : Kinds cx) : Reader (Written cx) := do
  match ← kind kinds with
  | (negated, .form) => return .form negated (← reference)
  | (negated, .board rules) =>
    let game := cx.boards[rules]
    return .term (.board negated rules (← if ← isBinary then packedGrid game.written.symbols.length else speltGrid game))
  | (negated, .general rules) =>
    if let .placed game := cx.generals[rules].game then
      return .term (.general negated rules ((← sizedGrid game).toList (game.rows * game.cols)))
    let state ← state
    cx.generals[rules].admit state
    return .term (.general negated rules state)

private def colours : Reader (List Nat) := do
  let colours ← if ← isBinary then do
      let count := (← byte).toNat
      let bytes ← times byte ((count + 3) / 4)
      pure ((List.range count).map fun k => (bytes[k / 4]! >>> (2 * k % 8).toUInt8 &&& 3).toNat)
    else pure ((← needed).toList.map fun digit => "0123".toList.idxOf digit)
  if colours.isEmpty || colours.any (· ≥ 4) then reject "colours are digits 0 to 3"
  return colours

/-- The most links that a chain may have. A sum may need one for each term. -/
def longestChain : Nat := 30000

/-- The rest of a chain, after its next keyword if that has been read. `struck` says that a `strike` has
left the order of the terms unspecified. -/
private def chain (opened : Option Word := none) (struck : Bool := false) : (fuel : Nat := longestChain) → Reader Chain
  | 0 => beyond s!"a chain has more than {longestChain} links"
  | fuel + 1 => do
    if opened.isNone then
      if let some number ← takeShortMove then
        if struck then reject "`move` cannot follow `strike`"
        return .move 0 number (← chain none struck fuel)
    let word ← opened.elim word pure
    if struck && word matches .move | .shrink | .leave | .swap | .cut then
      reject s!"`{word.text}` cannot follow `strike`"
    match word with
    | .wins | .loses => return .verdict (word == .wins) (← chain none struck fuel)
    | .move => return .move (← number) (← number) (← chain none struck fuel)
    | .shrink => return .shrink (← number) (← reference) (← chain none struck fuel)
    | .leave => return .leave (← number) (← state) (← chain none struck fuel)
    | .cut => return .cut (← colours) (← chain none struck fuel)
    | .remote => return .remote (← reference) (← chain none struck fuel)
    | .swap => return .swap (← number) (← reference) (← chain none struck fuel)
    | .strike => return .strike (← chain none true fuel)
    | .by | .last => return .cite (← reference) (word == .last)
    | .stuck | .part | .values | .mean | .twoAhead | .nim | .packing | .mirror | .period => return .leaf word
    | .invariant => return .invariant (← counted number).toList
    | .copycat => beyond s!"the end `{word.text}` is not covered"
    | _ => reject s!"`{word.text}` is no reason; is an answer missing?"

private def argument : Reader Argument := do
  if let some number ← takeShortMove then return .chain (.move 0 number (← chain))
  match ← word with
  | .replies => return .replies (← counted chain).toList
  | opened => return .chain (← chain opened)

/-- The rest of a step that opens with a keyword. -/
def step (kinds : Kinds cx) : Word → Reader (Step cx)
  | .atom => return .atom (← readAtom (← text).toList)
  | .braces => return .braces (← counted reference).toList (← counted reference).toList
  | .value => return .value (← term kinds) (← reference)
  | .equals => return .equals (← term kinds) (← reference) (← chain) (← chain)
  | .nimber => return .nimber (← term kinds) (← reference) (← counted number).toList
  | .sequence => return .sequence (← term kinds) (← number) (← counted number).toList
  | .period => return .period (← term kinds) (← number) (← number)
  | .prove => return .prove (← argument)
  | word@Word.first | word@Word.second => do
    let count ← number
    if count > 10000 then reject "a sum has more than 10000 terms"
    return .goal (if word == .first then .left else .right) (← times (term kinds) count).toList (← argument)
  | word => reject s!"a step about these games cannot start with `{word.text}`"

end Reader
end Verified
