import Verified.Endless.TableSound

/-! # What a trap shows of a game in which a win must come in finitely many moves -/

namespace Verified.Endless
open Game
variable {Position : Type} {options : Player → Position → List Position} {play : Play} {player : Player}
  {vertex : Nat → Position × Player} {next : Nat → List Nat} {owns : Nat → Prop} {row : Nat}

/-- The arena of a game, in which endless play is a draw. -/
def drawnArena (options : Player → Position → List Position) (play : Play) : Arena (Position × Player) :=
  alternating options (play = .misere) fun _ _ => False

private theorem mem_moves {here there : Position × Player} :
    there ∈ (drawnArena options play).moves here ↔ there.1 ∈ options here.2 here.1 ∧ there.2 = here.2.opponent := by
  obtain ⟨position, mover⟩ := there
  simp only [drawnArena, alternating, List.mem_map, Prod.mk.injEq]
  exact ⟨fun ⟨_, move, same, turn⟩ => ⟨same ▸ move, turn.symm⟩, fun ⟨move, turn⟩ => ⟨_, move, rfl, turn.symm⟩⟩

private theorem moves_nil {here : Position × Player} :
    (drawnArena options play).moves here = [] ↔ ∀ g, ¬ Moves here.2 (ofOptions options here.1) g := by
  simp only [drawnArena, alternating, List.map_eq_nil_iff, moves_ofOptions]
  exact ⟨fun stuck => by simp [stuck], fun stuck => List.eq_nil_iff_forall_not_mem.2 fun _ move => stuck _ ⟨_, move, rfl⟩⟩

private theorem Trap.stuck (trap : Trap (drawnArena options play) player vertex next owns) (owned : owns row)
    (stuck : ∀ g, ¬ Moves (vertex row).2 (ofOptions options (vertex row).1) g) : (vertex row).2 = player ↔ play = .misere :=
  (trap.ended row owned (moves_nil.2 stuck)).trans decide_eq_true_iff

/-- She wins a row if she wins her rows that follow it. -/
private theorem Trap.wins_step (trap : Trap (drawnArena options play) player vertex next owns) (owned : owns row)
    (later : ∀ after ∈ next row, owns after → Wins play player (vertex after).2 (ofOptions options (vertex after).1)) :
    Wins play player (vertex row).2 (ofOptions options (vertex row).1) := by
  rcases player.eq_or_opponent (vertex row).2 with hers | his
  · by_cases stuck : (drawnArena options play).moves (vertex row) = []
    · have stuck := moves_nil.1 stuck
      exact hers ▸ .stuck ((trap.stuck owned stuck).1 hers) stuck
    · obtain ⟨after, leads, stays, move⟩ := trap.ours row owned hers stuck
      obtain ⟨move, turn⟩ := mem_moves.1 move
      have wins := later after leads stays
      rw [hers] at move turn ⊢
      exact .move ⟨_, move, rfl⟩ (turn ▸ wins)
  · have other : (vertex row).2 ≠ player := by simp [his]
    rw [his]
    refine .replies (fun misere => Classical.byContradiction fun stuck => ?_) ?_
    · exact other ((trap.stuck owned fun g move => stuck ⟨g, his ▸ move⟩).2 misere)
    · rintro _ ⟨position, move, rfl⟩
      obtain ⟨after, leads, stays, same⟩ :=
        trap.theirs row owned other (position, player) (mem_moves.2 ⟨his ▸ move, by simp [his]⟩)
      have wins := later after leads stays
      rwa [same] at wins

/-- If no endless path stays among her rows, she wins each of them. -/
theorem Trap.wins (trap : Trap (drawnArena options play) player vertex next owns)
    (ends : ∀ path, IsPath next path → ¬ ∀ i, owns (path i)) (owned : owns row) :
    Wins play player (vertex row).2 (ofOptions options (vertex row).1) := by
  refine Classical.byContradiction fun open_ => ?_
  let Open := { row // owns row ∧ ¬ Wins play player (vertex row).2 (ofOptions options (vertex row).1) }
  have goesOn (here : Open) : ∃ after : Open, after.val ∈ next here.val :=
    Classical.byContradiction fun none => here.property.2 <| trap.wins_step here.property.1 fun after leads stays =>
      Classical.byContradiction fun open_ => none ⟨⟨after, stays, open_⟩, leads⟩
  let path (i : Nat) : Open := Nat.repeat (fun here => (goesOn here).choose) i ⟨row, owned, open_⟩
  exact ends (fun i => (path i).val) (fun i => (goesOn (path i)).choose_spec) fun i => (path i).property.1

/-- The opponent wins none of her rows. -/
theorem Trap.not_loses (trap : Trap (drawnArena options play) player vertex next owns) (owned : owns row) :
    ¬ Wins play player.opponent (vertex row).2 (ofOptions options (vertex row).1) := by
  generalize turn : (vertex row).2 = starter, same : ofOptions options (vertex row).1 = g
  intro wins
  induction wins generalizing row with
  | move move _ ih =>
    subst same
    obtain ⟨position, move, rfl⟩ := move
    have other : (vertex row).2 ≠ player := by simp [turn]
    obtain ⟨after, _, stays, same⟩ :=
      trap.theirs row owned other (position, player) (mem_moves.2 ⟨turn ▸ move, by simp [turn]⟩)
    exact ih stays (by simp [same]) (by rw [same]; rfl)
  | stuck misere stuck =>
    subst same
    simpa [turn] using (trap.stuck owned (turn ▸ stuck)).2 misere
  | replies some _ ih =>
    subst same
    rw [Player.opponent_opponent] at turn some ih
    by_cases stuck : (drawnArena options play).moves (vertex row) = []
    · have stuck := moves_nil.1 stuck
      exact (some ((trap.stuck owned stuck).1 turn)).elim (turn ▸ stuck)
    · obtain ⟨after, _, stays, move⟩ := trap.ours row owned turn stuck
      obtain ⟨move, after⟩ := mem_moves.1 move
      rw [turn] at move after
      exact ih _ ⟨_, move, rfl⟩ stays after rfl

end Verified.Endless
