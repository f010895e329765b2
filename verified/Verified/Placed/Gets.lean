import Verified.Spec.Placed
import Verified.Theory.Moves

/-! # Winning and holding

To hold is to keep the opponent from winning. Both aims are reached by the same three rules. -/

namespace Verified.Placed

inductive Aim where
  | win | hold
  deriving DecidableEq

/-- Whether a result is enough for the player. -/
def Aim.isMet (player : Player) (result : Option Player) : Aim → Bool
  | .win => result = some player
  | .hold => result ≠ some player.opponent

namespace Rules
variable {rules : Rules} {aim : Aim} {p mover : Player} {b b' : Board}

def Gets (rules : Rules) (p mover : Player) (b : Board) : Aim → Prop
  | .win => rules.Wins p mover b
  | .hold => ¬ rules.Wins p.opponent mover b

theorem Wins.inversion (wins : rules.Wins p mover b) :
    (rules.options mover b = [] ∧ rules.result mover b = some p) ∨
    (mover = p ∧ ∃ b' ∈ rules.options mover b, rules.Wins p p.opponent b') ∨
    (mover = p.opponent ∧ rules.options mover b ≠ [] ∧ ∀ b' ∈ rules.options mover b, rules.Wins p p b') := by
  cases wins with
  | over stuck result => exact .inl ⟨stuck, result⟩
  | move move wins => exact .inr (.inl ⟨rfl, _, move, wins⟩)
  | replies some each => exact .inr (.inr ⟨rfl, some, each⟩)

theorem Gets.over (stuck : rules.options mover b = []) (met : aim.isMet p (rules.result mover b)) :
    rules.Gets p mover b aim := by
  cases aim <;> simp only [Aim.isMet, decide_eq_true_eq] at met
  · exact Wins.over stuck met
  · exact fun wins => by simpa [stuck, met] using wins.inversion

theorem Gets.move (move : b' ∈ rules.options p b) (gets : rules.Gets p p.opponent b' aim) : rules.Gets p p b aim := by
  cases aim
  · exact Wins.move move gets
  · intro wins
    rcases wins.inversion with ⟨stuck, -⟩ | ⟨turn, -⟩ | ⟨-, -, each⟩
    · simp [stuck] at move
    · simp at turn
    · exact gets (each _ move)

theorem Gets.replies (ended : rules.options p.opponent b = [] → aim.isMet p (rules.result p.opponent b))
    (each : ∀ b' ∈ rules.options p.opponent b, rules.Gets p p b' aim) : rules.Gets p p.opponent b aim := by
  by_cases stuck : rules.options p.opponent b = []
  · exact .over stuck (ended stuck)
  cases aim
  · exact Wins.replies stuck each
  · intro wins
    rcases wins.inversion with ⟨none, -⟩ | ⟨-, _, move, wins⟩ | ⟨turn, -⟩
    · exact stuck none
    · exact each _ move (by simpa using wins)
    · simp at turn

/-- Whoever wins also holds. -/
theorem Wins.holds (wins : rules.Wins p mover b) : rules.Gets p mover b .hold := by
  induction wins with
  | over stuck result => exact .over stuck (by simp [Aim.isMet, result])
  | move move _ ih => exact .move move ih
  | replies some _ ih => exact .replies (absurd · some) ih

theorem Gets.weaken {known : Aim} (gets : rules.Gets p mover b known) (enough : known = .win ∨ aim = .hold) :
    rules.Gets p mover b aim := by
  cases known <;> cases aim
  · exact gets
  · exact Wins.holds gets
  · simp at enough
  · exact gets

end Rules
end Verified.Placed
