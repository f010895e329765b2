import Verified.Quotients.Steps
import Verified.Kernel.Finite

/-! # The checker of proofs that rest on misère quotients

`readClaim`, `start` and `finish` pass on the statement that the head makes, and so are trusted. -/

namespace Verified.Misere
open Game
variable {cx : Context}

/-- Whether a head is for this checker. -/
def isUsedBy (head : Head) : Bool := head.misere && head.lemmas.contains "quotient"

/-- An ordinary claim, or one about a quotient. -/
abbrev AnyClaim := Verified.Claim ⊕ Claim

def AnyClaim.Holds (position : Position) : AnyClaim → Prop
  | .inl claim => claim.Holds .misere position
  | .inr claim => claim.Holds position

private def isOnQuotient (line : Line) : Bool := line.keyword == "claim" && (line.words.headD "").toLower == "quotient"

def readClaim (position : Position) (words : List String) : Checked Claim := do
  let rule? := if let [(_, .general (.heaps rule) [])] := position then some rule else none
  let rule : Checked HeapRule := rule?.elim (reject "the position must be a rule with no heaps") pure
  match words.map String.toLower with
  | [_, "of", "all", "heaps", "has", "order", order, "and", "p-portion", portion] =>
    return .ofHeaps (← rule) none (← readNatural order) (← readNatural portion)
  | [_, "of", "heaps", "to", last, "has", "order", order, "and", "p-portion", portion] =>
    return .ofHeaps (← rule) (some (← readNatural last)) (← readNatural order) (← readNatural portion)
  | [_, "of", "the", "position", "has", "order", order, "and", "p-portion", portion] =>
    if rule?.isSome then reject "a claim about a rule names its heaps"
    return .ofPosition (← readNatural order) (← readNatural portion)
  | [_, "has", "period", length, "from", start] => return .period (← rule) (← readNatural start) (← readNatural length)
  | _ => reject s!"unknown claim {excerpt (" ".intercalate words)}"

/-! ## Reading steps -/

/-- A move of the winner's, if one is needed, and then the step whose quotient decides. -/
structure Chain where
  move : Option (Nat × (Nat ⊕ List Nat))
  step : Nat

inductive Step (cx : Context) where
  | atom (a : Atom)
  | braces (left right : List Nat)
  | quotient (terms : List (Written cx)) (losing maps images : Array Nat) (start length : Nat)
  | prove (chain : Chain)
  /-- For each move, whether it wins and why. -/
  | verdicts (chains : List (Bool × Chain))

section
open Reader

private def uncovered {α : Type} (word : Word) : Reader α :=
  Reader.beyond s!"`{word.text}` is not covered beside a quotient"

private def afterMove (term : Nat) (move : Nat ⊕ List Nat) : Reader Chain := do
  match ← word with
  | .quotient => return ⟨some (term, move), ← reference⟩
  | other => uncovered other

private def chainFrom : Word → Reader Chain
  | .quotient => return ⟨none, ← reference⟩
  | .move => do afterMove (← number) (.inl (← number))
  | .leave => do afterMove (← number) (.inr (← state))
  | other => uncovered other

private def verdict : Reader (Bool × Chain) := do
  if (← takeShortMove).isSome then uncovered .move
  let opened ← word
  unless opened == .wins || opened == .loses do uncovered opened
  if let some short ← takeShortMove then return (opened == .wins, ← afterMove 0 (.inl short))
  return (opened == .wins, ← chainFrom (← word))

private def readStep (kinds : Kinds cx) : Word → Reader (Step cx)
  | .atom => return .atom (← readAtom (← text).toList)
  | .braces => return .braces (← counted reference).toList (← counted reference).toList
  | .quotient =>
    return .quotient (← counted (term kinds)).toList (← counted number) (← counted number) (← counted number)
      (← number) (← number)
  | .prove => do
    if let some short ← takeShortMove then return .prove (← afterMove 0 (.inl short))
    match ← word with
    | .replies => return .verdicts (← counted verdict).toList
    | opened => return .prove (← chainFrom opened)
  | other => uncovered other

