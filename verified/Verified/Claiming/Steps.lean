import Verified.Syntax.Tokens
import Verified.Claiming.Claims
import Verified.Claiming.Point.Connection

/-! # Reading the steps about Hex, the point game and the link game

Nothing here is trusted: whatever steps are read, they are checked.
-/

namespace Verified.Claiming
open Reader (number counted word)

/-! ## `prove` -/

/-- The next keyword, or the number of a move that is written in one byte. -/
private def wordOrMove : Reader (Word ⊕ Nat) := do
  match ← Reader.takeShortMove with
  | some move => pure (.inr move)
  | none => .inl <$> word

private def onlyTerm : Reader Unit := do
  if (← number) != 0 then Reader.reject "there is no such term"

/-- The link whose play leaves this state, which lists 2k for a secured link k, and 2k + 1 for a deleted one. -/
private def leaving (size : Nat) (state : List Nat) (stones : Stones) (player : Player) (_ : List Nat) : Option Nat := do
  let link := (← state.find? fun played => (stones (played / 2)).isNone) / 2
  let played := (List.range size).filterMap fun k => (stones.put link player k).map (2 * k + if · = .left then 0 else 1)
  if played = state then link else none

private def readChain {End : Type} (links : Option Nat) (last : Word → Reader End) (opening : Word ⊕ Nat) : Reader (Chain End) := do
  let verdict := match opening with
    | .inl .wins => some true
    | .inl .loses => some false
    | _ => none
  let numbered (move : Nat) : Reader (Chain End) := return { verdict, move := some fun _ _ moves => moves[move]?, last := ← last (← word) }
  match ← if verdict.isSome then wordOrMove else pure opening, links with
  | .inr move, _ => numbered move
  | .inl .move, _ => numbered (← onlyTerm *> number)
  | .inl .leave, some size => return { verdict, move := leaving size (← onlyTerm *> Reader.state), last := ← last (← word) }
  | .inl other, _ => return { verdict, move := none, last := ← last other }

/-- In the link game `links` is their number. -/
def readArgument {End : Type} (links : Option Nat) (last : Word → Reader End) : Reader (Argument End) := do
  match ← wordOrMove with
  | .inl .replies => return .replies (← counted do readChain links last (← wordOrMove)).toList
  | opening => .chain <$> readChain links last opening

/-- The digits of the witness of `two-trees`, or none for `part`. -/
def readTrees : Word → Reader (Option (Array Nat))
  | .part => pure none
  | .invariant => return (← counted number).flatMap fun digits => (Nat.toDigits 10 digits).toArray.map (·.toNat - '0'.toNat)
  | other => Reader.reject s!"`{other.text}` is out of place in the link game"

/-! ## Connections -/

inductive PointStep where
  | connection (stated : Connection) (way : Way)
  | routes (routes : List Nat) (cut : Nat)
  | goal (goal : Goal) (argument : Argument (Option Cite))
  | prove (argument : Argument (Option Cite))

private def list {α : Type} (item : Reader α) : Reader (List α) := do
  let count ← number
  if count > 256 then Reader.reject "a list has more than 256 items"
  return (← Reader.times item count).toList

private def readCite : Word → Reader Cite
  | .by => return (← Reader.reference, false)
  | .last => return (← Reader.reference, true)
  | other => Reader.reject s!"`{other.text}` is out of place in the point game"

private def cites : Reader (List Cite) := list (word >>= readCite)

private def readThreat : Reader Threat := do
  match ← word with
  | .key => return .key (← number) (← cites)
  | other => .cite <$> readCite other

private def readWay (web : Web) : Reader Way := do
  let cell : Reader Nat := do
    let cell ← number
    web.checkCell cell
    return cell
  let reversal : Reader Reversal := return { cell := ← cell, answer := ← cell, pairs := ← list do return (← cell, ← cell) }
  let mut links : List Link := []
  repeat
    let finish (way : Way) := links.foldl (fun way link => .link link way) way
    match ← word with
    | .take => links := .take (← cell) :: links
    | .dead => links := .dead (← cell) :: links
    | .pair => links := .pair (← cell) (← cell) :: links
    | .yield => links := .yield (← cell) (← cell) :: links
    | .turn => links := .turn :: links
    | .transpose => links := .transpose :: links
    | .chain => return finish (.chain (← cites))
    | .barrier => return finish .barrier
    | .either => return finish (.either (← list readThreat) (← list reversal))
    | .pairing => Reader.beyond "`pairing` is not covered"
    | other => return finish (.cite (← readCite other))
  Reader.cutOff

