import Verified.Packing.Kinds
import Verified.Theory.Moves

/-! # The lemma `packing`: Left's strategy

There is no geometry here. Left covers the two ends of a `V` edge, and Right of an `H` edge, in any graph.
Tokens lie on cells, and each move of Right's takes two. They are laid out once, at the start, and are only
ever removed. The lemma is about any valid areas, since play does not keep the recipe that found them. -/

namespace Verified.Packing
open List Game

variable {α : Type}

/-- The empty cells that are left when `x` and `y` are covered. -/
def without (empty : α → Prop) (x y : α) : α → Prop := fun c => empty c ∧ c ≠ x ∧ c ≠ y

/-- A move that covers the ends of an edge. -/
def Covers (edge : α → α → Prop) (empty next : α → Prop) : Prop :=
  ∃ x y, edge x y ∧ empty x ∧ empty y ∧ next = without empty x y

/-- Domineering on a graph. -/
def dominoes (V H : α → α → Prop) (empty : α → Prop) : Game where
  Position := α → Prop
  Move
    | .left => Covers V
    | .right => Covers H
  start := empty

/-- Left plays the domino `p q`. In a block or a shift, `a b` is the domino that she falls back on. -/
structure Area (α : Type) where
  kind : Kind
  (p q a b : α)
  cells : List α

/-- The domino that Left falls back on, as an area. -/
def Area.fallback (A : Area α) (kind : Kind) : Area α := ⟨kind, A.a, A.b, A.a, A.b, [A.a, A.b]⟩

/-- Two areas share no cell, and lie side by side only if their kinds allow it. -/
def Apart (H : α → α → Prop) (A B : Area α) : Prop :=
  ∀ x ∈ A.cells, ∀ y ∈ B.cells, x ≠ y ∧ (H x y → A.kind.Near B.kind)

private theorem to_front {β : Type} {item : β} {items : List β} (listed : item ∈ items) :
    ∃ rest, items ~ item :: rest := by
  obtain ⟨before, after, rfl⟩ := append_of_mem listed
  exact ⟨_, perm_middle⟩

variable [DecidableEq α]

/-- How many tokens lie on some cells. -/
def weight (tokens cells : List α) : Nat := tokens.countP (· ∈ cells)

/-- The tokens that lie on other cells. -/
def strip (tokens cells : List α) : List α := tokens.filter (· ∉ cells)

private theorem strip_length (tokens cells : List α) :
    (strip tokens cells).length + weight tokens cells = tokens.length := by
  induction tokens <;> grind [strip, weight]

private theorem weight_strip {tokens cells gone : List α} (apart : ∀ c ∈ cells, c ∉ gone) :
    weight (strip tokens gone) cells = weight tokens cells := by
  simp only [weight, strip, countP_filter]
  apply countP_congr
  grind

variable (V H : α → α → Prop) (u : Nat)

/-- Each move of Right's takes two tokens. -/
def Charges (empty : α → Prop) (tokens : List α) : Prop :=
  ∀ x y, H x y → empty x → empty y → 2 ≤ weight tokens [x, y]

structure Valid (empty : α → Prop) (tokens : List α) (A : Area α) : Prop where
  free : ∀ c ∈ A.cells, empty c
  mem : A.p ∈ A.cells ∧ A.q ∈ A.cells ∧ A.a ∈ A.cells ∧ A.b ∈ A.cells
  edges : V A.p A.q ∧ V A.a A.b
  /-- Left's move shuts Right out of the whole area. -/
  guard : ∀ x y, H x y → empty x → empty y → x ∈ A.cells → x = A.p ∨ x = A.q ∨ y = A.p ∨ y = A.q
  gain : A.kind.gain u ≤ weight tokens A.cells
  /-- Right cannot reach a safe domino. -/
  safe : ∀ grade, A.kind = .safe grade → ∀ x y, H x y → empty x → empty y →
    x ≠ A.a ∧ x ≠ A.b ∧ (grade = 0 → x ∉ A.cells)
  /-- The walled column of a block is another, rich domino. -/
  block : A.kind = .block → 2 * u ≤ weight tokens [A.a, A.b] ∧ A.a ≠ A.p ∧ A.a ≠ A.q ∧ A.b ≠ A.p ∧ A.b ≠ A.q

/-- The areas are valid, and apart from one another. -/
def Packed (empty : α → Prop) (tokens : List α) (areas : List (Area α)) : Prop :=
  (∀ A ∈ areas, Valid V H u empty tokens A) ∧ areas.Pairwise (Apart H)

variable {V H u} {empty : α → Prop} {tokens gone : List α} {areas : List (Area α)} {A B : Area α} {x y : α} {t : Nat}

