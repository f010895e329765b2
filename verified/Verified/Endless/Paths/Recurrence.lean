import Std.Data.HashSet
import Verified.Spec.Endless
import Verified.Endless.Witness.Ranks

/-! # Checking that a formula holds of every endless path

Take an atom of the formula. If it recurs, the path ends up in a component that has it. If not, the path ends up in
a component of what is left without it. Either way the formula gets simpler, and a case is closed once the
formula is true or no cycle is left. A conjunction of k targets takes k passes.
-/

namespace Verified.Endless

namespace Formula
variable {α β : Type}

def isTrue : Formula α → Bool
  | .const true => true
  | _ => false

/-! The connectives, with constants worked out. -/

def negate : Formula α → Formula α
  | .const value => .const !value
  | a => .not a

def both : Formula α → Formula α → Formula α
  | .const value, other | other, .const value => if value then other else .const false
  | a, b => .and a b

def either : Formula α → Formula α → Formula α
  | .const value, other | other, .const value => if value then .const true else other
  | a, b => .or a b

/-- Puts a formula in the place of each atom. -/
@[specialize] def substitute (image : α → Formula β) : Formula α → Formula β
  | .const value => .const value
  | .inf atom => image atom
  | .not a => (a.substitute image).negate
  | .and a b => (a.substitute image).both (b.substitute image)
  | .or a b => (a.substitute image).either (b.substitute image)

def assume [DecidableEq α] (formula : Formula α) (atom : α) (value : Bool) : Formula α :=
  formula.substitute fun other => if other = atom then .const value else .inf other

def firstAtom : Formula α → Option α
  | .const _ => none
  | .inf atom => some atom
  | .not a | .and a _ | .or a _ => a.firstAtom

def atomCount : Formula α → Nat
  | .const _ => 0
  | .inf _ => 1
  | .not a => a.atomCount
  | .and a b | .or a b => a.atomCount + b.atomCount

end Formula

/-- Where a path can end up: among these rows, and at one rank. -/
structure Scope where
  rows : List Nat
  ranks : Std.HashMap Nat Nat

@[inline] def Scope.rank (scope : Scope) (row : Nat) : Nat := scope.ranks.getD row 0

/-- The scope of a path that ends up among these rows. If no move raises the rank, it ends up at one rank. -/
def Scope.among (next : Nat → List Nat) (rows : List Nat) : Scope :=
  let scope : Scope := { rows, ranks := Witness.ranks next rows }
  if rows.all fun row => (next row).all (scope.rank · ≤ scope.rank row) then
    { scope with rows := rows.filter fun row => (next row).any (scope.rank · = scope.rank row) }
  else { rows, ranks := {} }

/-- Keeps the ranks that have a marked row. -/
def Scope.having (scope : Scope) (marked : Nat → Bool) : Scope :=
  let ranks := Std.HashSet.ofList ((scope.rows.filter marked).map scope.rank)
  { scope with rows := scope.rows.filter fun row => ranks.contains (scope.rank row) }

/-- Whether the goal holds of each path in the scope on which all the `required` atoms recur. An atom recurs if the
rows that it `marks` do. -/
def holdsOnPaths {α : Type} [DecidableEq α] (next : Nat → List Nat) (marks : α → Nat → Bool) (fuel : Nat)
    (goal : Formula α) (required : List α) (scope : Scope) : Bool :=
  scope.rows.isEmpty || match fuel, goal.firstAtom with
    | fuel + 1, some atom =>
      let without := goal.assume atom false
      (without.isTrue ||
        let rest := Scope.among next (scope.rows.filter (!marks atom ·))
        holdsOnPaths next marks fuel without required (required.foldl (·.having <| marks ·) rest)) &&
      holdsOnPaths next marks fuel (goal.assume atom true) (atom :: required) (scope.having (marks atom))
    | _, _ => goal.isTrue

/-- That exactly this set recurs. The atom `none` stands for all the positions that are not `named`. -/
def exactly (named set : List String) : Formula (Option String) :=
  named.foldr (init := .not (.inf none)) fun position rest =>
    .and (if position ∈ set then .inf position else .not (.inf position)) rest

def Condition.named : Condition → List String
  | .muller sets => (Std.HashSet.ofList sets.flatten).toList
  | _ => []

/-- What the player needs of an endless play. -/
def Condition.goal (condition : Condition) (player : Player) : Formula (Option String) :=
  let seenBy (lefts : Formula (Option String)) := if player = .left then lefts else lefts.negate
  match condition with
  | .draw => .const false
  | .formula f => seenBy (f.substitute (.inf ∘ some))
  | .muller sets =>
    let named := condition.named
    seenBy (sets.foldr (fun set rest => (exactly named set).either rest) (.const false))

def marksOf (named : List String) (position : Nat → String) : Option String → Nat → Bool
  | some name, row => position row = name
  | none, row => position row ∉ named

/-- Whether the player wins each endless path among the rows. -/
def Condition.isWonAmong (condition : Condition) (position : Nat → String) (next : Nat → List Nat)
    (player : Player) (rows : List Nat) : Bool :=
  let goal := condition.goal player
  holdsOnPaths next (marksOf condition.named position) goal.atomCount goal [] (.among next rows)

end Verified.Endless
