import Verified.Boards.Mirror
import Verified.Boards.ImagesSound

/-! # A region that mirrors itself is worth 0 -/

namespace Verified.Map
open Game
variable {m : Map} {game : Patterns} {g : Grid} {top left : Int}

theorem board_board (permutes : m.permutes = true) (undoes : m.undoes top left = true) (b : Board) :
    m.board top left (m.board top left b) = b := by
  simp only [Map.undoes, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.mem_range] at undoes
  obtain ⟨cells, symbols⟩ := undoes
  funext i j
  have cell : m.row top (m.row top i j) (m.col left i j) = i ∧
      m.col left (m.row top i j) (m.col left i j) = j := by
    clear symbols
    simp only [row, col] at cells ⊢
    grind
  simp only [board, cell]
  rcases colour_cases permutes (b i j) with same | ⟨-, small, -⟩
  · rw [same, same]
  · exact symbols _ small

theorem mirrors_zero {n : Nat} (keeps : m.keeps game = true) (mirrors : m.mirrors game g = true)
    (lasts : Lasts n (game.rules.game g.board)) : game.rules.game g.board ≈ 0 := by
  simp only [Map.mirrors, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at mirrors
  obtain ⟨⟨⟨negates, fixed⟩, undoes⟩, misses⟩ := mirrors
  have permutes := permutes_of_keeps keeps
  have symmetry := isSymmetry keeps
  refine symmetry.mirror negates (board_board permutes undoes) ?_
    (board_grid permutes g.liesIn_shape fixed).symm lasts
  intro p _ has within r c covered
  obtain ⟨pattern, listed, i, j, rfl⟩ := Patterns.has_iff.1 has
  have inside := (Pattern.hasRoom_of_within within).corner
  obtain ⟨i, j, rfl, rfl, -⟩ := inside.natCast
  have misses := misses pattern (by cases p <;> simp_all [Patterns.side])
  have here := List.all_eq_true.1 misses (i, j) (Shape.mem_coordinates.2 inside)
  simp only [Bool.or_eq_true, List.any_eq_true, List.all_eq_true, beq_iff_eq] at here
  rcases here with ⟨change, listed, wall⟩ | apart
  · refine absurd wall (within _ _ (Pattern.covers_iff.2 ?_))
    simpa [Int.add_comm (i : Int), Int.add_comm (j : Int)] using (Pattern.of_mem_changes listed).1
  · obtain ⟨change, listed, row, col⟩ := Pattern.exists_change (Pattern.covers_iff.1 covered)
    obtain rfl : r = i + change.row := by omega
    obtain rfl : c = j + change.col := by omega
    exact symmetry.colour_eq_zero.2 (Grid.board_outside (by simpa using apart change listed))

end Verified.Map
