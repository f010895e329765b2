import Verified.Kernel.Branch
import Verified.Syntax.Claims
import Verified.Kernel.Claims
import Verified.Graphs.Rules
import Verified.Graphs.Geography.Rules
import Verified.Heaps.Rules
import Verified.Heaps.Wythoff.Rules
import Verified.Placed.Summands

/-! # The checker of proofs about finite games

`Finite.start` and `Finite.finish` pass on the statement that the head makes, and so are trusted. -/

namespace Verified
open Game

/-- Only patterns have the lines `map` and `weights` as witnesses. -/
def General.rules (witnesses : List Line := []) : General → Checked GeneralRules
  | .graph game => game.rules
  | .heaps rule => pure rule.rules
  | .wythoff => pure Wythoff.rules
  | .geography game => game.rules
  | .placed game => return (← Placed.Prepared.make game witnesses).rules

namespace Finite

/-- A proof of which some steps have been checked. -/
structure State where
  cx : Context
  kinds : Kinds cx
  head : Claims
  /-- The claims that are still to be proved. -/
  waiting : List Claim
  enough : (∀ claim ∈ waiting, claim.Holds cx.play head.position) → head.Hold
  store : Store cx

/-- The kinds of the terms, in the order of the head. -/
private def kindsOf (cx : Context) (rulesets : List Declared) : Kinds cx := Id.run do
  let mut kinds : Kinds cx := #[("form", .form)]
  let mut boards := List.finRange cx.boards.size
  let mut generals := List.finRange cx.generals.size
  for ruleset in rulesets do
    match ruleset, boards, generals with
    | .rewriting game _, next :: later, _ =>
      kinds := kinds.push (game.name, .board next)
      boards := later
    | .general .., _, next :: later | .placed .., _, next :: later =>
      kinds := kinds.push (s!"{ruleset.label.head!}#{kinds.size}", .general next)
      generals := later
    | _, _, _ => pure ()
  return kinds

def start (head : Head) (parts : List Proved) : Checked State := do
  let rulesets ← head.rulesets
  let claims ← Claims.read head rulesets
  let lemmas := head.lemmas
  head.checkLemmas
  let boards ← rulesets.filterMapM fun
    | .rewriting game witnesses => some <$> Ruleset.make game witnesses
    | _ => pure none
  let generals ← rulesets.filterMapM fun
    | .general _ game => some <$> game.rules
    | .placed _ game witnesses => some <$> General.rules witnesses (.placed game)
    | _ => pure none
  let cx : Context := { play := claims.play, boards := boards.toArray, generals := generals.toArray, lemmas }
  let parts := parts.filterMap fun
    | ⟨.finite part, hold⟩ => some ⟨part, hold⟩
    | _ => none
  return { cx, kinds := kindsOf cx rulesets, head := claims, waiting := claims.claims, enough := id, store := { parts } }

open Judge in
private def termOf {cx : Context} : Written cx → Judge cx (Term cx)
  | .term term => pure term
  | .form negated step => return .form negated (← form step)

open Judge in
/-- Checks a step other than `prove`, and returns what it leaves for later ones. -/
private def check {cx : Context} : Step cx → Judge cx (Finished cx)
  | .atom a => return .form (← compute (Arithmetic.atom a))
  | .braces left right => return .form (← compute (Arithmetic.braces (← left.mapM form) (← right.mapM form)))
  | .value term step => do
    valueStep (← termOf term) (← form step)
    return .nothing
  | .equals term step first second => do
    equalsStep (← termOf term) (← form step) first second
    return .nothing
  | .nimber term step witness => do
    nimberStep (← termOf term) (← form step) witness
    return .nothing
  | .sequence term mask values => do
    sequenceStep (← termOf term) mask values
    return .nothing
  | .period term start length => do
    periodStep (← termOf term) start length
    return .nothing
  | .goal starter written argument => do
    let terms ← written.mapM termOf
    return .fact starter terms (← argue starter terms argument).down
  | .prove _ => return .nothing

/-- Checks a step. It can be cited only afterwards. -/
def step : (state : State) → Step state.cx → Checked State
  | ⟨_, _, _, [], _, _⟩, .prove _ => reject "no claim is left to prove"
  | ⟨cx, kinds, head, claim :: later, enough, store⟩, .prove argument =>
    match Judge.prove head.position argument claim store with
    | .error failure _ => .error (failure.within s!"for claim {head.claims.length - later.length}, ")
    | .ok ⟨holds⟩ store => pure ⟨cx, kinds, head, later, fun rest => enough (List.forall_mem_cons.2 ⟨holds, rest⟩),
        { store with finished := store.finished.push .nothing }⟩
  | ⟨cx, kinds, head, waiting, enough, store⟩, step =>
    match check step store with
    | .error failure _ => .error failure
    | .ok finished store => pure ⟨cx, kinds, head, waiting, enough, { store with finished := store.finished.push finished }⟩

def finish (state : State) : Checked Proved :=
  match state.waiting, state.enough with
  | [], enough => pure ⟨.finite state.head, enough nofun⟩
  | waiting, _ => reject s!"claim {state.head.claims.length + 1 - waiting.length} has no proof"

end Finite

def Finite.branch : Branch where
  State := Finite.State
  Step state := Step state.cx
  start := Finite.start
  read state := Reader.step state.kinds
  step := Finite.step
  finish := Finite.finish

end Verified
