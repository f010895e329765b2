import Std.Data.HashSet
import Verified.Failure
import Verified.Spec.Geography
import Verified.Claiming.Link.Trees

/-! # Geography: the gone vertices that matter, and the lemma `matching`

The searches here find witnesses, of which nothing is proved. The tests `isClosed` and `hasReplies` check them. -/

namespace Verified.Geography
variable (graph : Geography)

@[inline] def after (vertex : Nat) : List Nat := graph.next.getD vertex []

/-- The token, and all that an edge leads to from where it can go. -/
def touched (token : Nat) (gone : List Nat) : Std.HashSet Nat := Id.run do
  let mut touched : Std.HashSet Nat := {token}
  let mut waiting := #[token]
  while !waiting.isEmpty do
    let vertex := waiting.back!
    waiting := waiting.pop
    for next in graph.after vertex do
      unless touched.contains next do
        touched := touched.insert next
        if next ∉ gone then waiting := waiting.push next
  return touched

def isClosed (token : Nat) (gone : List Nat) (touched : Std.HashSet Nat) : Bool :=
  (graph.after token).all touched.contains && touched.toList.all fun vertex => vertex ∈ gone || (graph.after vertex).all touched.contains

/-- The state without the gone vertices that play cannot meet. -/
def summand : List Nat → List Nat
  | token :: gone@(_ :: _) =>
    let touched := graph.touched token gone
    token :: if graph.isClosed token gone touched then gone.filter touched.contains else gone
  | state => state

/-- The second player moves along the matching, and so hands over the token at the vertices that have a *base*. The
base is where play entered that component of the graph less the barrier, so it is gone, and any other move has a reply. -/
def hasReplies (state : List Nat) (partner : Nat → Nat) (bases : Array (Option Nat)) : Bool :=
  bases.toList.zipIdx.all fun (base, vertex) => base.all fun base => (graph.after vertex).all fun next =>
    let reply := partner next
    next ∈ state ∨ next = base ∨ (reply ≠ next ∧ partner reply = next ∧ reply ∈ graph.after next ∧ reply ∉ state ∧
      (bases[reply]? = some (some base) ∨ bases[reply]? = some (some reply)))

def bases (token : Nat) (isLeft inBarrier : Array Bool) (partners : Array Nat) : Array (Option Nat) := Id.run do
  let mut bases := (Array.replicate graph.next.size none).set! token (some token)
  let mut waiting := #[(token, token)]
  while !waiting.isEmpty do
    let (vertex, base) := waiting.back!
    waiting := waiting.pop
    for next in graph.after vertex do
      let reply := partners[next]!
      if isLeft[next]! && next != base && next != token && bases[reply]!.isNone then
        let base := if inBarrier[next]! then reply else base
        bases := bases.set! reply (some base)
        waiting := waiting.push (reply, base)
  return bases

/-- Which vertices a list names. It must name only vertices that are left, once each. -/
private def named (isLeft : Array Bool) (list : List Nat) (what : String) : Checked (Array Bool) :=
  list.foldlM (init := .replicate isLeft.size false) fun named vertex =>
    if isLeft.getD vertex false && !named[vertex]! then pure (named.set! vertex true)
    else reject s!"the {what} names a vertex twice, or one that is not left"

private def oddComponents (isInside : Nat → Bool) : Nat :=
  let inside := (List.range graph.next.size).filter isInside
  let classes := inside.foldl (init := Claiming.Links.Classes.apart graph.next.size) fun classes vertex =>
    ((graph.after vertex).filter isInside).foldl (fun classes next => classes.join (vertex, next)) classes
  inside.countP fun vertex => classes.labels[vertex]! == vertex && classes.sizes[vertex]! % 2 == 1

/-- Reads the witness, which is a count, so many edges and a barrier, and finds the partners and the bases. -/
def readMatching (token : Nat) (gone witness : List Nat) : Checked (Array Nat × Array (Option Nat)) := do
  let count :: listed := witness | reject "the matching is cut short"
  if listed.length < 2 * count then reject "the matching is cut short"
  let (matched, barrier) := listed.splitAt (2 * count)
  let isLeft := gone.foldl (·.setIfInBounds · false) (Array.replicate graph.next.size true)
  let isMatched ← named isLeft matched "matching"
  let inBarrier ← named isLeft barrier "barrier"
  let matched := matched.toArray
  let mut partners := Array.range graph.next.size
  for edge in [:count] do
    let (a, b) := (matched[2 * edge]!, matched[2 * edge + 1]!)
    if b ∉ graph.after a then reject "a pair of the matching is no edge"
    partners := (partners.set! a b).set! b a
  if isMatched.getD token true then reject "the matching covers the token"
  if isLeft.count true - 2 * count + barrier.length != graph.oddComponents fun vertex => isLeft[vertex]! && !inBarrier[vertex]! then
    reject "the barrier does not show that the matching is maximum"
  return (partners, graph.bases token isLeft inBarrier partners)

end Verified.Geography
