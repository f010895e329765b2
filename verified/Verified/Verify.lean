import Verified.Covered
import Verified.Kernel.Finite
import Verified.Quotients.Branch
import Verified.Claiming.Branches
import Verified.Endless.Sums
import Verified.Packing.Strips.Branch
import Verified.Placed.Goals.Branch
import Verified.Placed.Goals.Endless

/-! # The checker, and the theorem that it is sound

A file arrives in chunks. `Verifier.feed` checks the steps that each completes, and keeps only the
bytes of the last, unfinished one.

This file chooses the reader of a head, and which proof of a file gives the statement. For that it is trusted. -/

namespace Verified

/-- The checker for the kind of proof that a head opens. -/
def Head.branch (head : Head) : Branch :=
  if head.position == ["arena"] then Endless.arenaBranch
  else if head.position.head? == some "parity" then Endless.parityBranch
  else if !(head.all "family").isEmpty then Strips.branch
  else if Claiming.isDefinedBy head then Claiming.branchOf head
  else if Placed.hasGoal head then if (head.all "endless").isEmpty then Placed.goalBranch else Placed.endlessBranch
  else if !(head.all "endless").isEmpty then Endless.sumBranch
  else if Misere.isUsedBy head then Misere.branch
  else Finite.branch

/-- How far the check of a file has come. -/
inductive Stage where
  | head
  /-- The step with this number comes next. -/
  | steps (head : Head) (number : Nat) (state : head.branch.State)
  | ended (proved : Proved)

structure Verifier where
  stage : Stage := .head
  /-- What the proofs before a `next` proved. -/
  parts : List Proved := []
  binary : Bool := false
  /-- The bytes that have arrived and are not yet used. -/
  pending : ByteArray := .empty
  /-- How many bytes came before those, and how many line feeds of the text form. -/
  bytesBefore : Nat := 0
  linesBefore : Nat := 0

/-- Where a run of steps stopped. -/
inductive Pause (State : Type) where
  | starved (state : State) (number offset : Nat)
  /-- The word `end` or `next` was read. -/
  | over (state : State) (word : Word) (offset : Nat)
  | failed (failure : Failure) (number offset : Nat)

/-- Checks steps until the bytes or the steps end. Each uses a byte, so `fuel` is the count of those. -/
def Branch.run (branch : Branch) (input : Input) (state : branch.State) (offset : Nat) :
    (fuel : Nat) → Pause branch.State
  | 0 => .starved state input.step offset
  | fuel + 1 =>
    let stop (state : branch.State) (place : Nat) : Stop → Pause branch.State
      | .starved => .starved state input.step offset
      | .failed failure => .failed failure input.step place
    match Reader.openStep input offset with
    | .error why place => stop state place why
    | .ok word opened =>
      if word == .end || word == .next then .over state word opened else
      match branch.read state word input opened with
      | .error why place => stop state place why
      | .ok step next =>
        match branch.step state step with
        | .error failure => .failed failure input.step opened
        | .ok state => branch.run { input with step := input.step + 1 } state next fuel

namespace Verifier

private def lineFeeds (bytes : ByteArray) (stop : Nat) : Nat :=
  bytes.foldl (fun count byte => if byte == 10 then count + 1 else count) 0 0 stop

/-- Forgets the first pending bytes. -/
private def drop (v : Verifier) (count : Nat) : Verifier := { v with
  pending := v.pending.extract count v.pending.size
  bytesBefore := v.bytesBefore + count
  linesBefore := if v.binary then v.linesBefore else v.linesBefore + lineFeeds v.pending count }

/-- Names the place of a pending byte in the file. -/
private def place (v : Verifier) (offset : Nat) : String :=
  if v.binary then s!"byte {v.bytesBefore + offset}"
  else s!"line {v.linesBefore + lineFeeds v.pending offset + 1}"

/-- Goes as far as the pending bytes allow. They are the last of the file if `complete`. -/
def advance (complete : Bool) (v : Verifier) : (fuel : Nat) → Checked Verifier
  | 0 => pure v
  | fuel + 1 => do
    let input : Input := { bytes := v.pending, complete, binary := v.binary }
    let stage := v.stage
    -- The state must have one owner, or each change would copy it.
    let v := { v with stage := .head }
    match stage with
    | .head =>
      let .ok binary opened := Reader.opening input 0 | return v
      let v := { v with binary }
      match Reader.head { input with binary } opened with
      | .error .starved _ => return v
      | .error (.failed failure) offset => throw (failure.within s!"{v.place offset}: ")
      | .ok head offset =>
        let state ← (head.checkCovered >>= fun _ => head.branch.start head v.parts).mapError (·.within "in the head: ")
        advance complete { v.drop offset with stage := .steps head 1 state } fuel
    | .steps head number state =>
      match head.branch.run { input with step := number } state 0 (v.pending.size + 1) with
      | .starved state number offset => return { v.drop offset with stage := .steps head number state }
      | .failed failure number offset => throw (failure.within s!"{v.place offset}, step {number}: ")
      | .over state word offset =>
        let proved ← (head.branch.finish state).mapError (·.within s!"{v.place offset}: ")
        let v := v.drop offset
        -- The format lets no proof cite one about endless play.
        let parts := if (head.all "endless").isEmpty then proved :: v.parts else v.parts
        if word == .next then advance complete { v with parts } fuel
        else advance complete { v with stage := .ended proved } fuel
    | .ended proved =>
      match Reader.endOfFile input 0 with
      | .error (.failed failure) offset => throw (failure.within s!"{v.place offset}: ")
      | _ => return { v with stage := .ended proved }

/-- Takes the next bytes of the file. -/
def feed (v : Verifier) (chunk : ByteArray) : Checked Verifier :=
  let pending := v.pending ++ chunk
  advance false { v with pending } (pending.size + 2)

/-- Takes the end of the file. -/
def finish (v : Verifier) : Checked Proved := do
  let fuel := v.pending.size + 2
  match (← advance true v fuel).stage with
  | .ended proved => pure proved
  | _ => reject "the proof is cut off before its `end`"

end Verifier

/-- Checks the file that is made of these chunks, and returns what it proves. -/
def verify (chunks : List ByteArray) : Checked Statement :=
  (chunks.foldlM Verifier.feed {} >>= Verifier.finish).map (·.val)

/-- **Soundness.** Whatever the bytes, a statement that the checker returns is true. -/
theorem verify_sound {chunks : List ByteArray} {statement : Statement}
    (accepted : verify chunks = .ok statement) : statement.Holds := by
  unfold verify at accepted
  generalize chunks.foldlM Verifier.feed {} >>= Verifier.finish = result at accepted
  cases result <;> cases accepted
  exact Subtype.property _

end Verified