private theorem Valid.untouched (valid : Valid V H u empty tokens A) (first : x ∉ A.cells) (second : y ∉ A.cells)
    (kept : ∀ c ∈ A.cells, c ∉ gone) : Valid V H u (without empty x y) (strip tokens gone) A := by
  obtain ⟨free, mem, edges, guard, gain, safe, block⟩ := valid
  refine ⟨by grind [without], mem, edges, fun x y edge hx hy => guard x y edge hx.1 hy.1,
    by rwa [weight_strip kept], fun grade kind x y edge hx hy => safe grade kind x y edge hx.1 hy.1, ?_⟩
  rwa [weight_strip (by grind)]

theorem packed_cons : Packed V H u empty tokens (A :: areas) ↔
    Valid V H u empty tokens A ∧ (∀ B ∈ areas, Apart H A B) ∧ Packed V H u empty tokens areas := by
  simp only [Packed, forall_mem_cons, pairwise_cons]
  grind

private theorem Packed.untouched (packed : Packed V H u empty tokens areas)
    (missed : ∀ A ∈ areas, x ∉ A.cells ∧ y ∉ A.cells ∧ ∀ c ∈ A.cells, c ∉ gone) :
    Packed V H u (without empty x y) (strip tokens gone) areas :=
  ⟨fun A listed => (packed.1 A listed).untouched (missed A listed).1 (missed A listed).2.1 (missed A listed).2.2,
    packed.2⟩

variable (symm : ∀ x y, H x y → H y x)
include symm

private theorem Packed.perm {others : List (Area α)} (packed : Packed V H u empty tokens areas)
    (perm : areas ~ others) : Packed V H u empty tokens others :=
  ⟨fun A listed => packed.1 A (perm.mem_iff.2 listed), perm.pairwise packed.2 fun apart x hx y hy =>
    ⟨(apart y hy x hx).1.symm, fun edge => ((apart y hy x hx).2 (symm _ _ edge)).symm⟩⟩

/-- Left plays in an area of some kind, and the tokens on all its cells are gone. -/
private theorem left_moves {kind : Kind} {rest : List Kind} (charges : Charges H empty tokens)
    (packed : Packed V H u empty tokens areas) (perm : areas.map (·.kind) ~ kind :: rest) :
    ∃ empty' tokens' areas', Covers V empty empty' ∧ Charges H empty' tokens' ∧
      Packed V H u empty' tokens' areas' ∧ areas'.map (·.kind) ~ kind.after ++ rest ∧
      tokens'.length + kind.gain u ≤ tokens.length := by
  obtain ⟨A, listed, rfl⟩ := mem_map.1 (perm.mem_iff.2 mem_cons_self)
  obtain ⟨others, front⟩ := to_front listed
  have kinds : others.map (·.kind) ~ rest := ((front.map _).symm.trans perm).cons_inv
  obtain ⟨⟨free, mem, edges, guard, gain, safe, block⟩, apart, later⟩ := packed_cons.1 (packed.perm symm front)
  have later := later.untouched (x := A.p) (y := A.q) (gone := A.cells) (by grind [Apart])
  have move : Covers V empty (without empty A.p A.q) := ⟨_, _, edges.1, free _ mem.1, free _ mem.2.1, rfl⟩
  have charges' : Charges H (without empty A.p A.q) (strip tokens A.cells) := fun x y edge hx hy => by
    rw [weight_strip]
    · exact charges x y edge hx.1 hy.1
    · have := guard x y edge hx.1 hy.1
      have := guard y x (symm _ _ edge) hy.1 hx.1
      grind [without]
  have fewer := strip_length tokens A.cells
  by_cases isBlock : A.kind = .block
  · refine ⟨_, _, A.fallback (.safe 0) :: others, move, charges', packed_cons.2 ⟨?_, ?_, later⟩,
      by simpa [isBlock, Kind.after, Area.fallback] using kinds, by omega⟩
    · have := block isBlock
      refine ⟨?_, ?_, ⟨edges.2, edges.2⟩, ?_, by simp [Area.fallback, Kind.gain], ?_, nofun⟩ <;>
        simp only [Area.fallback, without] <;> grind
    · simp only [Apart, Area.fallback, Kind.Near] at apart ⊢
      grind
  · exact ⟨_, _, others, move, charges', later, by cases found : A.kind <;> simp_all [Kind.after], by omega⟩

variable (rule : u = 0 ∨ u = 1)
include rule

/-- After Right covers `x` and `y`, Left has areas with which she is ready. -/
private abbrev Answers (V H : α → α → Prop) (u : Nat) (empty : α → Prop) (tokens : List α) (x y : α) (t : Nat) : Prop :=
  ∃ areas, Packed V H u (without empty x y) (strip tokens [x, y]) areas ∧ Ready u (tally (areas.map (·.kind))) t

