import Verified.Verify

/-! # The command `bouton-verified`

It computes `Verified.verify` on the chunks of a file as they are read. It prints the verdict, so this file is trusted. -/

open Verified

def usage : String := "\
Usage: bouton-verified FILE

Verifies a proof in the text or the binary form. With `-` for FILE it reads standard input.
The status is 0 if the proof is verified, 1 if it is rejected, 2 if the file cannot be read,
and 3 if the proof is beyond this checker."

def verifyStream (stream : IO.FS.Stream) : IO (Checked Proved) := do
  let mut verifier : Verifier := {}
  repeat
    -- An unfinished step is read again from its start, so each chunk at least doubles it.
    let chunk ← stream.read (max (2 ^ 20) verifier.pending.size).toUSize
    if chunk.isEmpty then break
    match verifier.feed chunk with
    | .ok next => verifier := next
    | .error failure => return .error failure
  return verifier.finish

def report : Checked Proved → IO UInt32
  | .ok proved => do
    IO.println ("\n".intercalate ("verified" :: proved.val.text))
    return 0
  | .error (.rejected reason) => do
    IO.eprintln s!"rejected: {reason}"
    return 1
  | .error (.beyond reason) => do
    IO.eprintln s!"not verified: {reason}"
    return 3

def main (arguments : List String) : IO UInt32 := do
  match arguments with
  | ["--help"] | ["-h"] =>
    IO.println usage
    return 0
  | [path] =>
    try
      let stream ← if path == "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read
      report (← verifyStream stream)
    catch error =>
      IO.eprintln s!"cannot read {path}: {error}"
      return 2
  | _ =>
    IO.eprintln usage
    return 2
