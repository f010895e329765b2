import Std.Data.HashMap
import Verified.Kernel.Branch
import Verified.Claiming.Head
import Verified.Claiming.Steps
import Verified.Claiming.Link.TreesSound
import Verified.Claiming.Point.RefereeSound

/-! # The checkers of Hex and the point game, and of the link game

`Agenda.start` puts together the statement, and so is trusted. -/

namespace Verified.Claiming

/-- The claims of a statement that are not yet proved. -/
structure Agenda (game : Contest) where
  stones : Stones
  statement : Statement
  pending : List Claim
  enough : (∀ claim ∈ pending, claim.Holds game stones) → statement.Holds
  /-- What the earlier parts of the file showed on the same board. -/
  parts : List Goal
  met : ∀ goal ∈ parts, goal.IsMet game

private def goalsOf (board : Board) : Proved → List { goal : Goal // goal.IsMet board.game }
  | ⟨.claiming other stones claims .., hold⟩ =>
    if same : other = board then claims.attach.filterMap fun
      | ⟨.wins starter winner, listed⟩ => some ⟨{ starter, winner, stones }, same ▸ hold _ listed⟩
      | _ => none
    else []
  | _ => []

def Agenda.start {game : Contest} (head : Head) (opening : Opening) (claims : List Claim) (parts : List Proved)
    (same : game = opening.board.game) : Agenda game :=
  let parts := parts.flatMap (goalsOf opening.board)
  let stones : Stones := (opening.stones.getD · none)
  -- Any other ruleset is spelt out in the position.
  let tagged := (head.all "ruleset").filter (·.words.any (·.startsWith "@"))
  { stones, pending := claims
    statement := .claiming opening.board stones claims opening.names (" ".intercalate head.position) (tagged.map Line.text)
    enough := fun each => by subst same; exact each
    parts := parts.map (·.val)
    met := List.forall_mem_map.2 fun goal _ => same ▸ goal.property }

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
  /-- The goals of the steps `first` and `second`, by their steps. -/
  goals : Std.HashMap Nat { goal : Goal // goal.IsMet web.game } := {}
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
  let { web, valid, facts, hold, goals, agenda } := state
  let close (agenda : Agenda web.game) (cites : List Cite) (fact : Option Connection)
      (holds : ∀ stated, some stated = fact → stated.Holds web) (goal : Option { goal : Goal // goal.IsMet web.game } := none) :
      Checked PointState := do
    let (toGoals, toFacts) := cites.partition (goals.contains ·.1)
    let kept ← Ensures.attach (facts.forget toFacts) (Facts.forget_sound hold toFacts)
    let goals ← toGoals.foldlM (init := goals) fun goals (step, forget) =>
      if !goals.contains step then reject s!"step {step + 1} is forgotten" else pure (if forget then goals.erase step else goals)
    return { web, valid, agenda
             goals := goal.elim goals (goals.insert kept.val.size)
             facts := kept.val.push fact
             hold := fun stated listed => (Array.mem_push.1 listed).elim (kept.property stated) (holds stated) }
  have fair := Web.referee_fair hold (goals := fun step => goals[step]?.map (·.val))
    (fun _ _ found => (Option.map_eq_some_iff.1 found).elim fun goal same => same.2 ▸ goal.property) agenda.met
  match step with
  | .connection stated way => do
    let checked ← (stated.check_sound valid hold way).attach
    close agenda way.cites stated fun _ same => Option.some.inj same ▸ checked.property
  | .goal goal argument => do
    let met ← (Referee.prove_sound (stones := goal.stones) fair (.wins goal.starter goal.winner) argument).attach
    close agenda (argument.ends.filterMap id) none nofun (some ⟨goal, met.property⟩)
  | .prove argument => do
    close (← agenda.next _ (Referee.prove_sound fair · argument)) (argument.ends.filterMap id) none nofun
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
  start head parts := do
    let (opening, claims) ← readHead head
    let lemmas := head.lemmas
    head.checkLemmas
    match board : opening.board with
    | .hex rows columns =>
      if large : 0 < rows ∧ 0 < columns then
        return { web := .ofHex rows columns lemmas, valid := Web.ofHex_valid large.1 large.2 lemmas
                 agenda := .start head opening claims parts (board ▸ Web.ofHex_game ..) }
      else reject "the board has no cell"
    | .point network =>
      return { web := .ofNetwork network lemmas, valid := Web.ofNetwork_valid ..
               agenda := .start head opening claims parts (board ▸ Web.ofNetwork_game ..) }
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
  Step _ := Argument (Option (Array Nat))
  start head parts := do
    let (opening, claims) ← readHead head
    head.checkLemmas
    match board : opening.board with
    | .link network =>
      if sound : Links.isSound network then
        return { network, sound, hasLemma := "two-trees" ∈ head.lemmas, agenda := .start head opening claims parts (by rw [board]) }
      else reject "the two ends are one"
    | _ => reject "the position is no link game"
  read state word :=
    if word == .prove then readArgument state.network.edges.size readTrees
    else if word ∈ [.first, .second, .atom, .braces] then Reader.beyond s!"`{word.text}` is not covered in the link game"
    else Reader.reject s!"a step of the link game cannot start with `{word.text}`"
  step state argument := do
    require (state.hasLemma || argument.ends.all Option.isNone) "the head does not list the lemma `two-trees`"
    return { state with agenda := ← state.agenda.next _ (Referee.prove_sound (Links.referee_fair state.sound state.agenda.met) · argument) }
  finish state := state.agenda.finish

def branchOf (head : Head) : Branch :=
  if (head.all "ruleset").any (·.words.headD "" ∈ ["hex", "point"]) then pointBranch else linkBranch

end Verified.Claiming
