import Verified.Spec.General
import Verified.Theory.Options
import Verified.Failure

/-! # What the kernel needs of a general game -/

namespace Verified
open Game

/-- A general game, with the means to check steps about it. -/
structure GeneralRules where
  game : General
  /-- Rejects a list of numbers that is no state. -/
  admit : List Nat → Checked Unit
  /-- Lists the options, unless they are too many. -/
  options : (p : Player) → (state : List Nat) → Checked { listed : List (List Nat) // ∀ next, next ∈ listed ↔ next ∈ game.options p state }
  /-- Tells an option, however many there are. -/
  isOption : (p : Player) → (state next : List Nat) → Option (PLift (next ∈ game.options p state))
  /-- The summands in which somebody has a move. -/
  summands : List Nat → List (List Nat)
  summands_same : ∀ state, game.game state ≡ ((summands state).map game.game).sum
  impartial : Option (PLift (∀ state, -game.game state ≡ game.game state))
  /-- The sign and the state that stand for a summand in the normal form. -/
  least : (negated : Bool) → (state : List Nat) →
      { least : Bool × List Nat // signed least.1 (game.game least.2) ≡ signed negated (game.game state) } :=
    fun negated state => ⟨(negated, state), .refl _⟩
  ends : Option (PLift (∀ state, Ends (game.game state)))
  /-- A bound on the length of play. -/
  length : (state : List Nat) → Option { length // Lasts length (game.game state) }
  /-- The name of the lemma that gives a state its nim value, and that value. -/
  nimber : (state witness : List Nat) → Checked (String × { n // game.game state ≈ nim n })
  /-- The name of the lemma by which a player wins, moving first or second. -/
  invariant : (first : Bool) → (state witness : List Nat) →
      Checked (String × PLift (∀ p, Wins .normal p (if first then p else p.opponent) (game.game state))) :=
    fun _ _ _ => reject "this game has no invariant"

/-- The most options of a general term that are listed. -/
def mostGeneralOptions : Nat := 2 ^ 16

end Verified
