import Verified.Placed.Sets.Pairs

/-! # The strategy of the lemma `follow-up`

She answers each cell that the opponent can ever play: with the other cell of its pair, or with the upper cell
that it supports. -/

namespace Verified.Placed

/-- Empty cells dealt out as pairs, and as lower cells with their upper ones. The `filled` cells are those that
may come to support while play goes on. -/
structure Deal (game : Placing) (p : Player) (start : Board) (pairs : Pairs game start)
    (undealt lower upper filled : Bits) : Prop where
  empty : ∀ k, start k = game.blank ↔ undealt.get k ∨ pairs.cells.get k ∨ lower.get k ∨ upper.get k
  apart : ∀ k, (undealt.get k).toNat + (pairs.cells.get k).toNat + (lower.get k).toNat + (upper.get k).toNat ≤ 1
  answered : ∀ k, lower.get k → ∃ u, upper.get u ∧ game.support u = k
  rests : ∀ u, upper.get u → game.held.get u ∧ lower.get (game.support u)
  supporting : ∀ k, start k ∈ game.supports ∨ pairs.cells.get k ∨ lower.get k → filled.get k
  /-- An upper cell that does not count as filled wins at once. -/
  final : ∀ u, upper.get u → filled.get u ∨ game.HasSet p fun k => k = u ∨ start k = game.stone p
  /-- If the opponent is stuck, he has played every lower cell. -/
  exhausted : ∀ Full : Nat → Prop, (∀ k, start k ∈ game.supports ∨ pairs.cells.get k → Full k) →
    (∀ k, lower.get k → game.Rests Full k → Full k) → (∀ u, upper.get u → Full (game.support u) → Full u) →
    ∀ k, filled.get k → Full k

namespace Deal
variable {game : Placing} {rules : Rules} {aim : Aim} {p : Player} {start b : Board} {pairs : Pairs game start}
  {undealt lower upper filled : Bits} {cell : Nat}

/-- The board before each of his moves, if she only answers. -/
private structure Kept (game : Placing) (p : Player) (start : Board) (pairs : Pairs game start)
  (lower upper filled : Bits)
    (b : Board) : Prop where
  same : ∀ k, ¬ pairs.cells.get k → ¬ lower.get k → ¬ upper.get k → b k = start k
  pair : ∀ k l, Paired pairs.list k l → (b k = game.blank ∧ b l = game.blank) ∨
    (b k = game.stone p ∧ b l = game.stone p.opponent) ∨ (b k = game.stone p.opponent ∧ b l = game.stone p)
  tower : ∀ u, upper.get u → (b (game.support u) = game.blank ∧ b u = game.blank) ∨
    (b (game.support u) = game.stone p.opponent ∧ b u = game.stone p)

variable (deal : Deal game p start pairs undealt lower upper filled) (is : game.Describes rules)
include deal

private theorem disjoint (k : Nat) : ¬ (pairs.cells.get k ∧ lower.get k) ∧ ¬ (pairs.cells.get k ∧ upper.get k) ∧
    ¬ (lower.get k ∧ upper.get k) := by
  have := deal.apart k
  revert this
  cases pairs.cells.get k <;> cases lower.get k <;> cases upper.get k <;> simp

private theorem kept_start : Kept game p start pairs lower upper filled start where
  same _ _ _ _ := rfl
  pair k l paired := .inl ⟨(pairs.playable k l paired).1.1, (pairs.playable l k paired.symm).1.1⟩
  tower u held := .inl ⟨(deal.empty _).2 (by simp [(deal.rests u held).2]), (deal.empty _).2 (by simp [held])⟩

private theorem unchanged (kept : Kept game p start pairs lower upper filled b) {k : Nat}
    (taken : start k ≠ game.blank) :
    b k = start k := by
  have := deal.empty k
  have := kept.same k
  grind

include is

private theorem pair_playable (kept : Kept game p start pairs lower upper filled b) {k l : Nat}
    (paired : Paired pairs.list k l)
    (empty : b k = game.blank) : game.Playable b k :=
  ⟨empty, (pairs.playable k l paired).1.2.mono fun k full => by
    rwa [deal.unchanged kept fun blank => is.blank_supports (blank ▸ full)]⟩

