import Verified.Endless.Paths.Sequences

/-! # From a table to a strategy

A proof lays out a strategy as a graph of *rows*. Each row stands for a vertex in some state of memory. If the
player can keep play among her rows, the plays of her strategy are the paths among them.
-/

namespace Verified.Endless
variable {Vertex Memory : Type}

/-- The player can keep play among the rows that she `owns`, and wins if it ends there. -/
structure Trap (arena : Arena Vertex) (player : Player) (vertex : Nat → Vertex) (next : Nat → List Nat)
    (owns : Nat → Prop) : Prop where
  ours : ∀ row, owns row → arena.mover (vertex row) = player → arena.moves (vertex row) ≠ [] →
    ∃ after ∈ next row, owns after ∧ vertex after ∈ arena.moves (vertex row)
  theirs : ∀ row, owns row → arena.mover (vertex row) ≠ player →
    ∀ there ∈ arena.moves (vertex row), ∃ after ∈ next row, owns after ∧ vertex after = there
  ended : ∀ row, owns row → arena.moves (vertex row) = [] →
    (arena.mover (vertex row) = player ↔ arena.misere = true)

/-- Chooses something with the property, or the fallback if there is nothing. -/
private noncomputable def pick {α : Type} (fallback : α) (P : α → Prop) : α := @Classical.epsilon α ⟨fallback⟩ P

private theorem pick_spec {α : Type} (fallback : α) {P : α → Prop} (h : ∃ a, P a) : P (pick fallback P) :=
  Classical.epsilon_spec h

/-- If `state` gives different states to her rows at each vertex, she needs no other memory. -/
theorem Trap.strategy {arena : Arena Vertex} {player : Player} {vertex : Nat → Vertex} {next : Nat → List Nat}
    {owns : Nat → Prop} (trap : Trap arena player vertex next owns) {good : (Nat → Vertex) → Prop}
    (paths : ∀ path, IsPath next path → (∀ i, owns (path i)) → good fun i => vertex (path i))
    (state : Nat → Memory → Prop) (total : ∀ row, owns row → ∃ memory, state row memory)
    (unique : ∀ a b memory, owns a → owns b → vertex a = vertex b → state a memory → state b memory → a = b) :
    ∃ strategy : Strategy Vertex Memory, ∀ row, owns row →
      ∃ memory, arena.Secures player strategy good (memory, vertex row) := by
  let Stands (at_ : Memory × Vertex) (row : Nat) := owns row ∧ vertex row = at_.2 ∧ state row at_.1
  let rowOf (at_ : Memory × Vertex) := pick 0 (Stands at_)
  have rowOf_eq {at_ row} (h : Stands at_ row) : rowOf at_ = row :=
    have found : Stands at_ (rowOf at_) := pick_spec 0 ⟨row, h⟩
    unique _ _ _ found.1 h.1 (found.2.1.trans h.2.1.symm) found.2.2 h.2.2
  let Stays (memory : Memory) (here there : Vertex) :=
    there ∈ arena.moves here ∧ ∃ after ∈ next (rowOf (memory, here)), owns after ∧ vertex after = there
  let strategy : Strategy Vertex Memory := {
    choice := fun memory here => pick here (Stays memory here)
    update := fun memory here there =>
      pick memory fun memory' => ∃ after ∈ next (rowOf (memory, here)), Stands (memory', there) after }
  have stays {memory row} (h : Stands (memory, vertex row) row) (hers : arena.mover (vertex row) = player)
      (moves : arena.moves (vertex row) ≠ []) : Stays memory (vertex row) (strategy.choice memory (vertex row)) := by
    obtain ⟨after, follows, owned, legal⟩ := trap.ours row h.1 hers moves
    exact pick_spec (vertex row) ⟨vertex after, legal, after, (rowOf_eq h).symm ▸ follows, owned, rfl⟩
  have step {a b row} (h : Stands a row) (step : arena.Step player strategy a b) :
      ∃ after ∈ next row, Stands b after := by
    obtain ⟨memory, here⟩ := a
    obtain ⟨memory', there⟩ := b
    obtain ⟨legal, chosen, rfl⟩ := step
    obtain rfl : vertex row = here := h.2.1
    have ⟨after, follows, owned, same⟩ : ∃ after ∈ next row, owns after ∧ vertex after = there := by
      by_cases hers : arena.mover (vertex row) = player
      · have := (stays h hers (List.ne_nil_of_mem legal)).2
        rwa [rowOf_eq h, ← chosen hers] at this
      · exact trap.theirs row h.1 hers there legal
    obtain ⟨memory', has⟩ := total after owned
    have := pick_spec memory
      (P := fun memory' => ∃ after ∈ next (rowOf (memory, vertex row)), Stands (memory', there) after)
      ⟨memory', after, (rowOf_eq h).symm ▸ follows, owned, same, has⟩
    exact this.imp fun _ ⟨follows, stands⟩ => ⟨rowOf_eq h ▸ follows, stands⟩
  refine ⟨strategy, fun first owned => (total first owned).imp fun initial has => ?_⟩
  have reached {at_} (h : arena.Reaches player strategy (initial, vertex first) at_) : ∃ row, Stands at_ row := by
    induction h with
    | start => exact ⟨first, owned, rfl, has⟩
    | step _ moved ih => exact ih.elim fun _ h => (step h moved).imp fun _ h => h.2
  refine ⟨fun memory here h => ?_, fun memory here h => ?_, fun play start steps => ?_⟩
  · obtain ⟨row, h⟩ := reached h
    obtain rfl : vertex row = here := h.2.1
    exact fun hers moves => (stays h hers moves).1
  · obtain ⟨row, h⟩ := reached h
    obtain rfl : vertex row = here := h.2.1
    exact trap.ended row h.1
  · have reaches (i : Nat) : arena.Reaches player strategy (initial, vertex first) (play i) := by
      induction i with
      | zero => exact start ▸ .start
      | succ i ih => exact ih.step (steps i)
    have stands (i : Nat) : Stands (play i) (rowOf (play i)) := pick_spec 0 (reached (reaches i))
    have isPath : IsPath next fun i => rowOf (play i) := fun i =>
      (step (stands i) (steps i)).elim fun _ ⟨follows, h⟩ => by simpa only [rowOf_eq h] using follows
    simpa only [fun i => (stands i).2.1] using paths _ isPath fun i => (stands i).1

