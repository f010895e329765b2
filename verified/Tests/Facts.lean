import Verified.Theory.Bouton
import Verified.Theory.Options
import Verified.Theory.Symmetry

/-! # Known facts, proved from the specification

A definition of winning that was wrong would hardly have these consequences. -/

namespace Verified
open Game

/-- With the same starter, the players do not both win. -/
example (g : Game) (play : Play) (starter : Player) : ¬ (g.Wins play .left starter ∧ g.Wins play .right starter) :=
  fun ⟨left, right⟩ => left.not_opponent right

/-- Zermelo: a game that is written out has a winner. -/
example (form : Form) (play : Play) : form.game.Wins play .left .left ∨ form.game.Wins play .right .left :=
  form.ends.determined play .left

/-- Bouton: the second player wins Nim exactly if the exclusive-or of the heaps is 0. -/
example (heaps : List Nat) : (heaps.map nim).sum.Wins .normal .right .left ↔ heaps.foldr (· ^^^ ·) 0 = 0 := by
  have rule : StarterLoses .normal heaps ↔ heaps.foldr (· ^^^ ·) 0 = 0 := by simp [StarterLoses, nimSum]
  refine ⟨fun wins => rule.1 (Decidable.byContradiction fun other => ?_), fun zero => (wins_nim _ _ .right).1 (rule.2 zero)⟩
  exact wins.not_opponent ((wins_nim _ _ .left).2 other)

/-- Conway: numbers add as numbers. -/
example (x y : Dyadic) : (number x + number y).HasValue (number (x + y)) :=
  (hasValue_iff (ends_number _)).2 (Equal.symm (number_add x y))

/-- Where both players can always pass, nobody wins. -/
example (play : Play) (winner starter : Player) : ¬ (ofOptions (fun _ _ => [()]) ()).Wins play winner starter := by
  intro wins
  generalize passing : ofOptions (fun _ _ => [()]) () = g at wins
  have pass (p : Player) : Moves p g g := passing ▸ ⟨(), .head _, rfl⟩
  induction wins with
  | move move _ ih => subst passing; obtain ⟨⟨⟩, -, rfl⟩ := move; exact ih rfl pass
  | stuck _ stuck => exact stuck _ (pass _)
  | replies _ _ ih => exact ih _ (pass _) passing pass

/-- Transposing a board of Domineering exchanges the players. -/
example (b : Board) (play : Play) (winner starter : Player) (wins : (Rules.domineering.game b).Wins play winner starter) :
    (Rules.domineering.game fun i j => b j i).Wins play winner.opponent starter.opponent := by
  let m : Map := { transposes := true, negates := true }
  have image (b : Board) : m.board 0 0 b = fun i j => b j i := by
    funext i j
    simp [m, Map.board, Map.row, Map.col, Map.colour]
  have turned (symbol : Nat) (i j : Int) : Board.ofRows [[symbol], [symbol]] j i = Board.ofRows [[symbol, symbol]] i j := by
    simp only [Board.ofRows, and_comm]
    rcases j.toNat with _ | _ | _ <;> rcases i.toNat with _ | _ <;> rfl
  have vertical : m.Takes ⟨.left, [[1], [1]], [[0], [0]]⟩ ⟨.right, [[1, 1]], [[0, 0]]⟩ :=
    ⟨rfl, 0, 0, by simp only [Map.patch, image, Rule.patch, turned]⟩
  have horizontal : m.Takes ⟨.right, [[1, 1]], [[0, 0]]⟩ ⟨.left, [[1], [1]], [[0], [0]]⟩ :=
    ⟨rfl, 0, 0, by simp only [Map.patch, image, Rule.patch, ← turned]⟩
  have symmetry : m.IsSymmetry .domineering :=
    ⟨rfl, fun _ _ same => same, by simp [Rules.domineering, vertical, horizontal],
      by simp [Rules.domineering, vertical, horizontal]⟩
  exact image b ▸ (symmetry.same 0 0 b).symm.wins wins.neg

end Verified
