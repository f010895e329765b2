import Std.Data.HashMap
import Verified.Endless.Witness.Components

/-! # Ranks that tell the components of a subgraph apart -/

namespace Verified.Endless.Witness

/-- Numbers the components of the subgraph on `rows` from 1, so that no edge leads to a higher number. -/
def ranks (next : Nat → List Nat) (rows : List Nat) : Std.HashMap Nat Nat :=
  let rows := rows.toArray
  let places : Std.HashMap Nat Nat := rows.size.fold (init := .emptyWithCapacity rows.size)
    fun place _ places => places.insert rows[place]! place
  let graph := Graph.build rows.size fun place targets =>
    (next rows[place]!).foldl (init := targets) fun targets after =>
      match places[after]? with
      | some target => targets.push target
      | none => targets
  let found := components graph
  places.map fun _ place => found.numberOf place + 1

end Verified.Endless.Witness