/-- The strategy that remembers its row. -/
theorem Trap.secures {arena : Arena Vertex} {player : Player} {vertex : Nat → Vertex} {next : Nat → List Nat}
    {owns : Nat → Prop} (trap : Trap arena player vertex next owns) {good : (Nat → Vertex) → Prop}
    (paths : ∀ path, IsPath next path → (∀ i, owns (path i)) → good fun i => vertex (path i))
    {row : Nat} (owned : owns row) :
    ∃ (Memory : Type) (strategy : Strategy Vertex Memory) (memory : Memory),
      arena.Secures player strategy good (memory, vertex row) :=
  have ⟨strategy, secures⟩ := trap.strategy paths Eq (fun row _ => ⟨row, rfl⟩)
    fun _ _ _ _ _ _ a b => a.trans b.symm
  ⟨Nat, strategy, secures row owned⟩

/-- If one player survives, the other does not win: let the two strategies play each other. -/
theorem Arena.Survives.not_wins {arena : Arena Vertex} {player : Player} {start : Vertex}
    (survives : arena.Survives player.opponent start) : ¬ arena.Wins player start := by
  rintro ⟨Hers, hers, herMemory, wins⟩
  obtain ⟨His, his, hisMemory, holds⟩ := survives
  have other (mover : Player) : mover = player.opponent ↔ ¬ mover = player := by
    cases mover <;> cases player <;> decide
  let move : Hers × His × Vertex → Hers × His × Vertex := fun (a, b, here) =>
    let there := if arena.mover here = player then hers.choice a here else his.choice b here
    (hers.update a here there, his.update b here there, there)
  let play (i : Nat) := Nat.repeat move i (herMemory, hisMemory, start)
  let Both (s : Hers × His × Vertex) := arena.Reaches player hers (herMemory, start) (s.1, s.2.2) ∧
    arena.Reaches player.opponent his (hisMemory, start) s.2
  have steps (s) (h : Both s) : arena.Step player hers (s.1, s.2.2) ((move s).1, (move s).2.2) ∧
      arena.Step player.opponent his s.2 (move s).2 := by
    obtain ⟨a, b, here⟩ := s
    have goesOn : arena.moves here ≠ [] := fun stuck => by
      have := (wins.ended a here h.1 stuck).trans (holds.ended b here h.2 stuck).symm
      simp [other] at this
    by_cases turn : arena.mover here = player
    · simp only [Arena.Step, move, if_pos turn, other]
      simp [turn, wins.legal a here h.1 turn goesOn]
    · simp [Arena.Step, move, turn, holds.legal b here h.2 ((other _).2 turn) goesOn]
  have both (i : Nat) : Both (play i) := by
    induction i with
    | zero => exact ⟨.start, .start⟩
    | succ i ih => exact ⟨ih.1.step (steps _ ih).1, ih.2.step (steps _ ih).2⟩
  refine holds.endless (fun i => (play i).2) rfl (fun i => (steps _ (both i)).2) ?_
  rw [show player.opponent.opponent = player by cases player <;> rfl]
  exact wins.endless (fun i => ((play i).1, (play i).2.2)) rfl fun i => (steps _ (both i)).1

end Verified.Endless
