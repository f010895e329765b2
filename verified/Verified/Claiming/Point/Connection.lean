import Verified.Claiming.Point.Web

/-! # Checking connections and their carriers

A connection says: if a player has the cells `own`, and the opponent has none of the carrier, then she can link two
places, whatever else the board holds and even if either player may pass.
-/

namespace Verified.Claiming

structure Connection where
  player : Player
  first : Bool
  /-- The two places, the lower first, unless the connection is to win. -/
  ends : Option (Nat × Nat)
  own : Nat
  carrier : Nat

inductive Link where
  | take (cell : Nat)
  | dead (cell : Nat)
  | pair (a b : Nat)
  | yield (a b : Nat)
  | turn
  | transpose

/-- An earlier step, and whether it is then forgotten. -/
abbrev Cite := Nat × Bool

inductive Threat where
  | cite (cite : Cite)
  | key (cell : Nat) (cites : List Cite)

structure Reversal where
  cell : Nat
  answer : Nat
  pairs : List (Nat × Nat)

inductive Way where
  | link (link : Link) (rest : Way)
  | cite (cite : Cite)
  | chain (cites : List Cite)
  | barrier
  | either (threats : List Threat) (reversals : List Reversal)

/-- The connection of each step, unless it has none or is forgotten. -/
abbrev Facts := Array (Option Connection)

def Facts.find (facts : Facts) (cite : Cite) : Checked Connection :=
  match facts[cite.1]? with
  | some (some fact) => pure fact
  | _ => reject s!"step {cite.1 + 1} is no connection, or is forgotten"

/-- Rejects the proof unless the test holds. -/
@[macro_inline] def require (test : Bool) (reason : String) : Checked Unit := if test then pure () else reject reason

namespace Connection
variable (web : Web) (facts : Facts) (goal : Connection)

def spared : Nat := goal.own ||| goal.carrier

def owning (cell : Nat) : Connection := { goal with own := goal.own ||| bit cell, carrier := without goal.carrier (bit cell) }

def places : Nat × Nat := goal.ends.getD (web.size, web.size + 1)

def checkAdmits (fact : Connection) : Checked Unit := do
  require (fact.player = goal.player) "a cited connection is the other player's"
  require (isSubset fact.own goal.own) "a cited connection needs a cell that the player does not own"
  require (isSubset fact.carrier goal.spared) "a cited connection's carrier is not within this one"
  require (goal.first || !fact.first) "a cited connection needs the first move"

def checkFollows (fact : Connection) : Checked Unit := do
  require (fact.ends = goal.ends) "a cited connection joins other places"
  goal.checkAdmits fact

/-- What holds of winning need not hold of linking two other places. -/
def checkWinning : Checked Unit := require goal.ends.isNone "this reason holds only between the two sides"

def take (cell : Nat) : Checked Connection := do
  require goal.first "the winner moves out of turn"
  require (goal.spared.testBit cell) "the key is outside the carrier"
  return { goal.owning cell with first := false }

def pair (a b : Nat) : Checked Connection := do
  require (a != b && goal.spared.testBit a && goal.spared.testBit b) s!"cells {a} and {b} are not captured"
  web.checkDead goal.player (goal.own ||| bit a) goal.spared b
  web.checkDead goal.player (goal.own ||| bit b) goal.spared a
  return (goal.owning a).owning b

def reflected (player : Player) (f : Nat → Nat) : Connection := { goal with
  player
  own := maskOf (fun v => goal.own.testBit (f v)) web.size
  carrier := maskOf (fun v => goal.carrier.testBit (f v)) web.size }

