import Verified.Kernel.Branch
import Verified.Kernel.Rules
import Verified.Packing.Strips.Facts
import Verified.Packing.Strips.Head

/-! # The checker of proofs about a strip

`start` and `finish` pass on the statement that the head makes, and so are trusted. -/

namespace Verified.Strips

structure State where
  strip : Strip
  claims : List Strips.Claim
  text : List String
  runner : Player
  isRunner : strip.IsRunner runner
  facts : Facts strip
  /-- The claims that are still to be proved. -/
  waiting : List Strips.Claim
  enough : (∀ claim ∈ waiting, claim.Holds strip) → ∀ claim ∈ claims, claim.Holds strip

inductive Step where
  | cut (starter : Player) (first second : Nat)
  | prove (stride : Nat)

/-- The player whose dominoes lie along the strip, if the rules are those of Domineering. -/
private def runnerOf (strip : Strip) : Option Player :=
  let dominoes (vertical : Player) : Rules :=
    [⟨vertical, [[1], [1]], [[0], [0]]⟩, ⟨vertical.opponent, [[1, 1]], [[0, 0]]⟩]
  ([Player.left, .right].find? fun vertical => strip.rules.isPerm (dominoes vertical)).map (·.under strip.isWide)

/-- The format takes only a part that has the same ruleset and no other, and that writes each board as a size. -/
private def isCitable (game : Rewriting) (part : Claims) : Bool :=
  (part.text.filter (·.startsWith "ruleset ")) == [s!"ruleset {game.name}"] &&
    (part.position.all fun | (_, .board theirs _) => theirs == game | _ => false) &&
    ((part.text.head!.splitOn " ").tail.all fun word => word == "+" || word == game.name || (readSize? word).isSome)

def start (head : Head) (parts : List Proved) : Checked State := do
  let { game, witnesses, strip, claims } ← Stated.read head
  discard (Ruleset.make game witnesses)
  let some runner := runnerOf strip | reject "a strip needs the rules of Domineering"
  if isRunner : strip.IsRunner runner then
    let facts := parts.foldl (init := ({} : Facts strip)) fun
      | facts, ⟨.finite part, hold⟩ => if isCitable game part then facts.cite isRunner part hold else facts
      | facts, _ => facts
    return { strip, claims, text := head.stated, runner, isRunner, facts, waiting := claims, enough := id }
  else reject "a strip needs the rules of Domineering"

def readStep : Word → Reader Step
  | .cut => do
    let starter ← match ← Reader.word with
      | .left => pure Player.left
      | .right => pure .right
      | other => Reader.reject s!"expected `left` or `right`, found `{other.text}`"
    return .cut starter (← Reader.number) (← Reader.number)
  | .prove => return .prove (← Reader.number)
  | other => Reader.reject s!"a step about a strip cannot start with `{other.text}`"

def step : State → Step → Checked State
  | ⟨strip, claims, text, runner, isRunner, facts, waiting, enough⟩, .cut starter a b =>
    return ⟨strip, claims, text, runner, isRunner, ← facts.join isRunner starter a b, waiting, enough⟩
  | ⟨_, _, _, _, _, _, [], _⟩, .prove _ => reject "no claim is left to prove"
  | ⟨strip, claims, text, runner, isRunner, facts, claim :: later, enough⟩, .prove stride => do
    let ⟨holds⟩ ← facts.prove isRunner stride claim
    return ⟨strip, claims, text, runner, isRunner, facts, later, fun rest => enough (List.forall_mem_cons.2 ⟨holds, rest⟩)⟩

def finish (state : State) : Checked Proved :=
  match state.waiting, state.enough with
  | [], enough => pure ⟨.strip state.strip state.claims state.text, enough nofun⟩
  | waiting, _ => reject s!"claim {state.claims.length + 1 - waiting.length} has no proof"

def branch : Branch where
  State := State
  Step _ := Step
  start := start
  read _ := readStep
  step := step
  finish := finish

end Verified.Strips
