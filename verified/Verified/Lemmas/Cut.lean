import Verified.Kernel.Store

/-! # The lemma `cut` -/

namespace Verified.Judge
open Game
variable {cx : Context}

/-- The link `cut`: a board is worth at least the sum of pieces that Right cannot cross. -/
def cut (starter : Player) (colours : List Nat) : (terms : List (Term cx)) → Judge cx (Reduced starter terms)
  | [.board negated rules grid] => do
    let ⟨convention⟩ ← cx.allowNormal "cut"
    match divided : cx.boards[rules].cut (Player.right.under negated) grid colours with
    | none => reject "the cut does not have one colour for each class"
    | some pieces =>
      return ⟨pieces.map (.board negated rules), fun won => won.mono convention <|
        Game.le_trans (Term.sum_signed pieces fun _ => .refl _).le <|
          Game.le_trans (Patterns.cut_le divided) (Term.sum_single (.board negated rules grid)).symm.le⟩
  | _ => reject "a cut needs one board"

end Verified.Judge
