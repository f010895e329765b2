import Verified.Kernel.Store

/-! # The lemma `packing` -/

namespace Verified.Judge
open Game
variable {cx : Context}

private def misplaced {α : Type} : Judge cx α :=
  reject "a packing needs one Domineering board, not negated, with the opponent to move"

/-- The end `packing`. -/
def wonByPacking : (starter : Player) → (terms : List (Term cx)) → Judge cx (PLift (cx.Won starter terms))
  | .right, [.board false rules grid] => do
    let ⟨convention⟩ ← cx.allowNormal "packing"
    let some ⟨domineering⟩ := cx.boards[rules].isDomineering | misplaced
    let sites ← remembered (·.sites.get? grid.shape)
      (fun store sites => { store with sites := store.sites.insert grid.shape sites })
      fun _ => pure (Packing.Sites.make grid.shape)
    let some ⟨wins⟩ := Packing.check grid sites | reject "the packing does not outlast the opponent"
    return ⟨(Term.sum_single (.board false rules grid)).symm.wins (by rwa [convention, Term.game, domineering])⟩
  | _, _ => misplaced

end Verified.Judge
