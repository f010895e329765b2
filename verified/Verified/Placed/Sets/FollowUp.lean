import Verified.Placed.Sets.Answers

/-! # The lemma `follow-up`: dealing the cells in rounds -/

namespace Verified.Placed.Field
variable {rules : Rules} (field : Field rules) {p : Player} {g : Grid}

/-- Adds the cells at which a place of the stencil lacks no other stone. -/
private def addLast (stencil : Stencil) (stones : Bits) (lo hi : UInt64) : List Test → Bits
  | [] => ⟨lo, hi⟩
  | last :: later =>
    let others : Stencil := { stencil with tests := stencil.tests.filter (·.cell != last.cell) }
    let more := ⟨lo, hi⟩ ||| others.within stones <<< last.cell.toUInt8
    addLast stencil stones more.lo more.hi later

/-- The cells with which the player would fill a set. -/
def completing (p : Player) (g : Grid) : Bits :=
  let stones := field.stones p g
  (field.stencils p).list.foldr (fun stencil cells => addLast stencil stones cells.lo cells.hi stencil.tests) .empty

private theorem get_addLast {stencil : Stencil} {stones x : Bits} {tests : List Test} {k : Nat}
    (held : (addLast stencil stones x.lo x.hi tests).get k) : x.get k ∨ ∃ last ∈ tests,
      ((Stencil.mk (stencil.tests.filter
          (·.cell != last.cell)) stencil.places).within stones <<< last.cell.toUInt8).get k := by
  induction tests generalizing x with
  | nil => exact .inl held
  | cons last later ih =>
    have := ih held
    simp only [Bits.get_or, Bool.or_eq_true, or_assoc, List.mem_cons, exists_eq_or_imp] at this ⊢
    exact this

private theorem of_completing {u : Nat} (held : (field.completing p g).get u) :
    field.HasSet p fun k => k = u ∨ g.codes k = field.stone p := by
  have sound := fun stencil place => (field.stencils p).mem (stencil := stencil) (place := place)
  simp only [completing] at held
  generalize (field.stencils p).list = list at held sound
  induction list with
  | nil => simp at held
  | cons stencil later ih =>
    rcases get_addLast held with before | ⟨last, member, found⟩
    · exact ih before fun stencil place listed => sound stencil place (.tail _ listed)
    simp only [Bits.get_shiftLeft, Bool.and_eq_true, decide_eq_true_eq, Stencil.get_within] at found
    obtain ⟨⟨reaches, -⟩, placed, others⟩ := found
    have listed := sound stencil _ (.head _) placed
    have small (test) (member : test ∈ stencil.tests) : test.cell.toUInt8.toNat = test.cell :=
      Bits.toNat_cell (Nat.lt_of_le_of_lt (Nat.le_add_left ..)
        ((field.stencils p).fits _ listed _ (List.mem_map_of_mem member)).1)
    refine ⟨_, listed, List.forall_mem_map.2 fun test also => ?_⟩
    have := small last member
    by_cases same : test.cell = last.cell
    · exact .inl (by simp only; omega)
    · exact .inr (get_stones.1 (small test also ▸ others test (List.mem_filter.2 ⟨also, by simpa using same⟩)))

/-- The supports of some held cells. -/
@[inline] private def below (cells : Bits) : Bits := (cells >>> field.earlier) <<< field.later

private theorem of_below {cells : Bits} {k : Nat} (held : (field.below cells).get k) :
    ∃ u, cells.get u ∧ field.support u = k := by
  simp only [below, Bits.get_shiftLeft, Bits.get_shiftRight, Bool.and_eq_true, decide_eq_true_eq] at held
  exact ⟨_, held.2, by unfold Placing.support; omega⟩

