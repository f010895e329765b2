import Verified.Claiming.Theory.Forces

/-! # Dead cells, captured cells and reversible moves -/

namespace Verified.Claiming
variable {Target : Cells → Prop} {first : Bool} {own own' spared spared' gained more : Cells} {a b cell : Nat}

/-- However the spared cells are filled, the cell decides nothing. -/
def Dead (Target : Cells → Prop) (own spared : Cells) (cell : Nat) : Prop :=
  ∀ final : Cells, (∀ v, own v → add final cell v) → (∀ v, final v → add spared cell v) →
    Target (add final cell) → Target final

theorem Dead.later (dead : Dead Target own spared cell) (more : ∀ v, own v → add own' cell v)
    (fewer : ∀ v, spared' v → add spared cell v) : Dead Target own' spared' cell :=
  fun final _ _ => dead final (by grind) (by grind)

/-- She may count a dead cell as hers. -/
theorem Dead.forces (dead : Dead Target own spared cell) (rising : Rising Target) (within : ∀ v, own v → spared v)
    (forces : Forces Target first (add own cell) (add spared cell)) : Forces Target first own spared :=
  forces.transfer (by grind) fun final final' _ _ _ met =>
    rising _ final' (by grind) (dead (remove final cell) (by grind) (by grind) (rising final _ (by grind) met))

/-- Now and after any gain of her own, she may count the `gained` cells as hers. -/
def Gains (Target : Cells → Prop) (own spared gained : Cells) : Prop :=
  ∀ (later : Cells) (first : Bool), (∀ v, own v → later v) → (∀ v, later v → spared v) →
    Forces Target first (union later gained) spared → Forces Target first later spared

/-- If her having either of two cells makes the other dead, she answers one with the other. -/
theorem gains_captured (rising : Rising Target) (differ : a ≠ b) (hasA : spared a) (hasB : spared b)
    (killsB : Dead Target (add own a) spared b) (killsA : Dead Target (add own b) spared a) :
    Gains Target own spared (add (add own a) b) := by
  intro later first grown within forces
  have answers : Forces (fun cells => cells a ∨ cells b) false later fun v => v = a ∨ v = b := by
    refine .replies (.take a (.inl rfl) (.done (by grind))) fun cell _ => ?_
    by_cases taken : cell = a
    · exact .take b (by grind) (.done (by grind))
    · exact .take a (by grind) (.done (by grind))
  have elsewhere : Forces (fun cells => Target (add (add cells a) b)) first later (remove (remove spared a) b) :=
    forces.transfer (by grind) fun final _ _ _ _ => rising final _ (by grind)
  have together := answers.both (spared := spared) (fun _ _ _ => by grind) (fun _ _ _ => rising _ _ (by grind))
    elsewhere (all := later) (.inl rfl) (by grind) (by grind) (by grind)
  refine together.transfer (by grind) fun final final' _ _ _ ⟨has, met⟩ => rising final _ (by grind) ?_
  rcases has with has | has
  · exact killsB final (by grind) (by grind) (rising _ _ (by grind) met)
  · exact killsA final (by grind) (by grind) (rising _ _ (by grind) met)

/-- Two cells that the opponent has captured are no gain to her: he answers one with the other. -/
theorem Forces.without_captured (forces : Forces Target first own spared) (rising : Rising Target) (differ : a ≠ b)
    (within : ∀ v, own v → spared v) (lacksA : ¬ own a) (lacksB : ¬ own b)
    (killsB : Dead Target own (remove spared a) b) (killsA : Dead Target own (remove spared b) a) :
    Forces Target first own (remove (remove spared a) b) := by
  induction forces with
  | done met => exact .done met
  | @take own spared cell free forces ih =>
    have answered {other : Nat} (lacks : ¬ add own cell other) (dead : Dead Target own (remove spared other) cell)
        (fresh : ¬ own cell) : Forces Target true own (remove (remove spared cell) other) :=
      (dead.later (by grind) (by grind)).forces rising (by grind) ((forces.reply lacks).mono rising (by grind) (by grind))
    by_cases isA : cell = a
    · subst isA
      exact answered (by grind) killsA lacksA
    by_cases isB : cell = b
    · subst isB
      exact (answered (by grind) killsB lacksB).mono rising (by grind) (by grind)
    exact .take cell (by grind) <|
      ih (by grind) (by grind) (by grind) (killsB.later (by grind) (by grind)) (killsA.later (by grind) (by grind))
  | replies _ _ passes each =>
    refine .replies (passes within lacksA lacksB killsB killsA) fun cell free => ?_
    refine (each cell free (by grind) lacksA lacksB (killsB.later (by grind) (by grind))
      (killsA.later (by grind) (by grind))).mono rising (by grind) (by grind)

/-- She can answer a move on the cell so that the game is as if it, and perhaps others, were hers. -/
def Reversible (Target : Cells → Prop) (own spared : Cells) (cell : Nat) : Prop :=
  ∀ later : Cells, (∀ v, own v → later v) → (∀ v, later v → spared v) → ¬ later cell → spared cell →
    (∀ more : Cells, (∀ v, add later cell v → more v) → (∀ v, more v → spared v) → Forces Target false more spared) →
    Forces Target true later (remove spared cell)

theorem reversible_of_dead (rising : Rising Target) {answer : Nat} (free : remove spared cell answer)
    (gains : Gains Target (add (remove own cell) answer) (remove spared cell) gained)
    (inside : ∀ v, gained v → remove spared cell v) (dead : Dead Target gained (remove spared cell) cell) :
    Reversible Target own spared cell := by
  intro later grown within lacks has again
  refine .take answer free (gains _ _ (by grind) (by grind) ?_)
  refine (dead.later (by grind) (by grind)).forces rising (by grind) ?_
  exact (again (add (union (add later answer) gained) cell) (by grind) (by grind)).mono rising (by grind) (by grind)

/-- She wins moving second if she wins after a pass, and each move either loses or is reversible. -/
theorem Forces.of_reversible (rising : Rising Target) (size : Nat) (within : ∀ v, own v → spared v)
    (passes : Forces Target true own spared)
    (each : ∀ cell, spared cell → ¬ own cell →
      Forces Target true own (remove spared cell) ∨ (cell < size ∧ Reversible Target own spared cell)) :
    Forces Target false own spared := by
  suffices ∀ later : Cells, (∀ v, own v → later v) → (∀ v, later v → spared v) → Forces Target false later spared from
    this own (fun _ => id) within
  refine growth_induction size fun later ih grown inside => ?_
  refine .replies (passes.mono rising grown (by grind)) fun cell free => ?_
  by_cases has : spared cell
  · rcases each cell has (by grind) with loses | ⟨small, reversible⟩
    · exact loses.mono rising grown (by grind)
    · exact reversible later grown inside free has fun more _ => ih more cell (by grind) small free (by grind) (by grind)
  · exact passes.mono rising grown (by grind)

end Verified.Claiming
