import Verified.Values.Compare

/-! # Canonical forms

A simpler form is found by code of which nothing is proved, and is then compared with the first. -/

namespace Verified.Arithmetic
open Game

/-- The player's options in `whole`, with each reversible one bypassed. -/
private def bypassed (p : Player) (whole : Node) (options : List Node) :
    (fuel : Nat) → Arithmetic (List Node)
  | 0 => tooDeep
  | fuel + 1 => options.flatMapM fun option => do
    let answers ← Arithmetic.options p.opponent option
    match ← answers.val.findM? fun answer => Either.isYes <$> serves p answer whole with
    | none => pure [option]
    | some answer => bypassed p whole (← Arithmetic.options p answer).val fuel

/-- The atoms that might have these options. -/
private def candidates : (left right : List Node) → List Atom
  | [], [] => [{}]
  | [.atom _ a], [] => [{ number := a.number + 1 }]
  | [], [.atom _ b] => [{ number := b.number - 1 }]
  | left@(.atom _ a :: _), .atom _ b :: _ =>
    if a.number < b.number then [{ number := midpoint a.number b.number }]
    else if a.number = b.number then
      [{ number := a.number, star := left.length }, ⟨a.number, b.ups + 1, b.star ^^^ 1⟩,
        ⟨a.number, a.ups - 1, a.star ^^^ 1⟩]
    else []
  | _, _ => []

/-- The canonical form of a form whose options are canonical and undominated. -/
private def guess (whole : Node) : Arithmetic Node := do
  let side (p : Player) : Arithmetic (List Node) := do
    let options ← options p whole
    let kept ← bypassed p whole options deepest
    if kept == options.val then pure kept else return (← undominated p kept).val
  let left ← side .left
  let right ← side .right
  for candidate in candidates left right do
    let node ← atom candidate
    let has (p : Player) (wanted : List Node) : Arithmetic Bool :=
      return (← options p node).val.mergeSort (·.id ≤ ·.id) == wanted
    if ← has .left left <&&> has .right right then return node
  return (← braces left right).val

private def keepValue (node : Node) (table : Table) (value : { value : Node // node.game ≈ value.game }) : Table :=
  { table with values := table.values.insert node value }

/-- The canonical form of any game whose options amount to these canonical forms. -/
def simplest (left right : List Node) : Arithmetic { node : Node //
    ∀ g, (∀ p, AmountsTo g p Node.game (Node.side left right p)) → g ≈ node.game } := do
  let ⟨whole, stands⟩ ← pruned left right
  let value ← remembered (·.values.get? whole) (keepValue whole) fun _ => do
    let simpler ← guess whole
    match ← equal whole simpler with
    | .yes equal => return ⟨simpler, equal⟩
    | .no _ => return ⟨whole, Equal.refl _⟩
  return ⟨value, fun g amounts => Equal.trans (stands g amounts) value.property⟩

def canonical (node : Node) (fuel : Nat := deepest) : Arithmetic { value : Node // node.game ≈ value.game } :=
  if node.depth == 0 then pure ⟨node, Equal.refl _⟩ else
  match fuel with
  | 0 => tooDeep
  | fuel + 1 => remembered (·.values.get? node) (keepValue node) fun _ => do
    let side (p : Player) : Arithmetic { values // AmountsTo node.game p Node.game values } := do
      let ⟨options, has⟩ ← options p node
      let values ← mapPaired (canonical · fuel) options
      return ⟨values, has.amountsTo values.property⟩
    let left ← side .left
    let right ← side .right
    let value ← simplest left right
    return ⟨value, value.property _ fun | .left => left.property | .right => right.property⟩

/-- The canonical form of the negative of a canonical form. Negation alone leaves the options out of order. -/
@[inline] def signedValue (value : Node) : (negated : Bool) →
    Arithmetic { result : Node // Game.signed negated value.game ≈ result.game }
  | false => pure ⟨value, Equal.refl _⟩
  | true => do
    let negative ← negative value
    let result ← canonical negative
    return ⟨result, Equal.trans negative.property.equal result.property⟩

end Verified.Arithmetic