/-- A term's player, and the two planes of its codes: 1 for `.`, 2 for `x` and 3 for `o`. -/
private def readPlanes (web : Web) : Reader (Player × Nat × Nat) := do
  let (rows, columns) := web.shape.getD (1, web.size)
  let misfit {α : Type} : Reader α := Reader.reject "a term is not a board of the position's size"
  if ← Reader.isBinary then
    let sign ← number
    if sign / 2 != 1 || (← Reader.byte).toNat != rows || (← Reader.byte).toNat != columns then misfit
    let plane : Reader Nat := return (← Reader.times Reader.byte ((web.size + 7) / 8)).foldr (·.toNat + 256 * ·) 0
    let (low, high) := (← plane, ← plane)
    if (low ||| high) >>> web.size != 0 then misfit
    return (if sign = 2 then .left else .right, low, high)
  let name := if web.shape.isSome then "hex" else "point#1"
  let signed ← Reader.needed
  if signed != "+" ++ name && signed != "-" ++ name then Reader.reject s!"{excerpt signed} is not `+{name}` or `-{name}`"
  let written := ((← Reader.needed).split '/').toStringList
  if written.length != rows || written.any (·.length != columns) then misfit
  let cells := (String.join written).toList.toArray
  unless cells.all (".xo#_".contains ·) do Reader.reject "a board holds an unknown symbol"
  let plane (symbol : Char) := maskOf (fun cell => cells[cell]! == symbol || cells[cell]! == 'o') web.size
  return (if signed.startsWith "+" then .left else .right, plane '.', plane 'x')

/-- That the term's player wins on its board, moving second. -/
private def readTerm (web : Web) : Reader Connection := do
  let (player, low, high) ← readPlanes web
  let own := if player = .left then without high low else high &&& low
  return { player, first := false, ends := none, own, carrier := without low high }

private def readEnds (web : Web) : Reader (Option (Nat × Nat)) := do
  let (a, b) := (← number, ← number)
  if a == b || max a b ≥ web.size + 2 then Reader.reject "a connection joins two different places of the board"
  return if min a b == web.size then none else some (min a b, max a b)

private def readReasons : Reader (Argument (Option Cite)) :=
  readArgument none fun word => if word == .part then pure none else some <$> readCite word

private def readGoal (web : Web) (first : Bool) : Reader PointStep := do
  if (← number) != 1 then Reader.reject "a goal is one board"
  let (winner, low, high) ← readPlanes web
  if web.others (low ||| high) != 0 then Reader.reject "a goal is a board of `.`, `x` and `o`"
  let stones : Stones := fun cell => if !high.testBit cell then none else if low.testBit cell then some .right else some .left
  return .goal { starter := if first then winner else winner.opponent, winner, stones } (← readReasons)

def readPointStep (web : Web) : Word → Reader PointStep
  | .secures => return .connection (← readTerm web) (← readWay web)
  | .threatens => return .connection { ← readTerm web with first := true } (← readWay web)
  | .joins => do
    let stated ← readTerm web
    return .connection { stated with ends := ← readEnds web } (← readWay web)
  | .routes => return .routes ((← list (readTerm web)).map (·.carrier)) (← readTerm web).carrier
  | .first => readGoal web true
  | .second => readGoal web false
  | .prove => .prove <$> readReasons
  | other =>
    if other ∈ [.atom, .braces] then Reader.beyond s!"`{other.text}` is not covered in the point game"
    else Reader.reject s!"a step of the point game cannot start with `{other.text}`"

def Way.cites : Way → List Cite
  | .link _ rest => rest.cites
  | .cite only => [only]
  | .chain all => all
  | .barrier => []
  | .either threats _ => threats.flatMap fun
    | .cite only => [only]
    | .key _ all => all

def Argument.ends {End : Type} : Argument End → List End
  | .chain only => [only.last]
  | .replies chains => chains.map (·.last)

end Verified.Claiming
