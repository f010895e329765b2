import Lean
import Verified.Theorems

/-! # What the theorem rests on -/

/-- info: 'Verified.verify_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms Verified.verify_sound

open Lean in
/-- The declarations of some modules that are axioms, or whose compiled code could differ from their logic. -/
def unproved (isOurs : Name → Bool) : CoreM (List Name) := do
  let env ← getEnv
  let rewritten := (Compiler.CSimp.ext.getState env).thmNames
  let mut found := []
  for (module, data) in env.header.moduleNames.zip env.header.moduleData do
    unless isOurs module do continue
    for constant in data.constants do
      let name := constant.name
      let replaced := (Compiler.getImplementedBy? env name).isSome || isExtern env name || rewritten.contains name
      if constant.isAxiom || replaced || (constant.isUnsafe && !name.isInternalDetail) then found := name :: found
  return found

/-- info: [] -/
#guard_msgs in
#eval unproved (·.getRoot == `Verified)

-- The search does find such declarations where there are some.
/-- info: true -/
#guard_msgs in
#eval return (← unproved (· == `Init.Prelude)).contains ``Nat.add

/-- info: true -/
#guard_msgs in
#eval return (← unproved (· == `Init.Data.List.Impl)).contains ``List.set_eq_setTR
