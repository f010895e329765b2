import Verified.Kernel.Terms
import Verified.Values.Table
import Verified.Spec.Claims
import Verified.Heaps.PeriodSound
import Verified.Packing.Recipe

/-! # What the kernel keeps between steps

Each entry holds its own proof, so no step can spoil the store. -/

namespace Verified
open Game

/-- A goal that was met. -/
structure Fact (cx : Context) where
  starter : Player
  terms : List (Term cx)
  won : cx.Won starter terms

/-- A sum in which Left's win is enough. -/
abbrev Reduced {cx : Context} (starter : Player) (terms : List (Term cx)) :=
  { simpler : List (Term cx) // cx.Won starter simpler → cx.Won starter terms }

/-- What a finished step leaves for later ones. -/
inductive Finished (cx : Context) where
  | nothing
  | form (node : Node)
  | fact (starter : Player) (terms : List (Term cx)) (won : cx.Won starter terms)

/-- The rule as it acts in a term that may be negated. -/
def Rule.inTerm (negated : Bool) (rule : Rule) : Rule := ⟨rule.player.under negated, rule.before, rule.after⟩

/-- A ruleset and a sign under which a board is one of Domineering, with Left vertical. -/
structure Vertical (cx : Context) where
  negated : Bool
  rules : Fin cx.boards.size
  same : List.Perm (List.map (Rule.inTerm negated) cx.boards[rules].rules) Rules.domineering

/-- A connected piece of a board, where it lies, with its value. -/
inductive Piece (cx : Context) where
  | none
  | valued (negated : Bool) (rules : Fin cx.boards.size) (grid : Grid) (value : Node)
    (equal : (Term.board negated rules grid).game ≈ value.game)

structure Store (cx : Context) where
  finished : Array (Finished cx) := #[]
  table : Table := {}
  /-- The values of regions in normal form, without their signs. -/
  values : Std.DHashMap (Term cx) (fun term => { value : Node // term.game ≈ value.game }) := ∅
  /-- Pieces that were met lately, each at its hash. They need not be brought into normal form again. -/
  pieces : Array (Piece cx) := .replicate (2 ^ 14) .none
  /-- The rulesets that `packing` has been used for. -/
  verticals : List (Vertical cx) := []
  /-- The areas that `packing` can use, for each size of board that has needed them. -/
  sites : Std.DHashMap Shape Packing.Sites := ∅
  /-- The nim values under each heap rule. -/
  sequences : Std.DHashMap HeapRule Heaps.Known := ∅
  /-- What earlier parts proved, until it is first needed, and then as facts in normal form. -/
  parts : List { claims : Claims // claims.Hold }
  cited : List (Fact cx) := []

/-- A computation of the kernel. -/
abbrev Judge (cx : Context) := EStateM Failure (Store cx)

namespace Judge
variable {cx : Context} {α : Type}

@[inline] def reject (reason : String) : Judge cx α := throw (.rejected reason)

@[inline] def beyond (reason : String) : Judge cx α := throw (.beyond reason)

@[inline] def read (f : Store cx → α) : Judge cx α := fun store => .ok (f store) store

/-- Says where a failure arose. -/
@[inline] def within (place : Unit → String) (action : Judge cx α) : Judge cx α := fun store =>
  match action store with
  | .ok a store => .ok a store
  | .error failure store => .error (failure.within (place ())) store

/-- Works on the table of forms, which is taken out of the store meanwhile so that it has one owner. -/
@[inline] def compute (action : Arithmetic α) : Judge cx α := fun store =>
  let table := store.table
  let store := { store with table := {} }
  match action table with
  | .ok a table => .ok a { store with table }
  | .error failure _ => .error failure store

/-- The form that a step wrote. -/
def form (step : Nat) : Judge cx Node := do
  match ← read (·.finished.getD step .nothing) with
  | .form node => pure node
  | _ => reject s!"step {step + 1} is no form"

end Judge
end Verified
