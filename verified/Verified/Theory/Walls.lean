import Verified.Theory.Atoms

/-! # The lemma `mean`

Tax each move by `t`. The right wall of a game is what Left can be sure of when Right starts, and the left
wall what she can when she starts. Only lower bounds are needed, and they add up. With no tax they are
bounds on the stops, so a sum whose bound is positive is won moving first, and one whose bound exceeds the
tax is won moving second. -/

namespace Verified.Game
variable {g h g' : Game} {a b : Dyadic} {s t m n : Rat}

/-- The game is above every number below `a`, and stays so however often Right moves. -/
inductive Cold (a : Dyadic) : Game → Prop where
  | intro {g : Game} : (∀ z : Dyadic, z.toRat < a.toRat → number z ≤ g) → (∀ g', Moves .right g g' → Cold a g') → Cold a g

namespace Cold

theorem above {z : Dyadic} : Cold a g → z.toRat < a.toRat → number z ≤ g
  | intro above _ => above z

theorem option : Cold a g → Moves .right g g' → Cold a g'
  | intro _ options => options g'

theorem atom (atom : Atom) (le : a.toRat ≤ atom.number.toRat) : Cold a atom.game := by
  have ends : Ends atom.game := Form.ends _
  generalize same : atom.game = g at ends
  induction ends generalizing atom with
  | intro _ ih =>
    subst same
    refine intro (fun z less => Atom.above (by grind)) fun _ move => ?_
    by_cases whole : atom.ups = 0 ∧ atom.star = 0
    · obtain ⟨y, more, rfl⟩ := of_moves_right_number (Atom.game_of_number whole ▸ move)
      exact ih _ _ move { number := y } (by grind) rfl
    · obtain ⟨option, listed, rfl⟩ := Atom.moves.1 move
      exact ih _ _ move option ((Atom.small_options whole _).2 option listed ▸ le) rfl

theorem add (first : Cold a g) (second : Cold b h) : Cold (a + b) (g + h) := by
  induction first generalizing h with
  | intro aboveA _ ihFirst =>
    induction second with
    | intro aboveB options ihSecond =>
      refine intro (fun z less => ?_) fun _ summed => ?_
      · -- Half of what `z` falls short is taken from each side.
        let x := midpoint a (z - b)
        have middle : 2 * x.toRat = _ := toRat_midpoint
        rw [Dyadic.toRat_add] at less
        rw [Dyadic.toRat_sub] at middle
        exact Game.le_trans (number_le (by rw [Dyadic.toRat_add, Dyadic.toRat_sub]; grind)) <|
          Game.le_trans (number_add x (z - x)).1 <|
          Game.add_le_add (aboveA x (by grind)) (aboveB (z - x) (by rw [Dyadic.toRat_sub]; grind))
      · rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨h', move, rfl⟩
        · exact ihFirst g' move (intro aboveB options)
        · exact ihSecond h' move

theorem wins (cold : Cold a g) (positive : 0 < a.toRat) : 0 ≤ g ∧ 0 ⧏ g := by
  have middle := toRat_midpoint (x := 0) (y := a)
  rw [Dyadic.toRat_zero] at middle
  have above := cold.above (z := midpoint 0 a) (by grind)
  exact ⟨Game.le_trans number_zero.symm.le (cold.above positive),
    lf_of_le_of_lf number_zero.symm.le (lf_of_lf_of_le (number_lf (by rw [Dyadic.toRat_zero]; grind)) above)⟩

end Cold

/-- `Wall starter t g m`: under a tax of `t`, Left can be sure of `m` in `g` when `starter` moves first. -/
inductive Wall : Player → Rat → Game → Rat → Prop where
  | cold {g : Game} {a : Dyadic} {t m : Rat} : Cold a g → 0 ≤ t → m ≤ a.toRat → Wall .right t g m
  /-- The game is frozen at a tax `s` at which Left still has a good move. -/
  | hot {g g' : Game} {s t m n : Rat} : Moves .left g g' → Wall .right s g' (n + s) →
      (∀ h, Moves .right g h → Wall .left s h (n - s)) → s ≤ t → m ≤ n → Wall .right t g m
  | stay {g : Game} {t m : Rat} : Wall .right t g m → Wall .left t g m
  | move {g g' : Game} {t m : Rat} : Moves .left g g' → Wall .right t g' (m + t) → Wall .left t g m

namespace Wall

theorem tax_nonneg {p : Player} (wall : Wall p t g m) : 0 ≤ t := by
  induction wall <;> grind

theorem mono (wall : Wall .right s g n) (tax : s ≤ t) (le : m ≤ n) : Wall .right t g m := by
  cases wall with
  | cold cold nonneg bound => exact .cold cold (by grind) (by grind)
  | hot move good replies frozen bound => exact .hot move good replies (by grind) (by grind)

theorem lower {p : Player} (wall : Wall p t g n) (le : m ≤ n) : Wall p t g m := by
  cases p
  · cases wall with
    | stay wall => exact .stay (wall.mono Rat.le_refl le)
    | move move wall => exact .move move (wall.mono Rat.le_refl (by grind))
  · exact wall.mono Rat.le_refl le

theorem wins {p : Player} (wall : Wall p t g m) : (0 < m → 0 ⧏ g) ∧ (p = .right → t < m → 0 ≤ g) := by
  induction wall with
  | cold cold nonneg bound => exact ⟨fun _ => (cold.wins (by grind)).2, fun _ _ => (cold.wins (by grind)).1⟩
  | hot move _ _ frozen bound good replies =>
    refine ⟨fun _ => lf_of_left move (good.2 rfl ?_), fun _ _ => le_of_options (by simp) fun h reply => (replies h reply).1 ?_⟩
    all_goals
      clear good replies
      grind
  | stay _ ih => exact ⟨ih.1, nofun⟩
  | move move _ ih => exact ⟨fun _ => lf_of_left move (ih.2 rfl (by grind)), nofun⟩

/-- After a move of Right's, Left can leave the game alone or answer in it. -/
private theorem reply (wall : Wall .right t g m) (move : Moves .right g g') :
    Wall .right t g' (m - t) ∨ ∃ h, Moves .left g' h ∧ Wall .right t h m := by
  cases wall with
  | cold cold nonneg bound => exact .inl (.cold (cold.option move) nonneg (by grind))
  | hot _ _ replies frozen bound =>
    cases replies g' move with
    | stay wall => exact .inl (wall.mono frozen (by grind))
    | move answer wall => exact .inr ⟨_, answer, wall.mono frozen (by grind)⟩

/-- The least tax that a bound needs, with the move that Left has there. -/
private theorem frozen (wall : Wall .right t g m) : (∃ a, Cold a g ∧ m ≤ a.toRat) ∨
    ∃ s ≤ t, Wall .right s g m ∧ ∃ g', Moves .left g g' ∧ Wall .right s g' (m + s) := by
  cases wall with
  | cold cold _ bound => exact .inl ⟨_, cold, bound⟩
  | hot move good replies frozen bound =>
    exact .inr ⟨_, frozen, .hot move good replies Rat.le_refl bound, _, move, good.lower (by grind)⟩

/-- Bounds add up: Left answers Right where he moved, and otherwise moves in the hotter game. -/
theorem add {k l : Nat} (first : Wall .right t g m) (second : Wall .right t h n) (short : Lasts k g) (short' : Lasts l h) :
    Wall .right t (g + h) (m + n) := by
  induction total : k + l using Nat.strongRecOn generalizing t g h m n k l with
  | ind size ih =>
    have hot {s x} (tax : s ≤ t) (first : Wall .right s g m) (second : Wall .right s h n)
        (move : Moves .left (g + h) x) (good : Wall .right s x (m + n + s)) : Wall .right t (g + h) (m + n) := by
      refine .hot move good (fun _ summed => ?_) tax Rat.le_refl
      rcases moves_add.1 summed with ⟨_, reply, rfl⟩ | ⟨_, reply, rfl⟩
      · have ⟨_, short⟩ := short.option reply
        rcases first.reply reply with wall | ⟨_, answer, wall⟩
        · exact .stay ((ih _ (by omega) wall second short short' rfl).lower (by clear ih; grind))
        · exact .move (answer.add_right _)
            ((ih _ (by omega) wall second (short.option answer).2 short' rfl).lower (by clear ih; grind))
      · have ⟨_, short'⟩ := short'.option reply
        rcases second.reply reply with wall | ⟨_, answer, wall⟩
        · exact .stay ((ih _ (by omega) first wall short short' rfl).lower (by clear ih; grind))
        · exact .move (answer.add_left _)
            ((ih _ (by omega) first wall short (short'.option answer).2 rfl).lower (by clear ih; grind))
    have inFirst {s g'} (tax : s ≤ t) (first : Wall .right s g m) (second : Wall .right s h n)
        (move : Moves .left g g') (good : Wall .right s g' (m + s)) :=
      have ⟨_, short⟩ := short.option move
      hot tax first second (move.add_right _) ((ih _ (by omega) good second short short' rfl).lower (by clear ih hot; grind))
    have inSecond {s h'} (tax : s ≤ t) (first : Wall .right s g m) (second : Wall .right s h n)
        (move : Moves .left h h') (good : Wall .right s h' (n + s)) :=
      have ⟨_, short'⟩ := short'.option move
      hot tax first second (move.add_left _)
        ((ih _ (by omega) first good short short' rfl).lower (by clear ih hot inFirst; grind))
    rcases first.frozen with ⟨a, cold, bound⟩ | ⟨s, tax, wall, _, move, good⟩ <;>
      rcases second.frozen with ⟨b, cold', bound'⟩ | ⟨s', tax', wall', _, move', good'⟩
    · exact .cold (cold.add cold') first.tax_nonneg (by rw [Dyadic.toRat_add]; clear ih hot inFirst inSecond; grind)
    · exact inSecond tax' (.cold cold wall'.tax_nonneg bound) wall' move' good'
    · exact inFirst tax wall (.cold cold' wall.tax_nonneg bound') move good
    · rcases Rat.le_total (a := s) (b := s') with le | le
      · exact inSecond tax' (wall.mono le Rat.le_refl) wall' move' good'
      · exact inFirst tax wall (wall'.mono le Rat.le_refl) move good

end Wall
end Verified.Game