/-- He can play only a paired or a lower cell. -/
private theorem dealt (kept : Kept game p start pairs lower upper filled b) (open_ : ¬ game.Filled p b)
    (notFree : ∀ k, game.held.get k → ¬ game.free.get k) (closed : ∀ k, undealt.get k → ¬ game.Rests (filled.get ·) k)
    (playable : game.Playable b cell) : pairs.cells.get cell ∨ lower.get cell := by
  have blank := is.blank_supports
  have hers := is.stone_ne_blank p
  have full (k : Nat) (supports : b k ∈ game.supports) : filled.get k := by
    by_cases held : upper.get k
    · refine (deal.final k held).resolve_right fun has => open_ (has.mono ?_)
      rintro l (rfl | stone)
      · have := kept.tower l held
        grind
      · exact (deal.unchanged kept (stone ▸ hers)).trans stone
    · have := deal.supporting k
      have := kept.same k
      grind
  have := fun left => closed cell left (playable.2.mono full)
  have := deal.empty cell
  have := kept.same cell
  have := kept.tower cell
  have := deal.rests cell
  have := notFree cell
  grind [Placing.Playable, Placing.Rests]

/-- Her answer is legal, and restores the order. -/
private theorem answer (kept : Kept game p start pairs lower upper filled b)
    (injective : ∀ k l, game.held.get k → game.held.get l → game.support k = game.support l → k = l)
    (empty : b cell = game.blank) (dealt : pairs.cells.get cell ∨ lower.get cell) :
    ∃ answer, game.Playable (game.play p.opponent b cell) answer ∧
      Kept game p start pairs lower upper filled (game.play p (game.play p.opponent b cell) answer) := by
  have hers := is.stone_ne_blank p
  have his := is.stone_ne_blank p.opponent
  have apart := deal.disjoint
  have inCells {k l : Nat} (paired : Paired pairs.list k l) : pairs.cells.get k ∧ pairs.cells.get l :=
    ⟨(pairs.get_cells k).2 ⟨l, paired⟩, (pairs.get_cells l).2 ⟨k, paired.symm⟩⟩
  rcases dealt with inPair | isLower
  · obtain ⟨other, paired⟩ := (pairs.get_cells cell).1 inPair
    have differ := (pairs.playable _ _ paired).2
    have both := inCells paired
    refine ⟨other, is.playable_play (deal.pair_playable is kept paired.symm ?_) differ.symm, fun k =>
      ?_, fun k l also => ?_, fun u held => ?_⟩
    · have := kept.pair _ _ paired
      grind
    · have := kept.same k
      grind [Placing.play_eq]
    · have := kept.pair k l also
      have := pairs.unique k l other also
      have := pairs.unique k l cell also
      have := pairs.unique l k other also.symm
      have := pairs.unique l k cell also.symm
      have : Paired pairs.list other cell := paired.symm
      simp only [Placing.play_eq]
      grind
    · have := kept.tower u held
      have := deal.rests u held
      have := apart u
      have := apart (game.support u)
      simp only [Placing.play_eq]
      grind
  · obtain ⟨top, isUpper, rfl⟩ := deal.answered cell isLower
    have isHeld := (deal.rests top isUpper).1
    refine ⟨top, ⟨?_, .inr ⟨isHeld,
      by simpa [Placing.play_eq] using is.stone_supports _⟩⟩, fun k => ?_, fun k l also => ?_, fun u held => ?_⟩
    · have := kept.tower top isUpper
      have := apart top
      grind [Placing.play_eq]
    · have := kept.same k
      grind [Placing.play_eq]
    · have := kept.pair k l also
      have := inCells also
      have := apart k
      have := apart l
      simp only [Placing.play_eq]
      grind
    · have := kept.tower u held
      have := deal.rests u held
      have := injective u top this.1 isHeld
      have := apart u
      have := apart top
      simp only [Placing.play_eq]
      grind

