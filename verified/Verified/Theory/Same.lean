import Verified.Theory.Moves

/-! # Games with the same tree

`g ≡ h` says that each move in either game is matched by a move of the same player in the other,
for ever. Such games have the same winner under either convention, whether or not play ends. -/

namespace Verified.Game
variable {p s : Player} {play : Play} {g g' h h' k : Game}

/-- Along `R`, each move of `p` in the first game is matched in the second. -/
def Matches (R : Game → Game → Prop) (p : Player) : Prop :=
  ∀ g h g', R g h → Moves p g g' → ∃ h', Moves p h h' ∧ R g' h'

def Same (g h : Game) : Prop :=
  ∃ R : Game → Game → Prop, R g h ∧ ∀ p, Matches R p ∧ Matches (fun h g => R g h) p

@[inherit_doc Matches] scoped infix:50 " ≡ " => Same

namespace Same

theorem symm : g ≡ h → h ≡ g :=
  fun ⟨R, start, step⟩ => ⟨fun h g => R g h, start, fun p => (step p).symm⟩

theorem forth : g ≡ h → Moves p g g' → ∃ h', Moves p h h' ∧ g' ≡ h' := by
  rintro ⟨R, start, step⟩ move
  obtain ⟨h', move, next⟩ := (step p).1 _ _ _ start move
  exact ⟨h', move, R, next, step⟩

