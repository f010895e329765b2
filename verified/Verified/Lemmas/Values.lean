import Verified.Kernel.Moves
import Verified.Kernel.Normal
import Verified.Values.Mean

/-! # The lemma `values`

Under normal play a game may be replaced by an equal one, as a summand or as an option. -/

namespace Verified.Judge
open Game
variable {cx : Context}

abbrev Value (g : Game) := { value : Node // g ≈ value.game }

/-- The value of a term in normal form, if it is known. -/
def value? : (term : Term cx) → Judge cx (Option (Value term.game))
  | .form negated node => compute do
    let value ← Arithmetic.canonical node
    let result ← Arithmetic.signedValue value negated
    return some ⟨result, Equal.trans (Equal.signed value.property negated) result.property⟩
  | term => do
    let some value ← read (·.values.get? term.positive) | return none
    let result ← compute (Arithmetic.signedValue value term.negated)
    return some ⟨result, by
      have equal := Equal.trans (Equal.signed value.property term.negated) result.property
      generalize result.val = result at equal
      rwa [Term.game_positive, signed_signed, Bool.xor_self] at equal⟩

private def unknown {α : Type} : Judge cx α := reject "a region has no proved value"

/-- The values of some terms in normal form, and the terms that have none. -/
private def partition : (terms : List (Term cx)) →
    Judge cx { parts : List Node × List (Term cx) // Term.sum terms ≈ Node.sum parts.1 + Term.sum parts.2 }
  | [] => pure ⟨([], []), (Same.add_zero _).symm.equal⟩
  | term :: later => do
    let ⟨(values, others), equal⟩ ← partition later
    match ← value? term with
    | some value =>
      return ⟨(value :: values, others), Equal.trans (Equal.add value.property equal) (Same.add_assoc ..).symm.equal⟩
    | none =>
      return ⟨(values, term :: others), Equal.trans (Equal.add (Equal.refl _) equal) (Same.add_left_comm ..).equal⟩

/-- Values whose sum is that of some terms in normal form. The terms without one must cancel. -/
def valuesOf (ending : cx.Ending) (terms : List (Term cx)) :
    Judge cx { values // Term.sum terms ≈ Node.sum values } := do
  let ⟨(values, others), equal⟩ ← partition terms
  let others' ← if others.isEmpty then pure ⟨others, .refl _⟩ else normal others
  let ⟨[], cancelled⟩ ← unpaired ending others'.val | unknown
  have zero : Term.sum others ≈ 0 := Equal.symm (Equal.trans cancelled others'.property.equal)
  return ⟨values, Equal.trans equal (Equal.trans (Equal.add (Equal.refl _) zero) (Same.add_zero _).equal)⟩

/-- Checks by their values that Left wins some terms in normal form. -/
private def winsByValues (ending : cx.Ending) (starter : Player) (terms : List (Term cx)) (otherwise : String) :
    Judge cx (PLift (Wins .normal .left starter (Term.sum terms))) := do
  let ⟨values, equal⟩ ← valuesOf ending terms
  let .yes wins ← compute (Arithmetic.leftWins starter values) | reject otherwise
  return ⟨wins.mono equal.2⟩

/-- The end `values`. -/
def wonByValues (starter : Player) (terms : List (Term cx)) : Judge cx (PLift (cx.Won starter terms)) := do
  let ⟨convention, ending⟩ ← cx.allowEnding "values"
  let ⟨regions, same⟩ ← normal terms
  let ⟨wins⟩ ← winsByValues ending starter regions "the values give the game to the opponent"
  return ⟨by rw [Context.Won, convention]; exact same.wins wins⟩

/-- The end `mean`. -/
def wonByMean (starter : Player) (terms : List (Term cx)) : Judge cx (PLift (cx.Won starter terms)) := do
  cx.allow "mean"
  let ⟨convention, ending⟩ ← cx.allowEnding "values"
  let ⟨regions, same⟩ ← normal terms
  let ⟨values, equal⟩ ← valuesOf ending regions
  let .yes wins ← compute (Arithmetic.leftWinsByMean starter values) | reject "the mean is too low to decide the game"
  return ⟨by rw [Context.Won, convention]; exact same.wins (wins.mono equal.2)⟩

/-- Compares two sums in normal form. -/
def atMost (less more : List (Term cx)) (otherwise : String) :
    Judge cx (PLift (cx.play = .normal ∧ Term.sum less ≤ Term.sum more)) := do
  let ⟨convention, ending⟩ ← cx.allowEnding "values"
  let ⟨wins⟩ ← winsByValues ending .right (more ++ less.map .neg) otherwise
  return ⟨convention, le_of_zero_le_sub (ending.sum less)
    (zero_le_iff.2 (Term.sum_neg less ▸ (Term.sum_append ..).wins wins))⟩

/-- Checks that a sum equals a form. -/
def hasValue (terms : List (Term cx)) (form : Node) :
    Judge cx (PLift (cx.play = .normal ∧ Term.sum terms ≈ form.game)) := do
  let ⟨regions, same⟩ ← normal terms
  let ⟨convention, le⟩ ← atMost regions [.form false form] "the position has another value"
  let ⟨_, ge⟩ ← atMost [.form false form] regions "the position has another value"
  return ⟨convention, Equal.trans same.symm.equal (Equal.trans ⟨le, ge⟩ (Term.sum_single _).equal)⟩

/-- Remembers that a term, which must be one region, equals a form. -/
def remember (term : Term cx) (form : Node) (equal : term.game ≈ form.game) : Judge cx Unit := do
  let ⟨[region], same⟩ ← regions term | reject "a value is for one region"
  if region matches .form .. then reject "a value is for one region"
  let value : Value region.positive.game ← compute do
    let value ← Arithmetic.canonical form
    let result ← Arithmetic.signedValue value region.negated
    have own : region.game ≈ value.val.game :=
      Equal.trans ((Term.sum_single _).symm.trans same).equal (Equal.trans equal value.property)
    return ⟨result, region.game_positive ▸ Equal.trans (Equal.signed own _) result.property⟩
  modify fun store => { store with values := store.values.insert region.positive value }

/-- The value of a connected piece of a board. -/
private def valueOfPiece (negated : Bool) (rules : Fin cx.boards.size) (piece : Grid) :
    Judge cx (Value (Term.board negated rules piece).game) := do
  let slot ← read fun store => ((hash piece + negated.toUInt64) &&& (store.pieces.size.toUInt64 - 1)).toNat
  if let .valued sign game grid value equal ← read (·.pieces.getD slot .none) then
    if same : grid = piece ∧ sign = negated ∧ game = rules then
      return ⟨value, by obtain ⟨rfl, rfl, rfl⟩ := same; exact equal⟩
  let image := piece.leastImage negated cx.boards[rules].maps
  let some value ← value? (.board image.negated rules image.grid) | unknown
  have equal : (Term.board negated rules piece).game ≈ value.val.game :=
    Equal.trans (piece.leastImage_same (negated := negated) cx.boards[rules].keep).symm.equal value.property
  modify fun store => { store with pieces := store.pieces.setIfInBounds slot (.valued negated rules piece value equal) }
  return ⟨value, equal⟩

private def valueOfOption : (option : Term cx) → Judge cx (Value option.game)
  | .board negated rules grid => do
    let pieces := cx.boards[rules].regions grid
    let values ← mapPaired (valueOfPiece negated rules) pieces
    let total ← compute (Arithmetic.total values.val)
    have same : (pieces.map fun piece => (Term.board negated rules piece).game).sum ≡ (Term.board negated rules grid).game := by
      have same := (Term.sum_signed (term := Term.board negated rules) pieces fun _ => .refl _).trans
        (Patterns.regions_same.signed negated)
      rwa [Term.sum, List.map_map] at same
    return ⟨total, Equal.trans same.symm.equal (Equal.trans (Equal.of_sums values.property) total.property)⟩
  | option => do
    let ⟨regions, same⟩ ← regions option
    let values ← mapPaired (fun region => do (← value? region).elim unknown pure) regions
    let total ← compute (Arithmetic.total values.val)
    return ⟨total, Equal.trans same.symm.equal (Equal.trans (Equal.of_sums values.property) total.property)⟩

/-- The step `value`: a region's value follows from the values of the regions that its moves leave. -/
def valueStep (term : Term cx) (form : Node) : Judge cx Unit := do
  discard (cx.allowEnding "values")
  let side (p : Player) : Judge cx { values // AmountsTo term.game p Node.game values } := do
    let ⟨options, has⟩ ← options p term
    let values ← mapPaired valueOfOption options
    return ⟨values, has.amountsTo values.property⟩
  let left ← side .left
  let right ← side .right
  let ⟨whole, stands⟩ ← compute (Arithmetic.pruned left right)
  let value ← compute (Arithmetic.canonical form)
  let .yes equal ← compute (Arithmetic.equal whole value) | reject "the options give the region another value"
  remember term form <| Equal.trans (stands _ fun | .left => left.property | .right => right.property) <|
    Equal.trans equal (Equal.symm value.property)

end Verified.Judge