/-- Right covers `x`, which is in the area `A`, and touches no other area. -/
private theorem right_hits (packed : Packed V H u empty tokens (A :: areas)) (edge : H x y) (first : empty x)
    (second : empty y) (hit : x ∈ A.cells) (positive : 0 < t)
    (had : t ≤ strength u (tally ((A :: areas).map (·.kind)))) (missed : ∀ B ∈ areas, y ∉ B.cells) :
    Answers V H u empty tokens x y t := by
  obtain ⟨⟨free, mem, edges, guard, gain, safe, block⟩, apart, later⟩ := packed_cons.1 packed
  have later := later.untouched (x := x) (y := y) (gone := [x, y]) (by grind [Apart])
  have consistent := tally_consistent (areas.map (·.kind))
  rw [map_cons, tally] at had
  cases kind : A.kind with rw [kind] at had
  | block => exact ⟨areas, later, ready_of_block rule consistent positive (Nat.le_refl _) had⟩
  | lone rich => exact ⟨areas, later, ready_of_lone rule consistent positive (Nat.add_le_add_left rich.toNat_le _) had⟩
  | crowded rich =>
    exact ⟨areas, later, ready_of_crowded rule consistent positive (.inl rfl) (Nat.add_le_add_left rich.toNat_le _) had⟩
  | safe grade =>
    refine ⟨A.fallback (.safe 0) :: areas, packed_cons.2 ⟨?_, ?_, later⟩, ready_of_shift rule (Nat.succ_pos _) ?_ had⟩
    · have safe := safe grade kind
      have := safe x y edge first second
      have := safe y x (symm _ _ edge) second first
      refine ⟨?_, ?_, ⟨edges.2, edges.2⟩, ?_, by simp [Area.fallback, Kind.gain], ?_, nofun⟩ <;>
        simp only [Area.fallback, without] <;> grind
    · simp only [Apart, Area.fallback, Kind.Near] at apart ⊢
      grind
    · simp [Area.fallback, Kind.counts]
      omega

/-- Right covers a cell of `A` and one of the crowded domino `B`. If `A` is a block, its walled column takes
the place of `B`. -/
private theorem right_hits_two {rich : Bool} (packed : Packed V H u empty tokens (A :: B :: areas)) (edge : H x y)
    (first : empty x) (second : empty y) (hit : x ∈ A.cells) (also : y ∈ B.cells) (crowded : B.kind = .crowded rich)
    (positive : 0 < t) (had : t ≤ strength u (tally ((A :: B :: areas).map (·.kind)))) :
    Answers V H u empty tokens x y t := by
  obtain ⟨⟨free, mem, edges, guard, gain, safe, block⟩, apart, later⟩ := packed_cons.1 packed
  obtain ⟨-, apartB, later⟩ := packed_cons.1 later
  have later := later.untouched (x := x) (y := y) (gone := [x, y]) (by grind [Apart])
  have both := apart B mem_cons_self
  have near := (both x hit y also).2 edge
  simp only [map_cons, tally, crowded] at had near
  have := rich.toNat_le
  rcases kind : A.kind with (_ | _) | _ | _ | rich' <;> rw [kind] at had near <;> simp only [Kind.Near] at near
  · exact absurd hit ((safe 0 kind x y edge first second).2.2 rfl)
  · have block := block kind
    have : x ≠ A.a ∧ x ≠ A.b ∧ y ≠ A.a ∧ y ≠ A.b := by
      have := guard x y edge first second hit
      grind [Apart]
    refine ⟨A.fallback (.crowded true) :: areas, packed_cons.2 ⟨?_, ?_, later⟩,
      ready_of_block rule (tally_consistent (.crowded true :: _)) positive ?_ had⟩
    · refine ⟨?_, ?_, ⟨edges.2, edges.2⟩, ?_, ?gain, nofun, nofun⟩ <;> simp only [Area.fallback, without]
      case gain =>
        rw [weight_strip (by grind)]
        simp [Kind.gain]
        omega
      all_goals grind
    · intro C listed z inA w inC
      have others := apart C (mem_cons_of_mem _ listed) z (by grind [Area.fallback]) w inC
      refine ⟨others.1, fun edge => ?_⟩
      have allowed := others.2 edge
      rw [kind] at allowed
      rcases found : C.kind with (_ | _) | _ | _ | _ <;> simp_all [Kind.Near, Area.fallback]
    · simp [Area.fallback, Kind.counts, Counts.add]
      omega
  · have := rich'.toNat_le
    exact ⟨areas, later, ready_of_crowded rule (tally_consistent _) positive (.inr rfl)
      (by simp [Kind.counts, Counts.add]; omega) had⟩

