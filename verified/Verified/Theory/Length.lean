import Verified.Theory.Order

/-! # Signs, and bounds on the length of play -/

namespace Verified

namespace Player

/-- Whose moves the player has in a game, or in its negative. -/
@[inline] def under (p : Player) : (negated : Bool) → Player
  | false => p
  | true => p.opponent

@[simp] theorem under_false (p : Player) : p.under false = p := rfl
@[simp] theorem under_true (p : Player) : p.under true = p.opponent := rfl

@[simp] theorem under_under (p : Player) (negated : Bool) : (p.under negated).under negated = p := by
  cases negated <;> simp

end Player

namespace Game
variable {p : Player} {g g' h x : Game} {negated : Bool} {m n : Nat}

/-- The game, or its negative. -/
def signed (negated : Bool) (g : Game) : Game :=
  { g with Move := fun p => g.Move (p.under negated) }

@[simp] theorem signed_false : signed false g = g := rfl
@[simp] theorem signed_true : signed true g = -g := rfl
@[simp] theorem signed_zero : signed negated 0 = 0 := rfl

theorem signed_add : signed negated (g + h) = signed negated g + signed negated h := rfl

theorem signed_signed {a b : Bool} : signed a (signed b g) = signed (a ^^ b) g := by
  cases a <;> cases b <;> simp

theorem signed_not : signed (!negated) g = -signed negated g := by cases negated <;> simp

theorem moves_signed :
    Moves p (signed negated g) x ↔ ∃ g', Moves (p.under negated) g g' ∧ x = signed negated g' := by
  cases negated <;> simp [moves_neg]

theorem Same.signed (same : g ≡ h) (negated : Bool) : signed negated g ≡ signed negated h := by
  cases negated
  · exact same
  · exact same.neg

theorem Equal.signed (equal : g ≈ h) (negated : Bool) : signed negated g ≈ signed negated h := by
  cases negated
  · exact equal
  · exact Equal.neg equal

/-- No sequence of moves from `g` is longer than `n`, whether or not the players alternate. -/
inductive Lasts : Nat → Game → Prop where
  | intro {n : Nat} {g : Game} : (∀ p g', Moves p g g' → 0 < n) →
      (∀ p g', Moves p g g' → Lasts (n - 1) g') → Lasts n g

namespace Lasts

theorem option (lasts : Lasts n g) (move : Moves p g g') : 0 < n ∧ Lasts (n - 1) g' := by
  cases lasts with
  | intro positive options => exact ⟨positive _ _ move, options _ _ move⟩

theorem mono (lasts : Lasts m g) (le : m ≤ n) : Lasts n g := by
  induction lasts generalizing n with
  | intro positive _ ih =>
    exact .intro (fun p g' move => Nat.lt_of_lt_of_le (positive p g' move) le)
      fun p g' move => ih p g' move (by omega)

theorem of_options (options : ∀ p g', Moves p g g' → ∃ m < n, Lasts m g') : Lasts n g := by
  constructor <;> intro p g' move <;> obtain ⟨m, less, lasts⟩ := options p g' move
  · omega
  · exact lasts.mono (by omega)

theorem ends (lasts : Lasts n g) : Ends g := by
  induction lasts with
  | intro _ _ ih => exact .intro ih

/-- A measure that each move lowers is a bound, if each move keeps an invariant. -/
theorem of_measure (g : Game) (Holds : g.Position → Prop) (measure : g.Position → Nat)
    (step : ∀ p a b, Holds a → g.Move p a b → Holds b ∧ measure b < measure a)
    (a : g.Position) (start : Holds a) : Lasts (measure a) (g.at a) := by
  induction size : measure a using Nat.strongRecOn generalizing a with
  | ind n ih =>
    refine of_options ?_
    rintro p _ ⟨b, move, rfl⟩
    have ⟨holds, less⟩ := step p a b start move
    exact ⟨measure b, size ▸ less, ih _ (size ▸ less) b holds rfl⟩

theorem zero : Lasts 0 0 := of_options (by simp)

theorem signed (lasts : Lasts n g) (negated : Bool) : Lasts n (signed negated g) := by
  induction lasts with
  | intro positive _ ih =>
    refine of_options fun p _ moved => ?_
    obtain ⟨g', move, rfl⟩ := moves_signed.1 moved
    exact ⟨_, Nat.sub_one_lt_of_lt (positive _ _ move), ih _ _ move⟩

theorem add (first : Lasts m g) (second : Lasts n h) : Lasts (m + n) (g + h) := by
  induction size : m + n using Nat.strongRecOn generalizing m n g h with
  | ind total ih =>
    refine of_options fun p _ summed => ?_
    rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨h', move, rfl⟩
    · have ⟨positive, lasts⟩ := first.option move
      exact ⟨m - 1 + n, by omega, ih _ (by omega) lasts second rfl⟩
    · have ⟨positive, lasts⟩ := second.option move
      exact ⟨m + (n - 1), by omega, ih _ (by omega) first lasts rfl⟩

end Lasts
end Game
end Verified