omit deal in
/-- His stones lie within those that he had, the lower cells and one cell of each pair. -/
private theorem not_filled (kept : Kept game p start pairs lower upper filled b)
    (blocked : ∀ set ∈ game.sets p.opponent, (∀ test ∈ set, start test.cell = game.stone p.opponent ∨
      pairs.cells.get test.cell ∨ lower.get test.cell) → HoldsPair pairs.list set) : ¬ game.Filled p.opponent b := by
  rintro ⟨set, listed, stones⟩
  have := is.stone_ne_blank p.opponent
  have := is.stones_differ p
  obtain ⟨one, first, other, second, paired⟩ := blocked set listed fun test member => by
    have := stones test member
    have := kept.same test.cell
    have := kept.tower test.cell
    grind
  have := kept.pair _ _ paired
  have := stones one first
  have := stones other second
  grind

/-- If he is stuck, she has every upper cell. -/
private theorem has_upper (kept : Kept game p start pairs lower upper filled b) (stuck : ∀ k, ¬ game.Playable b k)
    {u : Nat} (held : upper.get u) : b u = game.stone p := by
  have blank := is.blank_supports
  have hers := is.stone_supports p
  have his := is.stone_supports p.opponent
  have full := deal.exhausted (b · ∈ game.supports) (by
      rintro k (full | inPair)
      · rwa [deal.unchanged kept fun same => blank (same ▸ full)]
      · obtain ⟨l, paired⟩ := (pairs.get_cells k).1 inPair
        have := kept.pair k l paired
        have := fun empty => stuck k (deal.pair_playable is kept paired empty)
        grind)
    (fun k isLower rests => by
      obtain ⟨u, held, rfl⟩ := deal.answered k isLower
      have := kept.tower u held
      have := fun empty => stuck _ ⟨empty, rests⟩
      grind)
    (fun u held => by have := kept.tower u held; grind)
    _ (deal.supporting _ (.inr (.inr (deal.rests u held).2)))
  have := kept.tower u held
  grind

theorem gets (notFree : ∀ k, game.held.get k → game.earlier.toNat ≤ k ∧ ¬ game.free.get k)
    (closed : ∀ k, undealt.get k → ¬ game.Rests (filled.get ·) k)
    (blocked : ∀ set ∈ game.sets p.opponent, (∀ test ∈ set, start test.cell = game.stone p.opponent ∨
      pairs.cells.get test.cell ∨ lower.get test.cell) → HoldsPair pairs.list set)
    (enough : aim.isMet p game.stuck ∨ game.HasSet p fun k => start k = game.stone p ∨ upper.get k) :
    rules.Gets p p.opponent start aim := by
  have injective (k l : Nat) (first : game.held.get k) (second : game.held.get l) :
      game.support k = game.support l → k = l := by
    have := (notFree k first).1
    have := (notFree l second).1
    unfold Placing.support
    omega
  suffices ∀ b, Kept game p start pairs lower upper filled b → rules.Gets p p.opponent b aim from this _ deal.kept_start
  intro b kept
  induction size : game.empties b using Nat.strongRecOn generalizing b with
  | ind n ih =>
    subst size
    refine is.gets_replies (fun open_ stuck => enough.resolve_right fun has =>
        open_ (has.mono ?_)) fun open_ cell playable => ?_
    · rintro k (stone | held)
      · exact (deal.unchanged kept (stone ▸ is.stone_ne_blank p)).trans stone
      · exact deal.has_upper is kept stuck held
    obtain ⟨answer, legal, next⟩ := deal.answer is kept injective playable.1
      (deal.dealt is kept open_ (fun k held => (notFree k held).2) closed playable)
    refine is.gets_move (fun filled => not_filled is next blocked (Placing.HasSet.mono filled fun k stone => ?_)) legal
      (ih _ (Nat.lt_trans (is.empties_play legal) (is.empties_play playable)) _ next rfl)
    rwa [Placing.play_eq, if_neg]
    rintro rfl
    exact is.stone_ne_blank _ (stone.symm.trans legal.1)

end Deal
end Verified.Placed
