import Verified.Kernel.Branch
import Verified.Placed.Goals.Chains
import Verified.Placed.Goals.Head

/-! # The checker of proofs about patterns with a goal

`State.start` and `State.finish` pass on the statement that the head makes, and so are trusted. -/

namespace Verified.Placed

/-- A proof of which some steps have been checked. -/
structure State where
  head : Claims
  /-- What the steps call the game. -/
  name : String
  setting : Setting head.game
  /-- The claims that are still to be proved. -/
  waiting : List Claim
  enough : (∀ claim ∈ waiting, claim.Holds head.game head.codes) → head.Hold
  facts : Array (Fact head.game.rules) := #[]

/-- The goals that a claim says are met. -/
private def factsOf {game : Ruleset} {codes : List Nat} (g : Grid) (same : g.codes = .ofList codes) :
    (claim : Claim) → claim.Holds game codes → List (Fact game.rules) :=
  let fact (aim : Aim) (p starter : Player) (gets : game.rules.Gets p starter (.ofList codes) aim) : Fact game.rules :=
    .met aim p (starter = p) g (by rw [← same] at gets; cases p <;> cases starter <;> exact gets)
  fun
  | .wins starter winner, holds => [fact .win winner starter holds]
  | .holds starter p, holds => [fact .hold p starter holds]
  | .draw starter, holds => [fact .hold .left starter (holds _), fact .hold .right starter (holds _)]
  | _, _ => []

private def partOf (game : Ruleset) (shape : Shape) : Proved → List (Fact game.rules)
  | ⟨.goal part, hold⟩ =>
    if same : part.game = game then
      (Grid.ofCodes? shape part.codes).toList.flatMap fun g =>
        part.claims.attach.flatMap fun claim => factsOf g.val g.property claim.val (same ▸ hold _ claim.property)
    else []
  | _ => []

def State.start (head : Head) (parts : List Proved) : Checked State := do
  let (claims, witnesses) ← Claims.read head
  head.checkLemmas
  let prepared ← Prepared.make claims.game witnesses
  let has := head.lemmas.contains
  return {
    head := claims, waiting := claims.claims, enough := id
    name := s!"{(head.all "ruleset").head!.words.head!}#1"
    setting := { prepared with
      hasPairs := has "pairs", hasFollowUp := has "follow-up", hasPotential := has "erdos-selfridge", hasLiveSets :=
        has "live-sets"
      parts := parts.flatMap (partOf claims.game prepared.shape) } }

/-- Checks a step. It can be cited only afterwards. -/
def State.step : State → Step → Checked State
  | ⟨head, name, setting, waiting, enough, facts⟩, .goal ⟨aim, p, first, g⟩ argument =>
    match setting.argue aim p first g argument facts with
    | .error failure _ => .error failure
    | .ok ⟨met⟩ facts => pure ⟨head, name, setting, waiting, enough, facts.push (.met aim p first g met)⟩
  | ⟨_, _, _, [], _, _⟩, _ => reject "no claim is left to prove"
  | ⟨head, name, setting, claim :: later, enough, facts⟩, step =>
    match setting.prove head.codes claim step facts with
    | .error failure _ => .error (failure.within s!"for claim {head.claims.length - later.length}, ")
    | .ok ⟨holds⟩ facts =>
      pure ⟨head, name, setting, later, fun rest => enough (List.forall_mem_cons.2 ⟨holds, rest⟩), facts.push .nothing⟩

def State.finish (state : State) : Checked Proved :=
  match state.waiting, state.enough with
  | [], enough => pure ⟨.goal state.head, enough nofun⟩
  | waiting, _ => reject s!"claim {state.head.claims.length + 1 - waiting.length} has no proof"

def goalBranch : Branch where
  State := State
  Step _ := Step
  start := State.start
  read state := readStep state.head.game state.name
  step := State.step
  finish := State.finish

end Verified.Placed
