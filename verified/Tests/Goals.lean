import Tests.Verdicts

/-! # What the checker says of small proofs about patterns -/

/-- The reason alone, without its place. -/
def reason (verdict : String) : String := ((verdict.splitOn ", ").getLast!.splitOn ": ").getLast!

def about (game size board claim steps : String) (more := "") : String := reason <|
  verdict s!"position {game} {board}; play normal; claim {claim}; ruleset {game} {size}; {more}; steps; {steps}"

def two (claim steps : String) (more := "") : String :=
  about "@two" "1x2" ".." claim steps s!"rules left . -> x, right . -> o, left wins xx, right wins oo, stuck draws; {more}"

/-- The second move is answered by a fact about the first. -/
def mirrored (names more : String) : String :=
  two s!"left starts, winning or drawing moves {names}"
    "1 holds-second 1 +@two#1 x. replies 1 stuck; 2 prove replies 2 wins by 1 wins by 1" more

/-- Left, moving second, holds by a lemma. -/
def held (game size board steps : String) : String :=
  about game size board "right starts, left wins or draws" steps "lemmas pairs follow-up erdos-selfridge live-sets"

/-- Rules with no goal are summands. -/
def toppling (claim steps more : String) : String :=
  about "toppling-dominoes" "1x1" "x" claim steps s!"lemmas values; {more}"

/-- Left may pass or fill the cell, which loses, and Right may only pass. -/
def looping (claim steps : String) : String :=
  about "@g" "1x1" "." claim steps "endless draw; rules both . -> ., left . -> x, left loses x"

#eval do
  expect (two "left starts, draw" "1 holds-second 1 +@two#1 x. replies 1 stuck; \
    2 holds-second 1 -@two#1 .. replies 2 move 0 0 stuck move 0 0 stuck; 3 draws move 0 0 last 1 last 2") "verified"
  expect (two "right starts, left wins" "1 prove replies 2 move 0 0 stuck move 0 0 stuck") "the result is not enough"
  expect (two "left starts, left wins or draws" "1 prove stuck") "the player to move is not stuck"
  expect (two "left starts, left wins" "1 holds-second 1 +@two#1 x. replies 1 stuck; 2 prove move 0 0 by 1")
    "step 1 shows no more than a draw"

  expect (mirrored "a1 b1" "map .ox flip-columns") "verified"
  expect (mirrored "a1" "map .ox flip-columns") "the moves are `a1 b1`"
  expect (mirrored "a1 b1" "") "and no map or lemma leads to it"
  expect (mirrored "a1 b1" "map .xo") "the map `.xo` is no symmetry of the rules"

  -- A part's draw gives the goal that either player holds.
  expect (verdict "position in-a-row 2 x.; play normal; claim right starts, draw; ruleset in-a-row 2 1x2; steps; \
    1 holds-second 1 +in-a-row#1 x. replies 1 stuck; 2 draws move 0 0 stuck by 1; next; bouton-proof 1; \
    position in-a-row 2 ..; play normal; claim left starts, left wins or draws; ruleset in-a-row 2 1x2; steps; \
    1 prove move 0 0 part") "verified"

  expect (held "in-a-row 3" "1x4" "...." "1 prove pairs 2 1 2") "verified"
  expect (held "in-a-row 3" "1x4" "...." "1 prove pairs 2 0 1") "a set of the opponent's holds no pair"
  expect (held "in-a-row 3" "1x4" "...." "1 prove pairs 4 1 2 2 3") "or is paired twice"
  expect (held "connect 3" "2x3" ".../..." "1 prove pairs 4 0 1 3 4") "or is paired twice"
  expect (held "connect 3" "2x3" ".../x.." "1 prove follow-up 0") "the opponent has a move with no answer"
  expect (held "connect 3" "2x3" "o../x.." "1 prove follow-up 0") "verified"
  expect (held "connect 3" "2x3" ".../..." "1 prove follow-up 0") "a set of the opponent's holds no pair"
  expect (held "in-a-row 3" "1x4" "...." "1 prove potential") "verified"
  expect (held "in-a-row 2" "1x3" "..." "1 prove potential") "the opponent's sets weigh too much"
  expect (held "in-a-row 3" "1x4" "x..." "1 holds-second 1 +in-a-row#1 .... potential; 2 prove by 1") "verified"
  expect (held "in-a-row 3" "1x4" ".o.." "1 holds-second 1 +in-a-row#1 .... potential; 2 prove by 1")
    "and no map or lemma leads to it"
  expect (held "connect 2" "2x1" "./x" "1 holds-second 1 +connect#1 ./# stuck; 2 prove by 1")
    "and no map or lemma leads to it"
  expect (about "in-a-row 3" "1x4" "...." "right starts, left wins or draws" "1 prove potential")
    "the head does not name the lemma `erdos-selfridge`"
  expect (held "hexapawn" "2x1" "2x1" "1 prove potential") "these are not the rules of a placing game"

  expect (toppling "value 1" "1 atom 1; 2 value +toppling-dominoes#1 x 1; 3 prove values" "weights -1,0,0 0,0,0 0,0,0 0,0,0") "verified"
  expect (toppling "value 1" "1 atom 1; 2 value +toppling-dominoes#1 x 1; 3 prove values" "")
    "the lemma `values` needs weights that show that play ends"
  expect (toppling "value 1" "" "weights 0,0,0 0,0,0 0,0,0 0,0,0") "a rule does not lower the weight"
  expect (about "notakto 1" "1x1" "." "left starts, left wins" "1 prove move 0 0 replies 0") "`stuck wins` needs misère play"

  expect (about "@g" "1x1" "." "right starts, left wins" "" "rules left . -> x; ruleset @g; rules left . -> x")
    "two rulesets with one name have different rules"

  expect (looping "left starts, draw" "1 draws 2 2 3; 2 stuck; 3 draws 1 1") "verified"
  expect (looping "left starts, left wins" "1 wins 0 2; 2 loses 0") "no move or result bears out this verdict"
  expect (looping "left starts, left wins" "1 wins 1 2; 2 loses 1 1") "a winner's strategy lets play go on for ever"
