import Verified.Branch
import Verified.Claiming.Head
import Verified.Claiming.Steps
import Verified.Claiming.Link.TreesSound
import Verified.Claiming.Point.RefereeSound

/-! # The checkers of Hex and the point game, and of the link game -/

namespace Verified.Claiming

/-- The claims of a statement that are not yet proved. -/
structure Agenda (game : Contest) where
  stones : Stones
  statement : Statement
  pending : List Claim
  enough : (∀ claim ∈ pending, claim.Holds game stones) → statement.Holds

def Agenda.start {game : Contest} (head : Head) (opening : Opening) (claims : List Claim) (same : game = opening.board.game) :
    Agenda game :=
  let stones : Stones := (opening.stones.getD · none)
  { stones, pending := claims
    statement := .claiming opening.board stones claims (" ".intercalate head.position) opening.names
    enough := fun each => by subst same; exact each }

/-- Proves the next claim. -/
def Agenda.next {game : Contest} (agenda : Agenda game) (check : Claim → Checked Unit)
    (sound : ∀ claim, Ensures (check claim) fun _ => claim.Holds game agenda.stones) : Checked (Agenda game) :=
  match listed : agenda.pending with
  | [] => reject "no claim is left to prove"
  | claim :: pending => do
    let proved ← (sound claim).attach
    return { agenda with
      pending
      enough := fun others => agenda.enough (listed ▸ List.forall_mem_cons.2 ⟨proved.property, others⟩) }

def Agenda.finish {game : Contest} (agenda : Agenda game) : Checked Proved :=
  if done : agenda.pending = [] then pure ⟨agenda.statement, agenda.enough (by simp [done])⟩
  else reject "a claim has no step that proves it"

/-! ## Hex and the point game -/

structure PointState where
  web : Web
  valid : web.Valid
  facts : Facts := #[]
  hold : facts.Hold web := by simp [Facts.Hold]
  agenda : Agenda web.game

/-- Forgets the steps that are cited by `last`. -/
def Facts.forget (facts : Facts) : List Cite → Checked Facts
  | [] => pure facts
  | cite :: cites => do
    let _ ← facts.find cite
    Facts.forget (if cite.2 then facts.setIfInBounds cite.1 none else facts) cites

theorem Facts.forget_sound {web : Web} {facts : Facts} (hold : facts.Hold web) (cites : List Cite) :
    Ensures (facts.forget cites) (·.Hold web) := by
  induction cites generalizing facts with
  | nil => exact .pure hold
  | cons cite cites ih =>
    refine .skip fun _ => ih ?_
    split
    · exact fun fact listed => hold fact ((Array.mem_or_eq_of_mem_setIfInBounds listed).resolve_right nofun)
    · exact hold

def PointState.step (state : PointState) (step : PointStep) : Checked PointState :=
  let { web, valid, facts, hold, agenda } := state
  let close (agenda : Agenda web.game) (cites : List Cite) (fact : Option Connection)
      (holds : ∀ stated, some stated = fact → stated.Holds web) : Checked PointState := do
    let kept ← Ensures.attach (facts.forget cites) (Facts.forget_sound hold cites)
    return { web, valid, agenda, facts := kept.val.push fact
             hold := fun stated listed => (Array.mem_push.1 listed).elim (kept.property stated) (holds stated) }
  match step with
  | .connection stated way => do
    let checked ← (stated.check_sound valid hold way).attach
    close agenda way.cites stated fun _ same => Option.some.inj same ▸ checked.property
  | .prove argument => do
    close (← agenda.next _ (Referee.prove_sound (Web.referee_fair hold) · argument)) argument.ends none nofun
  | .routes routes cut => do
    let check : Claim → Checked Unit
      | .routes count => web.checkRoutes agenda.stones count routes cut
      | _ => reject "the next claim is no count of routes"
    let agenda ← agenda.next check fun
      | .routes count => web.checkRoutes_sound agenda.stones count routes cut
      | .wins .. | .winningMoves .. => .reject
    close agenda [] none nofun

def pointBranch : Branch where
  State := PointState
  Step _ := PointStep
  start head _ := do
    let (opening, claims) ← readHead head
    let lemmas := head.lemmas
    unless lemmas.all (· ∈ ["crossing", "dead-cells", "pairing"]) do reject "a point game has lemmas of its own"
    match board : opening.board with
    | .hex rows columns =>
      if large : 0 < rows ∧ 0 < columns then
        return { web := .ofHex rows columns lemmas, valid := Web.ofHex_valid large.1 large.2 lemmas
                 agenda := .start head opening claims (board ▸ Web.ofHex_game ..) }
      else reject "the board has no cell"
    | .point network =>
      return { web := .ofNetwork network lemmas, valid := Web.ofNetwork_valid ..
               agenda := .start head opening claims (board ▸ Web.ofNetwork_game ..) }
    | .link _ => reject "the position is no point game"
  read state := readPointStep state.web
  step := PointState.step
  finish state := state.agenda.finish

/-! ## The link game -/

structure LinkState where
  network : Network
  sound : Links.isSound network = true
  hasLemma : Bool
  agenda : Agenda (Board.link network).game

def linkBranch : Branch where
  State := LinkState
  Step _ := Argument (Array Nat)
  start head _ := do
    let (opening, claims) ← readHead head
    match board : opening.board with
    | .link network =>
      if sound : Links.isSound network then
        return { network, sound, hasLemma := "two-trees" ∈ head.lemmas, agenda := .start head opening claims (by rw [board]) }
      else reject "the two ends are one"
    | _ => reject "the position is no link game"
  read state word :=
    if word == .prove then readArgument state.network.edges.size readTrees
    else Reader.reject "every step of the link game is `prove`"
  step state argument := do
    require (state.hasLemma || argument.ends.isEmpty) "the head does not list the lemma `two-trees`"
    return { state with agenda := ← state.agenda.next _ (Referee.prove_sound (Links.referee_fair state.sound) · argument) }
  finish state := state.agenda.finish

def branchOf (head : Head) : Branch :=
  if (head.all "ruleset").any (·.words.headD "" ∈ ["hex", "point"]) then pointBranch else linkBranch

end Verified.Claiming