end

/-! ## Checking them -/

/-- What each step has left, if it gave a quotient. -/
abbrev Shelf (cx : Context) := Array (Option (Shown cx))

private def Shelf.get (shelf : Shelf cx) (step : Nat) : Judge cx (Shown cx) :=
  (shelf.getD step none).elim (Judge.reject s!"step {step + 1} gives no quotient") pure

private def wonBy (shown : Shown cx) (starter : Player) (terms : List (Term cx)) :
    Judge cx (PLift (Wins .misere .left starter (Term.sum terms))) := do
  let ⟨lost, decides⟩ ← shown.decide terms
  if left : Player.left = if lost then starter.opponent else starter then return ⟨(decides.wins_iff _ _).2 left⟩
  else Judge.reject "the quotient gives the game to the opponent"

private def follow (shelf : Shelf cx) (starter : Player) (terms : List (Term cx)) (chain : Chain) :
    Judge cx (PLift (Wins .misere .left starter (Term.sum terms))) := do
  let shown ← Shelf.get shelf chain.step
  let some (place, move) := chain.move | wonBy shown starter terms
  if legal : starter = .left ∧ place < terms.length then
    let ⟨option, move⟩ ← move.elim (Judge.play · (terms[place]'legal.2)) (Judge.leave · (terms[place]'legal.2))
    let ⟨won⟩ ← wonBy shown .right (terms.set place option)
    return ⟨by rw [legal.1]; exact .move (Term.moves_set legal.2 move) won⟩
  else Judge.illegal

private def proveWin (shelf : Shelf cx) (position : Position) (starter winner : Player) (chain : Chain) :
    Judge cx (PLift (position.game.Wins .misere winner starter)) := do
  let ⟨terms, same⟩ ← Judge.termsOf position
  let ⟨won⟩ ← follow shelf (Judge.goalStarter starter winner) (Term.seenBy winner terms) chain
  return ⟨same ▸ Term.wins_of_seenBy won⟩

/-- The names of the moves that win. -/
private def judged (shelf : Shelf cx) (starter : Player) : (moves : List (String × Position)) → List (Bool × Chain) →
    Judge cx { names : List String // ∀ name, name ∈ names ↔
      ∃ next, (name, next) ∈ moves ∧ next.game.Wins .misere starter starter.opponent }
  | [], [] => pure ⟨[], by simp⟩
  | (name, next) :: later, (true, chain) :: chains => do
    let ⟨won⟩ ← proveWin shelf next starter.opponent starter chain
    let ⟨names, exact⟩ ← judged shelf starter later chains
    return ⟨name :: names, fun other => by simp only [List.mem_cons, exact, Prod.mk.injEq]; grind⟩
  | (name, next) :: later, (false, chain) :: chains => do
    let ⟨lost⟩ ← proveWin shelf next starter.opponent starter.opponent chain
    let ⟨names, exact⟩ ← judged shelf starter later chains
    have loses : ¬ next.game.Wins .misere starter starter.opponent := (·.not_opponent lost)
    return ⟨names, fun other => by simp only [List.mem_cons, exact, Prod.mk.injEq]; grind⟩
  | _, _ => Judge.reject "each move has one answer"

private def prove (shelf : Shelf cx) (position : Position) :
    (claim : AnyClaim) → Step cx → Judge cx (PLift (claim.Holds position))
  | .inl (.wins starter winner), .prove chain => proveWin shelf position starter winner chain
  | .inl (.winningMoves starter claimed), .verdicts chains => do
    -- The kernel lists the moves first, since it stops at a limit where the specification would not.
    discard (Judge.moves starter chains.length 0 (← Judge.termsOf position).val)
    let ⟨names, holds⟩ ← judged shelf starter (position.moves starter) chains
    if same : names = claimed then return ⟨same ▸ holds⟩
    else Judge.reject s!"the winning moves are {excerpt (" ".intercalate names)}"
  | .inl (.wins ..), .verdicts [] => Judge.reject "with no move, the opponent wins under misère play"
  | .inr claim, .prove ⟨none, step⟩ => do (← Shelf.get shelf step).prove position claim
  | _, _ => Judge.reject "this argument does not suit the claim"

