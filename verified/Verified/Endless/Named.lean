import Verified.Endless.Table
import Verified.Endless.Paths.Recurrence

/-! # Checking the claims about an arena with named positions -/

namespace Verified.Endless

abbrev Turn := String × Player

instance : Hashable Player := ⟨fun player => if player = .left then 0 else 1⟩

/-- The vertex that a claim is about. -/
def Claim.start? {Vertex : Type} : Claim Vertex → Option Vertex
  | .wins start _ | .draw start => start
  | .memory .. => none

def Condition.isDraw : Condition → Bool
  | .draw => true
  | _ => false

/-- Whether the table bears out a claim, whose row is the one given. -/
def Table.meets (table : Table Turn) (arena : Arena Turn) (condition : Condition) (row : Nat) : Claim Turn → Bool
  | .wins start winner => row < table.rows.size && table.vertex row = start && table.winner arena row = some winner
  | .draw start => row < table.rows.size && table.vertex row = start && table.kind row = .draws && condition.isDraw
  | .memory player states => table.fitsMemory arena player states

def checkArena (moves : Player → String → List String) (condition : Condition) (claims : List (Claim Turn))
    (rows : Array Row) : Checked Unit := do
  let arena := namedArena moves condition
  let table ← Table.lay arena rows (claims.filterMap Claim.start?).toArray
  table.check arena
  let winsPaths (player : Player) :=
    condition.isWonAmong (table.vertex · |>.1) table.next player (table.rowsOf arena player)
  if !winsPaths .left then reject "left does not win by this strategy: it allows an endless play that is not hers"
  else if !winsPaths .right then reject "right does not win by this strategy: it allows an endless play that is not his"
  else match claims.zipIdx.find? fun (claim, row) => !table.meets arena condition row claim with
    | some (_, row) => reject s!"the steps do not bear out claim {row + 1}"
    | none => pure ()

end Verified.Endless
