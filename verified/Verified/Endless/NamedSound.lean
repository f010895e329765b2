import Verified.Endless.Named
import Verified.Endless.TableSound
import Verified.Endless.Paths.RecurrenceSound

/-! # The claims about an arena hold if they pass the check -/

namespace Verified.Endless

theorem checkArena_sound (moves : Player → String → List String) (condition : Condition)
    (claims : List (Claim Turn)) (rows : Array Row) :
    Ensures (checkArena moves condition claims rows) fun _ =>
      ∀ claim ∈ claims, claim.Holds (namedArena moves condition) claims := by
  refine .skip fun table => .bind (Table.check_sound alternating_alternates) fun _ valid => ?_
  refine .ite (fun _ => .reject) fun left => .ite (fun _ => .reject) fun right => ?_
  split
  · exact .reject
  next found =>
    let arena := namedArena moves condition
    have paths (player : Player) (path : Nat → Nat) (isPath : IsPath table.next path)
        (owned : ∀ i, table.Owns arena player False (path i)) :
        arena.winsEndless player fun i => table.vertex (path i) := by
      refine Condition.isWonAmong_sound (position := fun row => (table.vertex row).1) ?_ isPath
        (fun i => (owned i).1) fun i => Table.mem_rowsOf.2 (owned i)
      cases player
      · simpa using left
      · simpa using right
    have met (claim) (listed : claim ∈ claims) : ∃ row, table.meets arena condition row claim = true := by
      obtain ⟨row, isAt⟩ := List.getElem?_of_mem listed
      exact ⟨row, by simpa using List.find?_eq_none.1 found (claim, row) (List.mem_zipIdx_iff_getElem?.2 isAt)⟩
    have won {start winner} (listed : Claim.wins start winner ∈ claims) :
        ∃ row, table.Owns arena winner False row ∧ table.vertex row = start := by
      obtain ⟨row, meets⟩ := met _ listed
      simp only [Table.meets, Bool.and_eq_true, decide_eq_true_eq] at meets
      exact ⟨row, ⟨meets.1.1, .inl meets.2⟩, meets.1.2⟩
    refine .pure fun claim listed => ?_
    cases claim with
    | wins start winner =>
      obtain ⟨row, owns, rfl⟩ := won listed
      exact (valid.trap winner False).secures (paths winner) owns
    | draw start =>
      obtain ⟨row, meets⟩ := met _ listed
      simp only [Table.meets, Bool.and_eq_true, decide_eq_true_eq] at meets
      obtain ⟨⟨⟨inside, rfl⟩, drawn⟩, isDraw⟩ := meets
      have survives (player : Player) : arena.Survives player (table.vertex row) := by
        refine (valid.trap player True).secures (fun _ _ _ wins => ?_) ⟨inside, .inr ⟨trivial, drawn⟩⟩
        cases condition with
        | draw => exact wins
        | _ => cases isDraw
      exact ⟨survives _, survives _⟩
    | memory player states =>
      obtain ⟨_, fits⟩ := met _ listed
      obtain ⟨strategy, secures⟩ := Table.fitsMemory_sound valid fits (paths player)
      refine ⟨strategy, fun start listed => ?_⟩
      obtain ⟨row, owns, rfl⟩ := won listed
      exact secures row owns

end Verified.Endless
