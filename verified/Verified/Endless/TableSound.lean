import Verified.Theory.Moves
import Verified.Endless.Table
import Verified.Endless.ParitySound

/-! # In a table that passes the check, each player's rows are a trap for the other -/

namespace Verified.Endless
variable {Vertex : Type} [Inhabited Vertex] {table : Table Vertex} {arena : Arena Vertex} {player : Player} {row : Nat}

def Arena.Alternates (arena : Arena Vertex) : Prop :=
  ∀ here, ∀ there ∈ arena.moves here, arena.mover there = (arena.mover here).opponent

theorem alternating_alternates {Position : Type} {moves : Player → Position → List Position} {misere : Bool}
    {winsEndless : Player → (Nat → Position) → Prop} : (alternating moves misere winsEndless).Alternates := by
  intro here there move
  obtain ⟨_, _, rfl⟩ := List.mem_map.1 move
  rfl

namespace Table

/-- What the check shows of each row. -/
structure Valid (table : Table Vertex) (arena : Arena Vertex) : Prop where
  alternates : arena.Alternates
  inside : ∀ row, row < table.rows.size → ∀ after ∈ table.next row, after < table.rows.size
  follows : ∀ row, row < table.rows.size →
    (table.next row).map table.vertex = (table.kind row).follows (arena.moves (table.vertex row))
  supported : ∀ row, row < table.rows.size → table.isSupported arena row = true
  leads : ∀ row, row < table.rows.size → ∀ after ∈ table.next row, (table.kind row).mayLeadTo (table.kind after) = true

theorem check_sound [DecidableEq Vertex] (alternates : arena.Alternates) :
    Ensures (table.check arena) fun _ => table.Valid arena := by
  refine .bind checkSteps_sound fun _ follows => .bind checkSteps_sound fun _ supported =>
    checkSteps_sound.mono fun _ leads => ?_
  simp only [followsMoves, staysInRegion, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at follows leads
  exact ⟨alternates, fun row h => (follows row h).1, fun row h => (follows row h).2, supported, leads⟩

/-- The player wins the row, or it is drawn and she is content with that. -/
def Owns (table : Table Vertex) (arena : Arena Vertex) (player : Player) (content : Prop) (row : Nat) : Prop :=
  row < table.rows.size ∧ (table.winner arena row = some player ∨ (content ∧ table.kind row = .draws))

theorem mem_rowsOf : row ∈ table.rowsOf arena player ↔ table.Owns arena player False row := by
  simp [rowsOf, Owns]

private theorem owns_iff {content : Prop} : table.Owns arena player content row ↔ row < table.rows.size ∧
    ((arena.mover (table.vertex row) = player ∧ (table.kind row).isWin = true) ∨
      (arena.mover (table.vertex row) ≠ player ∧ table.kind row = .loses) ∨ (content ∧ table.kind row = .draws)) := by
  simp only [Owns, winner]
  cases table.kind row <;> cases arena.mover (table.vertex row) <;> cases player <;> simp [Kind.isWin]

namespace Valid

theorem legal (valid : table.Valid arena) (inside : row < table.rows.size) {after : Nat}
    (leads : after ∈ table.next row) : table.vertex after ∈ arena.moves (table.vertex row) := by
  have := valid.follows row inside ▸ List.mem_map_of_mem (f := table.vertex) leads
  unfold Kind.follows at this
  split at this
  · exact List.mem_of_getElem? (by simpa using this)
  · exact this

/-- Wherever a row of hers leads by a move that she would make or must allow, that row is hers. -/
private theorem stays (valid : table.Valid arena) {content : Prop} (owns : table.Owns arena player content row)
    {after : Nat} (leads : after ∈ table.next row)
    (chosen : arena.mover (table.vertex row) = player → table.kind row = .draws → table.kind after = .draws) :
    table.Owns arena player content after := by
  have turn := valid.alternates _ _ (valid.legal owns.1 leads)
  have fits := valid.leads row owns.1 after leads
  refine owns_iff.2 ⟨valid.inside row owns.1 after leads, ?_⟩
  have verdict := (owns_iff.1 owns).2
  rw [turn]
  generalize table.kind row = kind, table.kind after = next, arena.mover (table.vertex row) = mover at *
  have other : mover.opponent = player ↔ ¬ mover = player := by cases mover <;> cases player <;> decide
  clear owns valid turn leads
  by_cases hers : mover = player <;> cases kind <;> cases next <;> simp_all [Kind.isWin, Kind.mayLeadTo]

theorem trap (valid : table.Valid arena) (player : Player) (content : Prop) :
    Trap arena player table.vertex table.next (table.Owns arena player content) := by
  constructor
  · intro row owns hers moves
    have supported := valid.supported row owns.1
    have follows := valid.follows row owns.1
    have leads := valid.leads row owns.1
    have verdict := (owns_iff.1 owns).2
    suffices ∃ after ∈ table.next row, table.kind row = .draws → table.kind after = .draws from
      this.imp fun _ ⟨leads, chosen⟩ => ⟨leads, valid.stays owns leads fun _ => chosen, valid.legal owns.1 leads⟩
    cases kind : table.kind row <;> simp [kind, isSupported, Kind.isWin, hers] at supported verdict ⊢
    · exact List.exists_mem_of_ne_nil _ supported
    · exact List.exists_mem_of_ne_nil _ fun none => moves (by simpa [none, kind, Kind.follows] using follows)
    · exact supported
  · intro row owns his there move
    have verdict := (owns_iff.1 owns).2
    have : there ∈ (table.next row).map table.vertex := by
      rw [valid.follows row owns.1]
      cases kind : table.kind row <;> simp_all [Kind.follows]
    obtain ⟨after, leads, same⟩ := List.mem_map.1 this
    exact ⟨after, leads, valid.stays owns leads (absurd · his), same⟩
  · intro row owns stuck
    have none : table.next row = [] :=
      List.eq_nil_iff_forall_not_mem.2 fun _ leads => by simpa [stuck] using valid.legal owns.1 leads
    have supported := valid.supported row owns.1
    have verdict := (owns_iff.1 owns).2
    cases kind : table.kind row <;> simp_all [isSupported, Kind.isWin]

end Valid

/-- A row's state of memory is its place among the player's rows at its vertex. -/
theorem fitsMemory_sound [DecidableEq Vertex] [Hashable Vertex] {states : Nat} (valid : table.Valid arena)
    (fits : table.fitsMemory arena player states = true) {good : (Nat → Vertex) → Prop}
    (paths : ∀ path, IsPath table.next path → (∀ i, table.Owns arena player False (path i)) →
      good fun i => table.vertex (path i)) :
    ∃ strategy : Strategy Vertex (Fin states), ∀ row, table.Owns arena player False row →
      ∃ memory, arena.Secures player strategy good (memory, table.vertex row) := by
  simp only [fitsMemory, List.all_eq_true, mem_rowsOf, List.contains_iff_mem] at fits
  generalize (List.foldl .. : Std.HashMap Vertex (List Nat)) = groups at fits
  refine (valid.trap player False).strategy paths
    (fun row memory => (groups.getD (table.vertex row) [])[memory.val]? = some row) (fun row owns => ?_) ?_
  · obtain ⟨place, small, same⟩ := List.mem_take_iff_getElem.1 (fits row owns)
    exact ⟨⟨place, by omega⟩, List.getElem?_eq_some_iff.2 ⟨by simp only; omega, same⟩⟩
  · intro a b memory _ _ same first second
    rw [same, second] at first
    exact (Option.some.inj first).symm

end Table
end Verified.Endless
