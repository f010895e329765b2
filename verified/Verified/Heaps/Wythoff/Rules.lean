import Verified.Heaps.Wythoff.TableSound
import Verified.Kernel.General

/-! # Wythoff's game in the kernel -/

namespace Verified.Wythoff
open Game

private theorem lasts (state : List Nat) : Lasts state.sum (impartial options state) :=
  .of_measure (impartial options state) (fun _ => True) (List.sum (α := Nat)) (fun _ _ _ _ move => by
    obtain ⟨a, b, x, y, rfl, rfl, takes⟩ := mem_options.1 move
    exact ⟨trivial, takes.2.2.1⟩) state trivial

private def notTwo {α : Type} : Checked α := reject "Wythoff's game has two heaps"

private def largestTotal : Nat := 10000

def rules : GeneralRules where
  game := .wythoff
  admit state := unless state.length == 2 do notTwo
  options _ state :=
    if state.sum > mostGeneralOptions then beyond "a term has too many options to list" else pure ⟨options state, fun _ => .rfl⟩
  isOption
    | _, [a, b], [x, y] => if takes : Takes a b x y then some ⟨mem_options.2 ⟨a, b, x, y, rfl, rfl, takes⟩⟩ else none
    | _, _, _ => none
  summands state := if state = [0, 0] then [] else [state]
  summands_same state := by
    split
    next empty => exact empty ▸ .zero fun _ _ ⟨_, move, _⟩ => nomatch move
    next => exact (Same.add_zero _).symm
  impartial := some ⟨fun _ => .refl _⟩
  ends := some ⟨ends⟩
  length state := some ⟨_, lasts state⟩
  nimber
    | [a, b], [] =>
      if cold : IsCold a b then
        pure ("beatty", ⟨0, Equal.trans (equal_zero_iff.2 fun p => by simpa only [General.game, General.options, cold, if_true] using wins a b p) nim_zero.symm.equal⟩)
      else reject "these heaps need a table"
    | [a, b], witness =>
      let table := witness.toArray
      let value (x y : Nat) := table[x * (b + 1) + y]!
      if a + b > largestTotal then reject "these heaps are too large for a table"
      else if table.size != (a + 1) * (b + 1) then reject "the table does not have one value for each pair of heaps"
      else if table.any (· > 2 * (a + b)) then reject "a value of the table passes the number of moves"
      else if checked : checkTable value a b then pure ("wythoff-table", ⟨_, checkTable_sound checked⟩)
      else reject "a value of the table is not the least that no move gives"
    | _, _ => notTwo
  invariant
    | first, [a, b], [] =>
      if fits : IsCold a b ↔ first = false then
        pure ("beatty", ⟨fun p => by cases first <;> simpa [General.game, General.options, fits] using wins a b p⟩)
      else reject "the Beatty sequences give the game to the opponent"
    | _, _, _ => reject "the Beatty sequences need no witness"

end Verified.Wythoff
