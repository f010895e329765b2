import Verified.Theory.Options

/-! # An atom is close to its number, and a number translates a game

These let the arithmetic of values pass over the long lines of play in large numbers and nimbers. -/

namespace Verified
open Game
variable {p : Player} {a b : Atom} {x y z : Dyadic} {g h : Game}

/-- The number halfway between two others. -/
def midpoint (x y : Dyadic) : Dyadic := (x + y) * fraction 1

theorem toRat_midpoint : 2 * (midpoint x y).toRat = x.toRat + y.toRat := by
  have half := toRat_fraction_succ (k := 0)
  rw [toRat_fraction_zero] at half
  rw [midpoint, Dyadic.toRat_mul, Dyadic.toRat_add]
  grind

namespace Atom

@[simp] theorem number_neg : a.neg.number = -a.number := rfl

/-- In an atom that is no number each player has a move, and no move changes the number. -/
theorem small_options (small : ¬ (a.ups = 0 ∧ a.star = 0)) (p : Player) :
    a.options p ≠ [] ∧ ∀ option ∈ a.options p, option.number = a.number := by
  have left {a : Atom} (small : ¬ (a.ups = 0 ∧ a.star = 0)) :
      a.leftOptions ≠ [] ∧ ∀ option ∈ a.leftOptions, option.number = a.number := by
    simp only [leftOptions, if_neg small]
    generalize a.star ^^^ 1 = flipped
    repeat' split
    all_goals simp_all
  cases p
  · exact left small
  · have ⟨listed, same⟩ := left (a := a.neg) (by simpa [neg] using small)
    refine ⟨by simpa [options] using listed, List.forall_mem_map.2 fun option found => ?_⟩
    rw [number_neg, same option found]
    exact congrArg number a.neg_neg

theorem game_of_number (whole : a.ups = 0 ∧ a.star = 0) : a.game = Game.number a.number := by
  cases a
  simp_all [Game.number]

/-- An atom is below every number that is above its own. -/
theorem below (less : a.number.toRat < z.toRat) : a.game ≤ Game.number z ∧ a.game ⧏ Game.number z := by
  have ends : Ends a.game := Form.ends _
  generalize same : a.game = g at ends
  induction ends generalizing a z with
  | intro _ ih =>
    subst same
    by_cases whole : a.ups = 0 ∧ a.star = 0
    · exact game_of_number whole ▸ ⟨number_le (Rat.le_of_lt less), number_lf less⟩
    have options {p option z} (listed : option ∈ a.options p) (less : a.number.toRat < Dyadic.toRat z) :=
      ih p _ (moves.2 ⟨option, listed, rfl⟩) ((small_options whole p).2 option listed ▸ less) rfl
    obtain ⟨answer, listed⟩ := List.exists_mem_of_ne_nil _ (small_options whole .right).1
    have fuzzy {z} (less : a.number.toRat < Dyadic.toRat z) : a.game ⧏ Game.number z :=
      lf_of_right (moves.2 ⟨answer, listed, rfl⟩) (options listed less).1
    refine ⟨le_of_options (fun _ move => ?_) fun _ move => ?_, fuzzy less⟩
    · obtain ⟨option, found, rfl⟩ := moves.1 move
      exact (options found less).2
    · obtain ⟨y, more, rfl⟩ := of_moves_right_number move
      exact fuzzy (by grind)

theorem above (less : z.toRat < a.number.toRat) : Game.number z ≤ a.game := by
  have le := (below (a := a.neg) (z := -z) (by simpa [Dyadic.toRat_neg] using Rat.neg_lt_neg less)).1
  simpa using Game.neg_le_neg (Game.le_trans a.game_neg.symm.le (Game.le_trans le (Game.number_neg z).le))

/-- Atoms with different numbers compare as those do. -/
theorem less (less : a.number.toRat < b.number.toRat) : a.game ≤ b.game ∧ a.game ⧏ b.game := by
  have middle := toRat_midpoint (x := a.number) (y := b.number)
  have ⟨le, lf⟩ := below (a := a) (z := midpoint a.number b.number) (by grind)
  have above := above (a := b) (z := midpoint a.number b.number) (by grind)
  exact ⟨Game.le_trans le above, lf_of_lf_of_le lf above⟩

end Atom

namespace Game

/-- The player has a move in `g` that loses her no more than the number `loss`. -/
def Yields (g : Game) (loss : Dyadic) : Player → Prop
  | .left => ∃ g', Moves .left g g' ∧ g ≤ number loss + g'
  | .right => ∃ g', Moves .right g g' ∧ g' ≤ number loss + g

private theorem number_add_add (sum : x.toRat + y.toRat = z.toRat) : number x + (number y + g) ≈ number z + g := by
  obtain rfl : x + y = z := Dyadic.toRat_inj.1 (by rw [Dyadic.toRat_add, sum])
  exact Equal.trans (Same.add_assoc ..).symm.equal (Equal.add (Equal.symm (number_add x y)) (Equal.refl g))

