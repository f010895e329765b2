import Verified.Placed.Sets.Field
import Verified.Failure

/-! # The lemma `erdos-selfridge`

A live set of the opponent's with n empty cells weighs 2^-n, and the *load* of an empty cell is the weight of
those through it. She takes a cell with the greatest load, so his move cannot make up for hers, and the total
stays below 1, which a filled set would weigh.

Weights are whole numbers of 2^-128, so they are exact. -/

namespace Verified.Placed.Placing
variable (game : Placing) (q : Player) (b : Board)

/-- A set is a list of different cells. Each empty one halves its weight, and each that is not his takes it all. -/
def weight (set : List Nat) : Nat :=
  if set.all fun k => b k = game.stone q ∨ b k = game.blank then 2 ^ (128 - set.countP (b · = game.blank)) else 0

def total (sets : List (List Nat)) : Nat := (sets.map (game.weight q b)).sum

def load (sets : List (List Nat)) (cell : Nat) : Nat := game.total q b (sets.filter (cell ∈ ·))

variable {game q b} {rules : Rules} {aim : Aim} {p : Player} {cell : Nat} {set : List Nat} {sets : List (List Nat)}

private theorem weight_of_not_mem (misses : cell ∉ set) :
    game.weight q (game.play p b cell) set = game.weight q b set := by
  have same : ∀ k ∈ set, game.play p b cell k = b k := by grind [play_eq]
  unfold weight
  rw [List.countP_congr (q := (b · = game.blank)) (by simp +contextual [same])]
  simp +contextual [same]

private theorem weight_hers (is : game.Describes rules) :
    game.weight p.opponent (game.play p b cell) set = if cell ∈ set then 0 else game.weight p.opponent b set := by
  split
  next member =>
    refine if_neg fun all => ?_
    simpa [play_eq, is.stones_differ p, is.stone_ne_blank p] using List.all_eq_true.1 all cell member
  next misses => exact weight_of_not_mem misses

private theorem weight_his (is : game.Describes rules) (empty : b cell = game.blank) (different : set.Nodup) :
    game.weight q (game.play q b cell) set ≤ game.weight q b set + if cell ∈ set then game.weight q b set else 0 := by
  split
  next member =>
    have count : set.countP (b · = game.blank) = set.countP (game.play q b cell · = game.blank) + 1 := by
      rw [(List.perm_cons_erase member).countP_eq, (List.perm_cons_erase member).countP_eq, List.countP_cons,
        List.countP_cons,
        List.countP_congr (q := (game.play q b cell · = game.blank))]
      · simp [empty, play_eq, is.stone_ne_blank q]
      · exact fun k rest => by simp [play_eq, (different.mem_erase_iff.1 rest).1]
    have live : (set.all fun k => game.play q b cell k = game.stone q ∨ game.play q b cell k = game.blank) =
        set.all fun k => b k = game.stone q ∨ b k = game.blank := List.all_congr rfl fun k => by grind [play_eq]
    rw [weight, weight, live, count]
    split
    · rw [← Nat.two_pow_succ]
      exact Nat.pow_le_pow_right (by decide) (by omega)
    · exact Nat.le_refl _
  next misses => exact Nat.le_of_eq (weight_of_not_mem misses)

private theorem total_hers (is : game.Describes rules) :
    game.total p.opponent (game.play p b cell) sets + game.load p.opponent b sets cell =
        game.total p.opponent b sets := by
  induction sets with
  | nil => rfl
  | cons set later ih =>
    by_cases member : cell ∈ set <;> simp [total, load, weight_hers is, member] at ih ⊢ <;> omega

private theorem total_his (is : game.Describes rules) (empty : b cell = game.blank)
    (different : ∀ set ∈ sets, set.Nodup) :
    game.total q (game.play q b cell) sets ≤ game.total q b sets + game.load q b sets cell := by
  induction sets with
  | nil => exact Nat.le_refl _
  | cons set later ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 different
    have ih := ih rest
    have one := weight_his (q := q) is empty first
    by_cases member : cell ∈ set <;> simp [total, load, member] at ih one ⊢ <;> omega

private theorem exists_greatest (f : Nat → Nat) (P : Nat → Prop) :
    ∀ n, (∃ k < n, P k) → ∃ best, P best ∧ ∀ k < n, P k → f k ≤ f best := by
  intro n
  induction n with
  | zero => simp
  | succ n ih =>
    intro some
    by_cases earlier : ∃ k < n, P k
    · obtain ⟨best, holds, greatest⟩ := ih earlier
      by_cases better : P n ∧ f best ≤ f n
      · exact ⟨n, by grind⟩
      · exact ⟨best, by grind⟩
    · exact ⟨n, by grind⟩

