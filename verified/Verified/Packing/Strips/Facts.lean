import Std.Data.HashMap.Basic
import Verified.Failure
import Verified.Packing.Strips.Theory
import Verified.Spec.Claims

/-! # What is known of the boards of a strip, and the steps that add to it -/

namespace Verified.Strips
open Game

structure Fact (strip : Strip) where
  length : Nat
  starter : Player
  winner : Player
  won : (strip.game length).Wins .normal winner starter

/-- Each fact is kept under its length and whether Left starts. -/
structure Facts (strip : Strip) where
  table : Std.HashMap (Nat × Bool) (Fact strip) := ∅

namespace Facts
variable {strip : Strip} {runner : Player}

def enter (facts : Facts strip) (fact : Fact strip) : Facts strip :=
  ⟨facts.table.insert (fact.length, fact.starter == .left) fact⟩

def has (facts : Facts strip) (winner starter : Player) (length : Nat) : Bool :=
  match facts.table[(length, starter == Player.left)]? with
  | some fact => decide (fact.length = length ∧ fact.starter = starter ∧ fact.winner = winner)
  | none => false

theorem won {facts : Facts strip} {winner starter : Player} {length : Nat} (has : facts.has winner starter length) :
    (strip.game length).Wins .normal winner starter := by
  unfold Facts.has at has
  split at has
  next fact _ =>
    obtain ⟨rfl, rfl, rfl⟩ := of_decide_eq_true has
    exact fact.won
  next => cases has

def need (facts : Facts strip) (winner starter : Player) (length : Nat) :
    Checked (PLift ((strip.game length).Wins .normal winner starter)) :=
  if has : facts.has winner starter length then pure ⟨won has⟩
  else reject s!"nothing shows that win at length {length}"

/-- The lengths of the terms of a position, if they are all boards of the strip. -/
private def lengthsOf (strip : Strip) :
    (position : Position) → Option { lengths : List Nat // position.game = (lengths.map strip.game).sum }
  | [] => some ⟨[], rfl⟩
  | (false, .board game rows) :: later => do
    let ⟨lengths, rest⟩ ← lengthsOf strip later
    let length := if strip.isWide then (rows.headD []).length else rows.length
    if same : game.rules = strip.rules ∧ rows = strip.rows length then
      some ⟨length :: lengths, by
        show game.rules.game (.ofRows rows) + Position.game later = strip.game length + (lengths.map strip.game).sum
        rw [rest, Strip.game, ← same.1, ← same.2]⟩
    else none
  | _ => none

private def ofSum (isRunner : strip.IsRunner runner) (starter winner : Player) :
    (lengths : List Nat) → (lengths.map strip.game).sum.Wins .normal winner starter → Option (Fact strip)
  | [], _ => none
  | [length], wins => some ⟨length, starter, winner, (Same.add_zero _).wins wins⟩
  | length :: next :: later, wins =>
    if hers : winner = runner then
      some ⟨(length :: next :: later).sum, starter, winner, Strip.of_pieces (hers ▸ isRunner) wins⟩
    else none

/-- Takes over what a part has proved. One about other boards or another convention gives nothing. -/
def cite (facts : Facts strip) (isRunner : strip.IsRunner runner) (part : Claims) (hold : part.Hold) : Facts strip :=
  if normal : part.play = .normal then
    match lengthsOf strip part.position with
    | none => facts
    | some ⟨lengths, same⟩ =>
      let found := part.claims.attach.filterMap fun
        | ⟨.wins starter winner, listed⟩ =>
          ofSum isRunner starter winner lengths (by rw [← same, ← normal]; exact hold _ listed)
        | _ => none
      found.foldl enter facts
  else facts

/-- The step `cut`. -/
def join (facts : Facts strip) (isRunner : strip.IsRunner runner) (starter : Player) (a b : Nat) :
    Checked (Facts strip) := do
  let ⟨first⟩ ← facts.need runner starter a
  let ⟨second⟩ ← facts.need runner runner.opponent b
  return facts.enter ⟨a + b, starter, runner, Strip.join isRunner first second⟩

/-- Whether the facts give the first entries of a list of outcomes. -/
private def covers (facts : Facts strip) (least : Nat) (entry : Nat → Option Outcome) : (count : Nat) → Bool
  | 0 => true
  | place + 1 =>
    (entry place).all (fun outcome =>
      facts.has outcome.leftFirst .left (least + place) && facts.has outcome.rightFirst .right (least + place)) &&
    covers facts least entry place

private theorem covered {facts : Facts strip} {least count : Nat} {entry : Nat → Option Outcome}
    (all : covers facts least entry count) : ∀ place < count, ∀ outcome, entry place = some outcome →
      ∀ starter, (strip.game (least + place)).Wins .normal (outcome.winner starter) starter := by
  induction count with
  | zero => nofun
  | succ last ih =>
    rw [covers, Bool.and_eq_true] at all
    intro place less outcome listed starter
    by_cases same : place = last
    · subst same
      have both := all.1
      rw [listed, Option.all_some, Bool.and_eq_true] at both
      cases starter
      · exact won both.1
      · exact won both.2
    · exact ih all.2 place (by omega) outcome listed starter

/-- The step `prove`. -/
def prove (facts : Facts strip) (isRunner : strip.IsRunner runner) (stride : Nat) :
    (claim : Strips.Claim) → Checked (PLift (claim.Holds strip))
  | .wins length starter winner =>
    if stride = 0 then facts.need winner starter length else reject "a claim about one board has no stride"
  | .outcomes least first [] =>
    if stride ≠ 0 then reject "outcomes that do not repeat have no stride"
    else if all : covers facts least (outcomeAt first []) first.length then
      pure ⟨fun place outcome listed => covered all place (by simp [outcomeAt] at listed; omega) outcome listed⟩
    else reject "a length has no such outcome"
  | .outcomes least first cycle => do
    let ⟨second⟩ ← facts.need runner runner.opponent stride
    if cycle.all (·.isNone) then reject "the period says nothing"
    else if fits : 0 < stride ∧ stride % cycle.length = 0 then
      if hers : ∀ entry ∈ cycle, entry = none ∨ entry = some ⟨runner, runner⟩ then
        if all : covers facts least (outcomeAt first cycle) (first.length + stride) then
          pure ⟨Strip.every_length isRunner fits.1 fits.2 second hers (covered all)⟩
        else reject "a length has no such outcome"
      else reject "a cut carries only one player's wins to longer boards"
    else reject "the stride is no multiple of the period"

end Facts
end Verified.Strips
