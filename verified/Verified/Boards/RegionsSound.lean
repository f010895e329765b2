import Verified.Boards.Regions
import Verified.Boards.MovesSound

/-! # A grid is the sum of its regions, and at least the sum of the pieces of a cut -/

namespace Verified
open Game
variable {game : Patterns} {g : Grid} {reach : Reach} {cells : Bits} {p : Player} {i j : Int}

/-- What agrees between neighbours in a rectangle agrees all over it. -/
private theorem constant_on_rectangle {f : Nat → Nat → Bool} {rows cols : Nat}
    (across : ∀ r c, r < rows → c + 1 < cols → f r c = f r (c + 1))
    (down : ∀ r, r + 1 < rows → f r 0 = f (r + 1) 0) (r c : Nat) (row : r < rows) (col : c < cols) :
    f r c = f 0 0 := by
  induction c with
  | succ c ih => rw [← across r c row col, ih (by omega)]
  | zero =>
    induction r with
    | zero => rfl
    | succ r ih => rw [← down r row, ih (by omega)]

namespace Grid

theorem isClosed_across (closed : g.isClosed reach cells = true) (wide : reach.wide = true)
    (here : g.board i j ≠ 0) (next : g.board i (j + 1) ≠ 0) :
    g.shape.holds cells i j = g.shape.holds cells i (j + 1) := by
  have first := inside_of_live here
  have second := inside_of_live next
  have early : j < (g.shape.cols - 1 : Nat) := by have := second.2.2.2; omega
  have none := g.shape.holds_of_isEmpty (Bool.and_eq_true_iff.1 closed).1 i j
  simpa [joinedAcross, Shape.holds_shift_one first second, holds_live, here, next, wide, first, early]
    using none

theorem isClosed_down (closed : g.isClosed reach cells = true) (tall : reach.tall = true)
    (here : g.board i j ≠ 0) (below : g.board (i + 1) j ≠ 0) :
    g.shape.holds cells i j = g.shape.holds cells (i + 1) j := by
  have first := inside_of_live here
  have none := g.shape.holds_of_isEmpty (Bool.and_eq_true_iff.1 closed).2 i j
  simpa [joinedDown, Shape.holds_shift_cols first (inside_of_live below), holds_live, here, below, tall,
    first] using none

end Grid

/-- The reach is at least that of the player's patterns. -/
def Reach.Covers (reach : Reach) (game : Patterns) (p : Player) : Prop :=
  ((game.side p).reach.wide = true → reach.wide = true) ∧
    ((game.side p).reach.tall = true → reach.tall = true)

namespace Patterns

theorem separates (covers : reach.Covers game p) (closed : g.isClosed reach cells = true) :
    game.rules.Separates p g.board (g.shape.holds cells) := by
  intro patch has within
  obtain ⟨pattern, listed, top, left, rfl⟩ := has_iff.1 has
  simp only [Reach.Covers, (game.side p).reach_eq, Reach.of, List.any_eq_true, decide_eq_true_eq] at covers
  have live (r c : Nat) (row : r < pattern.before.shape.rows) (col : c < pattern.before.shape.cols) :
      g.board (top + r) (left + c) ≠ 0 :=
    within _ _ (Pattern.covers_iff.2 (by unfold Shape.Inside; omega))
  have := pattern.before.shape.cols_pos
  have constant := constant_on_rectangle (f := fun r c => g.shape.holds cells (top + r) (left + c))
    (rows := pattern.before.shape.rows) (cols := pattern.before.shape.cols)
    (fun r c row col => by
      simpa [Int.add_assoc] using Grid.isClosed_across closed (covers.1 ⟨pattern, listed, by omega⟩)
        (live r c row (by omega)) (by simpa [Int.add_assoc] using live r (c + 1) row col))
    (fun r row => by
      simpa [Int.add_assoc] using Grid.isClosed_down closed (covers.2 ⟨pattern, listed, by omega⟩)
        (live r 0 (by omega) this) (by simpa [Int.add_assoc] using live (r + 1) 0 row this))
  refine ⟨g.shape.holds cells top left, fun i j covered => ?_⟩
  obtain ⟨r, c, row, col, small⟩ := (Pattern.covers_iff.1 covered).natCast
  simpa [show top + r = i by omega, show left + c = j by omega] using constant r c small.1 small.2

