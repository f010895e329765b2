import Verified.Packing.Layout
import Verified.Boards.GridSound

/-! # The lemma `packing`: a layout that outlasts Right wins Domineering -/

namespace Verified.Packing
open Game
variable {shape : Shape} {g : Grid} {exposed : Bits} {layout : Layout} {c : Cell}

/-- In Domineering the empty cells hold the symbol 1. -/
def emptyOn (b : Board) (c : Cell) : Prop := b c.1 c.2 = 1

private theorem ofRows_vertical (symbol : Nat) (i j : Int) :
    Board.ofRows [[symbol], [symbol]] i j = if (i = 0 ∨ i = 1) ∧ j = 0 then symbol else 0 := by
  rw [Board.ofRows]
  rcases row : i.toNat with _ | _ | _ <;> rcases col : j.toNat with _ | _ <;> simp <;> grind

private theorem ofRows_horizontal (symbol : Nat) (i j : Int) :
    Board.ofRows [[symbol, symbol]] i j = if i = 0 ∧ (j = 0 ∨ j = 1) then symbol else 0 := by
  rw [Board.ofRows]
  rcases row : i.toNat with _ | _ <;> rcases col : j.toNat with _ | _ | _ <;> simp <;> grind

/-- Left's dominoes on the graph of cells are moves of the rules, and Right's moves are dominoes. -/
theorem dominoes_le (b : Board) : dominoes Vertical Horizontal (emptyOn b) ≤ Rules.domineering.game b := by
  refine le_of_positions _ _ (fun (empty : Cell → Prop) (b : Board) => empty = emptyOn b) ?_ ?_ rfl
  · rintro _ b _ rfl ⟨⟨top, left⟩, _, rfl, first, second, rfl⟩
    refine ⟨fun i j => if (i = top ∨ i = top + 1) ∧ j = left then 0 else b i j,
      ⟨_, .head _, rfl, top, left, fun i j => ?_⟩, funext fun ⟨i, j⟩ => ?_⟩
    · simp only [ofRows_vertical, emptyOn, Cell.down] at *
      grind
    · simp only [without, emptyOn, Cell.down]
      grind
  · rintro _ b b' rfl ⟨rule, listed, player, top, left, turns⟩
    obtain rfl : rule = ⟨.right, [[1, 1]], [[0, 0]]⟩ := by grind [Rules.domineering]
    simp only [Rule.Turns, ofRows_horizontal] at turns
    refine ⟨_, ⟨(top, left), (top, left + 1), .tail _ (.head _), ?_, ?_, rfl⟩, funext fun ⟨i, j⟩ => ?_⟩
    · have := turns top left
      grind [emptyOn]
    · have := turns top (left + 1)
      grind [emptyOn]
    · have := turns i j
      clear turns
      simp only [without, emptyOn]
      grind

theorem holds_maskOf {cells : List Cell} :
    shape.holds (maskOf shape cells) c.1 c.2 = decide (shape.Inside c.1 c.2 ∧ c ∈ cells) := by
  fun_induction maskOf shape cells with
  | case1 => simp
  | case2 first later inside ih =>
    obtain ⟨i, j, row, col, -⟩ := inside.natCast
    rw [Shape.holds_or, ih, Shape.holds_single (by simpa [row, col] using inside)]
    grind
  | case3 first later outside ih => grind

/-- The area is valid under either rule, whatever tokens Right is charged. -/
def Serves (g : Grid) (exposed : Bits) (A : Area Cell) : Prop := ∀ u tokens,
  (u = 0 ∨ u = 1 ∧ ∀ c : Cell, g.shape.holds exposed c.1 c.2 = true → c ∈ tokens) →
    Charges Horizontal (emptyOn g.board) tokens → Valid Vertical Horizontal u (emptyOn g.board) tokens A

/-- The layout is that of some areas that serve and are apart. -/
def Layout.Sound (layout : Layout) (g : Grid) (exposed : Bits) : Prop := ∃ areas : List (Area Cell),
  (layout.counts = tally (areas.map (·.kind)) ∧ layout.laid.toNat = areas.length) ∧ areas.Pairwise (Apart Horizontal) ∧
    ∀ A ∈ areas, Serves g exposed A ∧
      ∀ c ∈ A.cells, ∀ rank ≤ A.kind.rank, g.shape.holds (layout.used rank) c.1 c.2 = true