/-- **Translation.** A move in a number loses its least fraction. Beside a game that yields a move with no
greater loss, the moves in the number are not needed. -/
theorem Yields.amountsTo {α β : Type} {game : α → Game} {game' : β → Game} {options : List α} {sums : List β}
    (yields : Yields g (fraction (exponent x)) p) (has : HasOptions g p game options)
    (equal : Paired (fun a b => number x + game a ≈ game' b) options sums) : AmountsTo (number x + g) p game' sums := by
  have translated {g'} (move : Moves p g g') : ∃ sum ∈ sums, Serves p (number x + g') (game' sum) := by
    obtain ⟨a, listed, rfl⟩ := (has _).1 move
    exact (equal.forth a listed).imp fun _ => .imp_right (Equal.serves · p)
  refine ⟨fun _ summed => ?_, fun b listed => ?_⟩
  · rcases moves_add.1 summed with ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩
    · cases p <;> obtain ⟨g', better, le⟩ := yields <;> refine (translated better).imp fun _ => .imp_right (.trans ?_)
      · obtain ⟨y, found, rfl⟩ := moves_left_number.1 move
        refine Game.le_trans (Game.add_le_add (Game.le_refl _) le) (number_add_add ?_).1
        rw [(numberOption_eq_some.1 found).2, Dyadic.toRat_sub]
        grind
      · obtain ⟨y, sum, rfl⟩ := step_right_number move
        exact Game.le_trans (Game.add_le_add (Game.le_refl _) le) (number_add_add sum).1
    · exact translated move
  · obtain ⟨a, found, equal⟩ := equal.back b listed
    exact ⟨_, ((has _).2 ⟨a, found, rfl⟩).add_left _, Equal.serves (Equal.symm equal) p⟩

/-- The atom `x*n`. -/
def starred (x : Dyadic) (n : Nat) : Game := Atom.game { number := x, star := n }

private theorem hasOptions_starred {n : Nat} (positive : n ≠ 0) (p : Player) :
    HasOptions (starred x n) p (starred x) (List.range n) := by
  have back : - -x = x := congrArg Atom.number (Atom.neg_neg { number := x })
  have listed : Atom.options p { number := x, star := n } = (List.range n).map ({ number := x, star := · }) := by
    cases p <;> simp [Atom.options, Atom.leftOptions, Atom.neg, positive, back]
  intro g
  simp only [starred, Atom.moves, listed, List.mem_map]
  grind

theorem starred_lf {m n : Nat} (differ : m ≠ n) : starred x m ⧏ starred x n := by
  rcases Nat.lt_or_gt_of_ne differ with less | more
  · exact lf_of_left ((hasOptions_starred (by omega) _ _).2 ⟨m, List.mem_range.2 less, rfl⟩) (Game.le_refl _)
  · exact lf_of_right ((hasOptions_starred (by omega) _ _).2 ⟨n, List.mem_range.2 more, rfl⟩) (Game.le_refl _)

theorem number_add_nim (x : Dyadic) (n : Nat) : number x + nim n ≈ starred x n := by
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases zero : n = 0
    · exact zero ▸ (((Same.refl _).add nim_zero).trans (Same.add_zero _)).equal
    have small : nim n ≤ number (fraction (exponent x)) := (Atom.below (a := { star := n }) (fraction_pos _)).1
    have toZero (p : Player) : Moves p (nim n) (nim 0) := .nim (by omega)
    have yields : ∀ p, Yields (nim n) (fraction (exponent x)) p
      | .left => ⟨_, toZero _, Game.le_trans small (((Same.refl _).add nim_zero).trans (Same.add_zero _)).symm.le⟩
      | .right => ⟨_, toZero _, Game.le_trans (Nat.xor_self n ▸ (nim_add n n).2) (add_le_add_right small _)⟩
    exact Equal.of_amountsTo (fun p => (yields p).amountsTo (hasOptions_starred (x := 0) zero p)
      (.of_all fun m listed => ih m (List.mem_range.1 listed))) (hasOptions_starred zero)

theorem starred_add (x y : Dyadic) (m n : Nat) : starred x m + starred y n ≈ starred (x + y) (m ^^^ n) := by
  have regrouped : number x + nim m + (number y + nim n) ≡ number x + number y + (nim m + nim n) :=
    (Same.add_assoc ..).trans (((Same.refl _).add (Same.add_left_comm ..)).trans (Same.add_assoc ..).symm)
  exact Equal.trans (Equal.symm (Equal.add (number_add_nim x m) (number_add_nim y n))) <|
    Equal.trans regrouped.equal <|
    Equal.trans (Equal.add (Equal.symm (number_add x y)) (nim_add m n)) (number_add_nim ..)

end Game
end Verified
