import Verified.Placed.Gets
import Verified.Placed.Cells

/-! # Placing games

A move puts the mover's stone on a playable cell, and she wins by filling one of her sets. -/

namespace Verified.Placed

/-- What the rules of a placing game come to. -/
structure Placing where
  blank : Nat
  (leftStone rightStone : Nat)
  /-- The cells that can be played at any time. -/
  free : Bits
  /-- The cells that can be played once their supports hold one of the `supports`. -/
  held : Bits
  supports : List Nat
  /-- A cell's support comes so many cells later, or earlier. -/
  (later earlier : UInt8)
  (leftSets rightSets : List Pattern)
  /-- Who wins if either player is stuck. -/
  stuck : Option Player

namespace Placing
variable (game : Placing)

@[inline] def stone : Player → Nat
  | .left => game.leftStone
  | .right => game.rightStone

/-- Only the cells of these patterns matter. -/
def sets : Player → List Pattern
  | .left => game.leftSets
  | .right => game.rightSets

def support (cell : Nat) : Nat := cell - game.earlier.toNat + game.later.toNat

/-- Whether an empty cell can be played if those that can support are `Full`. -/
def Rests (Full : Nat → Prop) (cell : Nat) : Prop := game.free.get cell ∨ game.held.get cell ∧ Full (game.support cell)

def Playable (b : Board) (cell : Nat) : Prop := b cell = game.blank ∧ game.Rests (b · ∈ game.supports) cell

/-- Whether one of the player's sets lies within some cells. -/
def HasSet (p : Player) (Within : Nat → Prop) : Prop := ∃ set ∈ game.sets p, ∀ test ∈ set, Within test.cell

def Filled (p : Player) (b : Board) : Prop := game.HasSet p (b · = game.stone p)

def IsLiveSet (p : Player) (b : Board) (set : Pattern) : Prop :=
  ∀ test ∈ set, b test.cell = game.stone p ∨ b test.cell = game.blank

def play (p : Player) (b : Board) (cell : Nat) : Board := b.put cell (game.stone p)

/-- The rules are those of this placing game. -/
structure Describes (rules : Rules) : Prop where
  options : ∀ p b b', b' ∈ rules.options p b ↔
    ¬ game.Filled p.opponent b ∧ ∃ cell, game.Playable b cell ∧ b' = game.play p b cell
  won : ∀ p b, game.Filled p.opponent b → rules.result p b = some p.opponent
  stuck : ∀ p b, ¬ game.Filled p.opponent b → rules.result p b = game.stuck
  stone_ne_blank : ∀ p, game.stone p ≠ game.blank
  stones_differ : ∀ p : Player, game.stone p ≠ game.stone p.opponent
  stone_supports : ∀ p, game.stone p ∈ game.supports
  blank_supports : game.blank ∉ game.supports

def empties (b : Board) : Nat := (List.range 128).countP (b · = game.blank)

variable {game} {rules : Rules} {aim : Aim} {p q : Player} {b : Board} {cell other : Nat}

theorem play_eq : game.play p b cell other = if other = cell then game.stone p else b other := rfl

theorem Playable.lt (playable : game.Playable b cell) : cell < 128 :=
  playable.2.elim Bits.lt_of_get (Bits.lt_of_get ·.1)

theorem Rests.mono {Full More : Nat → Prop} (rests : game.Rests Full cell) (more : ∀ k, Full k → More k) :
    game.Rests More cell :=
  rests.imp_right (.imp_right (more _))

theorem HasSet.mono {Within More : Nat → Prop} (has : game.HasSet p Within) (more : ∀ k, Within k → More k) :
    game.HasSet p More :=
  has.imp fun _ both => ⟨both.1, fun test member => more _ (both.2 test member)⟩

namespace Describes
variable (is : game.Describes rules)
include is

/-- No stone ever leaves a support. -/
theorem playable_play (playable : game.Playable b other) (differ : other ≠ cell) :
    game.Playable (game.play p b cell) other :=
  ⟨by simpa [play_eq, differ] using playable.1, playable.2.mono fun k full => by
    have := is.stone_supports p
    grind [play_eq]⟩