private theorem board_only_not :
    (g.only (~~~cells)).board = g.board.only fun i j => !g.shape.holds cells i j := by
  funext i j
  by_cases inside : g.shape.Inside i j
  · simp [Grid.board_only, Board.only, inside]
  · simp [Grid.board_only, Board.only, Grid.board_outside inside]

theorem same_zero (dead : ∀ p, game.canMove p g = false) : game.rules.game g.board ≡ 0 :=
  .zero fun p _ ⟨_, move, _⟩ => by simpa [dead p] using canMove_of_move move

private theorem same_zero_of_walls (walls : g.live.isEmpty = true) : game.rules.game g.board ≡ 0 := by
  refine .zero fun p _ ⟨_, move, _⟩ => ?_
  obtain ⟨pattern, -, top, left, fits, -⟩ := move_iff.1 move
  have covered : (pattern.at top left).before top left ≠ 0 :=
    Pattern.covers_iff.2 (by simp [Shape.Inside, Shape.rows_pos, Shape.cols_pos])
  simpa [Grid.holds_live, fits.within _ _ covered] using g.shape.holds_of_isEmpty walls top left

/-- The sum of some grids. -/
def sum (game : Patterns) (grids : List Grid) : Game := (grids.map (game.rules.game ·.board)).sum

theorem divide_same {sets : List Bits} {pieces : List Grid} (covers : ∀ p, reach.Covers game p)
    (divided : g.divide reach sets = some pieces) : game.sum pieces ≡ game.rules.game g.board := by
  fun_induction Grid.divide g reach sets generalizing pieces with
  | case2 | case4 => cases divided
  | case1 g walls => cases divided; exact (same_zero_of_walls walls).symm
  | case3 g cells later closed ih =>
    obtain ⟨rest, others, rfl⟩ := Option.map_eq_some_iff.1 divided
    refine ((Same.refl _).add (ih others)).trans ?_
    rw [board_only_not]
    simpa only [Grid.board_only] using Rules.split fun p => separates (covers p) closed

theorem divide_le {sets : List Bits} {pieces : List Grid} {negated : Bool}
    (covers : reach.Covers game (Player.right.under negated)) (divided : g.divide reach sets = some pieces) :
    signed negated (game.sum pieces) ≤ signed negated (game.rules.game g.board) := by
  fun_induction Grid.divide g reach sets generalizing pieces with
  | case2 | case4 => cases divided
  | case1 g walls => cases divided; exact ((same_zero_of_walls walls).symm.signed _).le
  | case3 g cells later closed ih =>
    obtain ⟨rest, others, rfl⟩ := Option.map_eq_some_iff.1 divided
    refine Game.le_trans (Game.add_le_add (Game.le_refl (signed negated (game.rules.game (g.only cells).board)))
      (ih others)) ?_
    rw [board_only_not]
    simpa only [Grid.board_only] using Rules.cut (separates covers closed)

theorem regions_same : game.sum (game.regions g) ≡ game.rules.game g.board := by
  have filtered (pieces : List Grid) :
      game.sum (pieces.filter fun piece => game.canMove .left piece || game.canMove .right piece) ≡
        game.sum pieces := by
    induction pieces with
    | nil => rfl
    | cons piece pieces ih =>
      rw [List.filter_cons]
      split
      · exact (Same.refl _).add ih
      · have dead : game.rules.game piece.board ≡ 0 := same_zero fun p => by cases p <;> simp_all
        exact (Same.zero_add _).symm.trans (dead.symm.add ih)
  refine (filtered _).trans ?_
  split
  · exact Same.add_zero _
  · cases divided : g.divide game.reach _ with
    | none => exact Same.add_zero _
    | some pieces =>
      exact divide_same (fun p => by cases p <;> simp +contextual [Reach.Covers, Patterns.reach, side]) divided

theorem cut_le {colours : List Nat} {pieces : List Grid} {negated : Bool}
    (divided : game.cut (Player.right.under negated) g colours = some pieces) :
    signed negated (game.sum pieces) ≤ signed negated (game.rules.game g.board) := by
  simp only [cut, Option.ite_none_right_eq_some] at divided
  exact divide_le ⟨id, id⟩ divided.2

end Patterns
end Verified