variable {field} {pairs : Pairs field.toPlacing g.codes} {undealt lower upper filled : Bits} in
/-- One round. -/
private theorem deal_round {low high : Bits} (deal : Deal field.toPlacing p g.codes pairs undealt lower upper filled)
    (isLow : ∀ k, low.get k → undealt.get k ∧ field.Rests (filled.get ·) k)
    (isHigh : ∀ k, high.get k → undealt.get k ∧ ¬ low.get k ∧ field.held.get k ∧ low.get (field.support k))
    (answered : low.isWithin (field.below high)) :
    Deal field.toPlacing p g.codes pairs (undealt &&& ~~~(low ||| high)) (lower ||| low) (upper ||| high)
      (filled ||| low ||| high &&& ~~~field.completing p g) where
  empty k := by
    have := @Bits.lt_of_get undealt k
    have := isLow k
    have := isHigh k
    simp only [deal.empty k, Bits.get_and, Bits.get_or, Bits.get_not]
    grind
  apart k := by
    have old := deal.apart k
    have first := fun held => (isLow k held).1
    have second := fun held => And.intro (isHigh k held).1 (isHigh k held).2.1
    revert old first second
    simp only [Bits.get_and, Bits.get_or, Bits.get_not]
    generalize undealt.get k = a, pairs.cells.get k = b, lower.get k = c, upper.get k = d, low.get k = e, high.get k =
      f,
      decide (k < 128) = small
    revert a b c d e f small
    decide
  answered k := by
    have := deal.answered k
    have := fun held => field.of_below (Bits.isWithin_iff.1 answered k held)
    simp only [Bits.get_or]
    grind
  rests u := by
    have := deal.rests u
    have := isHigh u
    simp only [Bits.get_or]
    grind
  supporting k := by
    have := deal.supporting k
    simp only [Bits.get_or]
    grind
  final u := by
    have := deal.final u
    have := field.of_completing (p := p) (g := g) (u := u)
    have := @Bits.lt_of_get high u
    simp only [Bits.get_and, Bits.get_or, Bits.get_not]
    grind
  exhausted Full first played answers := by
    simp only [Bits.get_or, Bits.get_and, Bool.or_eq_true, Bool.and_eq_true] at played answers ⊢
    have old := deal.exhausted Full first (fun k held => played k (.inl held)) fun u held => answers u (.inl held)
    have lows (k) (held : low.get k) : Full k := played k (.inr held) ((isLow k held).2.mono old)
    rintro k ((held | held) | ⟨held, -⟩)
    · exact old k held
    · exact lows k held
    · exact answers k (.inr held) (lows _ (isHigh k held).2.2.2)

private def rounds (aim : Aim) (p : Player) (g : Grid) (pairs : Pairs field.toPlacing g.codes)
    (completing : { cells // cells = field.completing p g }) (undealt lower upper filled : Bits)
    (deal : Deal field.toPlacing p g.codes pairs undealt lower upper filled) :
    (fuel : Nat) → Checked (PLift (rules.Gets p p.opponent g.codes aim))
  | 0 => reject "the rounds do not end"
  | fuel + 1 =>
    let low := undealt &&& (field.free ||| field.above filled)
    have isLow (k : Nat) : low.get k ↔ undealt.get k ∧ field.Rests (filled.get ·) k := by simp [low, Placing.Rests]
    if closed : low.isEmpty then
      if blocks : field.blocks p.opponent pairs.list (field.stones p.opponent g ||| (pairs.cells ||| lower)) then
        if enough : aim.isMet p field.stuck ∨ (field.stencils p).anyWithin (field.stones p g ||| upper) then
          pure ⟨deal.gets field.is field.of_held
            (fun k left rests => by simpa [Bits.isEmpty_iff.1 closed] using (isLow k).2 ⟨left, rests⟩)
            (by simpa using of_blocks blocks) (by simpa [Stencils.anyWithin_iff, Placing.HasSet] using enough)⟩
        else reject "the follow-up fills no set, and blocking every set is not enough"
      else reject "a set of the opponent's holds no pair"
    else
      let high := undealt &&& ~~~low &&& field.above low
      if answered : low.isWithin (field.below high) then
        rounds aim p g pairs completing (undealt &&& ~~~(low ||| high)) (lower ||| low) (upper ||| high)
          (filled ||| low ||| high &&& ~~~completing.val)
          (by
            rw [completing.property]
            refine deal_round deal (fun k => (isLow k).1) (fun k => ?_) answered
            simp +contextual only [high, Bits.get_and, Bits.get_not, Bool.and_eq_true, get_above]
            simp +contextual) fuel
      else reject "the opponent has a move with no answer"

def byFollowUp (aim : Aim) (p : Player) (g : Grid) (witness : List Nat) :
    Checked (PLift (rules.Gets p p.opponent g.codes aim)) := do
  let pairs ← field.pairs g witness
  field.rounds aim p g pairs ⟨_, rfl⟩ (field.empty g &&& ~~~pairs.cells) .empty .empty (field.full g ||| pairs.cells)
    (fuel := 129) {
    empty := fun k => by
      have := @Bits.lt_of_get (field.empty g) k
      have := fun held => ((pairs.get_cells k).1 held).elim fun l paired => (pairs.playable k l paired).1.1
      have := @get_empty _ field g k
      simp only [Bits.get_and, Bits.get_not, Bits.get_empty]
      grind
    apart := fun k => by cases held : pairs.cells.get k <;> simp [held, Bool.toNat_le]
    answered := by simp
    rests := by simp
    supporting := by simp
    final := by simp
    exhausted := fun _ first _ _ => by simpa using first }

end Verified.Placed.Field
