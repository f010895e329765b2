/-! # Vertex geography

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

structure Geography where
  names : Array String
  /-- For each vertex, those that an edge leads to. -/
  next : Array (List Nat)
  /-- Whether some edge was written as leading one way only. -/
  directed : Bool
  deriving DecidableEq

/-- A state is the token's vertex, and then those that are gone. Either player moves the token along an edge to a
vertex where it has not been. -/
def Geography.options (graph : Geography) : List Nat → List (List Nat)
  | [] => []
  | state@(token :: _) => ((graph.next.getD token []).filter (· ∉ state)).map (· :: state.mergeSort)

end Verified