namespace Layout

theorem sound_empty : Sound {} g exposed := ⟨[], ⟨rfl, rfl⟩, .nil, nofun⟩

private theorem rank_cases {kind : Kind} {rank : UInt8} (le : rank ≤ kind.rank) : rank = 0 ∨ rank = 1 ∨ rank = 2 := by
  simp only [← UInt8.toNat_inj, UInt8.le_iff_toNat_le] at *
  cases kind <;> simp [Kind.rank] at le ⊢ <;> omega

private theorem near_of_ranks {j k : Kind} (low : ¬ 2 - j.rank ≤ k.rank) : j.Near k := by
  cases j <;> cases k <;> simp_all [Kind.rank, Kind.Near]

private theorem used_add {site : Site shape} {kind : Kind} {rank : UInt8} (le : rank ≤ kind.rank) :
    shape.holds ((layout.add site).used rank) c.1 c.2 =
      shape.holds (layout.used rank ||| site.cells &&& .fill (rank ≤ site.rank)) c.1 c.2 := by
  have whole (x : Bits) : (⟨x.lo, x.hi⟩ : Bits) = x := rfl
  simp only [used, add, whole, Shape.holds_or, Shape.holds_and, Shape.holds_fill]
  by_cases inside : shape.Inside c.1 c.2
  · rcases rank_cases le with rfl | rfl | rfl <;> simp [inside]
  · simp [inside]

/-- No count exceeds the number of areas. -/
private def Counts.Below (n : Counts) (most : Nat) : Prop :=
  n.s ≤ most ∧ n.p ≤ most ∧ n.a ≤ most ∧ n.a' ≤ most ∧ n.b ≤ most ∧ n.b' ≤ most ∧ n.c₁ ≤ most ∧ n.c₂ ≤ most ∧ n.c₃ ≤ most

private theorem tally_below (kinds : List Kind) : Counts.Below (tally kinds) kinds.length := by
  induction kinds with
  | nil => simp [Counts.Below, tally]
  | cons kind kinds ih =>
    have one : Counts.Below kind.counts 1 := by
      cases kind <;> simp [Counts.Below, Kind.counts, Bool.toNat_le, Nat.min_le_right]
    simp only [Counts.Below, tally, Counts.add, List.length_cons] at ih one ⊢
    omega

private theorem counts_add {site : Site shape} {kind : Kind} (own : site.counts = kind.counts.bytes)
    (small : Counts.Below (kind.counts.add layout.counts) 255) : (layout.add site).counts = kind.counts.add layout.counts := by
  have byte (x : UInt8) (n : Nat) (small : x.toNat + n ≤ 255) : (x + n.toUInt8).toNat = x.toNat + n := by
    simp [UInt8.toNat_add]
    omega
  simp only [Counts.Below, Counts.add, counts, Bytes.counts] at small
  simp only [add, counts, Bytes.counts, own, Counts.bytes, Counts.add, byte, small]

