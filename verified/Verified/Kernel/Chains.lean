import Verified.Kernel.Steps
import Verified.Kernel.Positions
import Verified.Lemmas.Sequences
import Verified.Lemmas.Nim
import Verified.Lemmas.Mirror
import Verified.Lemmas.Cut
import Verified.Lemmas.Packing

/-! # The arguments that meet a goal

Each function returns a proof that Left wins, or fails. -/

namespace Verified.Judge
open Game
variable {cx : Context}

/-- A goal follows from a fact about the same game, or about a game that is worth no more. -/
private def reuse (starter : Player) (terms : List (Term cx)) (step : Nat) (forget : Bool) :
    Judge cx (PLift (cx.Won starter terms)) := do
  let .fact turn stated won ← read (·.finished.getD step .nothing)
    | reject s!"step {step + 1} is no fact, or was forgotten"
  if forget then modify fun store => { store with finished := store.finished.setIfInBounds step .nothing }
  if sameTurn : turn = starter then
    have won : cx.Won starter stated := sameTurn ▸ won
    if identical : stated = terms then return ⟨identical ▸ won⟩
    let ⟨goal, sameGoal⟩ ← normal terms
    let ⟨known, sameKnown⟩ ← normal stated
    have won : cx.Won starter known := sameKnown.symm.wins won
    if perm : known.isPerm goal then return ⟨((Term.sum_perm (List.isPerm_iff.1 perm)).trans sameGoal).wins won⟩
    let ⟨convention, le⟩ ← within (fun _ => s!"step {step + 1} is about another position, and ") <|
      atMost known goal "the goal is not worth as much"
    return ⟨sameGoal.wins (won.mono convention le)⟩
  else reject s!"step {step + 1} is about the other starter"

private def wonByLeaf (starter : Player) (terms : List (Term cx)) : Word → Judge cx (PLift (cx.Won starter terms))
  | .stuck => do
    if turn : cx.play = .misere ∧ starter = .left then
      let ⟨noMove⟩ ← stuck terms
      return ⟨turn.2 ▸ .stuck turn.1 noMove⟩
    else reject "being stuck wins only under misère play, on one's turn"
  | .part => wonByPart starter terms
  | .values => wonByValues starter terms
  | .mean => wonByMean starter terms
  -- Atomic weights only estimate the value, which settles the goal as well.
  | .twoAhead => cx.allow "two-ahead" *> wonByValues starter terms
  | .nim => wonAtNim starter terms
  | .mirror => wonByMirror starter terms
  | .packing => wonByPacking starter terms
  | word => reject s!"`{word.text}` is out of place"