private theorem right_moves (packed : Packed V H u empty tokens areas) (edge : H x y) (first : empty x)
    (second : empty y) (positive : 0 < t) (had : t ≤ strength u (tally (areas.map (·.kind)))) :
    Answers V H u empty tokens x y t := by
  have flip (answers : Answers V H u empty tokens y x t) : Answers V H u empty tokens x y t := by
    have cells : without empty x y = without empty y x := by funext; grind [without]
    have gone : strip tokens [x, y] = strip tokens [y, x] := by simp [strip, Bool.and_comm]
    rwa [Answers, cells, gone]
  have reordered {others} (perm : areas ~ others) : t ≤ strength u (tally (others.map (·.kind))) :=
    tally_perm (perm.map _) ▸ had
  by_cases hit : ∃ A ∈ areas, x ∈ A.cells
  · obtain ⟨A, listed, hit⟩ := hit
    obtain ⟨others, front⟩ := to_front listed
    by_cases also : ∃ B ∈ others, y ∈ B.cells
    · obtain ⟨B, listed, also⟩ := also
      obtain ⟨rest, next⟩ := to_front listed
      have ab := front.trans (next.cons A)
      have ba := ab.trans (.swap ..)
      have ⟨validA, apart, _⟩ := packed_cons.1 (packed.perm symm ab)
      have ⟨validB, _⟩ := packed_cons.1 (packed.perm symm ba)
      have near := (apart B mem_cons_self x hit y also).2 edge
      have : A.kind ≠ .safe 0 := fun kind => (validA.safe 0 kind x y edge first second).2.2 rfl hit
      have : B.kind ≠ .safe 0 := fun kind => (validB.safe 0 kind y x (symm _ _ edge) second first).2.2 rfl also
      obtain ⟨_, kind⟩ | ⟨_, kind⟩ : (∃ rich, B.kind = .crowded rich) ∨ ∃ rich, A.kind = .crowded rich := by
        clear flip reordered
        unfold Kind.Near at near
        split at near <;> simp_all
      · exact right_hits_two symm rule (packed.perm symm ab) edge first second hit also kind positive (reordered ab)
      · exact flip <| right_hits_two symm rule (packed.perm symm ba) (symm _ _ edge) second first also hit kind
          positive (reordered ba)
    · exact right_hits symm rule (packed.perm symm front) edge first second hit positive (reordered front)
        fun B listed inB => also ⟨B, listed, inB⟩
  by_cases also : ∃ A ∈ areas, y ∈ A.cells
  · obtain ⟨A, listed, also⟩ := also
    obtain ⟨others, front⟩ := to_front listed
    exact flip <| right_hits symm rule (packed.perm symm front) (symm _ _ edge) second first also positive
      (reordered front) fun B listed inB => hit ⟨B, front.mem_iff.2 (mem_cons_of_mem _ listed), inB⟩
  · clear flip reordered
    exact ⟨areas, packed.untouched (by grind), ready_of_miss rule (tally_consistent _) positive had⟩

/-- **Packing.** Left wins moving second if the tokens exceed her strength by at most 1. Whenever Right has
a move there are two tokens, so she has strength left, and with it a move. -/
theorem wins (charges : Charges H empty tokens) (packed : Packed V H u empty tokens areas)
    (enough : tokens.length ≤ strength u (tally (areas.map (·.kind))) + 1) :
    Wins .normal .left .right (dominoes V H empty) := by
  induction count : tokens.length using Nat.strongRecOn generalizing empty tokens areas with
  | ind n ih =>
    refine .replies (winner := .left) nofun ?_
    rintro _ ⟨_, ⟨x, y, edge, first, second, rfl⟩, rfl⟩
    have two := charges x y edge first second
    have fewer := strip_length tokens [x, y]
    have charges : Charges H (without empty x y) (strip tokens [x, y]) := fun p q edge hp hq => by
      rw [weight_strip (by grind [without])]
      exact charges p q edge hp.1 hq.1
    obtain ⟨left, packed, ready⟩ := right_moves symm rule packed edge first second (by omega) (Nat.le_refl _)
    obtain ⟨kind, rest, perm, keeps⟩ := ready.best
    obtain ⟨empty', tokens', areas', move, charges, packed, perm, taken⟩ := left_moves symm charges packed perm
    exact .move ⟨empty', move, rfl⟩ (ih _ (by omega) charges packed (by rw [tally_perm perm]; omega) rfl)

end Verified.Packing
