import Verified.Theory.Same

/-! # The order of games under normal play

`g ≤ h` says that putting `h` in the place of `g` in any sum keeps Left's wins, and that the reverse
keeps Right's. `g ⧏ h` says that it even turns a win moving second into a win moving first. These
are Conway's relations where play ends, but their laws need no such assumption. Only `g - g = 0`
does. -/

namespace Verified.Game
variable {p s : Player} {g g' h h' k : Game}

/-- In any sum, `h` serves the player as well as `g`. -/
def AsGood (p : Player) (g h : Game) : Prop :=
  ∀ x s, Wins .normal p s (g + x) → Wins .normal p s (h + x)

/-- In any sum, `h` and the first move serve the player as well as `g` and the second. -/
def AsGoodFirst (p : Player) (g h : Game) : Prop :=
  ∀ x, Wins .normal p p.opponent (g + x) → Wins .normal p p (h + x)

instance : LE Game := ⟨fun g h => AsGood .left g h ∧ AsGood .right h g⟩

/-- `g` is less than or confused with `h`. -/
def LessOrFuzzy (g h : Game) : Prop := AsGoodFirst .left g h ∧ AsGoodFirst .right h g

@[inherit_doc] scoped infix:50 " ⧏ " => LessOrFuzzy

/-- `g ≈ h`: the games have the same value. -/
instance : HasEquiv Game := ⟨fun g h => g ≤ h ∧ h ≤ g⟩