theorem Sound.add {site : Site g.shape} (sound : layout.Sound g exposed) (admits : layout.admits g exposed site = true) :
    (layout.add site).Sound g exposed := by
  obtain ⟨areas, ⟨counts, laid⟩, apart, each⟩ := sound
  have ⟨room, admits⟩ := Bool.and_eq_true_iff.1 admits
  have room : layout.laid.toNat < 255 := UInt8.lt_iff_toNat_lt.1 (of_decide_eq_true room)
  have small : Counts.Below (site.template.kind.counts.add layout.counts) 255 := by
    have below := tally_below (site.template.kind :: areas.map (·.kind))
    simp only [Counts.Below, tally, List.length_cons, List.length_map, ← counts] at below ⊢
    omega
  obtain ⟨cellsEq, besideEq, closedEq, exposedEq, countsEq, rankEq⟩ :
    site.cells = _ ∧ site.beside = _ ∧ site.closed = _ ∧ site.exposed = _ ∧ _ := site.derived
  have checked (c : Cell) (inside : g.shape.Inside c.1 c.2) := g.shape.holds_of_isEmpty admits c.1 c.2
  simp +contextual only [cellsEq, besideEq, closedEq, exposedEq, rankEq, Shape.holds_or, Shape.holds_and, Shape.holds_not,
    holds_maskOf, Grid.holds_live, Grid.holds_holding (n := 1) (by decide), Bool.or_eq_false_iff,
    Bool.and_eq_false_imp, true_and, decide_true, Bool.true_and, decide_eq_true_eq, Bool.not_eq_false',
    decide_eq_false_iff_not, Decidable.not_not, List.mem_flatMap] at checked
  have own (c) (listed : c ∈ site.template.cells) := (checked c (site.inside c listed)).1.1.1 listed
  refine ⟨site.template.toArea :: areas,
    ⟨by rw [counts_add countsEq small, counts]; rfl, by simp [Layout.add, UInt8.toNat_add]; omega⟩,
    .cons (fun B listed x inA y inB => ?_) apart, List.forall_mem_cons.2 ⟨⟨fun u tokens rule charges => ?_,
      fun c listed rank le => ?_⟩, fun A listed => ⟨(each A listed).1, fun c inA rank le => ?_⟩⟩⟩
  · have used := (each B listed).2 y inB
    have anywhere := used 0 UInt8.zero_le
    refine ⟨fun same => ?_, fun edge => near_of_ranks fun le => ?_⟩
    · simp [← same, (own x inA).2] at anywhere
    · simpa [used _ le] using (checked y (Shape.inside_of_holds anywhere)).2 ⟨x, inA, edge⟩
  · refine Template.valid site.sufficient (fun c listed => (own c listed).1) (fun c listed empty => ?_)
      (rule.imp_right (.imp_right fun all c listed => all c ?_)) charges
    · have live : g.board c.1 c.2 ≠ 0 := by simp [show g.board c.1 c.2 = 1 from empty]
      exact live ((checked c (Grid.inside_of_live live)).1.1.2 listed)
    · have sufficient := site.sufficient
      simp only [Template.isSufficient, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at sufficient
      exact (checked c (site.inside c (sufficient.1.2.2.1 c listed))).1.2 listed
  · simp [used_add le, cellsEq, holds_maskOf, rankEq, le, listed, site.inside c listed]
  · simp [used_add le, (each A listed).2 c inA rank le]

/-- A token on each cell of a set. -/
private def tokensOf (g : Grid) (cells : Bits) : List Cell :=
  (Bits.membersBelow cells.lo cells.hi [] 128).map fun k =>
    ((k.toNat / g.shape.cols : Nat), (k.toNat % g.shape.cols : Nat))

private theorem length_tokensOf {cells : Bits} : (tokensOf g cells).length = size cells := by
  simp [tokensOf, size, Bits.length_members]

private theorem mem_tokensOf {cells : Bits} (held : g.shape.holds cells c.1 c.2 = true) : c ∈ tokensOf g cells := by
  obtain ⟨_, _⟩ := c
  have inside := Shape.inside_of_holds held
  obtain ⟨i, j, row, col, -, small⟩ := inside.natCast
  cases row; cases col
  refine List.mem_map.2 ⟨g.shape.index i j, (Bits.mem_membersBelow (Nat.le_refl _)).2
    (.inr ⟨Shape.toNat_index inside ▸ Nat.lt_of_lt_of_le inside.cell_lt_size g.shape.small,
      Shape.test_index inside ▸ held⟩), ?_⟩
  have divided : (i * g.shape.cols + j) / g.shape.cols = i ∧ (i * g.shape.cols + j) % g.shape.cols = j :=
    (Nat.div_mod_unique g.shape.cols_pos).2 ⟨by rw [Nat.mul_comm, Nat.add_comm], small⟩
  rw [Shape.toNat_index inside, Shape.cell_natCast, divided.1, divided.2]
  rfl

/-- It is enough to charge each domino from its left cell. -/
private theorem charges_of_pairs {tokens : List Cell}
    (charged : ∀ i j : Int, g.shape.holds (pairs g) i j = true → g.shape.Inside i j → g.shape.Inside i (j + 1) →
      2 ≤ weight tokens [(i, j), (i, j + 1)]) : Charges Horizontal (emptyOn g.board) tokens := by
  have rightwards (i j : Int) (first : g.board i j = 1) (second : g.board i (j + 1) = 1) :
      2 ≤ weight tokens [(i, j), (i, j + 1)] := by
    have here := Grid.inside_of_live (g := g) (i := i) (j := j) (by omega)
    have next := Grid.inside_of_live (g := g) (i := i) (j := j + 1) (by omega)
    have early : j < (g.shape.cols - 1 : Nat) := by have := next.2.2.2; omega
    exact charged i j (by simp [pairs, Grid.joinedAcross, Shape.holds_shift_one here next, Grid.holds_live,
      first, second, here, early]) here next
  rintro ⟨i, j⟩ y edge first second
  rcases List.mem_cons.1 edge with rfl | right
  · simpa [weight, Cell.left, Bool.or_comm] using rightwards i (j - 1) second (by simpa [emptyOn] using first)
  · obtain rfl := List.mem_singleton.1 right
    exact rightwards i j first second

private theorem Sound.wins {u : Nat} {tokens : List Cell} (sound : layout.Sound g exposed)
    (rule : u = 0 ∨ u = 1 ∧ ∀ c : Cell, g.shape.holds exposed c.1 c.2 = true → c ∈ tokens)
    (charges : Charges Horizontal (emptyOn g.board) tokens) (enough : tokens.length ≤ strength u layout.counts + 1) :
    Wins .normal .left .right (Rules.domineering.game g.board) := by
  obtain ⟨areas, ⟨counts, -⟩, apart, each⟩ := sound
  exact (Packing.wins Horizontal.symm (rule.imp_right And.left) charges
    ⟨fun A listed => (each A listed).1 u tokens rule charges, apart⟩ (counts ▸ enough)).mono (dominoes_le _)

theorem Sound.wins_by_cells (sound : layout.Sound g exposed) (outlasts : layout.outlastsCells g exposed = true) :
    Wins .normal .left .right (Rules.domineering.game g.board) := by
  simp only [outlastsCells, Bool.and_eq_true, decide_eq_true_eq] at outlasts
  refine sound.wins (.inr ⟨rfl, fun _ => mem_tokensOf⟩) (charges_of_pairs fun i j pair here next => ?_)
    (length_tokensOf ▸ outlasts.2)
  have both := g.shape.holds_of_isEmpty outlasts.1 i j
  simp [pair, here, Shape.holds_shift_one here next] at both
  exact Template.length_le_weight (some := [(i, j), (i, j + 1)]) (by simp; omega)
    (by simp [mem_tokensOf (c := (i, j)) both.1, mem_tokensOf (c := (i, j + 1)) both.2])

theorem Sound.wins_by_dominoes {pins : Bits} (sound : layout.Sound g exposed)
    (outlasts : layout.outlastsDominoes g pins = true) : Wins .normal .left .right (Rules.domineering.game g.board) := by
  simp only [outlastsDominoes, Bool.and_eq_true, decide_eq_true_eq] at outlasts
  refine sound.wins (tokens := tokensOf g pins ++ tokensOf g pins) (.inl rfl)
    (charges_of_pairs fun i j pair here next => ?_) (by simp only [List.length_append, length_tokensOf]; omega)
  have either := g.shape.holds_of_isEmpty outlasts.1 i j
  simp [pair, here, Shape.holds_shift_one here next] at either
  have one : 0 < weight (tokensOf g pins) [(i, j), (i, j + 1)] := by
    cases first : g.shape.holds pins i j
    · exact List.countP_pos_iff.2 ⟨_, mem_tokensOf (c := (i, j + 1)) (either first), by simp⟩
    · exact List.countP_pos_iff.2 ⟨_, mem_tokensOf (c := (i, j)) first, by simp⟩
  rw [weight, List.countP_append]
  exact Nat.add_le_add one one

end Layout
end Verified.Packing
