import Verified.Values.Canonical
import Verified.Theory.Bouton

/-! # Sums of values, and who wins them -/

namespace Verified.Arithmetic
open Game

/-- Atoms without ups add without their options. -/
private def addAtoms (g h : Node) : Option { a : Atom // g.game + h.game ≈ a.game } := do
  let ⟨a, first⟩ ← g.starred?
  let ⟨b, second⟩ ← h.starred?
  return ⟨{ number := a.number + b.number, star := a.star ^^^ b.star }, by rw [first, second]; exact starred_add ..⟩

/-- A number from this size on is added by translation, since its moves make a long line. -/
private def isLarge (x : Dyadic) : Bool := 8 ≤ x || x ≤ -8

/-- The options of a number plus a game, if the moves in the number are not needed. -/
@[specialize] private def translated (add : (g h : Node) → Arithmetic { sum : Node // g.game + h.game ≈ sum.game })
    (g h : Node) (p : Player) : Arithmetic (Option { values // AmountsTo (g.game + h.game) p Node.game values }) := do
  let some ⟨x, written⟩ := g.number? | return none
  unless isLarge x do return none
  let ⟨loss, isLoss⟩ ← atom { number := fraction (exponent x) }
  have isLoss : loss.game = number (fraction (exponent x)) := game_of_form isLoss
  let ⟨moves, has⟩ ← options p h
  let atMost (a b : Node) : Arithmetic (Either (a.game ≤ number (fraction (exponent x)) + b.game) True) := do
    let ⟨sum, equal⟩ ← add loss b
    let .yes le ← compare a sum | return .no trivial
    return .yes (isLoss ▸ Game.le_trans le equal.2)
  let .yes found ← search (P := fun move : Node => Node.side (h.game ≤ number (fraction (exponent x)) + move.game)
      (move.game ≤ number (fraction (exponent x)) + h.game) p) (Q := fun _ => True)
      (fun move => match p with | .left => atMost h move | .right => atMost move h) moves
    | return none
  have yields : Yields h.game (fraction (exponent x)) p := by
    obtain ⟨move, listed, le⟩ := found
    cases p <;> exact ⟨_, (has _).2 ⟨move, listed, rfl⟩, le⟩
  let ⟨sums, equal⟩ ← mapPaired (add g) moves
  return some ⟨sums, by rw [written] at equal ⊢; exact yields.amountsTo has equal⟩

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
    -- A number goes first, and otherwise the older node.
    if (if g.number?.isSome == h.number?.isSome then h.id < g.id else h.number?.isSome : Bool) then do
      let sum ← add h g fuel
      return ⟨sum, Equal.trans (Same.add_comm ..).equal sum.property⟩
    else remembered (·.sums.get? ⟨g, h⟩) (fun table sum => { table with sums := table.sums.insert ⟨g, h⟩ sum })
      fun _ => do
      if let some ⟨a, equal⟩ := addAtoms g h then
        let sum ← atom a
        return ⟨sum, game_of_form sum.property ▸ equal⟩
      let side (p : Player) : Arithmetic { values // AmountsTo (g.game + h.game) p Node.game values } := do
        if let some values ← translated (add · · fuel) g h p then return values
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
  let fewer ← gathered (·.starred?.isSome) values
  let rest ← cancelled fewer (fewer.val.length - 1)
  let order (a b : Node) : Bool := size b < size a || (size b == size a && b.id ≤ a.id)
  return ⟨rest.val.mergeSort order, Equal.trans fewer.property <|
    Equal.trans rest.property (sum_perm (List.mergeSort_perm ..).symm)⟩

def total (values : List Node) : Arithmetic { sum : Node // Node.sum values ≈ sum.game } := do
  if values.length ≤ 2 then return ← addAll values
  let shorter ← arranged values
  let sum ← addAll shorter
  return ⟨sum, Equal.trans shorter.property sum.property⟩

/-- A sum with the same winner, in which a nimber that is remote from the rest is as small as it can be. -/
private def nearer (starter : Player) : (values : List Node) → Arithmetic { result //
    Wins .normal .left starter (Node.sum result) → Wins .normal .left starter (Node.sum values) }
  | [] => pure ⟨[], id⟩
  | largest :: others => do
    let some ⟨a, written⟩ := largest.starred? | return ⟨largest :: others, id⟩
    if a.star < 32 then return ⟨largest :: others, id⟩
    let lengths ← mapPaired (length ·) others
    let bound := Atom.length { number := a.number } + lengths.val.sum
    if remote : bound + 2 ≤ a.star then
      let ⟨near, isNear⟩ ← atom { number := a.number, star := bound + 2 }
      have divided (n : Nat) : starred a.number n + Node.sum others ≈ number a.number + Node.sum others + nim n :=
        Equal.trans (Equal.add (Equal.symm (number_add_nim ..)) (Equal.refl _)) <|
          ((Same.add_assoc ..).trans (((Same.refl _).add (Same.add_comm ..)).trans (Same.add_assoc ..).symm)).equal
      return ⟨near :: others, fun (wins : Wins _ _ _ (near.game + _)) => show Wins _ _ _ (largest.game + _) by
        rw [game_of_form isNear] at wins
        rw [written]
        exact ((wins.mono (divided _).1).remote ((Atom.lasts _).add (.sum lengths.property)) (Nat.le_refl _) remote).mono
          (divided _).2⟩
    else return ⟨largest :: others, id⟩

/-- Whether Left wins a sum of values. Comparing is cheaper than adding, so the largest changes sides. -/
private def leftWinsArranged (starter : Player) :
    (values : List Node) → Arithmetic (Either (Wins .normal .left starter (Node.sum values)) True)
  | [] => pure (if second : starter = .right then .yes (second ▸ wins_second_zero (p := .left)) else .no trivial)
  | largest :: others => do
    let ⟨bar, opposite⟩ ← signedValue largest true
    let ⟨rest, summed⟩ ← addAll others
    have zero : 0 ≤ bar.game + largest.game :=
      Game.le_trans largest.ends.add_neg.2 (Game.le_trans (Same.add_comm ..).le (add_le_add_right opposite.1 _))
    have whole : rest.game + largest.game ≤ Node.sum (largest :: others) :=
      Game.le_trans (Same.add_comm ..).le (Game.add_le_add (Game.le_refl _) summed.2)
    match turn : starter with
    | .left =>
      let .no lf ← compare rest bar | return .no trivial
      return .yes (turn ▸ zero_lf_iff.1 (lf_of_le_of_lf zero (lf_of_lf_of_le (add_lf_add_right lf _) whole)))
    | .right =>
      let .yes le ← compare bar rest | return .no trivial
      return .yes (turn ▸ zero_le_iff.1 (Game.le_trans zero (Game.le_trans (add_le_add_right le _) whole)))

def leftWins (starter : Player) (values : List Node) :
    Arithmetic (Either (Wins .normal .left starter (Node.sum values)) True) := do
  let ⟨shorter, equal⟩ ← arranged values
  let ⟨near, enough⟩ ← nearer starter shorter
  let .yes wins ← leftWinsArranged starter near | return .no trivial
  return .yes ((enough wins).mono equal.2)

end Verified.Arithmetic