/-- `sets` lists the cells of each of the opponent's live sets. -/
theorem Describes.gets_by_potential (is : game.Describes rules) (enough : aim.isMet p game.stuck)
    (different : ∀ set ∈ sets, set.Nodup) (allPlayable : ∀ k, b k = game.blank → game.Playable b k)
    (lists : ∀ set ∈ game.sets p.opponent, game.IsLiveSet p.opponent b set → set.map (·.cell) ∈ sets) :
    (game.total p.opponent b sets < 2 ^ 128 → rules.Gets p p b aim) ∧
    ((∀ k, b k = game.blank → game.total p.opponent b sets + game.load p.opponent b sets k < 2 ^ 128) →
      rules.Gets p p.opponent b aim) := by
  let Later (b' : Board) := (∀ k, b' k = game.blank → game.Playable b' k) ∧
    ∀ k, b' k = game.stone p.opponent ∨ b' k = game.blank → b k = game.stone p.opponent ∨ b k = game.blank
  have later {b' : Board} {cell : Nat} (r : Player) (old : Later b') (playable : game.Playable b' cell) :
      Later (game.play r b' cell) := by
    have := is.stone_ne_blank r
    refine ⟨fun k empty => is.playable_play (old.1 k ?_) ?_, fun k mine => old.2 k ?_⟩ <;> grind [play_eq, Playable]
  have both := is.gets_by_blocking enough (fun b => Later b ∧ game.total p.opponent b sets < 2 ^ 128)
    (fun b => Later b ∧ ∀ k, b k = game.blank → game.total p.opponent b sets + game.load p.opponent b sets k < 2 ^ 128)
    ?_ ?_ ?_ b
  · exact ⟨fun light => both.1 ⟨⟨allPlayable, fun _ => id⟩, light⟩, fun light =>
      both.2 ⟨⟨allPlayable, fun _ => id⟩, light⟩⟩
  · rintro b' ⟨old, light⟩ ⟨set, listed, filled⟩
    have member := lists set listed fun test member => old.2 _ (.inl (filled test member))
    have heavy : game.weight p.opponent b' (set.map (·.cell)) = 2 ^ 128 := by
      rw [weight, if_pos (by simp +contextual [filled]), List.countP_eq_zero.2 (by simp +contextual [filled, is.stone_ne_blank])]
    rw [total, ((List.perm_cons_erase member).map _).sum_nat, List.map_cons, List.sum_cons, heavy] at light
    omega
  · rintro b' ⟨old, light⟩ ⟨any, playable⟩
    obtain ⟨best, legal, greatest⟩ :=
      exists_greatest (game.load p.opponent b' sets) (game.Playable b') 128 ⟨any, playable.lt, playable⟩
    refine ⟨best, legal, later p old legal, fun k empty => ?_⟩
    have was := old.1 k (by have := is.stone_ne_blank p; grind [play_eq])
    have := greatest k was.lt was
    have := total_hers (p := p) (b := b') (cell := best) (sets := sets) is
    have := total_hers (p := p) (b := b') (cell := best) (sets := sets.filter (k ∈ ·)) is
    unfold load at *
    omega
  · exact fun b' cell ⟨old, light⟩ playable =>
      ⟨later _ old playable, Nat.lt_of_le_of_lt (total_his is playable.1 different) (light cell playable.1)⟩

end Verified.Placed.Placing

namespace Verified.Placed.Field
variable {rules : Rules} (field : Field rules)

/-- The cells of each live set of the player's. -/
private def liveSets (q : Player) (g : Grid) : List (List Nat) :=
  (field.stencils q).list.flatMap fun stencil =>
    (stencil.within (field.stones q g ||| field.empty g)).members.map fun place => stencil.tests.map (place + ·.cell)

def byPotential (aim : Aim) (p : Player) (first : Bool) (g : Grid) :
    Checked (PLift (rules.Gets p (if first then p else p.opponent) g.codes aim)) :=
  let sets := field.liveSets p.opponent g
  if ready : aim.isMet p field.stuck ∧ (field.empty g).isWithin (field.playable g) ∧ ∀ set ∈ sets, set.Nodup then
    have both := field.is.gets_by_potential (b := g.codes) (sets := sets) ready.1 ready.2.2
      (by simpa using Bits.isWithin_iff.1 ready.2.1) fun set member live => by
        obtain ⟨stencil, listed, place, held, rfl⟩ := ((field.stencils _).draws _).2 member
        refine List.mem_flatMap.2 ⟨stencil, listed, List.mem_map.2 ⟨place, ?_, by simp [Pattern.shift]⟩⟩
        exact Bits.mem_members.2 (((field.stencils _).get_within listed).2
          ⟨held, by simpa [Placing.IsLiveSet] using live⟩)
    let weighed := sets.map fun set => (set, field.weight p.opponent g.codes set)
    let total := (weighed.map (·.2)).sum
    let load (cell : Nat) := ((weighed.filter (cell ∈ ·.1)).map (·.2)).sum
    if light : (bif first then total < 2 ^ 128 else (field.empty g).members.all (total + load · < 2 ^ 128) : Bool) then
      pure ⟨by
        cases first <;> simp only [total, load, weighed, cond, List.filter_map, List.map_map, List.all_eq_true,
          Bits.mem_members, get_empty, decide_eq_true_eq] at light
        · exact both.2 light
        · exact both.1 light⟩
    else reject "the opponent's sets weigh too much"
  else reject "some empty cell is not playable, or blocking every set is not enough"

end Verified.Placed.Field
