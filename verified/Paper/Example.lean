import Verified.Theorems

/-! # Two theorems from their proof files

    bouton solve domineering 5x5 --first left --proof domineering-5x5.txt
    bouton value domineering 2x3 --proof domineering-2x3.txt -/

open Verified

def domineering (rows cols : Nat) : Game := Rules.domineering.game (.ofRows (filled rows cols))

/-- When Left starts Domineering 5x5, Right wins. -/
theorem right_wins : (domineering 5 5).Wins .normal (winner := .right) .left :=
  Rules.wins_of_proof (include_str "domineering-5x5.txt").toUTF8 (by native_decide)

/-- Domineering 2x3 is `{2 | -1/2}`. -/
theorem value : (domineering 2 3).HasValue
    (Form.braces [.atom { number := 2 }] [.atom { number := .ofIntWithPrec (-1) 1 }]).game :=
  Rules.value_of_proof (include_str "domineering-2x3.txt").toUTF8 (by native_decide)

-- The file proves no other winner, size or convention.
#guard
  let proves := provesWin (include_str "domineering-5x5.txt").toUTF8
  let board (rows cols : Nat) : Position := [(false, Rules.domineering.on (filled rows cols))]
  !proves (board 5 5) .normal .left .left && !proves (board 5 4) .normal .right .left &&
    !proves (board 5 5) .misere .right .left