/-- Checks a step that proves no claim. -/
private def check : Step cx → Judge cx (Finished cx × Option (Shown cx))
  | .atom a => return (.form (← Judge.compute (Arithmetic.atom a)), none)
  | .braces left right =>
    return (.form (← Judge.compute (Arithmetic.braces (← left.mapM Judge.form) (← right.mapM Judge.form))), none)
  | .quotient written losing maps images start length => do
    let terms ← written.mapM fun
      | .term term => pure term
      | .form negated step => return .form negated (← Judge.form step)
    return (.nothing, some (← step terms losing maps images start length))
  | _ => return (.nothing, none)

structure State where
  cx : Context
  kinds : Kinds cx
  position : Position
  claims : List AnyClaim
  text : List String
  /-- The claims that are still to be proved. -/
  waiting : List AnyClaim
  enough : (∀ claim ∈ waiting, claim.Holds position) → ∀ claim ∈ claims, claim.Holds position
  store : Store cx
  shelf : Shelf cx

/-- All but the claims about quotients is read as any head about a sum is. An ordinary claim holds the place of each. -/
def start (head : Head) (_ : List Proved) : Checked State := do
  let holder : Line := { keyword := "claim", words := ["left", "starts,", "draw"] }
  let sum ← Finite.start { head with lines := head.lines.map fun line => if isOnQuotient line then holder else line } []
  let position := sum.head.position
  let claims : List AnyClaim ← ((head.all "claim").zip sum.head.claims).mapM fun (line, claim) =>
    if isOnQuotient line then .inr <$> readClaim position line.words else pure (.inl claim)
  return ⟨sum.cx, sum.kinds, position, claims, head.stated, claims, id, sum.store, #[]⟩

def advance : (state : State) → Step state.cx → Checked State
  | ⟨cx, kinds, position, claims, text, waiting, enough, store, shelf⟩, step =>
    if step matches .prove _ | .verdicts _ then
      match waiting, enough with
      | [], _ => reject "no claim is left to prove"
      | claim :: later, enough =>
        match prove shelf position claim step store with
        | .error failure _ => .error (failure.within s!"for claim {claims.length - later.length}, ")
        | .ok ⟨holds⟩ store => pure ⟨cx, kinds, position, claims, text, later,
            fun rest => enough (List.forall_mem_cons.2 ⟨holds, rest⟩),
            { store with finished := store.finished.push .nothing }, shelf.push none⟩
    else
      match check step store with
      | .error failure _ => .error failure
      | .ok (finished, shown) store => pure ⟨cx, kinds, position, claims, text, waiting, enough,
          { store with finished := store.finished.push finished }, shelf.push shown⟩

/-- A proof of ordinary claims alone gives an ordinary statement, which a later proof may cite. -/
def finish (state : State) : Checked Proved :=
  match state.waiting, state.enough with
  | [], enough =>
    let others : Claims :=
      { play := .misere, position := state.position, claims := state.claims.filterMap Sum.getLeft?, text := state.text }
    let own := state.claims.filterMap Sum.getRight?
    have hold : others.Hold := fun claim listed => enough nofun (.inl claim) (by simpa [others] using listed)
    if own.isEmpty then pure ⟨.finite others, hold⟩
    else pure ⟨.quotient others own, hold, fun claim listed => enough nofun (.inr claim) (by simpa [own] using listed)⟩
  | waiting, _ => reject s!"claim {state.claims.length + 1 - waiting.length} has no proof"

def branch : Branch where
  State := State
  Step state := Step state.cx
  start := start
  read state := readStep state.kinds
  step := advance
  finish := finish

end Verified.Misere
