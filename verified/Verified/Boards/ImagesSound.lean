import Verified.Boards.Images
import Verified.Boards.MovesSound

/-! # The least image of a grid is the same game -/

namespace Verified
open Game
def Oriented.game (image : Oriented) (rules : Rules) : Game :=
  signed image.negated (rules.game image.grid.board)

variable {game : Patterns} {g image : Grid} {box : Box} {shape : Shape} {m : Map} {i j : Int}

/-- The box is on the grid, and holds all its live cells. -/
structure Grid.LiesIn (g : Grid) (box : Box) : Prop where
  bottom : box.top + box.rows ≤ g.shape.rows
  right : box.left + box.cols ≤ g.shape.cols
  live : ∀ i j : Int, g.board i j ≠ 0 →
    box.top ≤ i ∧ i < box.top + box.rows ∧ box.left ≤ j ∧ j < box.left + box.cols

namespace Grid

theorem liesIn_sound (checked : g.liesIn box = true) : g.LiesIn box := by
  simp only [liesIn, Bool.and_eq_true, decide_eq_true_eq] at checked
  refine ⟨checked.1.1, checked.1.2, fun i j live => ?_⟩
  have none := g.shape.holds_of_isEmpty checked.2 i j
  simp [holds_live, live, inside_of_live live] at none
  omega

theorem liesIn_shape (g : Grid) : g.LiesIn g.shape.box := by
  refine ⟨by simp [Shape.box], by simp [Shape.box], fun i j live => ?_⟩
  simpa [Shape.box, Shape.Inside] using inside_of_live live

theorem holds_gather {lo hi : UInt64} {corner down across : UInt8} {i j r c : Nat}
    (inside : shape.Inside i j) (source : g.shape.Inside r c)
    (index : corner + i.toUInt8 * down + j.toUInt8 * across = g.shape.index r c) :
    shape.holds (gather shape lo hi corner down across) i j = g.shape.holds ⟨lo, hi⟩ r c := by
  unfold gather
  split
  next empty => simp [g.shape.holds_of_isEmpty empty]
  next => simp only [Shape.holds_cells, Int.toNat_natCast, index, Shape.test_index source]; simp [inside]

theorem shape_recolour {changes : List (Nat × Nat)} : (g.recolour changes).shape = g.shape := by
  induction changes <;> simp [recolour, *]