theorem filled_of_play (filled : game.Filled p (game.play p.opponent b cell)) : game.Filled p b :=
  HasSet.mono filled fun k => by have := is.stones_differ p; grind [play_eq]

theorem empties_play (playable : game.Playable b cell) : game.empties (game.play p b cell) < game.empties b := by
  have inside := playable.lt
  unfold empties
  generalize 128 = n at inside
  suffices (List.range n).countP (game.play p b cell · = game.blank) + (if cell < n then 1 else 0) =
    (List.range n).countP (b · = game.blank) by grind
  clear inside
  have := is.stone_ne_blank p
  have := playable.1
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [List.range_succ, List.countP_append, List.countP_append, ← ih]
    simp only [List.countP_singleton]
    grind [play_eq]

theorem options_nil : rules.options p b = [] ↔ game.Filled p.opponent b ∨ ∀ cell, ¬ game.Playable b cell := by
  simp only [List.eq_nil_iff_forall_not_mem, is.options]
  exact ⟨fun stuck => Classical.or_iff_not_imp_left.2 fun open_ cell playable =>
    stuck _ ⟨open_, cell, playable, rfl⟩, by grind⟩

theorem gets_filled (filled : game.Filled p b) : rules.Gets p p.opponent b aim :=
  .over (is.options_nil.2 (.inl (by simpa using filled))) <| by
    rw [is.won _ _ (by simpa using filled)]
    cases aim <;> simp [Aim.isMet]

theorem gets_stuck (open_ : ¬ game.Filled q.opponent b) (stuck : ∀ cell, ¬ game.Playable b cell)
    (enough : aim.isMet p game.stuck) : rules.Gets p q b aim :=
  .over (is.options_nil.2 (.inr stuck)) (is.stuck _ _ open_ ▸ enough)

theorem gets_move (open_ : ¬ game.Filled p.opponent b) (playable : game.Playable b cell)
    (gets : rules.Gets p p.opponent (game.play p b cell) aim) : rules.Gets p p b aim :=
  .move ((is.options ..).2 ⟨open_, cell, playable, rfl⟩) gets

theorem gets_replies (ended : ¬ game.Filled p b → (∀ cell, ¬ game.Playable b cell) → aim.isMet p game.stuck)
    (each : ¬ game.Filled p b → ∀ cell, game.Playable b cell → rules.Gets p p (game.play p.opponent b cell) aim) :
    rules.Gets p p.opponent b aim := by
  by_cases filled : game.Filled p b
  · exact is.gets_filled filled
  refine .replies (fun stuck => ?_) fun _ move => ?_
  · rw [is.stuck _ _ (by simpa using filled)]
    exact ended filled (by simpa [filled] using is.options_nil.1 stuck)
  · obtain ⟨-, cell, playable, rfl⟩ := (is.options ..).1 move
    exact each filled cell playable

/-- If she can keep the opponent from filling a set, play ends with one of hers filled or with somebody stuck. -/
theorem gets_by_blocking (enough : aim.isMet p game.stuck) (Hers His : Board → Prop)
    (open_ : ∀ b, Hers b → ¬ game.Filled p.opponent b)
    (move : ∀ b, Hers b → (∃ cell, game.Playable b cell) → ∃ cell, game.Playable b cell ∧ His (game.play p b cell))
    (reply : ∀ b cell, His b → game.Playable b cell → Hers (game.play p.opponent b cell)) (b : Board) :
    (Hers b → rules.Gets p p b aim) ∧ (His b → rules.Gets p p.opponent b aim) := by
  induction size : game.empties b using Nat.strongRecOn generalizing b with
  | ind n ih =>
    subst size
    refine ⟨fun hers => ?_, fun his => is.gets_replies (fun _ _ => enough) fun _ cell playable => ?_⟩
    · by_cases some : ∃ cell, game.Playable b cell
      · obtain ⟨cell, playable, his⟩ := move b hers some
        exact is.gets_move (open_ b hers) playable ((ih _ (is.empties_play playable) _ rfl).2 his)
      · exact is.gets_stuck (open_ b hers) (by simpa using some) enough
    · exact (ih _ (is.empties_play playable) _ rfl).1 (reply b cell his playable)

end Describes
end Placing
end Verified.Placed