theorem AsGood.of_options (own : ∀ g', Moves p g g' → AsGoodFirst p g' h)
    (other : ∀ h', Moves p.opponent h h' → AsGoodFirst p g h') : AsGood p g h := by
  intro x s wins
  generalize sum : g + x = y at wins
  induction wins generalizing x with
  | move summed wins ih =>
    subst sum
    rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨x', move, rfl⟩
    · exact own g' move x wins
    · exact .move (move.add_left h) (ih x' rfl)
  | stuck misere => cases misere
  | replies some all ih =>
    subst sum
    refine .replies nofun fun _ summed => ?_
    rcases moves_add.1 summed with ⟨h', move, rfl⟩ | ⟨x', move, rfl⟩
    · exact other h' move x (.replies some all)
    · exact ih _ (move.add_left g) x' rfl

theorem AsGoodFirst.of_own (move : Moves p h h') (good : AsGood p g h') : AsGoodFirst p g h :=
  fun x wins => .move (move.add_right x) (good x _ wins)

theorem AsGoodFirst.of_other (move : Moves p.opponent g g') (good : AsGood p g' h) :
    AsGoodFirst p g h :=
  fun x wins => good x _ ((wins_second.1 wins).2 _ (move.add_right x))

/-- Conway's rule for `≤`. -/
theorem le_of_options (left : ∀ g', Moves .left g g' → g' ⧏ h)
    (right : ∀ h', Moves .right h h' → g ⧏ h') : g ≤ h :=
  ⟨.of_options (fun _ move => (left _ move).1) fun _ move => (right _ move).1,
    .of_options (fun _ move => (right _ move).2) fun _ move => (left _ move).2⟩

theorem lf_of_left (move : Moves .left h h') (le : g ≤ h') : g ⧏ h :=
  ⟨.of_own move le.1, .of_other (p := .right) move le.2⟩

theorem lf_of_right (move : Moves .right g g') (le : g' ≤ h) : g ⧏ h :=
  ⟨.of_other (p := .left) move le.1, .of_own move le.2⟩

theorem Same.le (same : g ≡ h) : g ≤ h :=
  ⟨fun x _ => (same.add (.refl x)).wins, fun x _ => (same.symm.add (.refl x)).wins⟩

theorem Same.equal (same : g ≡ h) : g ≈ h := ⟨same.le, same.symm.le⟩

protected theorem le_refl (g : Game) : g ≤ g := (Same.refl g).le

protected theorem le_trans (first : g ≤ h) (second : h ≤ k) : g ≤ k :=
  ⟨fun x s wins => second.1 x s (first.1 x s wins), fun x s wins => first.2 x s (second.2 x s wins)⟩

theorem lf_of_le_of_lf (first : g ≤ h) (second : h ⧏ k) : g ⧏ k :=
  ⟨fun x wins => second.1 x (first.1 x _ wins), fun x wins => first.2 x _ (second.2 x wins)⟩

theorem lf_of_lf_of_le (first : g ⧏ h) (second : h ≤ k) : g ⧏ k :=
  ⟨fun x wins => second.1 x _ (first.1 x wins), fun x wins => first.2 x (second.2 x _ wins)⟩

instance : Trans (α := Game) (· ≤ ·) (· ≤ ·) (· ≤ ·) := ⟨Game.le_trans⟩

theorem add_le_add_right (le : g ≤ h) (k : Game) : g + k ≤ h + k :=
  ⟨fun x s wins => (Same.add_assoc ..).symm.wins (le.1 (k + x) s ((Same.add_assoc ..).wins wins)),
    fun x s wins => (Same.add_assoc ..).symm.wins (le.2 (k + x) s ((Same.add_assoc ..).wins wins))⟩

theorem add_lf_add_right (lf : g ⧏ h) (k : Game) : g + k ⧏ h + k :=
  ⟨fun x wins => (Same.add_assoc ..).symm.wins (lf.1 (k + x) ((Same.add_assoc ..).wins wins)),
    fun x wins => (Same.add_assoc ..).symm.wins (lf.2 (k + x) ((Same.add_assoc ..).wins wins))⟩

protected theorem add_le_add (first : g ≤ g') (second : h ≤ h') : g + h ≤ g' + h' :=
  calc g + h ≤ g' + h := add_le_add_right first h
    _ ≤ h + g' := (Same.add_comm ..).le
    _ ≤ h' + g' := add_le_add_right second g'
    _ ≤ g' + h' := (Same.add_comm ..).le

theorem wins_neg_add {x : Game} :
    Wins .normal p s (-g + x) ↔ Wins .normal p.opponent s.opponent (g + -x) := by
  rw [← wins_neg, Game.neg_add, Game.neg_neg]

protected theorem neg_le_neg (le : g ≤ h) : -h ≤ -g :=
  ⟨fun _ _ wins => wins_neg_add.2 (le.2 _ _ (wins_neg_add.1 wins)),
    fun _ _ wins => wins_neg_add.2 (le.1 _ _ (wins_neg_add.1 wins))⟩

theorem neg_lf_neg (lf : g ⧏ h) : -h ⧏ -g :=
  ⟨fun _ wins => wins_neg_add.2 (lf.2 _ (wins_neg_add.1 wins)),
    fun _ wins => wins_neg_add.2 (lf.1 _ (wins_neg_add.1 wins))⟩

/-! ## Order and winning -/

/-- A win for Left is a win in any game that is worth no less. -/
theorem Wins.mono (wins : Wins .normal .left s g) (le : g ≤ h) : Wins .normal .left s h :=
  (Same.add_zero h).wins (le.1 0 s ((Same.add_zero g).symm.wins wins))

theorem wins_second_zero : Wins .normal p p.opponent 0 := .replies nofun (by simp)

theorem order_of_wins (wins : Wins .normal .left s g) : if s = .left then 0 ⧏ g else 0 ≤ g := by
  induction wins with
  | move move _ ih => exact lf_of_left move ih
  | stuck misere => cases misere
  | replies _ _ ih => exact le_of_options (by simp) ih

theorem zero_le_iff : 0 ≤ g ↔ Wins .normal .left .right g :=
  ⟨(wins_second_zero (p := .left)).mono, order_of_wins⟩

theorem zero_lf_iff : 0 ⧏ g ↔ Wins .normal .left .left g :=
  ⟨fun lf => (Same.add_zero g).wins (lf.1 0 ((Same.add_zero 0).symm.wins wins_second_zero)),
    order_of_wins⟩

/-! ## Imitation -/

theorem AsGood.of_simulation (R : Game → Game → Prop) (own : Matches R p)
    (other : Matches (fun h g => R g h) p.opponent) (start : R g h) : AsGood p g h := by
  intro x s wins
  generalize sum : g + x = y at wins
  induction wins generalizing g h x with
  | move summed _ ih =>
    subst sum
    rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨x', move, rfl⟩
    · obtain ⟨h', move, next⟩ := own _ _ _ start move
      exact .move (move.add_right x) (ih next x rfl)
    · exact .move (move.add_left h) (ih start x' rfl)
  | stuck misere => cases misere
  | replies _ _ ih =>
    subst sum
    refine .replies nofun fun _ summed => ?_
    rcases moves_add.1 summed with ⟨h', move, rfl⟩ | ⟨x', move, rfl⟩
    · obtain ⟨g', move, next⟩ := other _ _ _ start move
      exact ih _ (move.add_right x) next x rfl
    · exact ih _ (move.add_left g) start x' rfl

/-- `g ≤ h` if Left's moves in `g` are always open in `h`, and Right's moves in `h` in `g`. -/
theorem le_of_simulation (R : Game → Game → Prop) (left : Matches R .left)
    (right : Matches (fun h g => R g h) .right) (start : R g h) : g ≤ h :=
  ⟨.of_simulation R left right start, .of_simulation (fun h g => R g h) right left start⟩

/-- The same, for a relation between positions. -/
theorem le_of_positions (g h : Game) (R : g.Position → h.Position → Prop)
    (left : ∀ a b a', R a b → g.Move .left a a' → ∃ b', h.Move .left b b' ∧ R a' b')
    (right : ∀ a b b', R a b → h.Move .right b b' → ∃ a', g.Move .right a a' ∧ R a' b')
    (start : R g.start h.start) : g ≤ h := by
  refine le_of_simulation (fun x y => ∃ a b, R a b ∧ x = g.at a ∧ y = h.at b) ?_ ?_
    ⟨_, _, start, rfl, rfl⟩
  · rintro _ _ _ ⟨a, b, related, rfl, rfl⟩ ⟨a', move, rfl⟩
    obtain ⟨b', move, next⟩ := left a b a' related move
    exact ⟨_, ⟨b', move, rfl⟩, a', b', next, rfl, rfl⟩
  · rintro _ _ _ ⟨a, b, related, rfl, rfl⟩ ⟨b', move, rfl⟩
    obtain ⟨a', move, next⟩ := right a b b' related move
    exact ⟨_, ⟨a', move, rfl⟩, a', b', next, rfl, rfl⟩

/-! ## Equality of values -/

namespace Equal

theorem refl (g : Game) : g ≈ g := (Same.refl g).equal
theorem symm (equal : g ≈ h) : h ≈ g := And.symm equal

theorem trans (first : g ≈ h) (second : h ≈ k) : g ≈ k :=
  ⟨Game.le_trans first.1 second.1, Game.le_trans second.2 first.2⟩

theorem add (first : g ≈ g') (second : h ≈ h') : g + h ≈ g' + h' :=
  ⟨Game.add_le_add first.1 second.1, Game.add_le_add first.2 second.2⟩

theorem neg (equal : g ≈ h) : -g ≈ -h := ⟨Game.neg_le_neg equal.2, Game.neg_le_neg equal.1⟩

/-- Options may be replaced by equal ones. -/
theorem of_options (forth : ∀ p g', Moves p g g' → ∃ h', Moves p h h' ∧ g' ≈ h')
    (back : ∀ p h', Moves p h h' → ∃ g', Moves p g g' ∧ g' ≈ h') : g ≈ h := by
  constructor <;> refine le_of_options (fun _ move => ?_) fun _ move => ?_
  · exact (forth _ _ move).elim fun _ found => lf_of_left found.1 found.2.1
  · exact (back _ _ move).elim fun _ found => lf_of_right found.1 found.2.1
  · exact (back _ _ move).elim fun _ found => lf_of_left found.1 found.2.2
  · exact (forth _ _ move).elim fun _ found => lf_of_right found.1 found.2.2

end Equal

/-- A game is `0` if the second player wins it. -/
theorem equal_zero_iff : g ≈ 0 ↔ ∀ p : Player, Wins .normal p p.opponent g := by
  have right : g ≤ 0 ↔ Wins .normal .right .left g := by
    refine Iff.trans ⟨Game.neg_le_neg, fun le => ?_⟩ (zero_le_iff.trans wins_neg)
    simpa using Game.neg_le_neg le
  constructor
  · rintro equal (_ | _)
    · exact zero_le_iff.1 equal.2
    · exact right.1 equal.1
  · exact fun wins => ⟨right.2 (wins .right), zero_le_iff.2 (wins .left)⟩

/-- Where play ends, the second player wins `g - g` by copying each move. -/
theorem Ends.add_neg (ends : Ends g) : g + -g ≈ 0 := by
  refine equal_zero_iff.2 fun p => ?_
  induction ends with
  | intro _ ih =>
    refine .replies nofun fun _ summed => ?_
    rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨_, negated, rfl⟩
    · exact .move (move.neg'.add_left g') (ih _ g' move)
    · obtain ⟨g', move, rfl⟩ := moves_neg.1 negated
      rw [Player.opponent_opponent] at move
      exact .move (move.add_right _) (ih _ g' move)

/-- The specification's "has the value" is equality of values. -/
theorem hasValue_iff (ends : Ends h) : HasValue g h ↔ g ≈ h := by
  refine equal_zero_iff.symm.trans ⟨fun zero => ?_, fun equal => ?_⟩
  · have cancel : -h + h ≈ 0 := Equal.trans (Same.add_comm ..).equal ends.add_neg
    have expand : g + -h + h ≈ g := Equal.trans (Same.add_assoc ..).equal <|
      Equal.trans (Equal.add (Equal.refl g) cancel) (Same.add_zero g).equal
    exact Equal.trans (Equal.symm expand) <|
      Equal.trans (Equal.add zero (Equal.refl h)) (Same.zero_add h).equal
  · exact Equal.trans (Equal.add equal (Equal.refl _)) ends.add_neg

end Verified.Game
