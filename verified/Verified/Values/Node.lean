import Verified.Theory.Walls

/-! # Forms that share their parts

Each form is made once, and has a number of its own. Two nodes are then equal only if they are one
object in memory, and otherwise differ in their numbers, so comparing them is quick. Only the speed
rests on that: the test is one of equality. -/

namespace Verified
open Game

inductive Node where
  | atom (id : Nat) (a : Atom)
  | braces (id depth : Nat) (left right : List Node)

namespace Node

instance : Inhabited Node := ⟨atom 0 {}⟩

@[inline] def id : Node → Nat
  | atom id _ | braces id .. => id

/-- How deeply its braces nest. -/
@[inline] def depth : Node → Nat
  | atom .. => 0
  | braces _ depth .. => depth

mutual
  private def equals : Node → Node → Bool
    | atom i a, atom j b => i == j && a == b
    | braces i d l r, braces j e m s => i == j && d == e && allEqual l m && allEqual r s
    | _, _ => false

  private def allEqual : List Node → List Node → Bool
    | [], [] => true
    | a :: as, b :: bs => equals a b && allEqual as bs
    | _, _ => false
end

mutual
  private theorem equals_iff : ∀ a b, equals a b = true ↔ a = b
    | atom .., atom .. | atom .., braces .. | braces .., atom .. => by simp [equals]
    | braces _ _ l r, braces _ _ m s => by simp [equals, allEqual_iff l m, allEqual_iff r s, and_assoc]

  private theorem allEqual_iff : ∀ as bs, allEqual as bs = true ↔ as = bs
    | [], [] | [], _ :: _ | _ :: _, [] => by simp [allEqual]
    | a :: as, b :: bs => by simp [allEqual, equals_iff a b, allEqual_iff as bs]
end

instance : DecidableEq Node := fun a b =>
  withPtrEqDecEq a b fun _ => decidable_of_iff _ (equals_iff a b)

instance : Hashable Node := ⟨fun node => node.id.toUInt64⟩

def form : Node → Form
  | atom _ a => .atom a
  | braces _ _ left right => .braces (left.map form) (right.map form)

def game (node : Node) : Game := node.form.game

/-- The sum of some nodes. -/
def sum (nodes : List Node) : Game := (nodes.map game).sum

theorem ends (node : Node) : Ends node.game := Form.ends _

@[simp] theorem game_atom {id : Nat} {a : Atom} : (atom id a).game = a.game := by
  simp [game, form, Atom.game]

/-- Left's list, or Right's. -/
@[inline] def side {α : Type} (left right : α) : Player → α
  | .left => left
  | .right => right

theorem hasOptions {node : Node} {options : List Node} {p : Player}
    (listed : options.map form = node.form.options p) : HasOptions node.game p game options := by
  intro x
  simp only [game, Form.moves, ← listed, List.mem_map]
  grind

theorem hasOptions_braces {node : Node} {left right : List Node}
    (written : node.form = .braces (left.map form) (right.map form)) (p : Player) :
    HasOptions node.game p game (side left right p) :=
  hasOptions (by cases p <;> simp [written, side, Form.options])

@[inline] def atom? : (node : Node) → Option { a : Atom // node.game = a.game }
  | atom _ a => some ⟨a, game_atom⟩
  | braces .. => none

/-- The number and the nimber that the node is the sum of, if it is written so. -/
@[inline] def starred? : (node : Node) → Option { a : Atom // node.game = starred a.number a.star }
  | atom _ a => if h : a.ups = 0 then some ⟨a, by cases a; simp_all [starred]⟩ else none
  | braces .. => none

/-- The number that the node is, if it is written as one. -/
@[inline] def number? : (node : Node) → Option { x // node.game = number x }
  | atom _ a => if h : a.ups = 0 ∧ a.star = 0 then some ⟨a.number, by cases a; simp_all [number]⟩ else none
  | braces .. => none

/-- The size of the Nim heap that the node is, if it is written as one. -/
@[inline] def heap? : (node : Node) → Option { n // node.game = nim n }
  | atom _ a =>
    if h : a.ups = 0 ∧ a.number = 0 then some ⟨a.star, by cases a; simp_all [nim, Atom.game]⟩ else none
  | braces .. => none

end Node
end Verified
