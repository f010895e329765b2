import Verified.Heaps.Options
import Verified.Kernel.General

/-! # Heaps under a rule, in the kernel -/

namespace Verified

theorem Game.Same.lasts {g h : Game} {n : Nat} (same : g.Same h) (lasts : Lasts n g) : Lasts n h := by
  induction lasts generalizing h with
  | intro positive _ ih =>
    constructor <;> intro p _ move <;> obtain ⟨g', move, same⟩ := same.back move
    · exact positive p g' move
    · exact ih p g' move same

namespace HeapRule
open Game
variable {rule : HeapRule}

/-- A heap of n counters lasts fewer than 2n moves. -/
private theorem lasts_heap (heap : Nat) : Lasts (2 * heap - 1) (rule.loose [heap]) := by
  induction heap using Nat.strongRecOn with
  | _ heap ih =>
    refine .of_options fun _ _ move => ?_
    obtain ⟨_, leaves, rfl⟩ := moves_heap.1 move
    cases leaves with
    | none => exact ⟨0, by omega, loose_nil.symm.lasts .zero⟩
    | one _ a => exact ⟨_, by omega, ih a (by omega)⟩
    | two _ a b => exact ⟨2 * a - 1 + (2 * b - 1), by omega, (loose_append [a] [b]).symm.lasts ((ih a (by omega)).add (ih b (by omega)))⟩

private theorem lasts (heaps : List Nat) : Lasts (2 * heaps.sum) (rule.game heaps) := by
  refine (game_same heaps).symm.lasts ?_
  induction heaps with
  | nil => exact loose_nil.symm.lasts .zero
  | cons heap heaps ih =>
    exact (loose_append [heap] heaps).symm.lasts (((lasts_heap heap).add ih).mono (by rw [List.sum_cons]; omega))

private def countRemains (rule : HeapRule) (heap : Nat) : Nat :=
  rule.leavingOne.countP (· < heap) + (rule.leavingTwo.map fun k => (heap - k) / 2).sum + 1

def rules (rule : HeapRule) : GeneralRules where
  game := .heaps rule
  admit _ := pure ()
  options _ heaps :=
    let count := (heaps.mergeSort.eraseReps.map rule.countRemains).sum
    if count > 2 * mostGeneralOptions || count * heaps.length > 64 * mostGeneralOptions then
      beyond "a term has too many options to list"
    else pure ⟨rule.options heaps, fun _ => .rfl⟩
  isOption _ heaps next :=
    let parts (heap : Nat) := (heaps.erase heap).foldl List.erase next
    if found : ∃ heap ∈ heaps, next.count heap < heaps.count heap ∧
        rule.isRemainder heap (parts heap) = true ∧ tidy (parts heap ++ heaps.erase heap) = next then
      some ⟨mem_options.2 (found.imp fun _ => .imp_right fun fits => ⟨_, fits.2⟩)⟩
    else none
  summands heaps := (heaps.filter rule.hasMoves).map ([·])
  summands_same := game_summands
  impartial := some ⟨fun _ => .refl _⟩
  ends := some ⟨game_ends⟩
  length heaps := some ⟨_, lasts heaps⟩
  nimber _ _ := reject "a sequence gives the value of one heap, with no witness"

end HeapRule
end Verified
