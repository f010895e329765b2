import Verified.Failure
import Verified.Spec.Claiming

/-! # The step `prove`, which is the same in all games of claiming cells -/

namespace Verified.Claiming

structure Goal where
  starter : Player
  winner : Player
  stones : Stones

def Goal.isSame (size : Nat) (a b : Goal) : Bool :=
  a.starter = b.starter && a.winner = b.winner && (List.range size).all fun cell => a.stones cell = b.stones cell

/-- What each game adds: when it is over, and the ends of its chains. -/
structure Referee (End : Type) where
  size : Nat
  isOver : Stones → Checked Bool
  /-- Checks that the player wins, moving first or second. -/
  meets : End → Player → Bool → Stones → Checked Unit
  /-- If the end cites goals that were met before, those goals. -/
  recalls : End → Option (List Goal)

structure Chain (End : Type) where
  /-- Whether the move before the chain is said to win, in a claim about winning moves. -/
  verdict : Option Bool
  /-- The cell that the winner claims, given the board, herself and her moves. -/
  move : Option (Stones → Player → List Nat → Option Nat)
  last : End

inductive Argument (End : Type) where
  | chain (chain : Chain End)
  | replies (chains : List (Chain End))

namespace Referee
variable {End : Type} (referee : Referee End)

def moves (stones : Stones) : Checked (List Nat) := do
  if ← referee.isOver stones then return []
  return (List.range referee.size).filter fun cell => (stones cell).isNone

def conclude (last : End) (winner : Player) (first : Bool) (stones : Stones) : Checked Unit :=
  match referee.recalls last with
  | none => referee.meets last winner first stones
  | some met =>
    let goal : Goal := { starter := if first then winner else winner.opponent, winner, stones }
    if met.any (·.isSame referee.size goal) then pure () else reject "the step or part that is cited is about another goal"

def follow (chain : Chain End) (winner : Player) (first : Bool) (stones : Stones) : Checked Unit :=
  match chain.move with
  | none => referee.conclude chain.last winner first stones
  | some choose => do
    let moves ← referee.moves stones
    let cell := (choose stones winner moves).getD referee.size
    if !first then reject "the winner moves out of turn"
    else if cell ∈ moves then referee.conclude chain.last winner false (stones.put cell winner)
    else reject "the move is illegal"

/-- Checks a chain for each move, and lists the moves for which `check` says yes. -/
def eachMove (check : Nat → Chain End → Checked Bool) : List Nat → List (Chain End) → Checked (List Nat)
  | [], [] => pure []
  | cell :: cells, chain :: chains => do
    let wins ← check cell chain
    let others ← eachMove check cells chains
    return if wins then cell :: others else others
  | _, _ => reject "the replies are not one for each move"

def unmarked (chain : Chain End) (winner : Player) (first : Bool) (stones : Stones) : Checked Unit :=
  if chain.verdict.isSome then reject "only a claim about winning moves has `wins` and `loses`"
  else referee.follow chain winner first stones

def judge (starter : Player) (stones : Stones) (cell : Nat) (chain : Chain End) : Checked Bool :=
  match chain.verdict with
  | some true => do referee.follow chain starter false (stones.put cell starter); return true
  | some false => do referee.follow chain starter.opponent true (stones.put cell starter); return false
  | none => reject "expected `wins` or `loses`"

def prove (stones : Stones) : Claim → Argument End → Checked Unit
  | .wins starter winner, .chain chain => referee.unmarked chain winner (starter = winner) stones
  | .wins starter winner, .replies chains => do
    let moves ← referee.moves stones
    if starter = winner then reject "`replies` meets a goal of moving second"
    else if moves = [] then reject "the game is over, so `replies` shows nothing"
    else
      let answer cell chain := do referee.unmarked chain winner true (stones.put cell starter); return true
      let _ ← eachMove answer moves chains
  | .winningMoves starter cells, .replies chains => do
    let winning ← eachMove (referee.judge starter stones) (← referee.moves stones) chains
    if winning = cells then pure () else reject "the winning moves are others"
  | _, _ => reject "this argument does not fit the claim"

end Referee
end Verified.Claiming
