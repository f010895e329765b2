import Std.Data.HashMap
import Verified.Syntax.Definitions

/-! # The specification of patterns gives the known results

These run the specification itself, on rules as a head writes them. -/

open Verified Placed

/-- A ruleset, by the words of its line and its own lines if it has any, and a board of it. -/
def opened (ruleset board : String) (lines := "") : Option (Ruleset × List Nat) := Except.toOption do
  let definition ← Definition.read (ruleset.splitOn " ") (if lines.isEmpty then [] else [⟨"rules", lines.splitOn " "⟩])
  let game ← definition.ruleset
  return (game, (← definition.opening game.symbols (definition.label ++ [board])).getD [])

/-- Who wins, by a search of at most so many moves that stops at a winning one. -/
def search (game : Ruleset) (mover : Player) (codes : List Nat) :
    Nat → StateM (Std.HashMap (List Nat × Bool) (Option Player)) (Option Player)
  | 0 => pure none
  | depth + 1 => do
    if let some known := (← get)[(codes, mover == .left)]? then return known
    let options := game.options mover codes
    let mut winner := if options.isEmpty then game.rules.result mover (.ofList codes) else some mover.opponent
    for next in options do
      let after ← search game mover.opponent next depth
      if after != some mover.opponent then winner := after
      if after == some mover then break
    modify (·.insert (codes, mover == .left) winner)
    return winner

/-- Who wins when Left starts. -/
def outcome (ruleset board : String) (lines := "") : String :=
  match (opened ruleset board lines).map fun (game, codes) => ((search game .left codes 200).run' {}).run with
  | some (some Player.left) => "left"
  | some (some Player.right) => "right"
  | some none => "draw"
  | none => "unread"

def movesOf (p : Player) (ruleset board : String) (lines := "") : String :=
  " ".intercalate <| (opened ruleset board lines).toList.flatMap fun (game, codes) =>
    (game.options p codes).map (game.moveName p codes)

#guard outcome "tic-tac-toe 3x3" "3x3" == "draw"
#guard outcome "tic-tac-toe 3x3" "xo./.../..." == "left"
#guard outcome "hexapawn 3x3" "3x3" == "right"
#guard outcome "notakto 3 3x3" "3x3" == "left"
#guard outcome "connect 3 3x3" "3x3" == "draw"
#guard outcome "animal xx/x. 3x3" "3x3" == "left"
#guard outcome "maker-breaker a,b/b,c" "..." == "left"
#guard outcome "maker-breaker a,b/c,d" "...." == "right"

-- Only the goals of the player who has just moved are tested, and the first that matches decides.
#guard outcome "@g 1x2" "x." "both . -> x, both loses xx, both wins x" == "right"
#guard outcome "@g 1x2" ".." "both . -> x, both wins xx, both loses x" == "right"
#guard outcome "@g 1x2" "x." "both . -> x, left wins xx, left loses x" == "left"

-- Connect Four has 69 lines, and each is placed from both its ends.
#guard (opened "connect 4 6x7" "6x7").map (·.1.rules.left.goals.map (·.patterns.eraseDups.length)) == some [69]

#guard movesOf .left "connect 4 3x3" "x../o../xo." == "b2 c3"
#guard movesOf .right "connect 3 3x3" "x../x../xoo" == ""
#guard movesOf .left "breakthrough 4x2" "../o./x./.." == "a3-b2"
#guard movesOf .left "dodgem 3x3" "3x3" == "a1-b1 a2-b2 a2-a3"
#guard movesOf .right "dodgem 2x2" ".o/x." == "b1-a1 b1"
#guard movesOf .left "toppling-dominoes 1x3" "oxo" == "a1-b1 b1-c1"
#guard movesOf .left "@q 3x3" ".../.../..q" "both .(.)q -> q(_). diagonal" == "c3-a1 c3-b2"
#guard movesOf .left "@g 1x2" ".#" "left . -> x, left . -> o, left . -> ., left .+ -> o_" == "a1=o a1=x pass"
