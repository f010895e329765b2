import Verified.Placed.Goals.Steps
import Verified.Placed.Witnesses
import Verified.Placed.Sets.FollowUp
import Verified.Placed.Sets.LiveSets
import Verified.Placed.Sets.Potential

/-! # The arguments that meet a goal in a game of patterns

Each function returns a proof that the player reaches her aim, or fails. -/

namespace Verified.Placed

@[inline] def moverOf (p : Player) (first : Bool) : Player := if first then p else p.opponent

abbrev Met (rules : Rules) (aim : Aim) (p : Player) (first : Bool) (g : Grid) : Prop :=
  rules.Gets p (moverOf p first) g.codes aim

/-- What a finished step leaves for later ones. -/
inductive Fact (rules : Rules) where
  | nothing
  | met (aim : Aim) (p : Player) (first : Bool) (g : Grid) (met : Met rules aim p first g)

/-- What the head fixes for all steps. -/
structure Setting (game : Ruleset) extends Prepared game where
  (hasPairs hasFollowUp hasPotential hasLiveSets : Bool)
  /-- What the earlier parts of the file showed. -/
  parts : List (Fact game.rules)

abbrev Judge (rules : Rules) := EStateM Failure (Array (Fact rules))

namespace Setting
variable {game : Ruleset} (setting : Setting game)

@[inline] private def fail {rules : Rules} {α : Type} (reason : String) : Judge rules α := throw (.rejected reason)

@[inline] private def isAsGood (p : Player) (first : Bool) (real imagined : Grid) : Bool :=
  real = imagined || setting.hasLiveSets && setting.engine.field.any (·.isAsGood p (moverOf p first) real imagined)

private theorem of_isAsGood {aim : Aim} {p : Player} {first : Bool} {real imagined : Grid}
    (good : setting.isAsGood p first real imagined) (met : Met game.rules aim p first imagined) :
        Met game.rules aim p first real := by
  simp only [isAsGood, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, Option.any_eq_true] at good
  rcases good with rfl | ⟨-, field, -, good⟩
  · exact met
  · exact field.of_isAsGood good met

/-- Whether the goal on `g`, or on one of its images, is as good as the goal that `q` has on `known`. -/
private def leadsTo (p q : Player) (first : Bool) (g known : Grid) : Bool :=
  p = q && setting.isAsGood q first g known ||
    setting.maps.any fun m => p.under m.val.negates = q && setting.isAsGood q first (m.val.grid g) known

private theorem of_leadsTo {aim : Aim} {p q : Player} {first : Bool} {g known : Grid}
    (leads : setting.leadsTo p q first g known)
    (met : Met game.rules aim q first known) : Met game.rules aim p first g := by
  simp only [leadsTo, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true] at leads
  rcases leads with ⟨rfl, good⟩ | ⟨⟨m, keeps⟩, -, rfl, good⟩
  · exact setting.of_isAsGood good met
  · refine Symmetry.gets_of_image keeps setting.engine.stays_small ?_ fun _ => Grid.codes_lt
    have met := setting.of_isAsGood good met
    rw [← Symmetry.codes_grid keeps]
    cases first <;> simpa [Met, moverOf, Player.opponent_under] using met

private def reuse (aim : Aim) (p : Player) (first : Bool) (g : Grid) (step : Nat) (forget : Bool) :
    Judge game.rules (PLift (Met game.rules aim p first g)) := fun facts =>
  match facts.getD step .nothing with
  | .nothing => fail s!"step {step + 1} is no fact, or was forgotten" facts
  | .met shown q turn known met =>
    if sameTurn : turn = first then
      if enough : shown = .win ∨ aim = .hold then
        if leads : setting.leadsTo p q first g known then
          .ok ⟨setting.of_leadsTo leads (sameTurn ▸ met.weaken enough)⟩
            (if forget then facts.setIfInBounds step .nothing else facts)
        else fail s!"step {step + 1} is about another position, and no map or lemma leads to it" facts
      else fail s!"step {step + 1} shows no more than a draw" facts
    else fail s!"step {step + 1} is about the other starter" facts

