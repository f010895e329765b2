import Verified.Failure

def main : IO UInt32 := do
  IO.eprintln "no step is covered"
  return 3
