import Verified.Theory.Order

/-! # Winning an impartial game by an invariant -/

namespace Verified.Game
variable {α : Type} {options : α → List α} {start : α}

/-- The game in which both players have the listed options. -/
abbrev impartial (options : α → List α) (start : α) : Game := ofOptions (fun _ => options) start

/-- If each move from a position with the invariant has a reply that restores it, the second player wins there. -/
theorem wins_of_invariant (ends : Ends (impartial options start)) (Invariant : α → Prop)
    (reply : ∀ a, Invariant a → ∀ b ∈ options a, ∃ c ∈ options b, Invariant c) (p : Player) :
    (Invariant start → Wins .normal p p.opponent (impartial options start)) ∧
      ((∃ next ∈ options start, Invariant next) → Wins .normal p p (impartial options start)) := by
  generalize same : impartial options start = g at ends
  induction ends generalizing start with
  | intro _ ih =>
    subst same
    refine ⟨fun holds => .replies nofun ?_, fun ⟨next, move, holds⟩ => ?_⟩
    · rintro _ ⟨next, move, rfl⟩
      exact (ih p _ ⟨next, move, rfl⟩ rfl).2 (reply _ holds _ move)
    · exact .move ⟨next, move, rfl⟩ ((ih p _ ⟨next, move, rfl⟩ rfl).1 holds)

end Verified.Game
