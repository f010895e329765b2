import Verified.Spec.Game

/-! # The moves of sums and negatives, and games in which play ends -/

namespace Verified

namespace Player

@[simp] theorem opponent_left : left.opponent = right := rfl
@[simp] theorem opponent_right : right.opponent = left := rfl
@[simp] theorem opponent_opponent (p : Player) : p.opponent.opponent = p := by cases p <;> rfl
@[simp] theorem opponent_ne (p : Player) : p.opponent ≠ p := by cases p <;> decide
@[simp] theorem ne_opponent (p : Player) : p ≠ p.opponent := by cases p <;> decide

theorem eq_or_opponent (p q : Player) : q = p ∨ q = p.opponent := by
  cases p <;> cases q <;> simp

end Player

namespace Game
variable {p s : Player} {play : Play} {g g' h h' x : Game}

/-- The same game from another position. -/
abbrev «at» (g : Game) (position : g.Position) : Game := { g with start := position }

theorem moves_ofOptions {α : Type} {options : Player → α → List α} {a : α} :
    Moves p (ofOptions options a) x ↔ ∃ b ∈ options p a, x = ofOptions options b := Iff.rfl

@[simp] theorem not_moves_zero : ¬ Moves p 0 x := fun ⟨_, move, _⟩ => move

theorem moves_neg : Moves p (-g) x ↔ ∃ g', Moves p.opponent g g' ∧ x = -g' := by
  constructor
  · rintro ⟨next, move, rfl⟩
    exact ⟨_, ⟨next, move, rfl⟩, rfl⟩
  · rintro ⟨_, ⟨next, move, rfl⟩, rfl⟩
    exact ⟨next, move, rfl⟩

