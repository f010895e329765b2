import Verified.Values.Canonical

/-! # Sums of values, and who wins them -/

namespace Verified.Arithmetic
open Game

/-- Numbers and Nim heaps add without their options. -/
private def addAtoms (g h : Node) : Option { a : Atom // g.game + h.game ≈ a.game } :=
  match g.number?, h.number?, g.heap?, h.heap? with
  | some ⟨x, first⟩, some ⟨y, second⟩, _, _ =>
    some ⟨{ number := x + y }, by rw [first, second]; exact Equal.symm (number_add x y)⟩
  | _, _, some ⟨m, first⟩, some ⟨n, second⟩ => some ⟨{ star := m ^^^ n }, by rw [first, second]; exact nim_add m n⟩
  | _, _, _, _ => none

@[inline] def isZero (node : Node) : Either (node.game ≡ 0) True :=
  match node.heap? with
  | some ⟨0, heap⟩ => .yes (heap ▸ nim_zero)
  | _ => .no trivial

def add (g h : Node) (fuel : Nat := deepest) : Arithmetic { sum : Node // g.game + h.game ≈ sum.game } :=
  match isZero g, isZero h, fuel with
  | .yes zero, _, _ => pure ⟨h, ((zero.add (.refl _)).trans (Same.zero_add _)).equal⟩
  | _, .yes zero, _ => pure ⟨g, (((Same.refl _).add zero).trans (Same.add_zero _)).equal⟩
  | _, _, 0 => tooDeep
  | _, _, fuel + 1 =>
    if h.id < g.id then do
      let sum ← add h g fuel
      return ⟨sum, Equal.trans (Same.add_comm ..).equal sum.property⟩
    else remembered (·.sums.get? ⟨g, h⟩) (fun table sum => { table with sums := table.sums.insert ⟨g, h⟩ sum })
      fun _ => do
      if let some ⟨a, equal⟩ := addAtoms g h then
        let sum ← atom a
        return ⟨sum, game_of_form sum.property ▸ equal⟩
      let side (p : Player) : Arithmetic { values // AmountsTo (g.game + h.game) p Node.game values } := do
        let first ← options p g
        let second ← options p h
        let values ← mapPaired
          (R := fun move (sum : Node) => Sum.elim (Node.game · + h.game) (g.game + Node.game ·) move ≈ sum.game)
          (fun | .inl option => add option h fuel | .inr option => add g option fuel)
          (first.val.map .inl ++ second.val.map .inr)
        return ⟨values, (first.property.add second.property).amountsTo values.property⟩
      let left ← side .left
      let right ← side .right
      let sum ← simplest left right
      return ⟨sum, sum.property _ fun | .left => left.property | .right => right.property⟩

/-- The sum of some values, added from the last. -/
def addAll : (values : List Node) → Arithmetic { sum : Node // Node.sum values ≈ sum.game }
  | [] => do
    let zero ← atom {}
    return ⟨zero, game_of_form zero.property ▸ number_zero.symm.equal⟩
  | [value] => pure ⟨value, (Same.add_zero _).equal⟩
  | value :: later => do
    let rest ← addAll later
    let sum ← add value rest
    return ⟨sum, Equal.trans (Equal.add (Equal.refl _) rest.property) sum.property⟩

theorem sum_perm {first second : List Node} (perm : first.Perm second) : Node.sum first ≈ Node.sum second :=
  (Same.sum_perm (perm.map _)).equal

/-- Adds up the values of one kind, and puts their total first. -/
private def gathered (kind : Node → Bool) (values : List Node) :
    Arithmetic { result // Node.sum values ≈ Node.sum result } :=
  match alike : values.filter kind with
  | [] | [_] => pure ⟨values, Equal.refl _⟩
  | _ => do
    let total ← addAll (values.filter kind)
    return ⟨total :: values.filter (!kind ·), by
      refine Equal.trans (sum_perm (List.filter_append_perm kind values).symm) ?_
      rw [Node.sum, List.map_append]
      exact Equal.trans (Same.sum_append ..).equal (Equal.add total.property (Equal.refl _))⟩

/-- Drops each value that has its negative later in the list. -/
private def cancelled (values : List Node) :
    (fuel : Nat) → Arithmetic { result // Node.sum values ≈ Node.sum result }
  | 0 => pure ⟨values, Equal.refl _⟩
  | fuel + 1 => match values with
    | [] => pure ⟨[], Equal.refl _⟩
    | value :: later => do
      let ⟨opposite, equal⟩ ← signedValue value true
      if listed : opposite ∈ later then
        let rest ← cancelled (later.erase opposite) fuel
        return ⟨rest, Equal.trans (sum_perm ((List.perm_cons_erase listed).cons value)) <|
          Equal.trans (value.ends.cancel (Equal.symm equal)) rest.property⟩
      else
        let rest ← cancelled later fuel
        return ⟨value :: rest, Equal.add (Equal.refl _) rest.property⟩

/-- Roughly how much work a value brings to a sum. -/
private def size : Node → Nat
  | .braces _ depth .. => depth
  | .atom _ a =>
    let whole := match a.number with
      | .zero => 0
      | .ofOdd numerator precision _ => (numerator.natAbs <<< (-precision).toNat) >>> precision.toNat
    (whole + a.ups.natAbs + a.star) / 8

/-- A shorter list with the same sum, from the largest value to the smallest. -/
def arranged (values : List Node) : Arithmetic { result // Node.sum values ≈ Node.sum result } := do
  let numbers ← gathered (·.number?.isSome) values
  let heaps ← gathered (·.heap?.isSome) numbers
  let rest ← cancelled heaps (heaps.val.length - 1)
  let order (a b : Node) : Bool := size b < size a || (size b == size a && b.id ≤ a.id)
  return ⟨rest.val.mergeSort order, Equal.trans numbers.property <| Equal.trans heaps.property <|
    Equal.trans rest.property (sum_perm (List.mergeSort_perm ..).symm)⟩

def total (values : List Node) : Arithmetic { sum : Node // Node.sum values ≈ sum.game } := do
  if values.length ≤ 2 then return ← addAll values
  let shorter ← arranged values
  let sum ← addAll shorter
  return ⟨sum, Equal.trans shorter.property sum.property⟩

/-- Whether Left wins a sum of values. Comparing is cheaper than adding, so the largest changes sides. -/
def leftWins (starter : Player) (values : List Node) :
    Arithmetic (Either (Wins .normal .left starter (Node.sum values)) True) := do
  let ⟨shorter, equal⟩ ← arranged values
  match shorter, equal with
  | [], equal => if second : starter = .right then return .yes (second ▸ zero_le_iff.1 equal.2) else return .no trivial
  | largest :: others, equal =>
    let ⟨bar, opposite⟩ ← signedValue largest true
    let ⟨rest, summed⟩ ← addAll others
    have zero : 0 ≤ bar.game + largest.game :=
      Game.le_trans largest.ends.add_neg.2 (Game.le_trans (Same.add_comm ..).le (add_le_add_right opposite.1 _))
    have whole : rest.game + largest.game ≤ Node.sum values :=
      Game.le_trans (Same.add_comm ..).le (Game.le_trans (Game.add_le_add (Game.le_refl _) summed.2) equal.2)
    match turn : starter with
    | .left =>
      let .no lf ← compare rest bar | return .no trivial
      return .yes (turn ▸ zero_lf_iff.1 (lf_of_le_of_lf zero (lf_of_lf_of_le (add_lf_add_right lf _) whole)))
    | .right =>
      let .yes le ← compare bar rest | return .no trivial
      return .yes (turn ▸ zero_le_iff.1 (Game.le_trans zero (Game.le_trans (add_le_add_right le _) whole)))

end Verified.Arithmetic
