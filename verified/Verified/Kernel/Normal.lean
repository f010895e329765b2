import Verified.Kernel.Store

/-! # The normal form of a sum

It lists the regions, each as its least image, and the forms other than 0. It is the very same game as the
sum, under either convention. -/

namespace Verified.Judge
open Game
variable {cx : Context}

/-- The normal form of one term. -/
def regions : (term : Term cx) → Judge cx { regions : List (Term cx) // Term.sum regions ≡ term.game }
  | .board negated rules grid =>
    let game := cx.boards[rules]
    let least (piece : Grid) : Term cx :=
      let image := piece.leastImage negated game.maps
      .board image.negated rules image.grid
    pure ⟨(game.regions grid).map least,
      (Term.sum_signed (term := least) _ fun piece => piece.leastImage_same (negated := negated) game.keep).trans
        (Patterns.regions_same.signed negated)⟩
  | .general negated rules state =>
    let game := cx.generals[rules]
    let sign := negated && game.impartial.isNone
    let least (summand : List Nat) : Term cx :=
      let image := (game.least sign summand).val
      .general image.1 rules image.2
    pure ⟨(game.summands state).map least, by
      refine (Term.sum_signed (term := least) _ fun summand => Same.trans (game.least sign summand).property ?_).trans
        ((game.summands_same state).symm.signed negated)
      cases negated
      · exact .refl _
      · rcases impartial : game.impartial with _ | ⟨⟨same⟩⟩ <;> simp only [sign, impartial]
        · exact .refl _
        · exact (same summand).symm⟩
  | .form negated node => do
    let ⟨written, same⟩ ← compute (Arithmetic.signed node negated)
    match written.heap? with
    | some ⟨0, zero⟩ => return ⟨[], (same.trans (zero ▸ nim_zero)).symm⟩
    | _ => return ⟨[.form false written], (Term.sum_single _).trans same.symm⟩

def normal : (terms : List (Term cx)) → Judge cx { normal : List (Term cx) // Term.sum normal ≡ Term.sum terms }
  | [] => pure ⟨[], .refl _⟩
  | term :: later => do
    let first ← regions term
    let rest ← normal later
    return ⟨first ++ rest, (Term.sum_append ..).trans (first.property.add rest.property)⟩

/-- Drops from a sum in normal form each term that has its negative later in the list. -/
def unpaired (ending : cx.Ending) (terms : List (Term cx)) :
    (fuel : Nat := terms.length - 1) → Judge cx { rest : List (Term cx) // Term.sum rest ≈ Term.sum terms }
  | 0 => pure ⟨terms, Equal.refl _⟩
  | fuel + 1 => match terms with
    | [] => pure ⟨[], Equal.refl _⟩
    | term :: later => do
      -- A region that is its own negative has one sign only in normal form.
      let opposite : { opposite : Term cx // opposite.game ≡ -term.game } ←
        match ← regions term.neg with
        | ⟨[region], same⟩ => pure ⟨region, term.game_neg ▸ (Term.sum_single _).symm.trans same⟩
        | _ => pure ⟨term.neg, .of_eq term.game_neg⟩
      if listed : opposite.val ∈ later then
        let rest ← unpaired ending (later.erase opposite) fuel
        return ⟨rest, Equal.trans rest.property <| Equal.symm <|
          Equal.trans (Term.sum_perm ((List.perm_cons_erase listed).cons term)).equal
            ((ending term).cancel opposite.property.equal)⟩
      else
        let rest ← unpaired ending later fuel
        return ⟨term :: rest, Equal.add (Equal.refl _) rest.property⟩

end Verified.Judge
