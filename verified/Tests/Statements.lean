import Tests.Verdicts

/-! # What is printed is what was proved, and a head is read as the checker in Rust reads it -/

def bridgit (lemmas : String) : String :=
  printed s!"position bridgit @8; play normal; claim right starts, right wins; ruleset bridgit @8 1; \
    lemmas {lemmas}; steps; 1 prove move 0 0 invariant 1 3"

/-- Left may pass, or fill the cell and leave Right the last move. -/
def passing (claim steps : String) : String :=
  verdict s!"position @g .; play normal; claim {claim}; endless draw; ruleset @g; \
    rules left . -> ., left . -> x, right . -> ., right x -> #; steps; {steps}"

def passingRows : String := "1 replies 2 2 3; 2 draws 1 4; 3 wins 0 5; 4 draws 2 2 3; 5 loses 0"

#eval do
  -- A tag says nothing of the game, so its ruleset is printed.
  expect (bridgit "two-trees") "position bridgit @8; right starts, right wins; ruleset bridgit @8 1"
  expect (printed "position link @t; play normal; claim right starts, left wins; ruleset link @t A-B,A-B; \
      lemmas two-trees; steps; 1 prove invariant 1 12")
    "position link @t; right starts, left wins; ruleset link @t A-B,A-B"
  expect (bridgit "two-trees bogus") "beyond: in the head: the lemma `bogus` is not covered"

  -- A carriage return ends a comment, and the ids that `skip` makes are not printed.
  expect (printed "position parity 1; play normal; claim left wins 1 of 1 vertices; endless parity; steps; \
      1 skip 5 left //\r4 1 0 wins 0")
    "position parity 1; vertices are numbered by their places from 0, not by their ids; \
      vertex 0: left moves, priority 4, successors [0]; left wins 1 of 1 vertices and right wins the others, with no memory"

  -- This graph has two vertices and no edge.
  expect (printed "position geography a,a\u2012b from a; play normal; claim left starts, right wins; \
      ruleset geography a,a\u2012b; steps; 1 prove replies 0")
    "position geography a,a\\u{2012}b from a; play normal; claim left starts, right wins; ruleset geography a,a\\u{2012}b"
  expect (Verified.inAscii "a\u200d \\u{200d}") "a\\u{200d} \\u{5c}u{200d}"

  expect (verdict "position @g .; play normal; claim right starts, left wins; ruleset @g; rules LEFT . -> #; steps")
    "rejected: in the head: cannot read the rule `LEFT . -> #`"

  expect (passing "left starts, winning moves none" passingRows) "verified"
  expect (passing "left starts, winning or drawing moves pass" passingRows) "verified"
  expect (passing "left starts, winning or drawing moves none" passingRows)
    "rejected: line 14: the winning or drawing moves are `pass`"
  expect (passing "left USES memory at most 1" "") "beyond: in the head: the claim `uses memory` is covered only in an arena"

/-- A claim about one row of every length, after parts about rows of one cell and of two. -/
def oneRow (size claim steps : String) : String :=
  let rules := "ruleset domineering; rules left ./. -> #/#, right .. -> ##"
  verdict s!"position domineering 1x1; play normal; claim left starts, right wins; claim right starts, left wins; \
    {rules}; steps; 1 prove replies 0; 2 prove replies 0; next; bouton-proof 1; \
    position domineering 1x2; play normal; claim right starts, right wins; {rules}; \
    steps; 1 second 0 replies 0; 2 prove move 0 0 by 1; next; bouton-proof 1; \
    position domineering {size}; play normal; claim outcomes {claim} from 1; {rules}; family strips; steps; {steps}"

def expectRejection (found reason : String) : IO Unit :=
  unless found.startsWith "rejected" && found.contains reason do expect found reason

#eval do
  expect (oneRow "1xN" "P(R)" "1 cut left 1 1; 2 prove 1") "verified"
  expectRejection (oneRow "1xN" "(R)" "1 cut left 1 1; 2 prove 1") "a length has no such outcome"
  expectRejection (oneRow "1xN" "(P)" "1 prove 1") "only one player's wins"
  expectRejection (oneRow "1xN" "P(R?)" "1 cut left 1 1; 2 prove 1") "no multiple of the period"
  expectRejection (oneRow "1xN" "P(R)" "1 cut right 1 1; 2 prove 1") "nothing shows"
  expectRejection (oneRow "2xN" "P(R)" "1 cut left 1 1; 2 prove 1") "nothing shows"

/-- A claim about the game in which a move takes one counter, by the quotient of all its heaps. -/
def byParity (position claim : String) (tables := "2 0 1 2 1 0 4 0 1 0 1 0 2") : String :=
  verdict s!"position octal 0.3 {position}; play misere; claim {claim}; ruleset octal 0.3; lemmas quotient; steps; \
    1 quotient 1 +octal#1 0 {tables}; 2 prove quotient 1"

#eval do
  expect (byParity "" "quotient of all heaps has order 2 and P-portion 1") "verified"
  expect (byParity "" "quotient has period 2 from 0") "verified"
  expect (byParity "1000000000001" "left starts, right wins") "verified"
  expect (byParity "" "quotient of all heaps has order 2 and P-portion 2")
    "rejected: line 9, step 2: for claim 1, the order is 2 and the P-portion 1"
  expect (byParity "2" "left starts, right wins")
    "rejected: line 9, step 2: for claim 1, the quotient gives the game to the opponent"
  expect (byParity "1" "left starts, left wins" "1 0 0 2 0 0 0 0")
    "rejected: line 8, step 1: a sum outside the P-portion has moves, and none of them leads there"

  -- What this checker has not learnt gets no verdict.
  expect (byParity "1" "genus 1^031") "beyond: in the head: the claim `genus 1^031` is not covered"
  expect (byParity "1" "left starts, right wins; novel") "beyond: in the head: the line `novel` is not covered"
  expect (verdict "position 0; play normal; claim left starts, right wins; steps; 1 prove novel")
    "beyond: line 6, step 1: the keyword `novel` is not covered"