private def byPart (aim : Aim) (p : Player) (first : Bool) (g : Grid) : Option (PLift (Met game.rules aim p first g)) :=
  setting.parts.findSome? fun
    | .nothing => none
    | .met shown q turn known met =>
      if same : known = g ∧ q = p ∧ turn = first ∧ (shown = .win ∨ aim = .hold) then
        some ⟨by obtain ⟨rfl, rfl, rfl, enough⟩ := same; exact met.weaken enough⟩
      else none

@[inline] private def byLemma {α : Type} (name : String) (isNamed : Bool) (check : Field game.rules → Checked α) :
    Judge game.rules α :=
  match isNamed, setting.engine.field with
  | false, _ => fail s!"the head does not name the lemma `{name}`"
  | _, none => fail "these are not the rules of a placing game"
  | true, some field =>
    match check field with
    | .ok met => pure met
    | .error failure => throw failure

/-- Follows a chain. Each link replaces the goal by one that implies it, and the end meets it. -/
def follow (aim : Aim) (p : Player) :
    (first : Bool) → (g : Grid) → Chain → Judge game.rules (PLift (Met game.rules aim p first g))
  | true, g, .move number rest =>
    match played : setting.engine.play p g number with
    | some next => return ⟨.move (Engine.move_of_play played) (← follow aim p false next rest).down⟩
    | none => fail "the winner's move is illegal"
  | false, _, .move .. => fail "the winner moves out of turn"
  | first, g, .cite step forget => setting.reuse aim p first g step forget
  | first, g, .stuck =>
    if stuck : setting.engine.options (moverOf p first) g = [] then
      if enough : aim.isMet p (setting.engine.result (moverOf p first) g) then
        pure ⟨.over (Engine.options_nil.1 stuck) (Engine.result_eq ▸ enough)⟩
      else fail "with no move, the result is not enough"
    else fail "the player to move is not stuck"
  | first, g, .part => (setting.byPart aim p first g).elim (fail "no accepted part claims this goal") pure
  | false, g, .pairs witness => setting.byLemma "pairs" setting.hasPairs (·.byPairs aim p g witness)
  | false, g, .followUp witness => setting.byLemma "follow-up" setting.hasFollowUp (·.byFollowUp aim p g witness)
  | true, _, .pairs _ | true, _, .followUp _ => fail "the lemma answers the opponent, who must move first"
  | first, g, .potential => setting.byLemma "erdos-selfridge" setting.hasPotential (·.byPotential aim p first g)
  | _, _, .verdict .. => fail "a verdict on a move is out of place"

/-- Follows one chain for each reply. `count` replies have been answered. -/
private def answer (aim : Aim) (p : Player) (count : Nat) : (replies : List Grid) → List Chain →
    Judge game.rules (PLift (∀ reply ∈ replies, Met game.rules aim p true reply))
  | [], [] => pure ⟨nofun⟩
  | [], _ => fail s!"there are more answers than the {count} replies"
  | _, [] => fail s!"reply {count + 1} has no answer"
  | reply :: later, chain :: chains => fun facts =>
    match setting.follow aim p true reply chain facts with
    | .error failure facts => .error (failure.within s!"after reply {count + 1}, ") facts
    | .ok ⟨met⟩ facts => (do return ⟨List.forall_mem_cons.2 ⟨met, (← answer aim p (count + 1) later chains).down⟩⟩ : Judge _ _) facts

