import Verified.Kernel.Store

/-! # The lemma `packing` -/

namespace Verified

/-- A term is Domineering if its rules are, in any order. -/
theorem Rules.signed_eq_domineering {rules : Rules} {negated : Bool}
    (same : List.Perm (List.map (Rule.inTerm negated) rules) Rules.domineering) (board : Board) :
    Game.signed negated (Rules.game rules board) = Rules.game Rules.domineering board := by
  have moves : (fun p : Player => Rules.Move rules (p.under negated)) = Rules.Move Rules.domineering := by
    funext p before after
    apply propext
    constructor
    · rintro ⟨rule, listed, player, turns⟩
      refine ⟨Rule.inTerm negated rule, same.mem_iff.1 (List.mem_map.2 ⟨rule, listed, rfl⟩), ?_, turns⟩
      show rule.player.under negated = p
      rw [player, Player.under_under]
    · rintro ⟨image, listed, rfl, turns⟩
      obtain ⟨rule, known, rfl⟩ := List.mem_map.1 (same.mem_iff.2 listed)
      exact ⟨rule, known, (Player.under_under rule.player negated).symm, turns⟩
  exact congrArg (fun move : Player → Board → Board → Prop => Game.mk Board move board) moves

end Verified

namespace Verified.Judge
open Game
variable {cx : Context}

private def misplaced {α : Type} : Judge cx α :=
  reject "a packing needs one Domineering board, with the winner vertical and the opponent to move"

/-- Checks that a term is Domineering. The rules are compared only the first time. -/
@[inline] private def vertical (negated : Bool) (rules : Fin cx.boards.size) :
    Judge cx (PLift (List.Perm (List.map (Rule.inTerm negated) cx.boards[rules].rules) Rules.domineering)) := fun store =>
  if known : store.verticals.any fun seen => seen.negated == negated && seen.rules == rules then
    .ok ⟨by
      obtain ⟨⟨_, _, same⟩, -, found⟩ := List.any_eq_true.1 known
      simp only [Bool.and_eq_true, beq_iff_eq] at found
      obtain ⟨rfl, rfl⟩ := found
      exact same⟩ store
  else if same : List.Perm (List.map (Rule.inTerm negated) cx.boards[rules].rules) Rules.domineering then
    .ok ⟨same⟩ { store with verticals := ⟨negated, rules, same⟩ :: store.verticals }
  else misplaced store

/-- The end `packing`. -/
def wonByPacking : (starter : Player) → (terms : List (Term cx)) → Judge cx (PLift (cx.Won starter terms))
  | .right, [.board negated rules grid] => do
    let ⟨same⟩ ← vertical negated rules
    let ⟨convention⟩ ← cx.allowNormal "packing"
    let sites ← remembered (·.sites.get? grid.shape)
      (fun store sites => { store with sites := store.sites.insert grid.shape sites })
      fun _ => pure (Packing.Sites.make grid.shape)
    let some ⟨wins⟩ := Packing.check grid sites | reject "the packing does not outlast the opponent"
    return ⟨(Term.sum_single (.board negated rules grid)).symm.wins (by
      rw [convention, Term.game]
      exact Eq.mpr (congrArg (Wins .normal .left .right) (Rules.signed_eq_domineering same grid.board)) wins)⟩
  | _, _ => misplaced

end Verified.Judge
