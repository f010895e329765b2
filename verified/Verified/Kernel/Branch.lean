import Verified.Spec.Statement
import Verified.Syntax.Lines
import Verified.Syntax.Tokens

/-! # What a checker of one kind of proof provides -/

namespace Verified

/-- A statement with a proof of it in Lean's logic. The proof is erased from the running program. -/
abbrev Proved := { statement : Statement // statement.Holds }

/-- A checker for one kind of proof. It is sound by its type: it can finish only with a true
statement. What it knows between steps, it keeps as proofs in its `State`. -/
structure Branch : Type 1 where
  State : Type
  Step : State → Type
  /-- Takes the head, and what the earlier parts of the file proved. -/
  start : Head → List Proved → Checked State
  /-- Reads the rest of a step that opens with this keyword. It is run again if bytes are missing. -/
  read : (state : State) → Word → Reader (Step state)
  step : (state : State) → Step state → Checked State
  finish : State → Checked Proved

/-- The lemmas of the format. -/
def lemmaNames : List String := ["values", "mean", "two-ahead", "nim-sum", "misere-nim", "remote-heap", "cut",
  "mirror", "copycat", "packing", "sparse-space", "periodicity", "beatty", "wythoff-table", "fusion", "mex",
  "two-trees", "matching", "crossing", "dead-cells", "pairing", "pairs", "follow-up", "erdos-selfridge", "live-sets",
  "isomorphism", "quotient"]

def Head.checkLemmas (head : Head) : Checked Unit := do
  if let some name := head.lemmas.find? (!lemmaNames.contains ·) then reject s!"unknown lemma {excerpt name}"

/-- Joins the result of a check to what is proved of it. -/
@[inline] def Ensures.attach {α : Type} {P : α → Prop} (result : Checked α) (sound : Ensures result P) :
    Checked { a // P a } :=
  match result, sound with
  | .ok a, sound => .ok ⟨a, sound a rfl⟩
  | .error failure, _ => .error failure

end Verified
