import Verified.Boards.Weights
import Verified.Boards.MovesSound

/-! # The total excess of a grid bounds the length of play -/

namespace Verified
open Game

private theorem sumBelow_add (f g : Nat → Nat) (n : Nat) :
    sumBelow (fun k => f k + g k) n = sumBelow f n + sumBelow g n := by
  induction n <;> grind [sumBelow]

private theorem sumBelow_zero {f : Nat → Nat} {n : Nat} (zero : ∀ k < n, f k = 0) : sumBelow f n = 0 := by
  induction n <;> grind [sumBelow]

private theorem sumBelow_append (f : Nat → Nat) (m n : Nat) :
    sumBelow f (m + n) = sumBelow f m + sumBelow (fun k => f (m + k)) n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [← Nat.add_assoc, sumBelow, sumBelow, ih, Nat.add_assoc]

/-- A sum whose terms are 0 outside a window is the sum over the window. -/
private theorem sumBelow_window {f : Nat → Nat} {start length n : Nat} (room : start + length ≤ n)
    (zero : ∀ k, k < start ∨ start + length ≤ k → f k = 0) :
    sumBelow f n = sumBelow (fun k => f (start + k)) length := by
  obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le room
  rw [sumBelow_append, sumBelow_append, sumBelow_zero (n := start) fun k _ => zero k (by omega),
    sumBelow_zero (n := rest) fun k _ => zero _ (by omega)]
  omega

namespace Weights
variable {w : Weights} {game : Patterns} {shape : Shape}

private theorem total_shift {g : Grid} {top left : Nat} (rows : top + g.shape.rows ≤ shape.rows)
    (cols : left + g.shape.cols ≤ shape.cols) :
    w.total shape (g.board.shift top left) = w.total g.shape g.board top left := by
  have wall (i j : Nat) (outside : ¬ g.shape.Inside (i - top) (j - left)) :
      w.excess (g.board.shift top left i j) (0 + i) (0 + j) = 0 := by
    simp [Board.shift, Grid.board_outside outside, excess]
  unfold total
  rw [sumBelow_window rows fun i _ => sumBelow_zero fun j _ => wall i j (by unfold Shape.Inside; omega)]
  congr 1
  funext i
  rw [sumBelow_window cols fun j _ => wall _ j (by unfold Shape.Inside; omega)]
  simp [Board.shift, Int.add_comm (top : Int), Int.add_comm (left : Int)]

private theorem total_apply {patch : Patch} {b : Board} (fits : patch.Fits b)
    (within : patch.after.Within patch.before) :
    w.total shape (patch.apply b) + w.total shape patch.before =
      w.total shape b + w.total shape patch.after := by
  simp only [total, ← sumBelow_add]
  congr 1; funext i; congr 1; funext j
  have := fits i j
  have := within i j
  grind [Patch.apply]

theorem lasts (ending : w.showEnding game = true) (g : Grid) :
    Lasts (w.total g.shape g.board) (game.rules.game g.board) := by
  refine Lasts.of_measure (game.rules.game g.board) (Board.Within · g.board) (w.total g.shape ·) ?_
    g.board (.refl _)
  intro p b _ within move
  refine ⟨(Rules.Move.within move).trans within, ?_⟩
  obtain ⟨_, has, fits, rfl⟩ := Rules.move_iff.1 move
  obtain ⟨pattern, listed, top, left, rfl⟩ := Patterns.has_iff.1 has
  have room := Pattern.hasRoom_of_within (fits.within.trans within)
  obtain ⟨top, left, rfl, rfl, row, col⟩ := room.corner.natCast
  obtain ⟨-, rows, -, cols⟩ := room
  have cells : (left + 1) * (top + 1) ≤ 128 :=
    Nat.le_trans (Nat.mul_comm .. ▸ Nat.mul_le_mul row col) g.shape.small
  have lowers := List.all_eq_true.1 ending pattern (by cases p <;> simp_all [Patterns.side])
  simp only [Bool.and_eq_true, Weights.lowers, List.all_eq_true, List.mem_range, decide_eq_true_eq] at lowers
  have less := lowers.2 top (Nat.le_trans (Nat.le_mul_of_pos_left _ (by omega)) cells) left
    ((Nat.le_div_iff_mul_le (by omega)).2 cells)
  have balance := total_apply (w := w) (shape := g.shape) fits fun i j live =>
    Pattern.covers_iff.2 (pattern.shape_eq ▸ Grid.inside_of_live live)
  have before := total_shift (w := w) (shape := g.shape) (g := pattern.before) (top := top) (left := left)
    (by omega) (by omega)
  have after := total_shift (w := w) (shape := g.shape) (g := pattern.after) (top := top) (left := left)
    (by rw [pattern.shape_eq]; omega) (by rw [pattern.shape_eq]; omega)
  rw [pattern.shape_eq] at after
  simp only [Pattern.at] at balance ⊢
  omega

end Weights
end Verified