def argue (aim : Aim) (p : Player) :
    (first : Bool) → (g : Grid) → Argument → Judge game.rules (PLift (Met game.rules aim p first g))
  | first, g, .chain chain => setting.follow aim p first g chain
  | true, _, .replies _ => fail "`replies` shows a win moving second, not first"
  | false, g, .replies chains =>
    match listed : setting.engine.options p.opponent g, chains with
    | [], [] => setting.follow aim p false g .stuck
    | [], _ => fail "there are more answers than the 0 replies"
    | reply :: later, chains => do
      let ⟨each⟩ ← setting.answer aim p 0 (reply :: later) chains
      return ⟨.replies (fun stuck => nomatch listed ▸ setting.engine.options_nil.2 stuck) fun _ move =>
        (setting.engine.mem_options.2 move).elim fun next ⟨member, same⟩ => same ▸ each next (listed ▸ member)⟩

/-- Meets a goal on a list of codes. -/
private def reach (aim : Aim) (p starter : Player) (codes : List Nat) (argument : Argument) :
    Judge game.rules (PLift (game.rules.Gets p starter (.ofList codes) aim)) := do
  let some ⟨g, same⟩ := Grid.ofCodes? setting.shape codes | fail "the position is no board"
  let ⟨met⟩ ← setting.argue aim p (starter = p) g argument
  return ⟨by rw [← same]; cases p <;> cases starter <;> exact met⟩

/-- The moves after which the starter reaches her aim, given a verdict on each and a chain that shows it. -/
private def judged (aim : Aim) (starter : Player) : (options : List (List Nat)) → List Chain → Judge game.rules
    { good : List (List Nat) // ∀ next, next ∈ good ↔
      next ∈ options ∧ game.rules.Gets starter starter.opponent (.ofList next) aim }
  | [], [] => pure ⟨[], by simp⟩
  | [], _ => fail "there are more answers than moves"
  | _, [] => fail "a move has no answer"
  | next :: later, .verdict true chain :: chains => do
    let ⟨met⟩ ← setting.reach aim starter starter.opponent next (.chain chain)
    let ⟨good, exact⟩ ← judged aim starter later chains
    return ⟨next :: good, by grind⟩
  | next :: later, .verdict false chain :: chains => do
    let ⟨met⟩ ← setting.reach (if aim = .win then .hold else .win) starter.opponent starter.opponent next (.chain chain)
    let ⟨good, exact⟩ ← judged aim starter later chains
    have fails : ¬ game.rules.Gets starter starter.opponent (.ofList next) aim :=
      by cases aim <;> simpa [Rules.Gets] using met
    return ⟨good, by grind⟩
  | _, _ => fail "expected `wins` or `loses`"

private def goodMoves (aim : Aim) (starter : Player) (codes : List Nat) (claimed : List String) (chains : List Chain) :
    Judge game.rules (PLift (∀ name, name ∈ claimed ↔ ∃ next ∈ game.options starter codes,
      game.moveName starter codes next = name ∧ game.rules.Gets starter starter.opponent (.ofList next) aim)) := do
  let ⟨good, exact⟩ ← setting.judged aim starter (game.options starter codes) chains
  let names := good.map (game.moveName starter codes)
  if same : names = claimed then return ⟨fun name => by simp only [← same, names, List.mem_map, exact]; grind⟩
  else fail s!"the moves are {excerpt (" ".intercalate names)}"

/-- The steps `prove` and `draws`. -/
def prove (codes : List Nat) : (claim : Claim) → Step → Judge game.rules (PLift (claim.Holds game codes))
  | .wins starter winner, .prove argument => setting.reach .win winner starter codes argument
  | .holds starter p, .prove argument => setting.reach .hold p starter codes argument
  | .draw starter, .draws first second => do
    let ⟨hers⟩ ← setting.reach .hold starter starter codes (.chain first)
    let ⟨his⟩ ← setting.reach .hold starter.opponent starter codes (.chain second)
    return ⟨fun winner => by cases starter <;> cases winner <;> assumption⟩
  | .winningMoves starter names, .prove (.replies chains) => setting.goodMoves .win starter codes names chains
  | .safeMoves starter names, .prove (.replies chains) => setting.goodMoves .hold starter codes names chains
  | _, _ => fail "this step does not prove such a claim"

end Setting
end Verified.Placed
