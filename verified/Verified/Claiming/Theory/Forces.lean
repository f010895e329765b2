import Verified.Spec.Claiming

/-! # What a player can force, if the opponent may pass -/

namespace Verified.Claiming

@[grind] def add (cells : Cells) (cell : Nat) : Cells := fun v => cells v ∨ v = cell
@[grind] def remove (cells : Cells) (cell : Nat) : Cells := fun v => cells v ∧ v ≠ cell
@[grind] def union (a b : Cells) : Cells := fun v => a v ∨ b v

/-- A further cell never spoils the target. -/
def Rising (Target : Cells → Prop) : Prop := ∀ a b : Cells, (∀ v, a v → b v) → Target a → Target b

/-- `Forces Target first own spared`: a player who has the cells `own`, and whose opponent has none of those that are
`spared`, can come to have cells that meet the target. She moves first or second. -/
inductive Forces (Target : Cells → Prop) : Bool → Cells → Cells → Prop where
  | done {first own spared} : Target own → Forces Target first own spared
  | take {own spared} (cell : Nat) : spared cell → Forces Target false (add own cell) spared → Forces Target true own spared
  | replies {own spared} : Forces Target true own spared →
      (∀ cell, ¬ own cell → Forces Target true own (remove spared cell)) → Forces Target false own spared

/-- Induction on the cells below `size` that are not in a set. -/
theorem growth_induction (size : Nat) {P : Cells → Prop}
    (step : ∀ cells : Cells, (∀ (more : Cells) (cell : Nat), (∀ v, cells v → more v) → cell < size → ¬ cells cell →
      more cell → P more) → P cells) (cells : Cells) : P cells := by
  suffices ∀ (n : Nat) (rest : List Nat) (cells : Cells), rest.length < n → (∀ v, v < size → cells v ∨ v ∈ rest) → P cells from
    this _ (List.range size) cells (Nat.lt_succ_self _) (by grind)
  intro n
  induction n with
  | zero => nofun
  | succ n ih => exact fun rest cells _ _ => step cells fun more cell _ _ _ _ => ih (rest.erase cell) more (by grind) (by grind)

namespace Forces
variable {Target Target' : Cells → Prop} {first first' : Bool} {own own' spared spared' : Cells}

theorem wait (forces : Forces Target first own spared) : Forces Target true own spared := by
  cases forces with
  | done met => exact .done met
  | take cell free forces => exact .take cell free forces
  | replies passes => exact passes

theorem reply (forces : Forces Target false own spared) {cell : Nat} (free : ¬ own cell) :
    Forces Target true own (remove spared cell) := by
  cases forces with
  | done met => exact .done met
  | replies _ each => exact each cell free

/-- A strategy serves wherever its empty cells are spared, and what it would gain there is enough. -/
theorem transfer (forces : Forces Target first own spared) (free : ∀ v, spared v → ¬ own v → spared' v)
    (enough : ∀ final final' : Cells, (∀ v, own v → final v) → (∀ v, final v → own v ∨ spared v) →
      (∀ v, own' v ∨ (final v ∧ ¬ own v) → final' v) → Target final → Target' final') :
    Forces Target' first own' spared' := by
  induction forces generalizing own' spared' with
  | done met => exact .done (enough _ _ (fun _ => id) (fun _ => .inl) (by grind) met)
  | @take own _ cell _ _ ih =>
    by_cases owned : own cell
    · exact (ih (by grind) fun a b _ _ _ => enough a b (by grind) (by grind) (by grind)).wait
    · exact .take cell (by grind) (ih (by grind) fun a b _ _ _ => enough a b (by grind) (by grind) (by grind))
  | @replies own _ _ _ passes each =>
    refine .replies (passes free enough) fun cell _ => ?_
    by_cases owned : own cell
    · exact passes (by grind) enough
    · exact each cell owned (by grind) fun a b _ _ _ => enough a b (by grind) (by grind) (by grind)

theorem mono (forces : Forces Target first own spared) (rising : Rising Target) (more : ∀ v, own v → own' v)
    (wider : ∀ v, spared v → ¬ own v → spared' v) : Forces Target first own' spared' :=
  forces.transfer wider fun a b _ _ _ => rising a b (by grind)

/-- If she had every cell that is spared, she would meet the target. -/
theorem possible (forces : Forces Target first own spared) (rising : Rising Target) : Target (union own spared) := by
  induction forces with
  | done met => exact rising _ _ (by grind) met
  | take _ _ _ ih => exact rising _ _ (by grind) ih
  | replies _ _ ih => exact ih

/-- Two strategies that share no empty cell can be played together: she answers where the opponent has moved. -/
theorem both {a b : Cells} (rising : Rising Target) (rising' : Rising Target') (one : Forces Target first own a)
    (other : Forces Target' first' own' b) {all : Cells} (turn : first = false ∨ first' = false)
    (owns : ∀ v, own v ∨ own' v → all v) (apart : ∀ v, a v → b v → all v) (wide : ∀ v, a v ∨ b v → spared v) :
    Forces (fun cells => Target cells ∧ Target' cells) (first || first') all spared := by
  have either {T first extra own spared} (forces : Forces T first own spared) : Forces T (extra || first) own spared := by
    cases extra
    · exact forces
    · exact forces.wait
  induction one generalizing first' own' b all spared with
  | done met =>
    exact either (other.transfer (by grind) fun x y _ _ _ h => ⟨rising _ y (by grind) met, rising' x y (by grind) h⟩)
  | take cell _ _ ih =>
    obtain rfl : first' = false := by simpa using turn
    exact .take cell (by grind) (ih other (.inl rfl) (by grind) (by grind) wide)
  | @replies own a passes each ihPasses ihEach =>
    clear turn
    induction other generalizing all spared with
    | @done first' _ _ met =>
      rw [Bool.or_comm]
      exact either ((replies passes each).transfer (by grind) fun x y _ _ _ h =>
        ⟨rising x y (by grind) h, rising' _ y (by grind) met⟩)
    | take cell _ _ ih => exact .take cell (by grind) (ih (by grind) (by grind) wide)
    | @replies own' b passes' each' _ ihEach' =>
      refine .replies (ihPasses (replies passes' each') (.inr rfl) owns apart wide) fun cell free => ?_
      by_cases second : b cell
      · exact ihEach' cell (by grind) owns (by grind) (by grind)
      · exact ihEach cell (by grind) (replies passes' each') (.inr rfl) owns (by grind) (by grind)

/-- A strategy carries over by a symmetry. -/
theorem reflect (forces : Forces Target first own spared) {f : Nat → Nat} (involution : ∀ v, f (f v) = v)
    (keeps : ∀ cells, Target cells → Target' fun v => cells (f v)) :
    Forces Target' first (fun v => own (f v)) fun v => spared (f v) := by
  induction forces with
  | done met => exact .done (keeps _ met)
  | @take own _ cell free _ ih =>
    have same : add (fun v => own (f v)) (f cell) = fun v => add own cell (f v) := by funext v; grind
    exact .take (f cell) (by rwa [involution]) (same ▸ ih)
  | @replies _ spared _ _ passes each =>
    refine .replies passes fun cell free => ?_
    have same : remove (fun v => spared (f v)) cell = fun v => remove spared (f cell) (f v) := by funext v; grind
    exact same ▸ each (f cell) free

end Forces
end Verified.Claiming
