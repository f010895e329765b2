import Verified.Kernel.Normal

/-! # The lemma `mirror`

A game with its negative is worth 0, and so is a region that mirrors itself. -/

namespace Verified
open Game
variable {cx : Context}

private def Term.mirrorsItself : Term cx → Bool
  | .board _ rules grid =>
    let game := cx.boards[rules]
    game.weights.isSome && game.maps.any (·.mirrors game.toPatterns grid)
  | _ => false

private theorem Term.equal_zero : {term : Term cx} → term.mirrorsItself = true → term.game ≈ 0
  | .board negated rules grid, mirrors => by
    simp only [mirrorsItself, Bool.and_eq_true, List.any_eq_true, Option.isSome_iff_exists] at mirrors
    obtain ⟨⟨w, -⟩, m, listed, mirrors⟩ := mirrors
    exact Equal.signed (Map.mirrors_zero (cx.boards[rules].keep m listed) mirrors (Weights.lasts w.property grid)) _

private theorem sum_unmirrored (terms : List (Term cx)) :
    Term.sum (terms.filter (!·.mirrorsItself)) ≈ Term.sum terms := by
  induction terms with
  | nil => exact Equal.refl _
  | cons term later ih =>
    rw [List.filter_cons]
    split
    next => exact Equal.add (Equal.refl _) ih
    next mirrors =>
      exact Equal.trans (Same.zero_add _).symm.equal
        (Equal.add (Equal.symm (Term.equal_zero (by simpa using mirrors))) ih)

namespace Judge

private def struck (terms : List (Term cx)) :
    Judge cx { rest : List (Term cx) // cx.play = .normal ∧ Term.sum rest ≈ Term.sum terms } := do
  let ⟨convention, ending⟩ ← cx.allowEnding "mirror"
  let ⟨regions, same⟩ ← normal terms
  let ⟨rest, equal⟩ ← unpaired ending (regions.filter (!·.mirrorsItself))
  return ⟨rest, convention, Equal.trans equal (Equal.trans (sum_unmirrored regions) same.equal)⟩

/-- The link `strike`. -/
def strike (starter : Player) (terms : List (Term cx)) : Judge cx (Reduced starter terms) := do
  let ⟨rest, convention, equal⟩ ← struck terms
  return ⟨rest, (·.mono convention equal.1)⟩

/-- The end `mirror`. -/
def wonByMirror (starter : Player) (terms : List (Term cx)) : Judge cx (PLift (cx.Won starter terms)) := do
  let ⟨[], convention, equal⟩ ← struck terms | reject "part of the position has no mirror image"
  if second : starter = .right then return ⟨by rw [Context.Won, convention, second]; exact zero_le_iff.1 equal.1⟩
  else reject "the mirror strategy wins moving second, not first"

end Judge
end Verified