/-- A goal that implies this one. -/
def follow : Link → Checked Connection
  | .take cell => goal.take cell
  | .dead cell => do
    web.allow "dead-cells" *> web.checkCell cell
    goal.checkWinning
    web.checkDead goal.player goal.own goal.spared cell
    return goal.owning cell
  | .pair a b => do
    web.allow "dead-cells"
    goal.checkWinning
    goal.pair web a b
  | .yield a b => do
    web.allow "dead-cells" *> web.checkCell a *> web.checkCell b
    goal.checkWinning
    require (a != b && !goal.own.testBit a && !goal.own.testBit b) s!"cells {a} and {b} are not captured"
    let wider := { goal with carrier := goal.carrier ||| bit a ||| bit b }
    web.checkDead goal.player goal.own (without wider.spared (bit a)) b
    web.checkDead goal.player goal.own (without wider.spared (bit b)) a
    return wider
  | .turn => do
    goal.checkWinning
    require web.shape.isSome "only a Hex board can be turned"
    return goal.reflected web goal.player web.turned
  | .transpose => do
    web.allow "crossing"
    goal.checkWinning
    let side := (web.shape.getD (0, 0)).1
    require (web.shape = some (side, side)) "only a square Hex board can be transposed"
    return goal.reflected web goal.player.opponent (transposed side)

/-- The empty cells that the cited connections need, of which no two share one, and the places that each links. -/
def series : List Cite → Checked (Nat × List (Nat × Nat))
  | [] => pure (0, [])
  | cite :: cites => do
    let fact ← facts.find cite
    { goal with first := false }.checkAdmits fact
    let (needed, spans) ← series cites
    require (needed &&& fact.carrier == 0) "two carriers of a chain overlap"
    return (needed ||| (fact.carrier &&& goal.carrier), fact.places web :: spans)

/-- What is next to the place, if the spans count as edges. -/
def spanned (near place : Nat) : List (Nat × Nat) → Nat
  | [] => near
  | (a, b) :: spans => spanned (if a = place then near ||| bit b else if b = place then near ||| bit a else near) place spans

/-- Checks connections in series, and returns the empty cells that they need. -/
def chain (cites : List Cite) : Checked Nat := do
  require (goal.player = .left || (web.shape.isSome && "crossing" ∈ web.lemmas)) "Right has chains only in Hex, by `crossing`"
  let (needed, spans) ← goal.series web facts cites
  let reached ← web.reach (fun place => spanned (web.near goal.player place) place spans) goal.own (goal.places web).1
  require (reached.testBit (goal.places web).2) "the chain does not join its places"
  return needed

/-- Checks that a threat meets the goal moving first, and returns the cells that can stop it. -/
def gap : Threat → Checked Nat
  | .cite cite => do
    let fact ← facts.find cite
    { goal with first := true }.checkFollows fact
    return if fact.first then fact.carrier else 0
  | .key cell cites => do
    require (goal.spared.testBit cell) "the key is outside the carrier"
    return (← (goal.owning cell).chain web facts cites) ||| bit cell

def pairs (goal : Connection) : List (Nat × Nat) → Checked Connection
  | [] => pure goal
  | (a, b) :: rest => do pairs (← goal.pair web a b) rest

def checkReversal (reversal : Reversal) : Checked Unit := do
  web.allow "dead-cells"
  goal.checkWinning
  require (reversal.cell < web.size) s!"the board has no cell {reversal.cell}"
  let moved := { goal with own := without goal.own (bit reversal.cell), carrier := without goal.carrier (bit reversal.cell) }
  require (moved.spared.testBit reversal.answer) s!"the answer to cell {reversal.cell} is outside the carrier"
  let after ← (moved.owning reversal.answer).pairs web reversal.pairs
  web.checkDead goal.player after.own after.spared reversal.cell

/-- The cells of the carrier that stop every threat. -/
def stoppers : List Threat → Checked Nat
  | [] => pure goal.carrier
  | threat :: threats => do return (← goal.gap web facts threat) &&& (← stoppers threats)

def check (goal : Connection) : Way → Checked Unit
  | .link link rest => do check (← goal.follow web link) rest
  | .cite cite => do goal.checkFollows (← facts.find cite)
  | .chain cites => do let _ ← goal.chain web facts cites
  | .barrier => do
    goal.checkWinning
    require (goal.player = .right && !(← web.hasRoute (web.others goal.own))) "the player's cells are no barrier to Left's routes"
  | .either threats reversals => do
    require (!threats.isEmpty) "`either` needs a branch"
    let stoppers ← goal.stoppers web facts threats
    reversals.forM (goal.checkReversal web)
    let left := reversals.foldr (fun reversal left => without left (bit reversal.cell)) stoppers
    require (left == 0) s!"a move on cell {left.log2} stops every branch"

end Connection
end Verified.Claiming
