import Verified.Spec.Endless

/-! # Statements about arenas and parity games, in words

This is what the user reads, so this file is trusted.
-/

namespace Verified.Endless

def spell (player : Player) : String := if player = .left then "left" else "right"

/-- A game with more vertices or positions than this is not printed. -/
def mostPrinted : Nat := 100

def parityText (size : Nat) (vertex : Nat → ParityVertex) (count : Nat) : List String :=
  let line (v : Nat) :=
    s!"vertex {v}: {spell (vertex v).owner} moves, priority {(vertex v).priority}, successors {(vertex v).successors}"
  let game := if size ≤ mostPrinted
    then "vertices are numbered by their places from 0, not by their ids" :: (List.range size).map line
    else ["the vertices are those of the proof's steps"]
  s!"position parity {size}" :: game ++ [s!"left wins {count} of {size} vertices and right wins the others, with no memory"]

/-- Appends the formula, bracketed if it binds less tightly than `level`: 0 for `|`, 1 for `&`, 2 for `!`. -/
def Formula.write (level : Nat) (text : String) : Formula String → String
  | .const value => text ++ toString value
  | .inf position => text ++ s!"inf({position})"
  | .not a => a.write 2 (text ++ "!")
  | .and a b => if level ≤ 1 then b.write 1 (a.write 1 text ++ " & ") else b.write 1 (a.write 1 (text ++ "(") ++ " & ") ++ ")"
  | .or a b => if level = 0 then b.write 0 (a.write 0 text ++ " | ") else b.write 0 (a.write 0 (text ++ "(") ++ " | ") ++ ")"

def Condition.text : Condition → String
  | .draw => "endless play is a draw"
  | .formula (.const value) => s!"{spell (if value then .left else .right)} wins endless play"
  | .formula f => f.write 0 "left wins endless play if " ++ ", and otherwise right"
  | .muller sets =>
    let sets := " ".intercalate (sets.map fun set => "{" ++ ",".intercalate set ++ "}")
    s!"left wins endless play if the positions that recur are one of the sets [{sets}], and otherwise right"

def Claim.text : Claim (String × Player) → String
  | .wins (position, starter) winner => s!"{spell starter} starts at {position}, {spell winner} wins"
  | .draw (position, starter) => s!"{spell starter} starts at {position}, draw"
  | .memory player states => s!"{spell player} uses memory at most {states}"

def arenaText (positions : List String) (moves : Player → String → List String) (condition : Condition)
    (claims : List (Claim (String × Player))) : List String :=
  let list (position : String) (player : Player) :=
    if (moves player position).isEmpty then "" else s!" {spell player} -> {",".intercalate (moves player position)}"
  let line (position : String) := s!"at {position}{list position .left}{list position .right}"
  let game := if positions.length ≤ mostPrinted then positions.map line else [s!"the {positions.length} positions are those of the proof's head"]
  "position arena" :: game ++ condition.text :: claims.map Claim.text

end Verified.Endless
