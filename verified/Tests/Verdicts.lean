import Verified.Verify

/-! # What the checker says of small proofs

The theorem shows that no false claim is verified. These show that true ones are, and that a refusal names
its cause. -/

open Verified

/-- Each `#eval` builds the checker's tables anew, which takes seconds, so a file has one for all its cases. -/
def expect (found wanted : String) : IO Unit :=
  unless found == wanted do throw (.userError s!"expected: {wanted}\nfound: {found}")

/-- `verified`, or why not. The lines of the proof are parted by `; `, and it arrives a byte at a time. -/
def verdict (lines : String) : String :=
  let bytes := (s!"bouton-proof 1; {lines}; end".replace "; " "\n").toUTF8
  match verify (bytes.toList.map fun byte => ⟨#[byte]⟩) with
  | .ok _ => "verified"
  | .error (.rejected reason) => s!"rejected: {reason}"
  | .error (.beyond reason) => s!"beyond: {reason}"

/-- The lines that are printed for a proof, parted likewise. -/
def printed (lines : String) : String :=
  match verify [(s!"bouton-proof 1; {lines}; end".replace "; " "\n").toUTF8] with
  | .ok statement => "; ".intercalate statement.text
  | .error _ => verdict lines

def byLemma (name position claim : String) : String :=
  verdict s!"position {position}; play normal; claim {claim}; lemmas values {name}; steps; 1 prove {name}"

def onBoard (board claim steps : String) : String :=
  verdict s!"position domineering {board}; play normal; claim {claim}; ruleset domineering; \
    rules left ./. -> #/#, right .. -> ##; weights 1,0,0; lemmas packing cut mirror; steps; {steps}"

def packingUnder (rules position : String) : String :=
  verdict s!"position {position}; play normal; claim right starts, left wins; ruleset @own; rules {rules}; \
    lemmas packing; steps; 1 prove packing"

def misplacedPacking : String :=
  "rejected: line 9, step 1: for claim 1, a packing needs one Domineering board, with the winner vertical and \
    the opponent to move"

#eval do
  expect (packingUnder "right .. -> oo, left ./. -> x/x" "@own 2x1") "verified"
  expect (packingUnder "left .. -> ##, right ./. -> #/#" "- @own 2x1") "verified"
  expect (packingUnder "left .. -> ##, right ./. -> #/#" "@own 2x1") misplacedPacking
  expect (packingUnder "left ./. -> #/#, right .. -> ##" "- @own 2x1") misplacedPacking
  expect (packingUnder "left ./. -> #/#, right .. -> .#" "@own 2x1") misplacedPacking

#eval do
  -- Large numbers and nimbers are added without their options.
  expect (byLemma "values" "1000000 + {1|-1}" "value {1000001|999999}") "verified"
  expect (byLemma "values" "1000000 + {1|-1}" "value {1000001|999998}")
    "rejected: line 7, step 1: for claim 1, the position has another value"
  expect (byLemma "values" "nim 100000000000 7 + 1/2" "value 1/2*100000000007") "verified"
  expect (byLemma "values" "nim 100000000000 + ^" "right starts, left wins") "verified"
  expect (byLemma "values" "nim 100000000000 + ^" "value ^*100000000000")
    "beyond: line 7, step 1: for claim 1, a nimber has more than 65536 options to list"

  -- The means are 2 and 1/2, and the temperatures 2 and 1/2.
  expect (byLemma "mean" "{4|0} + {1|0}" "right starts, left wins") "verified"
  expect (byLemma "mean" "{4|0} + {1|-1}" "left starts, left wins") "verified"
  expect (byLemma "mean" "{4|0} + {1|-1}" "right starts, left wins")
    "rejected: line 7, step 1: for claim 1, the mean is too low to decide the game"

  expect (onBoard "2x1" "right starts, left wins" "1 prove packing") "verified"
  expect (onBoard "2x2" "right starts, left wins" "1 prove packing")
    "rejected: line 10, step 1: for claim 1, the packing does not outlast the opponent"
  expect (onBoard "2x2" "left starts, left wins" "1 prove move 0 2 packing")
    "rejected: line 10, step 1: for claim 1, the winner's move is illegal"
  expect (onBoard "2x2" "left starts, left wins" "1 prove cut 0 packing")
    "rejected: line 10, step 1: for claim 1, the cut does not have one colour for each class"
  expect (onBoard "2x2" "right starts, left wins" "1 prove replies 0")
    "rejected: line 10, step 1: for claim 1, a reply has no answer"
  expect (onBoard "2x2" "right starts, left wins" "1 prove mirror")
    "rejected: line 10, step 1: for claim 1, part of the position has no mirror image"
  expect (onBoard "2x1" "right starts, left wins" "1 second 0 replies 0") "rejected: line 11: claim 1 has no proof"