theorem back (same : g ≡ h) (move : Moves p h h') : ∃ g', Moves p g g' ∧ g' ≡ h' :=
  have ⟨g', move, same⟩ := same.symm.forth move
  ⟨g', move, same.symm⟩

/-- For a symmetric relation, one direction is enough. -/
theorem of_symmetric (R : Game → Game → Prop) (symm : ∀ g h, R g h → R h g)
    (step : ∀ p, Matches R p) (start : R g h) : g ≡ h := by
  refine ⟨R, start, fun p => ⟨step p, fun h g h' related move => ?_⟩⟩
  obtain ⟨g', move, next⟩ := step p h g h' (symm _ _ related) move
  exact ⟨g', move, symm _ _ next⟩

/-- A relation between positions that matches the moves both ways. -/
theorem of_positions (g h : Game) (R : g.Position → h.Position → Prop)
    (forth : ∀ p a b a', R a b → g.Move p a a' → ∃ b', h.Move p b b' ∧ R a' b')
    (back : ∀ p a b b', R a b → h.Move p b b' → ∃ a', g.Move p a a' ∧ R a' b')
    (start : R g.start h.start) : g ≡ h := by
  refine ⟨fun x y => ∃ a b, R a b ∧ x = g.at a ∧ y = h.at b, ⟨_, _, start, rfl, rfl⟩,
    fun p => ⟨?_, ?_⟩⟩
  · rintro _ _ _ ⟨a, b, related, rfl, rfl⟩ ⟨a', move, rfl⟩
    obtain ⟨b', move, next⟩ := forth p a b a' related move
    exact ⟨_, ⟨b', move, rfl⟩, a', b', next, rfl, rfl⟩
  · rintro _ _ _ ⟨a, b, related, rfl, rfl⟩ ⟨b', move, rfl⟩
    obtain ⟨a', move, next⟩ := back p a b b' related move
    exact ⟨_, ⟨a', move, rfl⟩, a', b', next, rfl, rfl⟩

@[refl] theorem refl (g : Game) : g ≡ g :=
  of_symmetric Eq (fun _ _ => Eq.symm) (fun _ _ _ g' equal move => ⟨g', equal ▸ move, rfl⟩) rfl

theorem of_eq (equal : g = h) : g ≡ h := equal ▸ refl g

theorem trans (first : g ≡ h) (second : h ≡ k) : g ≡ k := by
  refine of_symmetric (fun g k => ∃ h, g ≡ h ∧ h ≡ k) ?_ ?_ ⟨h, first, second⟩
  · exact fun _ _ ⟨h, first, second⟩ => ⟨h, second.symm, first.symm⟩
  · rintro p g k g' ⟨h, first, second⟩ move
    obtain ⟨h', move, first⟩ := first.forth move
    obtain ⟨k', move, second⟩ := second.forth move
    exact ⟨k', move, h', first, second⟩

instance : Trans Same Same Same := ⟨trans⟩

/-- Games whose options are the same are the same. -/
theorem of_options (forth : ∀ p g', Moves p g g' → ∃ h', Moves p h h' ∧ g' ≡ h')
    (back : ∀ p h', Moves p h h' → ∃ g', Moves p g g' ∧ g' ≡ h') : g ≡ h := by
  refine ⟨fun x y => x ≡ y ∨ (x = g ∧ y = h), .inr ⟨rfl, rfl⟩, fun p => ⟨?_, ?_⟩⟩
  · rintro x y x' (same | ⟨rfl, rfl⟩) move
    · exact (same.forth move).imp fun _ => .imp_right .inl
    · exact (forth p x' move).imp fun _ => .imp_right .inl
  · rintro y x y' (same | ⟨rfl, rfl⟩) move
    · exact (same.back move).imp fun _ => .imp_right .inl
    · exact (back p y' move).imp fun _ => .imp_right .inl

/-- A game in which nobody has a move is `0`. -/
theorem zero (dead : ∀ p g', ¬ Moves p g g') : g ≡ 0 :=
  of_options (fun p g' move => (dead p g' move).elim) (by simp)

theorem neg (same : g ≡ h) : -g ≡ -h := by
  refine of_symmetric (fun x y => -x ≡ -y) (fun _ _ => symm) ?_ (by simpa using same)
  intro p x y x' same move
  obtain ⟨y', move, same⟩ := same.forth move.neg
  exact ⟨-y', by simpa using move.neg, by simpa using same⟩

theorem add (first : g ≡ g') (second : h ≡ h') : g + h ≡ g' + h' := by
  refine of_symmetric (fun x y => ∃ g g' h h', g ≡ g' ∧ h ≡ h' ∧ x = g + h ∧ y = g' + h') ?_ ?_
    ⟨g, g', h, h', first, second, rfl, rfl⟩
  · rintro _ _ ⟨_, _, _, _, first, second, rfl, rfl⟩
    exact ⟨_, _, _, _, first.symm, second.symm, rfl, rfl⟩
  · rintro p _ _ _ ⟨_, _, _, _, first, second, rfl, rfl⟩ summed
    rcases moves_add.1 summed with ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩
    · obtain ⟨_, move, first⟩ := first.forth move
      exact ⟨_, move.add_right _, _, _, _, _, first, second, rfl, rfl⟩
    · obtain ⟨_, move, second⟩ := second.forth move
      exact ⟨_, move.add_left _, _, _, _, _, first, second, rfl, rfl⟩

/-- The same games have the same winner, under either convention. -/
theorem wins (same : g ≡ h) (wins : Wins play p s g) : Wins play p s h := by
  induction wins generalizing h with
  | move move _ ih =>
    obtain ⟨_, move, same⟩ := same.forth move
    exact .move move (ih same)
  | stuck misere stuck =>
    exact .stuck misere fun _ move => (same.back move).elim fun g' found => stuck g' found.1
  | replies some _ ih =>
    refine .replies (fun misere => ?_) fun _ move => ?_
    · obtain ⟨_, move⟩ := some misere
      exact (same.forth move).imp fun _ => And.left
    · obtain ⟨g', move, same⟩ := same.back move
      exact ih g' move same

theorem ends (same : g ≡ h) (ends : Ends g) : Ends h := by
  induction ends generalizing h with
  | intro _ ih =>
    refine .intro fun p _ move => ?_
    obtain ⟨g', move, same⟩ := same.back move
    exact ih p g' move same

/-! ## The laws of sums -/

theorem add_comm (g h : Game) : g + h ≡ h + g := by
  refine of_positions _ _ (fun a b => b = (a.2, a.1)) ?_ ?_ rfl
  · rintro p a _ a' rfl move
    exact ⟨(a'.2, a'.1), Or.symm move, rfl⟩
  · rintro p a _ b' rfl move
    exact ⟨(b'.2, b'.1), Or.symm move, rfl⟩

theorem add_assoc (g h k : Game) : g + h + k ≡ g + (h + k) := by
  refine ⟨fun x y => ∃ g h k : Game, x = g + h + k ∧ y = g + (h + k), ⟨g, h, k, rfl, rfl⟩,
    fun p => ⟨?_, ?_⟩⟩
  all_goals
    rintro _ _ _ ⟨g, h, k, rfl, rfl⟩ summed
    simp only [moves_add] at summed
  · rcases summed with ⟨_, ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩, rfl⟩ | ⟨_, move, rfl⟩
    · exact ⟨_, move.add_right _, _, _, _, rfl, rfl⟩
    · exact ⟨_, (move.add_right _).add_left _, _, _, _, rfl, rfl⟩
    · exact ⟨_, (move.add_left _).add_left _, _, _, _, rfl, rfl⟩
  · rcases summed with ⟨_, move, rfl⟩ | ⟨_, ⟨_, move, rfl⟩ | ⟨_, move, rfl⟩, rfl⟩
    · exact ⟨_, (move.add_right _).add_right _, _, _, _, rfl, rfl⟩
    · exact ⟨_, (move.add_left _).add_right _, _, _, _, rfl, rfl⟩
    · exact ⟨_, move.add_left _, _, _, _, rfl, rfl⟩

theorem add_zero (g : Game) : g + 0 ≡ g := by
  refine of_positions _ _ (fun a b => b = a.1) ?_ ?_ rfl
  · rintro p a _ a' rfl (⟨move, _⟩ | ⟨move, _⟩)
    · exact ⟨a'.1, move, rfl⟩
    · exact move.elim
  · rintro p a _ b' rfl move
    exact ⟨(b', a.2), .inl ⟨move, rfl⟩, rfl⟩

theorem zero_add (g : Game) : 0 + g ≡ g := (add_comm 0 g).trans (add_zero g)

theorem add_left_comm (g h k : Game) : g + (h + k) ≡ h + (g + k) :=
  calc g + (h + k) ≡ g + h + k := (add_assoc ..).symm
    _ ≡ h + g + k := (add_comm g h).add (refl k)
    _ ≡ h + (g + k) := add_assoc ..

theorem sum_append (first second : List Game) : (first ++ second).sum ≡ first.sum + second.sum := by
  induction first with
  | nil => exact (zero_add _).symm
  | cons g first ih => exact ((refl g).add ih).trans (add_assoc ..).symm

theorem sum_perm {first second : List Game} (perm : first.Perm second) : first.sum ≡ second.sum := by
  induction perm with
  | nil => rfl
  | cons g _ ih => exact (refl g).add ih
  | swap => exact add_left_comm ..
  | trans _ _ first second => exact first.trans second

end Same
end Verified.Game