theorem board_recolour {changes : List (Nat × Nat)}
    (valid : ∀ change ∈ changes, 0 < change.1 ∧ change.1 < 16 ∧ change.2 < 16) :
    (g.recolour changes).board i j = (changes.lookup (g.board i j)).getD (g.board i j) := by
  induction changes with
  | nil => rfl
  | cons change rest ih =>
    obtain ⟨a, b⟩ := change
    have ⟨⟨positive, small, small'⟩, later⟩ := List.forall_mem_cons.1 valid
    rw [recolour, board_put small', shape_recolour, holds_holding small, ih later, List.lookup_cons]
    have := inside_of_live (g := g) (i := i) (j := j)
    clear ih valid later
    grind

end Grid

namespace Map

theorem board_reflect (lies : g.LiesIn box) (sized : m.shapeOf box = some shape) :
    (m.reflect g box shape).board i j =
      g.board (m.row (m.firstRow box) i j) (m.col (m.firstCol box) i j) := by
  have size : shape.rows = (if m.transposes then box.cols else box.rows) ∧
      shape.cols = (if m.transposes then box.rows else box.cols) := by
    unfold shapeOf at sized
    split at sized <;> simpa [*] using Shape.of_make? sized
  have := shape.rows_pos
  have := shape.cols_pos
  obtain ⟨bottom, right, live⟩ := lies
  by_cases inside : shape.Inside i j
  · obtain ⟨i, j, rfl, rfl, row, col⟩ := inside.natCast
    have source : g.shape.Inside (m.row (m.firstRow box) i j) (m.col (m.firstCol box) i j) := by
      clear live
      simp only [Shape.Inside, Map.row, Map.col, firstRow, firstCol]
      grind
    obtain ⟨r, c, rowEq, colEq, -⟩ := source.natCast
    rw [rowEq, colEq] at source ⊢
    -- Each coordinate is the first one, plus or minus a step.
    have step (reverses : Bool) (first along result : Nat)
        (moved : (if reverses then (first : Int) - along else first + along) = result) :
        result.toUInt8 = first.toUInt8 + along.toUInt8 * if reverses then -1 else 1 := by
      cases reverses
      · obtain rfl : result = first + along := by simp at moved; omega
        simp
      · obtain rfl : first = result + along := by simp at moved; omega
        simp only [Nat.toUInt8, UInt8.ofNat_add, if_true]
        grind
    have rowStep := step m.reversesRows (m.firstRow box) (if m.transposes then j else i) r
      (by rw [← rowEq, Map.row]; cases m.transposes <;> rfl)
    have colStep := step m.reversesCols (m.firstCol box) (if m.transposes then i else j) c
      (by rw [← colEq, Map.col]; cases m.transposes <;> rfl)
    simp only [reflect, Grid.board_ofPlanes]
    have gathered := @Grid.holds_gather g shape
    rw [gathered inside source ?index, gathered inside source ?index, gathered inside source ?index,
      gathered inside source ?index]
    case index =>
      simp only [corner, down, across, nextRow, nextCol, Shape.index, rowStep, colStep]
      clear gathered step rowStep colStep rowEq colEq source inside size live sized
      cases m.transposes <;> cases m.reversesRows <;> cases m.reversesCols <;> simp <;> grind
    rfl
  · rw [Grid.board_outside (g := m.reflect g box shape) inside]
    refine (Decidable.byContradiction fun covered => inside ?_ : _ = 0).symm
    have inBox := live _ _ covered
    clear live covered inside
    simp only [Shape.Inside, Map.row, Map.col, firstRow, firstCol] at inBox ⊢
    grind

theorem changes_valid (permutes : m.permutes = true) :
    ∀ change ∈ m.changes, 0 < change.1 ∧ change.1 < 16 ∧ change.2 < 16 := by
  simpa [and_assoc] using (Bool.and_eq_true_iff.1 permutes).1

theorem board_grid (permutes : m.permutes = true) (lies : g.LiesIn box) (made : m.grid g box = some image) :
    image.board = m.board (m.firstRow box) (m.firstCol box) g.board := by
  obtain ⟨shape, sized, rfl⟩ := Option.map_eq_some_iff.1 made
  funext i j
  rw [Grid.board_recolour (changes_valid permutes), board_reflect lies sized]
  rfl

/-- A symbol stays as it is, or it and its image are from 1 to 15. -/
theorem colour_cases (permutes : m.permutes = true) (a : Nat) :
    m.colour a = a ∨ (0 < a ∧ a < 16 ∧ m.colour a < 16) := by
  unfold colour
  cases found : m.changes.lookup a with
  | none => exact .inl rfl
  | some b =>
    obtain ⟨before, after, listed, -⟩ := List.lookup_eq_some_iff.1 found
    exact .inr (changes_valid permutes (a, b) (by simp [listed]))

theorem permutes_of_keeps (keeps : m.keeps game = true) : m.permutes = true :=
  (Bool.and_eq_true_iff.1 keeps).1

private theorem takes {p : Player} {source target : Pattern} (permutes : m.permutes = true)
    (first : source ∈ (game.side p).patterns) (second : target ∈ (game.side (p.under m.negates)).patterns)
    (before : m.grid source.before source.before.shape.box = some target.before)
    (after : m.grid source.after source.before.shape.box = some target.after) :
    m.Takes source.rule target.rule := by
  refine ⟨?_, m.firstRow source.before.shape.box, m.firstCol source.before.shape.box, ?_⟩
  · rw [(Patterns.mem_rules.2 ⟨_, first, rfl⟩).2, (Patterns.mem_rules.2 ⟨_, second, rfl⟩).2]
  · rw [source.patch_eq, target.patch_eq, board_grid permutes source.before.liesIn_shape before,
      board_grid permutes (source.shape_eq ▸ source.after.liesIn_shape) after]
    rfl

theorem isSymmetry (keeps : m.keeps game = true) : m.IsSymmetry game.rules := by
  have permutes := permutes_of_keeps keeps
  have sides (p : Player) := List.all_eq_true.1 (Bool.and_eq_true_iff.1 keeps).2 p (by cases p <;> simp)
  simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, List.forall_mem_map] at sides
  simp only [List.mem_map, Prod.mk.injEq] at sides
  refine ⟨by have := colour_cases permutes 0; omega, fun a b same => ?_, fun rule listed => ?_,
    fun rule listed => ?_⟩
  · have small := (Bool.and_eq_true_iff.1 permutes).2
    simp only [List.all_eq_true, List.mem_range, Bool.or_eq_true, bne_iff_ne, beq_iff_eq] at small
    have := colour_cases permutes a
    have := colour_cases permutes b
    by_cases both : a < 16 ∧ b < 16
    · exact (small a both.1 b both.2).resolve_left (not_not_intro same)
    · omega
  · obtain ⟨source, first, same⟩ := Patterns.mem_rules.1 ⟨listed, rfl⟩
    obtain ⟨target, second, before, after⟩ := (sides _).1 source first
    exact ⟨_, (Patterns.mem_rules.2 ⟨_, second, rfl⟩).1,
      same ▸ takes permutes first second before.symm after.symm⟩
  · obtain ⟨target, second, same⟩ :=
      Patterns.mem_rules.1 ⟨listed, (Player.under_under rule.player m.negates).symm⟩
    obtain ⟨source, first, before, after⟩ := (sides _).2 target second
    exact ⟨_, (Patterns.mem_rules.2 ⟨_, first, rfl⟩).1, same ▸ takes permutes first second before after⟩

end Map

theorem Grid.bestMap_mem {maps : List Map} {negated : Bool} {best : Map} :
    g.bestMap negated box best maps ∈ best :: maps := by
  induction maps generalizing best with
  | nil => exact .head _
  | cons m later ih =>
    have := @ih (if m.precedes best g box negated then m else best)
    grind [bestMap]

theorem Grid.leastImage_same {maps : List Map} {negated : Bool} (keep : ∀ m ∈ maps, m.keeps game = true) :
    (g.leastImage negated maps).game game.rules ≡ signed negated (game.rules.game g.board) := by
  fun_cases leastImage g negated maps with
  | case1 | case3 => exact .refl _
  | case2 first others box m image made lies =>
    have keeps : m.keeps game = true := keep _ bestMap_mem
    have same := ((Map.isSymmetry keeps).same (m.firstRow box) (m.firstCol box) g.board).signed (negated ^^ m.negates)
    rw [← Map.board_grid (Map.permutes_of_keeps keeps) (liesIn_sound lies) made, signed_signed] at same
    simpa [Oriented.game] using same

end Verified
