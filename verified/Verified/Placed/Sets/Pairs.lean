import Verified.Placed.Sets.Field
import Verified.Failure

/-! # The lemma `pairs`

The opponent is to move, and each of his live sets holds a pair of playable cells. She answers him in the
pair where he plays, so he never fills a set. -/

namespace Verified.Placed

/-- Whether the two cells are one of the pairs, in either order. -/
def Paired (pairs : List (Nat × Nat)) (a b : Nat) : Prop := (a, b) ∈ pairs ∨ (b, a) ∈ pairs

/-- Pairs of different playable cells. -/
structure Pairs (game : Placing) (b : Board) where
  list : List (Nat × Nat)
  cells : Bits
  get_cells : ∀ cell, cells.get cell ↔ ∃ other, Paired list cell other
  playable : ∀ cell other, Paired list cell other → game.Playable b cell ∧ cell ≠ other
  unique : ∀ cell one other, Paired list cell one → Paired list cell other → one = other

def HoldsPair (pairs : List (Nat × Nat)) (set : Pattern) : Prop :=
  ∃ one ∈ set, ∃ other ∈ set, Paired pairs one.cell other.cell

namespace Placing.Describes
variable {game : Placing} {rules : Rules} {aim : Aim} {p : Player} {b : Board}

theorem isLiveSet_of_play (is : game.Describes rules) {q : Player} {cell : Nat} {set : Pattern}
    (empty : b cell = game.blank)
    (live : game.IsLiveSet p (game.play q b cell) set) :
        game.IsLiveSet p b set ∧ (q = p.opponent → ∀ test ∈ set, test.cell ≠ cell) := by
  have := is.stones_differ p
  have := is.stone_ne_blank q
  simp only [IsLiveSet, play_eq] at *
  grind

