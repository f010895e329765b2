import Std.Data.DHashMap.Basic
import Verified.Values.Order
import Verified.Failure

/-! # The table of forms

What is remembered is remembered with its proof, so the table needs no invariant. The proofs are erased
from the running program. -/

namespace Verified
open Game

/-- One of two propositions, with its proof. At run time it is a bit. -/
inductive Either (P Q : Prop) where
  | yes (holds : P)
  | no (holds : Q)

@[inline] def Either.isYes {P Q : Prop} : Either P Q → Bool
  | .yes _ => true
  | .no _ => false

/-- Maps a list by a function that proves how each result is related to its item. -/
@[specialize] def mapPaired {m : Type → Type} [Monad m] {α β : Type} {R : α → β → Prop}
    (f : (a : α) → m { b // R a b }) : (items : List α) → m { results // Paired R items results }
  | [] => pure ⟨[], .nil⟩
  | a :: later => do
    let b ← f a
    let rest ← mapPaired f later
    pure ⟨b.val :: rest.val, .cons b.property rest.property⟩

instance : Hashable Dyadic where
  hash
    | .zero => 0
    | .ofOdd numerator precision _ => mixHash (hash numerator) (hash precision)

deriving instance Hashable for Atom

/-- A wall, as points `(t, x)` from `t = 0` on. They are joined by lines of slope 0 or 1, and it is constant
after the last. -/
abbrev Thermograph := List (Dyadic × Dyadic)

/-- Two nodes, as a key. -/
structure Pair where
  first : Node
  second : Node
  deriving DecidableEq

instance : Hashable Pair := ⟨fun pair => mixHash (hash pair.first) (hash pair.second)⟩

open Std in
structure Table where
  atoms : DHashMap Atom (fun a => { node : Node // node.form = .atom a }) := ∅
  braces : DHashMap (List Node × List Node) (fun sides =>
    { node : Node // node.form = .braces (sides.1.map Node.form) (sides.2.map Node.form) }) := ∅
  options : DHashMap Node (fun node => { sides : List Node × List Node //
    ∀ p, HasOptions node.game p Node.game (Node.side sides.1 sides.2 p) }) := ∅
  negatives : DHashMap Node (fun node => { negative : Node // -node.game ≡ negative.game }) := ∅
  lengths : DHashMap Node (fun node => { length // Lasts length node.game }) := ∅
  values : DHashMap Node (fun node => { value : Node // node.game ≈ value.game }) := ∅
  order : Order := {}
  sums : DHashMap Pair (fun pair => { sum : Node // pair.first.game + pair.second.game ≈ sum.game }) := ∅
  thermographs : DHashMap Node (fun _ => Thermograph) := ∅
  walls : DHashMap (Node × Dyadic) (fun key => { m : Dyadic // Wall .right key.2.toRat key.1.game m.toRat }) := ∅

/-- A computation on the table of forms. -/
abbrev Arithmetic := EStateM Failure Table

@[inline] instance {σ : Type} : MonadLift Checked (EStateM Failure σ) where
  monadLift result state := match result with
    | .ok a => .ok a state
    | .error failure => .error failure state

/-- Looks a result up in a state, or computes it and keeps it there. -/
@[always_inline, inline] def remembered {σ α : Type} (find : σ → Option α) (keep : σ → α → σ)
    (compute : Unit → EStateM Failure σ α) : EStateM Failure σ α := fun state =>
  match find state with
  | some known => .ok known state
  | none => match compute () state with
    | .ok result state => .ok result (keep state result)
    | .error failure state => .error failure state

namespace Arithmetic

/-- How deeply forms may nest. -/
def deepestForm : Nat := 1000

/-- How deep a computation on forms may go. -/
def deepest : Nat := 4000

/-- The most options that are listed for a nimber. -/
def mostOptions : Nat := 2 ^ 16

/-- The most forms that a proof may need. -/
def mostForms : Nat := 2 ^ 24

def tooDeep {α : Type} : Arithmetic α := beyond (α := α) s!"the arithmetic of values nests deeper than {deepest}"

private def newId : Arithmetic Nat := do
  let id ← modifyGet fun table => (table.order.nodes.size, table)
  if id < mostForms then pure id else beyond (α := Nat) s!"the values need more than {mostForms} forms"

def atom (a : Atom) : Arithmetic { node : Node // node.form = .atom a } :=
  remembered (·.atoms.get? a) (fun table node =>
    { table with atoms := table.atoms.insert a node, order := table.order.push node }) fun _ =>
    return ⟨.atom (← newId) a, by simp [Node.form]⟩

def braces (left right : List Node) :
    Arithmetic { node : Node // node.form = .braces (left.map Node.form) (right.map Node.form) } :=
  remembered (·.braces.get? (left, right))
    (fun table node => { table with braces := table.braces.insert (left, right) node, order := table.order.push node }) fun _ => do
    let depth := (left ++ right).foldl (fun depth option => max depth (option.depth + 1)) 1
    if depth > deepestForm + 1 then beyond (α := Unit) s!"braces nest deeper than {deepestForm}"
    return ⟨.braces (← newId) depth left right, by simp [Node.form]⟩

theorem game_of_form {node : Node} {a : Atom} (written : node.form = .atom a) : node.game = a.game :=
  congrArg Form.game written

private def atomOptions (node : Node) (a : Atom) (written : node.form = .atom a) (p : Player) :
    Arithmetic { options // HasOptions node.game p Node.game options } := do
  if a.ups == 0 && a.star > mostOptions then
    beyond (α := Unit) s!"a nimber has more than {mostOptions} options to list"
  let options ← mapPaired (R := fun a (node : Node) => node.form = .atom a) atom (a.options p)
  return ⟨options, Node.hasOptions (by simpa [written, Form.options] using options.property.map_eq)⟩

def optionsOfAtom (node : Node) (a : Atom) (written : node.form = .atom a) :
    Arithmetic { sides : List Node × List Node // ∀ p, HasOptions node.game p Node.game (Node.side sides.1 sides.2 p) } :=
  remembered (·.options.get? node) (fun table sides => { table with options := table.options.insert node sides })
    fun _ => do
    let left ← atomOptions node a written .left
    let right ← atomOptions node a written .right
    return ⟨(left, right), fun | .left => left.property | .right => right.property⟩

@[inline] def options (p : Player) (node : Node) : Arithmetic { options // HasOptions node.game p Node.game options } :=
  match (motive := ∀ other, node = other → Arithmetic { options // HasOptions node.game p Node.game options })
    node, rfl with
  | .braces _ _ left right, shape => pure ⟨Node.side left right p, Node.hasOptions_braces (by simp [shape, Node.form]) p⟩
  | .atom _ a, shape => do
    let sides ← optionsOfAtom node a (by simp [shape, Node.form])
    return ⟨Node.side sides.val.1 sides.val.2 p, sides.property p⟩

/-- The node of a form. -/
def ofForm (form : Form) (fuel : Nat := deepest) : Arithmetic { node : Node // node.form = form } :=
  match fuel, form with
  | 0, _ => tooDeep
  | _, .atom a => atom a
  | fuel + 1, .braces left right => do
    let left' ← mapPaired (R := fun form (node : Node) => node.form = id form) (ofForm · fuel) left
    let right' ← mapPaired (R := fun form (node : Node) => node.form = id form) (ofForm · fuel) right
    let node ← braces left' right'
    return ⟨node, by simp [node.property, left'.property.map_eq, right'.property.map_eq]⟩

def negative (node : Node) (fuel : Nat := deepest) : Arithmetic { negative : Node // -node.game ≡ negative.game } :=
  remembered (·.negatives.get? node)
    (fun table negative => { table with negatives := table.negatives.insert node negative }) fun _ =>
    match fuel, node with
    | 0, _ => tooDeep
    | _, .atom _ a => do
      let negative ← atom a.neg
      return ⟨negative, by simpa [game_of_form negative.property] using a.game_neg.symm⟩
    | fuel + 1, .braces id depth left right => do
      let left' ← mapPaired (negative · fuel) right
      let right' ← mapPaired (negative · fuel) left
      let result ← braces left' right'
      have own := Node.hasOptions_braces (node := .braces id depth left right) (by rw [Node.form])
      return ⟨result, Same.of_paired (fun p => (own p.opponent).signed (negated := true))
        (Node.hasOptions_braces result.property) fun | .left => left'.property | .right => right'.property⟩

@[inline] def signed (node : Node) : (negated : Bool) →
    Arithmetic { result : Node // Game.signed negated node.game ≡ result.game }
  | false => pure ⟨node, .refl _⟩
  | true => negative node

/-- A bound on the length of play. -/
def length (node : Node) (fuel : Nat := deepest) : Arithmetic { length // Lasts length node.game } :=
  remembered (·.lengths.get? node)
    (fun table length => { table with lengths := table.lengths.insert node length }) fun _ =>
    match fuel, node with
    | 0, _ => tooDeep
    | _, .atom _ a => pure ⟨a.length, by simpa using a.lasts⟩
    | fuel + 1, .braces id depth left right => do
      let lengths ← mapPaired (length · fuel) (left ++ right)
      return ⟨(lengths.val.map (· + 1)).max?.getD 0, .of_options fun p _ move => by
        obtain ⟨option, listed, rfl⟩ := (Node.hasOptions_braces (by rw [Node.form]) p _).1 move
        obtain ⟨n, found, lasts⟩ := lengths.property.forth option (by cases p <;> simp_all [Node.side])
        exact ⟨n, List.le_max?_getD_of_mem (List.mem_map_of_mem found), lasts⟩⟩

end Arithmetic
end Verified
