import Verified.Kernel.Normal
import Verified.Theory.Bouton

/-! # The lemmas `nim-sum`, `misere-nim` and `remote-heap` -/

namespace Verified
open Game
variable {cx : Context}

theorem Game.signed_nim (n : Nat) : ∀ negated, signed negated (nim n) ≡ nim n
  | false => .refl _
  | true => neg_nim n

def Term.heap? : (term : Term cx) → Option { n // term.game ≡ nim n }
  | .form negated node => node.heap?.map fun ⟨n, heap⟩ => ⟨n, by rw [Term.game, heap]; exact signed_nim n negated⟩
  | _ => none

namespace Judge

def allowNim : Judge cx Unit := cx.allow (if cx.play = .misere then "misere-nim" else "nim-sum")

/-- The end `nim`. -/
def wonAtNim (starter : Player) (terms : List (Term cx)) : Judge cx (PLift (cx.Won starter terms)) := do
  allowNim
  let ⟨regions, same⟩ ← normal terms
  let heaps ← mapPaired (fun region => region.heap?.elim (reject "the position is not Nim") pure) regions
  if rule : StarterLoses cx.play heaps ↔ starter = .right then
    return ⟨((Same.of_sums heaps.property).symm.trans same).wins <| by
      cases starter
      · exact (wins_nim _ _ .left).2 (by simp [rule])
      · exact (wins_nim _ _ .left).1 (rule.2 rfl)⟩
  else reject "the nim-sum gives the game to the opponent"

/-- The nim-sum of the heaps among some terms, and the other terms. -/
private def allHeaps : (terms : List (Term cx)) →
    { parts : Nat × List (Term cx) // Term.sum terms ≈ nim parts.1 + Term.sum parts.2 }
  | [] => ⟨(0, []), ((Same.add_zero _).trans nim_zero).symm.equal⟩
  | term :: later =>
    let ⟨(total, others), equal⟩ := allHeaps later
    match term.heap? with
    | some ⟨n, same⟩ => ⟨(n ^^^ total, others), Equal.trans (Equal.add same.equal equal) <|
        Equal.trans (Same.add_assoc ..).symm.equal (Equal.add (nim_add n total) (Equal.refl _))⟩
    | none => ⟨(total, term :: others), Equal.trans (Equal.add (Equal.refl _) equal) (Same.add_left_comm ..).equal⟩

/-- The heap that `remote` takes out, and the other terms. -/
private def takeHeap (starter : Player) (terms : List (Term cx)) : Judge cx { parts : Nat × List (Term cx) //
    Wins cx.play .left starter (nim parts.1 + Term.sum parts.2) → cx.Won starter terms } := do
  if convention : cx.play = .normal then
    let ⟨parts, equal⟩ := allHeaps terms
    return ⟨parts, by rw [Context.Won, convention]; exact (·.mono equal.2)⟩
  else
    let sizes := terms.map fun term => term.heap?.elim 0 (·.val + 1)
    let largest := sizes.length - 1 - sizes.reverse.idxOf (sizes.foldl max 0)
    if inside : largest < terms.length then
      let some ⟨n, same⟩ := terms[largest].heap? | reject "there is no Nim heap"
      return ⟨(n, terms.eraseIdx largest), ((Term.sum_eraseIdx inside).trans (same.add (.refl _))).symm.wins⟩
    else reject "there is no Nim heap"

private def unbounded {α : Type} : Judge cx α := reject "the rest of the sum has no known bound on its length"

private def lengthOf : (term : Term cx) → Judge cx { length // Lasts length term.game }
  | .board negated rules grid =>
    cx.boards[rules].weights.elim unbounded fun w => pure ⟨_, (Weights.lasts w.property grid).signed negated⟩
  | .general negated rules state =>
    (cx.generals[rules].length state).elim unbounded fun length => pure ⟨length, length.property.signed negated⟩
  | .form negated node => do
    let length ← compute (Arithmetic.length node)
    return ⟨length, length.property.signed negated⟩

private def totalLength : (terms : List (Term cx)) → Judge cx { length // Lasts length (Term.sum terms) }
  | [] => pure ⟨0, .zero⟩
  | term :: later => do
    let first ← lengthOf term
    let rest ← totalLength later
    return ⟨first + rest, first.property.add rest.property⟩

/-- The link `remote`. -/
def remote (starter : Player) (terms : List (Term cx)) (standIn : Node) : Judge cx (Reduced starter terms) := do
  cx.allow "remote-heap"
  let some ⟨new, heap⟩ := (Term.form false standIn : Term cx).heap? | reject "the stand-in is no Nim heap"
  let ⟨(old, others), enough⟩ ← takeHeap starter terms
  let ⟨length, lasts⟩ ← totalLength others
  if far : length + 2 ≤ new ∧ length + 2 ≤ old then
    return ⟨others ++ [Term.form false standIn], fun won => enough <| (Same.add_comm ..).wins <|
      (((Term.sum_append others _).trans ((Same.refl _).add ((Term.sum_single _).trans heap))).wins won).remote
        lasts far.1 far.2⟩
  else reject s!"a heap is remote only from {length + 2} on"

end Judge

/-! ## The winning moves at Nim -/

private def heapEntry (heap : Bool × Nat) : Bool × Summand := (heap.1, .form (.atom { star := heap.2 }))

private def asHeap : (entry : Bool × Summand) → Option { heap // heapEntry heap = id entry }
  | (negated, .form (.atom a)) =>
    if h : a.number = 0 ∧ a.ups = 0 then some ⟨(negated, a.star), by cases a; simp_all [heapEntry]⟩ else none
  | _ => none

private theorem wins_heaps {play : Play} {p : Player} (heaps : List (Bool × Nat)) :
    (Position.game (heaps.map heapEntry)).Wins play p p.opponent ↔ StarterLoses play (heaps.map (·.2)) := by
  have same : Position.game (heaps.map heapEntry) ≡ ((heaps.map (·.2)).map nim).sum := by
    induction heaps with
    | nil => exact .refl _
    | cons heap heaps ih =>
      obtain ⟨_ | _, n⟩ := heap
      · exact (Same.refl (nim n)).add ih
      · exact (neg_nim n).add ih
  refine ⟨fun wins => Decidable.byContradiction fun other => ?_, fun loses => same.symm.wins ((wins_nim ..).1 loses)⟩
  exact (same.wins wins).not_opponent ((wins_nim play _ p.opponent).2 other)

private def winningNames (play : Play) (heaps : List (Bool × Nat)) : List String :=
  let position : Position := heaps.map heapEntry
  let sizes := heaps.map (·.2)
  heaps.zipIdx.filterMap fun (heap, k) =>
    let size := losingSize play (sizes.eraseIdx k)
    if size < heap.2 then some (position.moveName k (heapMoveName heap.2 size)) else none

private theorem winningNames_hold (play : Play) (starter : Player) (heaps : List (Bool × Nat)) :
    (Claim.winningMoves starter (winningNames play heaps)).Holds play (heaps.map heapEntry) := by
  have moves (name : String) (next : Position) : (name, next) ∈ Position.moves (heaps.map heapEntry) starter ↔
      ∃ heap k, (heap, k) ∈ heaps.zipIdx ∧ ∃ m < heap.2,
        Position.moveName (heaps.map heapEntry) k (heapMoveName heap.2 m) = name ∧
          (heaps.set k (heap.1, m)).map heapEntry = next := by
    simp [Position.moves, List.zipIdx_map, List.flatMap_map, heapEntry, Summand.moves, Form.heap?, List.map_set]
  have wins {heap k} (m : Nat) (listed : (heap, k) ∈ heaps.zipIdx) :
      (Position.game ((heaps.set k (heap.1, m)).map heapEntry)).Wins play starter starter.opponent ↔
        m = losingSize play ((heaps.map (·.2)).eraseIdx k) := by
    rw [wins_heaps, List.map_set, List.set_eq_take_append_cons_drop,
      if_pos (by simpa using (List.mem_zipIdx' listed).1), List.eraseIdx_eq_take_drop_succ, starterLoses_iff]
  intro name
  simp only [winningNames, List.mem_filterMap, Option.ite_none_right_eq_some, Option.some.injEq, moves]
  constructor
  · rintro ⟨⟨heap, k⟩, listed, less, named⟩
    exact ⟨_, ⟨heap, k, listed, _, less, named, rfl⟩, (wins _ listed).2 rfl⟩
  · rintro ⟨_, ⟨heap, k, listed, m, less, named, rfl⟩, won⟩
    obtain rfl := (wins m listed).1 won
    exact ⟨(heap, k), listed, less, named⟩

/-- The winning moves of a position that is all heaps. -/
def Position.winningAtNim (position : Position) (play : Play) (starter : Player) :
    Option { names // (Claim.winningMoves starter names).Holds play position } := do
  let ⟨heaps, paired⟩ ← mapPaired asHeap position
  return ⟨winningNames play heaps, by simpa [paired.map_eq] using winningNames_hold play starter heaps⟩

end Verified