theorem moves_add :
    Moves p (g + h) x ↔ (∃ g', Moves p g g' ∧ x = g' + h) ∨ ∃ h', Moves p h h' ∧ x = g + h' := by
  constructor
  · rintro ⟨⟨a, b⟩, (⟨move, same⟩ | ⟨move, same⟩), rfl⟩ <;> cases same
    · exact .inl ⟨_, ⟨a, move, rfl⟩, rfl⟩
    · exact .inr ⟨_, ⟨b, move, rfl⟩, rfl⟩
  · rintro (⟨_, ⟨a, move, rfl⟩, rfl⟩ | ⟨_, ⟨b, move, rfl⟩, rfl⟩)
    · exact ⟨(a, h.start), .inl ⟨move, rfl⟩, rfl⟩
    · exact ⟨(g.start, b), .inr ⟨move, rfl⟩, rfl⟩

theorem Moves.add_right (move : Moves p g g') (h : Game) : Moves p (g + h) (g' + h) :=
  moves_add.2 (.inl ⟨_, move, rfl⟩)

theorem Moves.add_left (move : Moves p h h') (g : Game) : Moves p (g + h) (g + h') :=
  moves_add.2 (.inr ⟨_, move, rfl⟩)

theorem Moves.neg (move : Moves p g g') : Moves p.opponent (-g) (-g') :=
  moves_neg.2 ⟨_, by simpa using move, rfl⟩

theorem Moves.neg' (move : Moves p.opponent g g') : Moves p (-g) (-g') :=
  moves_neg.2 ⟨_, move, rfl⟩

@[simp] protected theorem neg_neg (g : Game) : - -g = g := by
  show Game.mk _ (fun p => g.Move p.opponent.opponent) _ = g
  simp only [Player.opponent_opponent]
  rfl

@[simp] protected theorem neg_zero : -(0 : Game) = 0 := rfl

protected theorem neg_add (g h : Game) : -(g + h) = -g + -h := rfl

theorem neg_sum (games : List Game) : -games.sum = (games.map (- ·)).sum := by
  induction games with
  | nil => rfl
  | cons g games ih => simp [Game.neg_add, ih]

/-- A move in a sum of many games is a move in one of them. -/
theorem moves_sum {games : List Game} : Moves p games.sum x ↔
    ∃ before g g' after, games = before ++ g :: after ∧ Moves p g g' ∧
      x = (before ++ g' :: after).sum := by
  constructor
  · induction games generalizing x with
    | nil => simp
    | cons first games ih =>
      intro summed
      rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨_, later, rfl⟩
      · exact ⟨[], first, g', games, rfl, move, rfl⟩
      · obtain ⟨before, g, g', after, rfl, move, rfl⟩ := ih later
        exact ⟨first :: before, g, g', after, rfl, move, rfl⟩
  · rintro ⟨before, g, g', after, rfl, move, rfl⟩
    induction before with
    | nil => exact move.add_right _
    | cons first before ih => exact ih.add_left first

/-! ## Winning -/

theorem Wins.neg (wins : Wins play p s g) : Wins play p.opponent s.opponent (-g) := by
  induction wins with
  | move move _ ih => exact .move move.neg ih
  | stuck misere stuck =>
    refine .stuck misere fun _ negated => ?_
    obtain ⟨g', move, _⟩ := moves_neg.1 negated
    exact stuck g' (by simpa using move)
  | replies some _ ih =>
    refine .replies (fun misere => ?_) fun _ negated => ?_
    · obtain ⟨_, move⟩ := some misere
      exact ⟨_, move.neg⟩
    · obtain ⟨g', move, rfl⟩ := moves_neg.1 negated
      exact ih g' (by simpa using move)

theorem wins_neg : Wins play p s (-g) ↔ Wins play p.opponent s.opponent g :=
  ⟨fun wins => by simpa using wins.neg, fun wins => by simpa using wins.neg⟩

theorem wins_first : Wins play p p g ↔
    (∃ g', Moves p g g' ∧ Wins play p p.opponent g') ∨ (play = .misere ∧ ∀ g', ¬ Moves p g g') := by
  constructor
  · have cases {s} (wins : Wins play p s g) (first : s = p) :
        (∃ g', Moves p g g' ∧ Wins play p p.opponent g') ∨
          (play = .misere ∧ ∀ g', ¬ Moves p g g') := by
      cases wins with
      | move move wins => exact .inl ⟨_, move, wins⟩
      | stuck misere stuck => exact .inr ⟨misere, stuck⟩
      | replies => simp at first
    exact (cases · rfl)
  · rintro (⟨_, move, wins⟩ | ⟨misere, stuck⟩)
    · exact .move move wins
    · exact .stuck misere stuck

theorem wins_second : Wins play p p.opponent g ↔
    (play = .misere → ∃ g', Moves p.opponent g g') ∧
      ∀ g', Moves p.opponent g g' → Wins play p p g' := by
  refine ⟨fun wins => ?_, fun both => .replies both.1 both.2⟩
  generalize second : p.opponent = s at wins
  cases wins with
  | move | stuck => simp at second
  | replies some all => exact ⟨some, all⟩

/-- With the same starter, the players do not both win. -/
theorem Wins.not_opponent (wins : Wins play p s g) : ¬ Wins play p.opponent s g := by
  have second {g} := wins_second (play := play) (p := p.opponent) (g := g)
  simp only [Player.opponent_opponent] at second
  induction wins with
  | move move _ ih => exact fun other => ih ((second.1 other).2 _ move)
  | stuck misere stuck => exact fun other => ((second.1 other).1 misere).elim stuck
  | replies some _ ih =>
    intro other
    rcases wins_first.1 other with ⟨_, move, wins⟩ | ⟨misere, stuck⟩
    · exact ih _ move (by simpa using wins)
    · exact (some misere).elim stuck

/-! ## Games that end -/

/-- Every sequence of moves from `g` is finite, whether or not the players alternate. -/
inductive Ends : Game → Prop where
  | intro {g : Game} : (∀ p g', Moves p g g' → Ends g') → Ends g

theorem Ends.option (ends : Ends g) (move : Moves p g g') : Ends g' := by
  cases ends with
  | intro options => exact options _ _ move

/-- Play ends if each move keeps an invariant and lowers a measure. -/
theorem Ends.of_measure (g : Game) (Holds : g.Position → Prop) (measure : g.Position → Nat)
    (step : ∀ p a b, Holds a → g.Move p a b → Holds b ∧ measure b < measure a)
    (start : Holds g.start) : Ends g := by
  suffices ∀ n a, measure a < n → Holds a → Ends (g.at a) from this _ _ (Nat.lt_succ_self _) start
  intro n
  induction n with
  | zero => nofun
  | succ n ih =>
    refine fun a small holds => .intro ?_
    rintro p _ ⟨b, move, rfl⟩
    have ⟨holds, less⟩ := step p a b holds move
    exact ih b (by omega) holds

theorem Ends.zero : Ends 0 := .intro (by simp)

theorem Ends.neg (ends : Ends g) : Ends (-g) := by
  induction ends with
  | intro _ ih =>
    refine .intro fun p _ negated => ?_
    obtain ⟨g', move, rfl⟩ := moves_neg.1 negated
    exact ih _ g' move

theorem Ends.add (first : Ends g) (second : Ends h) : Ends (g + h) := by
  induction first generalizing h with
  | intro _ ihFirst =>
    induction second with
    | intro options ihSecond =>
      refine .intro fun p _ summed => ?_
      rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨h', move, rfl⟩
      · exact ihFirst p g' move (.intro options)
      · exact ihSecond p h' move

theorem Ends.sum {games : List Game} (each : ∀ g ∈ games, Ends g) : Ends games.sum := by
  induction games with
  | nil => exact .zero
  | cons g games ih => exact (each g (by simp)).add (ih fun g mem => each g (by simp [mem]))

/-- **Determinacy** (Zermelo): where play ends, the starter wins or the other player does. -/
theorem Ends.determined (ends : Ends g) (play : Play) (s : Player) :
    Wins play s s g ∨ Wins play s.opponent s g := by
  induction ends generalizing s with
  | @intro g _ ih =>
    refine Classical.or_iff_not_imp_left.2 fun loses => ?_
    suffices Wins play s.opponent s.opponent.opponent g by simpa using this
    refine .replies (fun misere => ?_) fun g' move => ?_
    · exact Classical.byContradiction fun stuck => loses (.stuck misere (by simpa using stuck))
    · rw [Player.opponent_opponent] at move
      refine (ih s g' move s.opponent).resolve_right fun wins => loses (.move move ?_)
      simpa using wins

end Game
end Verified
