import Verified.Kernel.Normal

/-! # Positions as sums of terms, and what earlier parts proved of them -/

namespace Verified.Judge
open Game
variable {cx : Context}

private def termOf (negated : Bool) :
    (summand : Summand) → Judge cx (Option { term : Term cx // term.game = signed negated summand.game })
  | .board game rows => pure do
    let rules ← cx.boards.findFinIdx? (·.written == game)
    match made : Grid.ofRows? rows with
    | none => none
    | some grid =>
      if same : cx.boards[rules].rules = game.rules then
        some ⟨.board negated rules grid, by rw [Term.game, same, Grid.board_ofRows? made]; rfl⟩
      else none
  | .general game state => pure <| (List.finRange cx.generals.size).findSome? fun rules =>
    -- A large graph is mostly the very same object.
    match withPtrEqDecEq cx.generals[rules].game game fun _ => inferInstance with
    | isTrue same => some ⟨.general negated rules state, by rw [Term.game, same]; rfl⟩
    | isFalse _ => none
  | .form form => do
    let ⟨node, written⟩ ← compute (Arithmetic.ofForm form)
    return some ⟨.form negated node, by rw [Term.game, Node.game, written]; rfl⟩

/-- The terms of a position, if the head defines all its games. -/
def termsOf? : (position : Position) → Judge cx (Option { terms : List (Term cx) // Term.sum terms = position.game })
  | [] => pure (some ⟨[], rfl⟩)
  | (negated, summand) :: later => do
    let some ⟨term, first⟩ ← termOf negated summand | return none
    let some ⟨terms, rest⟩ ← termsOf? later | return none
    return some ⟨term :: terms, by
      show term.game + Term.sum terms = _
      rw [first, rest]
      cases negated <;> rfl⟩

def termsOf (position : Position) : Judge cx { terms : List (Term cx) // Term.sum terms = position.game } := do
  (← termsOf? position).elim (reject "the position is of no game of the head") pure

/-- The starter of the goal that says who wins: Left stands for the winner. -/
abbrev goalStarter (starter winner : Player) : Player := if starter = winner then .left else .right

private theorem won_seenBy {terms : List (Term cx)} {winner starter : Player}
    (wins : Wins cx.play winner starter (Term.sum terms)) :
    cx.Won (goalStarter starter winner) (Term.seenBy winner terms) := by
  cases winner <;> cases starter <;> first
    | exact wins
    | (rw [Context.Won, Term.seenBy, Term.sum_neg]; exact wins.neg)

/-- Takes over the claims of a part. One about other games or another convention gives none. -/
private def takeOver (part : Claims) (hold : part.Hold) : Judge cx Unit := do
  if convention : part.play = cx.play then
    let some ⟨terms, same⟩ ← termsOf? part.position | return
    for listed : claim in part.claims do
      match stated : claim with
      | .wins starter winner =>
        let ⟨regions, normalized⟩ ← normal (Term.seenBy winner terms)
        have wins : Wins cx.play winner starter (Term.sum terms) := by
          have holds := hold _ listed
          rw [same, ← convention]
          subst stated
          exact holds
        let fact : Fact cx := ⟨goalStarter starter winner, regions, normalized.symm.wins (won_seenBy wins)⟩
        modify fun store => { store with cited := fact :: store.cited }
      | _ => pure ()

/-- The end `part`. -/
def wonByPart (starter : Player) (terms : List (Term cx)) : Judge cx (PLift (cx.Won starter terms)) := do
  for part in ← modifyGet fun store => (store.parts, { store with parts := [] }) do
    takeOver part.val part.property
  let ⟨regions, same⟩ ← normal terms
  for fact in ← read (·.cited) do
    if found : fact.starter = starter ∧ fact.terms.isPerm regions then
      return ⟨((Term.sum_perm (List.isPerm_iff.1 found.2)).trans same).wins (found.1 ▸ fact.won)⟩
  reject "no accepted part claims this goal"

end Verified.Judge