/-- Makes a move of Left's in one term. -/
@[inline] private def moveIn (starter : Player) (terms : List (Term cx)) (place : Nat)
    (choose : (term : Term cx) → Judge cx (LeftOption term)) :
    Judge cx { next : List (Term cx) // cx.Won .right next → cx.Won starter terms } := do
  if turn : starter = .left then
    if inside : place < terms.length then
      let ⟨option, move⟩ ← choose terms[place]
      return ⟨Term.replace terms place option, fun won => turn ▸ .move (Term.moves_set inside move) (Term.replace_eq .. ▸ won)⟩
    else illegal
  else reject "the winner moves out of turn"

/-- The link `swap`. -/
private def swap (starter : Player) (terms : List (Term cx)) (place : Nat) (form : Node) :
    Judge cx (Reduced starter terms) := do
  if inside : place < terms.length then
    let ⟨convention, equal⟩ ← hasValue [terms[place]] form
    return ⟨terms.set place (.form false form), fun won => won.mono convention <|
      Game.le_trans (Term.sum_set inside).le <| Game.le_trans
        (add_le_add_right (Game.le_trans equal.2 (Term.sum_single _).le) _) (Term.sum_eraseIdx inside).symm.le⟩
  else reject "there is no such term"

/-- Follows a chain. Each link replaces the goal by one that implies it, and the end meets it. -/
def follow (starter : Player) (terms : List (Term cx)) (chain : Chain) : Judge cx (PLift (cx.Won starter terms)) := do
  match chain with
  | .move place number rest =>
    let ⟨next, enough⟩ ← moveIn starter terms place (play number)
    return ⟨enough (← follow .right next rest).down⟩
  | .shrink place step rest =>
    let ⟨next, enough⟩ ← moveIn starter terms place (shrink (← form step))
    return ⟨enough (← follow .right next rest).down⟩
  | .leave place state rest =>
    let ⟨next, enough⟩ ← moveIn starter terms place (leave state)
    return ⟨enough (← follow .right next rest).down⟩
  | .cut colours rest =>
    let ⟨next, enough⟩ ← cut starter colours terms
    return ⟨enough (← follow starter next rest).down⟩
  | .remote step rest =>
    let ⟨next, enough⟩ ← remote starter terms (← form step)
    return ⟨enough (← follow starter next rest).down⟩
  | .swap place step rest =>
    let ⟨next, enough⟩ ← swap starter terms place (← form step)
    return ⟨enough (← follow starter next rest).down⟩
  | .strike rest =>
    let ⟨next, enough⟩ ← strike starter terms
    return ⟨enough (← follow starter next rest).down⟩
  | .cite step forget => reuse starter terms step forget
  | .invariant witness => wonByInvariant starter witness terms
  | .leaf word => wonByLeaf starter terms word
  | .verdict .. => reject "a verdict on a move is out of place"

/-- Follows one chain for each reply. `count` replies have been answered. -/
private def answer (terms : List (Term cx)) (count : Nat) {Goal : Prop} : (replies : List (Nat × Term cx)) →
    List Chain → ((∀ reply ∈ replies, cx.Won .left (terms.set reply.1 reply.2)) → Goal) → Judge cx (PLift Goal)
  | [], [], enough => pure ⟨enough nofun⟩
  | [], _, _ => reject s!"there are more answers than the {count} replies"
  | _, [], _ => reject s!"reply {count + 1} has no answer"
  | reply :: later, chain :: chains, enough => do
    let ⟨won⟩ ← within (fun _ => s!"after reply {count + 1}, ") <|
      follow .left (Term.replace terms reply.1 reply.2) chain
    answer terms (count + 1) later chains fun rest => enough (List.forall_mem_cons.2 ⟨Term.replace_eq .. ▸ won, rest⟩)

/-- Left wins moving second if she wins moving first after every move of Right's. Under misère play Right
must also have a move. -/
def argue (starter : Player) (terms : List (Term cx)) : Argument → Judge cx (PLift (cx.Won starter terms))
  | .chain chain => follow starter terms chain
  | .replies chains => do
    if second : starter = .right then
      let ⟨replies, _, has⟩ ← moves .right chains.length 0 terms
      if stuck : cx.play = .misere ∧ replies.isEmpty then reject "with no move, the opponent wins under misère play"
      else
      answer terms 0 replies chains fun answered => by
        subst second
        refine .replies (winner := .left) (fun misere => ?_) fun _ move => ?_
        · obtain ⟨reply, listed⟩ := List.exists_mem_of_ne_nil replies (by simpa [misere] using stuck)
          exact ⟨_, (has _).2 ⟨reply, listed, rfl⟩⟩
        · obtain ⟨reply, listed, rfl⟩ := (has _).1 move
          exact answered reply listed
    else reject "`replies` shows a win moving second, not first"

/-- The step `equals`: the second player wins a term less a form. -/
def equalsStep (term : Term cx) (form : Node) (first second : Chain) : Judge cx Unit := do
  let ⟨convention, _⟩ ← cx.allowEnding "values"
  let ⟨negative, same⟩ ← regions (.form true form)
  let ⟨left⟩ ← follow .right (term :: negative) first
  let ⟨right⟩ ← follow .right (Term.seenBy .right (term :: negative)) second
  remember term form <| (hasValue_iff form.ends).1 fun p => ((Same.refl _).add same).wins <| by
    rw [← convention]
    cases p
    · exact left
    · exact Term.wins_of_seenBy (terms := term :: negative) right

end Verified.Judge
