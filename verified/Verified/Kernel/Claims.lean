import Verified.Kernel.Chains

/-! # The step `prove` -/

namespace Verified.Judge
open Game
variable {cx : Context}

private def proveWin (position : Position) (starter winner : Player) (argument : Argument) :
    Judge cx (PLift (position.game.Wins cx.play winner starter)) := do
  let ⟨terms, same⟩ ← termsOf position
  let ⟨won⟩ ← argue (goalStarter starter winner) (Term.seenBy winner terms) argument
  return ⟨same ▸ Term.wins_of_seenBy won⟩

/-- The names of the moves that win, given a verdict on each and a chain that shows it. -/
private def judged (starter : Player) (count : Nat) : (moves : List (String × Position)) → List Chain →
    Judge cx { names : List String // ∀ name, name ∈ names ↔
      ∃ next, (name, next) ∈ moves ∧ next.game.Wins cx.play starter starter.opponent }
  | [], [] => pure ⟨[], by simp⟩
  | [], _ => reject s!"there are more answers than the {count} moves"
  | _, [] => reject s!"move {count + 1} has no answer"
  | (name, next) :: later, .verdict wins chain :: chains => do
    let prove (winner : Player) :=
      within (fun _ => s!"after the move {name}, ") (proveWin next starter.opponent winner (.chain chain))
    if wins then
      let ⟨won⟩ ← prove starter
      let ⟨names, exact⟩ ← judged starter (count + 1) later chains
      return ⟨name :: names, fun other => by simp only [List.mem_cons, exact, Prod.mk.injEq]; grind⟩
    else
      let ⟨lost⟩ ← prove starter.opponent
      let ⟨names, exact⟩ ← judged starter (count + 1) later chains
      have loses : ¬ next.game.Wins cx.play starter starter.opponent := (·.not_opponent lost)
      return ⟨names, fun other => by simp only [List.mem_cons, exact, Prod.mk.injEq]; grind⟩
  | _, _ => reject "expected `wins` or `loses`"

private def winningMoves (position : Position) (starter : Player) :
    Argument → Judge cx { names // (Claim.winningMoves starter names).Holds cx.play position }
  | .replies chains => do
    -- The kernel lists the moves first, since it stops at a limit where the specification would not.
    discard (moves starter chains.length 0 (← termsOf position).val)
    judged starter 0 (position.moves starter) chains
  | .chain (.leaf .nim) => do
    allowNim
    (position.winningAtNim cx.play starter).elim (reject "the position is not Nim") pure
  | _ => reject "expected `replies` or `nim`"

def prove (position : Position) (argument : Argument) : (claim : Claim) → Judge cx (PLift (claim.Holds cx.play position))
  | .wins starter winner => proveWin position starter winner argument
  | .winningMoves starter claimed => do
    let ⟨names, holds⟩ ← winningMoves position starter argument
    if same : names = claimed then return ⟨same ▸ holds⟩
    else reject s!"the winning moves are {excerpt (" ".intercalate names)}"
  | .value sum form => do
    unless argument matches .chain (.leaf .values) do reject "expected `values`"
    let ⟨terms, same⟩ ← termsOf sum
    let ⟨node, written⟩ ← compute (Arithmetic.ofForm form)
    let ⟨_, equal⟩ ← hasValue terms node
    return ⟨(hasValue_iff form.ends).2 (same ▸ written ▸ equal)⟩
  | .period rule start length => do
    unless argument matches .chain (.leaf .period) do reject "expected `period`"
    provePeriod rule start length
  | .draw _ | .safeMoves .. => reject "such a claim needs a line `endless`"

end Verified.Judge
