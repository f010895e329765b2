import Verified.Boards.Moves
import Verified.Boards.GridSound

/-! # The moves on a grid are those of the specification -/

namespace Verified

namespace Pattern
variable {pattern : Pattern} {g g' : Grid} {i j top left : Int} {change : Change}

/-- The pattern with its top left corner at a place. -/
def «at» (pattern : Pattern) (top left : Int) : Patch :=
  ⟨pattern.before.board.shift top left, pattern.after.board.shift top left⟩

theorem patch_eq (pattern : Pattern) :
    pattern.rule.patch = ⟨pattern.before.board, pattern.after.board⟩ := by
  rw [Grid.board_ofRows? pattern.before_eq, Grid.board_ofRows? pattern.after_eq]
  rfl

theorem of_mem_changes (listed : change ∈ pattern.changes) :
    pattern.before.shape.Inside change.row change.col ∧
      change.before = pattern.before.board change.row change.col ∧
      change.after = pattern.after.board change.row change.col := by
  rw [pattern.changes_eq] at listed
  obtain ⟨⟨i, j⟩, inside, rfl⟩ := List.mem_map.1 listed
  exact ⟨Shape.mem_coordinates.1 inside, rfl, rfl⟩

theorem exists_change (inside : pattern.before.shape.Inside i j) :
    ∃ change ∈ pattern.changes, i = change.row ∧ j = change.col := by
  obtain ⟨i, j, rfl, rfl, -⟩ := inside.natCast
  rw [pattern.changes_eq]
  exact ⟨_, List.mem_map.2 ⟨(i, j), Shape.mem_coordinates.2 inside, rfl⟩, rfl, rfl⟩

/-- A placed pattern covers exactly its rectangle. -/
theorem covers_iff :
    (pattern.at top left).before i j ≠ 0 ↔ pattern.before.shape.Inside (i - top) (j - left) := by
  refine ⟨Grid.inside_of_live, fun inside => ?_⟩
  obtain ⟨change, listed, row, col⟩ := exists_change inside
  simpa only [«at», Board.shift, row, col, ← (of_mem_changes listed).2.1] using pattern.full _ listed

/-- The rectangle of the pattern lies on the grid. -/
def HasRoom (pattern : Pattern) (shape : Shape) (top left : Int) : Prop :=
  0 ≤ top ∧ top + pattern.before.shape.rows ≤ shape.rows ∧
    0 ≤ left ∧ left + pattern.before.shape.cols ≤ shape.cols

theorem hasRoom_of_inside {shape : Shape}
    (inside : ∀ i j, (pattern.at top left).before i j ≠ 0 → shape.Inside i j) :
    pattern.HasRoom shape top left := by
  have := pattern.before.shape.rows_pos
  have := pattern.before.shape.cols_pos
  have first := inside top left
  have last := inside (top + pattern.before.shape.rows - 1) (left + pattern.before.shape.cols - 1)
  simp only [covers_iff, Shape.Inside, HasRoom] at *
  omega

theorem hasRoom_of_within (within : (pattern.at top left).before.Within g.board) :
    pattern.HasRoom g.shape top left :=
  hasRoom_of_inside fun i j covered => Grid.inside_of_live (within i j covered)

theorem HasRoom.corner {shape : Shape} (room : pattern.HasRoom shape top left) : shape.Inside top left := by
  have := pattern.before.shape.rows_pos
  have := pattern.before.shape.cols_pos
  simp only [Shape.Inside, HasRoom] at *
  omega

theorem HasRoom.inside {shape : Shape} (room : pattern.HasRoom shape top left)
    (listed : change ∈ pattern.changes) : shape.Inside (top + change.row) (left + change.col) := by
  have := (of_mem_changes listed).1
  simp only [Shape.Inside, HasRoom] at *
  omega

private theorem holds_narrow {lo hi : UInt64} {changes : List Change} :
    g.shape.holds (narrow g lo hi changes) i j = true ↔ g.shape.holds ⟨lo, hi⟩ i j = true ∧
      ∀ change ∈ changes,
        g.shape.holds (g.holding change.before >>> g.shape.index change.row change.col) i j = true := by
  fun_induction narrow g lo hi changes with
  | case1 => simp
  | case2 lo hi change rest kept ih =>
    rw [ih, show (⟨kept.lo, kept.hi⟩ : Bits) = kept from rfl]
    simp only [kept, Shape.holds_and, Bool.and_eq_true, List.forall_mem_cons, and_assoc]

theorem holds_places :
    g.shape.holds (pattern.places g) top left = true ↔ (pattern.at top left).Fits g.board := by
  have room : g.shape.holds (g.shape.above (g.shape.rows + 1 - pattern.before.shape.rows) &&&
      g.shape.leftOf (g.shape.cols + 1 - pattern.before.shape.cols)) top left = true ↔
      pattern.HasRoom g.shape top left := by
    have := pattern.before.shape.rows_pos
    have := pattern.before.shape.cols_pos
    simp only [Shape.holds_and, Shape.holds_above, Shape.holds_leftOf, Bool.and_eq_true, decide_eq_true_eq]
    simp only [Shape.Inside, HasRoom]
    omega
  have each {change} (room : pattern.HasRoom g.shape top left) (listed : change ∈ pattern.changes) :
      g.shape.holds (g.holding change.before >>> g.shape.index change.row change.col) top left = true ↔
        g.board (top + change.row) (left + change.col) = pattern.before.board change.row change.col := by
    rw [Shape.holds_shift_index room.corner (room.inside listed), (of_mem_changes listed).2.1,
      Grid.holds_holding Grid.board_lt]
    simp [room.inside listed]
  refine holds_narrow.trans ⟨fun ⟨inside, all⟩ i j covered => ?_, fun fits => ?_⟩
  · obtain ⟨change, listed, row, col⟩ := exists_change (covers_iff.1 covered)
    have same := (each (room.1 inside) listed).1 (all change listed)
    rwa [← row, ← col, show top + (i - top) = i by omega, show left + (j - left) = j by omega] at same
  · have inside := hasRoom_of_within fits.within
    refine ⟨room.2 inside, fun change listed => (each inside listed).2 ?_⟩
    have same := fits (top + change.row) (left + change.col)
    simp only [«at», Board.shift, Int.add_comm top, Int.add_comm left, Int.add_sub_cancel] at same ⊢
    exact same ((of_mem_changes listed).2.1 ▸ pattern.full _ listed)

private theorem board_write {top left : Nat} {changes : List Change}
    (room : pattern.HasRoom g.shape top left) (listed : ∀ change ∈ changes, change ∈ pattern.changes) :
    (write (g.shape.index top left) g changes).board i j =
      if ∃ change ∈ changes, i - top = change.row ∧ j - left = change.col then
        (pattern.at top left).after i j
      else g.board i j := by
  induction changes generalizing g with
  | nil => simp [write]
  | cons change rest ih =>
    have first := listed change (by simp)
    have after := (of_mem_changes first).2.2
    have later := ih (g := g.put (.single (g.shape.index (top + change.row) (left + change.col))) change.after)
      room fun change later => listed change (by simp [later])
    rw [Grid.shape_put] at later
    rw [write, Shape.index_add, later, Grid.board_put (after ▸ Grid.board_lt),
      Shape.holds_single (by simpa using room.inside first)]
    simp only [«at», Board.shift, List.mem_cons, exists_eq_or_imp, decide_eq_true_eq]
    by_cases here : i - top = change.row ∧ j - left = change.col
    · rw [if_pos (Or.inl here), if_pos (show i = _ ∧ j = _ by omega), after, here.1, here.2, ite_self]
    · simp only [here, false_or]
      rw [if_neg (show ¬ (i = _ ∧ j = _) by omega)]

theorem write_eq {top left : Nat} (fits : (pattern.at top left).Fits g.board) :
    (write (g.shape.index top left) g pattern.changes).board = (pattern.at top left).apply g.board := by
  funext i j
  rw [board_write (hasRoom_of_within fits.within) fun _ listed => listed, Patch.apply]
  by_cases covered : (pattern.at top left).before i j = 0
  · rw [if_pos covered, if_neg]
    rintro ⟨change, listed, row, col⟩
    exact covers_iff.2 (row ▸ col ▸ (of_mem_changes listed).1) covered
  · rw [if_neg covered, if_pos (exists_change (covers_iff.1 covered))]

/-- The grid `g'` is what the pattern makes of `g` at some place. -/
def Turns (pattern : Pattern) (g : Grid) (b' : Board) : Prop :=
  ∃ top left, (pattern.at top left).Fits g.board ∧ b' = (pattern.at top left).apply g.board

theorem turns_write {place : UInt8} (small : place.toNat < g.shape.rows * g.shape.cols)
    (held : (pattern.places g).test place = true) :
    pattern.Turns g (write place g pattern.changes).board := by
  obtain ⟨top, left, inside, rfl⟩ := Shape.exists_index small
  have fits := holds_places.1 (Shape.test_index inside ▸ held)
  exact ⟨top, left, fits, write_eq fits⟩

theorem turns_iff {b' : Board} : pattern.Turns g b' ↔ ∃ g' ∈ pattern.options g, b' = g'.board := by
  simp only [options, List.mem_map, Bits.mem_membersBelow g.shape.small, List.not_mem_nil, false_or]
  constructor
  · rintro ⟨top, left, fits, rfl⟩
    have inside := (hasRoom_of_within fits.within).corner
    obtain ⟨top, left, rfl, rfl, -⟩ := inside.natCast
    refine ⟨_, ⟨g.shape.index top left, ⟨?_, ?_⟩, rfl⟩, (write_eq fits).symm⟩
    · exact Shape.toNat_index inside ▸ inside.cell_lt_size
    · exact Shape.test_index inside ▸ holds_places.2 fits
  · rintro ⟨_, ⟨place, ⟨small, held⟩, rfl⟩, rfl⟩
    exact turns_write small held

theorem turns_of_play {patterns : List Pattern} {number : Nat} (played : play g number patterns = some g') :
    ∃ pattern ∈ patterns, pattern.Turns g g'.board := by
  fun_induction play g number patterns with
  | case1 | case3 => cases played
  | case2 _ pattern _ _ _ _ _ legal =>
    cases played
    simp only [Bool.and_eq_true, decide_eq_true_eq] at legal
    exact ⟨pattern, by simp, turns_write legal.1 legal.2⟩
  | case4 _ _ _ _ _ _ ih => exact (ih played).imp fun _ => .imp_left (List.mem_cons_of_mem _)

end Pattern

namespace Patterns
variable {game : Patterns} {p : Player} {g g' : Grid} {b' : Board}

theorem rules_ofRules? {rules : Rules} (made : ofRules? rules = some game) : game.rules = rules := by
  simp only [ofRules?, Option.bind_eq_bind, Option.bind_eq_some_iff] at made
  obtain ⟨_, _, _, _, ⟨⟩⟩ := made
  rfl

theorem mem_rules {rule : Rule} :
    rule ∈ game.rules ∧ rule.player = p ↔ ∃ pattern ∈ (game.side p).patterns, pattern.rule = rule := by
  rw [← List.mem_map, (game.side p).patterns_eq]
  simp

theorem has_iff {patch : Patch} : game.rules.Has p patch ↔
    ∃ pattern ∈ (game.side p).patterns, ∃ top left, patch = pattern.at top left := by
  constructor
  · rintro ⟨rule, listed, player, top, left, rfl⟩
    obtain ⟨pattern, found, rfl⟩ := mem_rules.1 ⟨listed, player⟩
    exact ⟨pattern, found, top, left, by rw [pattern.patch_eq]; rfl⟩
  · rintro ⟨pattern, listed, top, left, rfl⟩
    have ⟨listed, player⟩ := mem_rules.2 ⟨pattern, listed, rfl⟩
    exact ⟨_, listed, player, top, left, by rw [pattern.patch_eq]; rfl⟩

theorem move_iff :
    game.rules.Move p g.board b' ↔ ∃ pattern ∈ (game.side p).patterns, pattern.Turns g b' := by
  simp only [Rules.move_iff, has_iff, Pattern.Turns]
  constructor
  · rintro ⟨_, ⟨pattern, listed, top, left, rfl⟩, fits⟩
    exact ⟨pattern, listed, top, left, fits⟩
  · rintro ⟨pattern, listed, top, left, fits⟩
    exact ⟨_, ⟨pattern, listed, top, left, rfl⟩, fits⟩

/-- The options that are listed are all the options. -/
theorem mem_options : game.rules.Move p g.board b' ↔ ∃ g' ∈ game.options p g, b' = g'.board := by
  simp only [move_iff, Pattern.turns_iff, options, List.mem_flatMap]
  grind

theorem move_of_play {number : Nat} (played : game.play p g number = some g') :
    game.rules.Move p g.board g'.board :=
  move_iff.2 (Pattern.turns_of_play played)

theorem canMove_of_move (move : game.rules.Move p g.board b') : game.canMove p g = true := by
  obtain ⟨pattern, listed, top, left, fits, -⟩ := move_iff.1 move
  refine List.any_eq_true.2 ⟨pattern, listed, ?_⟩
  have held := Pattern.holds_places.2 fits
  have := g.shape.holds_of_isEmpty (x := pattern.places g) (i := top) (j := left)
  grind

end Patterns
end Verified
