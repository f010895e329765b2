import Verified.Spec.Placed
import Verified.Boards.Weights

/-! # Weights that show that play ends under placed patterns -/

namespace Verified.Placed

/-- What each code weighs on each cell. -/
abbrev Scale := Nat → Nat → Nat

namespace Scale
variable (scale : Scale) (size : Nat)

def total (b : Board) : Nat := sumBelow (fun cell => scale cell (b cell)) size

/-- The least weight that a move can take off a cell, and what it puts there. -/
private def change (pattern : Pattern) (cell : Nat) : Nat × Nat :=
  match pattern.writes cell, pattern.find? (·.cell = cell) with
  | some code, some test => ((test.codes.map (scale cell)).min?.getD 0, scale cell code)
  | some code, none => (0, scale cell code)
  | none, _ => (0, 0)

def lowers (pattern : Pattern) : Bool :=
  sumBelow (fun cell => (scale.change pattern cell).2) size < sumBelow (fun cell => (scale.change pattern cell).1) size

variable {scale size} {pattern : Pattern} {b : Board}

private theorem change_le (on : pattern.isOn b) (cell : Nat) :
    scale cell (pattern.rewrite b cell) + (scale.change pattern cell).1 ≤ scale cell (b cell) +
        (scale.change pattern cell).2 := by
  unfold change Pattern.rewrite
  split
  next code test written found =>
    have member : b test.cell ∈ test.codes :=
      by simpa using List.all_eq_true.1 on test (List.mem_of_find?_eq_some found)
    obtain rfl : test.cell = cell := by simpa using List.find?_some found
    have := List.min?_getD_le_of_mem (k := 0) (List.mem_map_of_mem (f := scale test.cell) member)
    simp only [written, Option.getD_some]
    omega
  all_goals simp [*]

theorem total_lt (lowers : scale.lowers size pattern) (on : pattern.isOn b) :
    scale.total size (pattern.rewrite b) < scale.total size b := by
  have lowered := of_decide_eq_true lowers
  suffices scale.total size (pattern.rewrite b) + sumBelow (fun cell => (scale.change pattern cell).1) size ≤
    scale.total size b + sumBelow (fun cell => (scale.change pattern cell).2) size by omega
  clear lowers lowered
  induction size with
  | zero => exact Nat.le_refl _
  | succ size ih =>
    have := change_le (scale := scale) on size
    simp only [total, sumBelow] at ih ⊢
    omega

end Scale
end Verified.Placed