theorem gets_by_pairs (is : game.Describes rules) (enough : aim.isMet p game.stuck) (pairs : Pairs game b)
    (blocked : ∀ set ∈ game.sets p.opponent, game.IsLiveSet p.opponent b set → HoldsPair pairs.list set) :
    rules.Gets p p.opponent b aim := by
  let His (b : Board) := ∀ set ∈ game.sets p.opponent, game.IsLiveSet p.opponent b set →
    ∃ one ∈ set, ∃ other ∈ set, Paired pairs.list one.cell other.cell ∧ game.Playable b one.cell ∧
      game.Playable b other.cell
  let Hers (b' : Board) := ∃ b cell, His b ∧ game.Playable b cell ∧ b' = game.play p.opponent b cell
  refine (is.gets_by_blocking enough Hers His ?_ ?_ (fun b cell his playable => ⟨b, cell, his, playable, rfl⟩) b).2 ?_
  · rintro _ ⟨b, cell, his, playable, rfl⟩ ⟨set, listed, filled⟩
    obtain ⟨one, first, other, second, paired, free, free'⟩ :=
      his set listed (is.isLiveSet_of_play playable.1 fun test member => .inl (filled test member)).1
    have := is.stone_ne_blank p.opponent
    have := (pairs.playable _ _ paired).2
    have := filled one first
    have := filled other second
    grind [play_eq, Playable]
  · rintro _ ⟨b, cell, his, playable, rfl⟩ ⟨any, anyPlayable⟩
    have ⟨answer, legal, answers⟩ : ∃ answer, game.Playable (game.play p.opponent b cell) answer ∧
        ∀ other, Paired pairs.list cell other → game.Playable b other → other = answer := by
      by_cases partner : ∃ other, Paired pairs.list cell other ∧ game.Playable b other
      · obtain ⟨other, paired, free⟩ := partner
        exact ⟨other, is.playable_play free (pairs.playable _ _ paired).2.symm, fun _ also _ =>
          pairs.unique _ _ _ also paired⟩
      · exact ⟨any, anyPlayable, fun other paired free => absurd ⟨other, paired, free⟩ partner⟩
    refine ⟨answer, legal, fun set listed live => ?_⟩
    have ⟨live, misses⟩ := is.isLiveSet_of_play legal.1 live
    have misses := misses (by simp)
    obtain ⟨one, first, other, second, paired, free, free'⟩ := his set listed (is.isLiveSet_of_play playable.1 live).1
    exact ⟨one, first, other, second, paired,
      is.playable_play (is.playable_play free fun same => misses other second (answers _ (same ▸ paired) free'))
        (misses one first),
      is.playable_play (is.playable_play free' fun same => misses one first (answers _ (same ▸ paired.symm) free))
        (misses other second)⟩
  · intro set listed live
    obtain ⟨one, first, other, second, paired⟩ := blocked set listed live
    exact ⟨one, first, other, second, paired, (pairs.playable _ _ paired).1, (pairs.playable _ _ paired.symm).1⟩

end Placing.Describes

namespace Field
variable {rules : Rules} (field : Field rules)

/-- The pairs that a witness lists. -/
def pairs (g : Grid) : List Nat → Checked (Pairs field.toPlacing g.codes)
  | [] => pure ⟨[], .empty, by simp [Paired], by simp [Paired], by simp [Paired]⟩
  | [_] => reject "a cell has no partner"
  | one :: other :: later => do
    let rest ← pairs g later
    let open_ := field.playable g &&& ~~~rest.cells
    if fresh : open_.has one ∧ open_.has other ∧ one ≠ other then
      have facts : (field.Playable g.codes one ∧ one < 128 ∧ ∀ k, ¬ Paired rest.list one k) ∧
          (field.Playable g.codes other ∧ other < 128 ∧ ∀ k, ¬ Paired rest.list other k) ∧ one ≠ other := by
        simpa [open_, ← Bool.not_eq_true, rest.get_cells] using fresh
      have cons (a b : Nat) : Paired ((one, other) :: rest.list) a b ↔
          a = one ∧ b = other ∨ a = other ∧ b = one ∨ Paired rest.list a b := by grind [Paired]
      return {
        list := (one, other) :: rest.list
        cells := .only one ||| .only other ||| rest.cells
        get_cells := fun cell => by
          simp [cons, Bits.get_only facts.1.2.1, Bits.get_only facts.2.1.2.1, rest.get_cells, exists_or, or_assoc]
        playable := fun a b => by have := rest.playable a b; grind
        unique := fun a b c => by have := rest.unique a b c; grind }
    else reject s!"cell {one} or {other} is not playable, or is paired twice"

/-- Whether each of the player's sets within `reach` holds a pair. -/
def blocks (p : Player) (pairs : List (Nat × Nat)) (reach : Bits) : Bool :=
  (field.stencils p).list.all fun stencil => (stencil.within reach).members.all fun place =>
    pairs.any fun (one, other) => stencil.tests.any (place + ·.cell == one) &&
      stencil.tests.any (place + ·.cell == other)

variable {field} in
theorem of_blocks {p : Player} {pairs : List (Nat × Nat)} {reach : Bits} (blocks : field.blocks p pairs reach) :
    ∀ set ∈ field.sets p, (∀ test ∈ set, reach.get test.cell) → HoldsPair pairs set := by
  intro set member within
  obtain ⟨stencil, listed, place, held, rfl⟩ := ((field.stencils p).draws _).2 member
  simp only [Field.blocks, List.all_eq_true, Bits.mem_members, List.any_eq_true, Bool.and_eq_true, beq_iff_eq] at blocks
  obtain ⟨⟨_, _⟩, paired, ⟨one, first, rfl⟩, other, second, rfl⟩ :=
    blocks stencil listed place (((field.stencils p).get_within listed).2 ⟨held, within⟩)
  exact ⟨_, List.mem_map_of_mem first, _, List.mem_map_of_mem second, .inl paired⟩

def byPairs (aim : Aim) (p : Player) (g : Grid) (witness : List Nat) :
    Checked (PLift (rules.Gets p p.opponent g.codes aim)) := do
  let pairs ← field.pairs g witness
  if enough : aim.isMet p field.stuck then
    if blocks : field.blocks p.opponent pairs.list (field.stones p.opponent g ||| field.empty g) then
      return ⟨field.is.gets_by_pairs enough pairs fun set listed live =>
        of_blocks blocks set listed (by simpa [Placing.IsLiveSet] using live)⟩
    else reject "a set of the opponent's holds no pair"
  else reject "blocking every set is not enough"

end Field
end Verified.Placed
