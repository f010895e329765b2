import Verified.Endless.Branches
import Verified.Placed.Goals.Head
import Verified.Placed.Witnesses

/-! # Patterns with a goal under which play can repeat

The rows are those of any proof about endless play, but where the mover has no move the rules give the result.
`endlessBranch` and `checkRows` pass on the statement that the head makes, and so are trusted. -/

namespace Verified.Placed
open Endless (Table Row Scope checkSteps)
variable {rules : Rules}

private abbrev Turn := Grid × Player

private def arenaOf (engine : Engine rules) : Endless.Arena Turn :=
  Endless.alternating engine.options false fun _ _ => False

/-- Whether the row has the moves that its verdict needs, or the result. -/
private def isSupported (engine : Engine rules) (table : Table Turn) (row : Nat) : Bool :=
  if (table.next row).isEmpty then
    table.kind row = .replies || (engine.options (table.vertex row).2 (table.vertex row).1).isEmpty &&
      engine.result (table.vertex row).2 (table.vertex row).1 = table.winner (arenaOf engine) row
  else table.kind row != .draws || (table.next row).any (table.kind · = .draws)

/-- A table in which each player's rows are a trap with no endless path. -/
private structure Solved (engine : Engine rules) where
  table : Table Turn
  follows : ∀ row, row < table.rows.size → table.followsMoves (arenaOf engine) row
  supported : ∀ row, row < table.rows.size → isSupported engine table row
  stays : ∀ row, row < table.rows.size → table.staysInRegion row
  ends : ∀ player, (Scope.among table.next (table.rowsOf (arenaOf engine) player)).rows.isEmpty

namespace Solved
variable {engine : Engine rules} (solved : Solved engine) {p : Player} {row : Nat}

private abbrev board (row : Nat) : Board := (solved.table.vertex row).1.codes
private abbrev mover (row : Nat) : Player := (solved.table.vertex row).2
private abbrev Owns (p : Player) (content : Prop) (row : Nat) : Prop := solved.table.Owns (arenaOf engine) p content row

/-- Play stops at a row of hers with a result that suits her, or she can keep it among her rows. -/
private theorem trap {content : Prop} (owns : solved.Owns p content row) :
    (rules.options (solved.mover row) (solved.board row) = [] ∧
      (rules.result (solved.mover row) (solved.board row) = some p ∨
      content ∧ rules.result (solved.mover row) (solved.board row) = none)) ∨
    (∃ after ∈ solved.table.next row, solved.Owns p content after ∧ solved.mover after = (solved.mover row).opponent ∧
      solved.board after ∈ rules.options (solved.mover row) (solved.board row)) ∧
    (solved.mover row = p ∨ ∀ b ∈ rules.options (solved.mover row) (solved.board row), ∃ after ∈ solved.table.next row,
      solved.Owns p content after ∧ solved.mover after = (solved.mover row).opponent ∧ solved.board after = b) := by
  have follows := solved.follows row owns.1
  have supported := solved.supported row owns.1
  have stays := solved.stays row owns.1
  simp only [Table.followsMoves, Table.staysInRegion, Bool.and_eq_true, List.all_eq_true,
    decide_eq_true_eq] at follows stays
  have winner (row : Nat) : solved.table.winner (arenaOf engine) row = if (solved.table.kind row).isWin then
    some (solved.mover row)
      else if solved.table.kind row = .loses then some (solved.mover row).opponent else none := rfl
  unfold isSupported at supported
  split at supported
  next =>
    have verdict := owns.2
    simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.isEmpty_iff, Engine.options_nil,
      Engine.result_eq] at supported
    have := winner row
    exact .inl (by grind [Endless.Kind.isWin])
  next some =>
  have moves (turn : Turn) : turn ∈ (arenaOf engine).moves (solved.table.vertex row) ↔
      turn.1 ∈ engine.options (solved.mover row) (solved.table.vertex row).1 ∧ turn.2 = (solved.mover row).opponent :=
          by
    simp only [arenaOf, Endless.alternating, List.mem_map]
    grind
  have legal (after) (leads : after ∈ solved.table.next row) : solved.mover after = (solved.mover row).opponent ∧
      solved.board after ∈ rules.options (solved.mover row) (solved.board row) := by
    have listed := follows.2 ▸ List.mem_map_of_mem (f := solved.table.vertex) leads
    have ⟨move, turn⟩ := (moves (solved.table.vertex after)).1 (by
      unfold Endless.Kind.follows at listed
      split at listed
      · exact List.mem_of_getElem? (by simpa using listed)
      · exact listed)
    exact ⟨turn, engine.mem_options.1 ⟨_, move, rfl⟩⟩
  have owned (after) (leads : after ∈ solved.table.next row)
      (chosen : solved.table.kind row = .draws → solved.mover row = p → solved.table.kind after = .draws) :
          solved.Owns p content after := by
    refine ⟨follows.1 after leads, ?_⟩
    have verdict := owns.2
    have may := stays after leads
    rw [winner] at verdict ⊢
    rw [(legal after leads).1]
    revert verdict may chosen
    cases solved.table.kind row <;> cases solved.table.kind after <;> cases solved.mover row <;> cases p <;>
      simp [Endless.Kind.isWin, Endless.Kind.mayLeadTo]
  refine .inr ⟨?_, Classical.or_iff_not_imp_left.2 fun his b move => ?_⟩
  · have ⟨after, leads, chosen⟩ :
      ∃ after ∈ solved.table.next row, solved.table.kind row = .draws → solved.table.kind after = .draws := by
      have := List.exists_mem_of_ne_nil (solved.table.next row) (by simpa using some)
      simp only [Bool.or_eq_true, bne_iff_ne, List.any_eq_true, decide_eq_true_eq] at supported
      grind
    exact ⟨after, leads, owned after leads fun drawn _ => chosen drawn, legal after leads⟩
  · obtain ⟨next, listed, rfl⟩ := engine.mem_options.2 move
    have all : (solved.table.kind row).follows ((arenaOf engine).moves (solved.table.vertex row)) =
        (arenaOf engine).moves (solved.table.vertex row) := by
      have verdict := owns.2
      rw [winner] at verdict
      revert verdict
      cases solved.table.kind row <;> simp [Endless.Kind.follows, Endless.Kind.isWin, his]
    obtain ⟨after, leads, same⟩ := List.mem_map.1 (follows.2 ▸ all.symm ▸ (moves (next, _)).2 ⟨listed, rfl⟩)
    exact ⟨after, leads, owned after leads fun _ hers =>
      absurd hers his, (legal after leads).1, congrArg (·.1.codes) same⟩

/-- The opponent wins none of her rows. -/
private theorem not_loses (owns : solved.Owns p True row) :
    ¬ rules.Wins p.opponent (solved.mover row) (solved.board row) := by
  generalize turn : solved.mover row = starter, same : solved.board row = b
  intro wins
  induction wins generalizing row with
  | over stuck result =>
    have trap := solved.trap owns
    simp [turn, same, stuck, result] at trap
  | move move _ ih =>
    have trap := solved.trap owns
    rw [turn, same] at trap
    rcases trap with ⟨stuck, -⟩ | ⟨-, hers | each⟩
    · simp [stuck] at move
    · simp at hers
    · exact (each _ move).elim fun _ ⟨_, owns, turn, same⟩ => ih owns turn same
  | replies some _ ih =>
    have trap := solved.trap owns
    rw [turn, same] at trap
    rcases trap with ⟨stuck, -⟩ | ⟨⟨after, -, owns, turn, move⟩, -⟩
    · exact some stuck
    · exact ih _ move owns (by simpa using turn) rfl

/-- She wins a row if she wins her rows that follow it, and no endless path stays among them. -/
private theorem wins (owns : solved.Owns p False row) : rules.Wins p (solved.mover row) (solved.board row) := by
  refine Classical.byContradiction fun open_ => ?_
  let Open := { row // solved.Owns p False row ∧ ¬ rules.Wins p (solved.mover row) (solved.board row) }
  have goesOn (here : Open) : ∃ after : Open, after.val ∈ solved.table.next here.val :=
      Classical.byContradiction fun none => by
    have later (after) (leads : after ∈ solved.table.next here.val) (owns : solved.Owns p False after) :=
      Classical.byContradiction fun open_ => none ⟨⟨after, owns, open_⟩, leads⟩
    refine here.property.2 ?_
    rcases solved.trap here.property.1 with ⟨stuck, result⟩ | ⟨⟨after, leads, owns, turn, move⟩, each⟩
    · exact .over stuck (by simpa using result)
    rcases p.eq_or_opponent (solved.mover here.val) with hers | his
    · rw [hers] at move turn ⊢
      exact .move move (turn ▸ later after leads owns)
    · rw [his] at move each ⊢
      refine .replies (List.ne_nil_of_mem move) fun b move => ?_
      obtain ⟨after, leads, owns, turn, rfl⟩ := each.resolve_left (by simp) b move
      simpa only [turn, Player.opponent_opponent] using later after leads owns
  let path (i : Nat) : Open := Nat.repeat (fun here => (goesOn here).choose) i ⟨row, owns, open_⟩
  exact Endless.no_path (path := fun i => (path i).val) (solved.ends p) (fun i => (goesOn (path i)).choose_spec)
    fun i => Table.mem_rowsOf.2 (path i).property.1

/-- Who wins the board by this row, if anybody does. -/
private def winner (row : Nat) (codes : List Nat) (starter : Player) :
    Checked { winner : Option Player // ∀ p, rules.Wins p starter (.ofList codes) ↔ winner = some p } := do
  let some ⟨g, same⟩ := Grid.ofCodes? (solved.table.vertex row).1.shape codes | reject "the position is no board"
  if about : row < solved.table.rows.size ∧ solved.table.vertex row = (g, starter) then
    have here (p : Player) : rules.Wins p starter (.ofList codes) ↔
        rules.Wins p (solved.mover row) (solved.board row) := by
      simp only [mover, board, about.2, same]
    match found : solved.table.winner (arenaOf engine) row with
    | some winner =>
      return ⟨some winner, fun p => (here p).trans <| by
        rcases winner.eq_or_opponent p with rfl | rfl
        · exact iff_of_true (solved.wins ⟨about.1, .inl found⟩) rfl
        · exact iff_of_false (solved.not_loses ⟨about.1, .inl found⟩) (by simp)⟩
    | none =>
      if drawn : solved.table.kind row = .draws then
        return ⟨none, fun p => (here p).trans <|
          iff_of_false (by simpa using solved.not_loses (p := p.opponent) ⟨about.1, .inr ⟨trivial, drawn⟩⟩) nofun⟩
      else reject s!"step {row + 1} has no verdict"
  else reject s!"step {row + 1} is about another position"

/-- The options after which the player wins, or the others. -/
private def optionsWhere (starter p : Player) (wins : Bool) : (options : List (List Nat)) → List Nat → Checked
    { found : List (List Nat) // ∀ next, next ∈ found ↔
      next ∈ options ∧ (rules.Wins p starter.opponent (.ofList next) ↔ wins) }
  | [], _ => pure ⟨[], by simp⟩
  | _, [] => reject "a move has no step"
  | next :: later, row :: rows => do
    let ⟨winner, verdict⟩ ← solved.winner row next starter.opponent
    let ⟨found, exact⟩ ← optionsWhere starter p wins later rows
    return ⟨if winner = some p ↔ wins then next :: found else found, fun other => by
      have := verdict p
      have := exact other
      grind⟩

end Solved

private def meets {game : Ruleset} {engine : Engine game.rules} (solved : Solved engine) (codes : List Nat)
    (row : Nat) :
    (claim : Claim) → Checked (PLift (claim.Holds game codes)) :=
  let named (starter p : Player) (wins : Bool) (claimed : List String) : Checked (PLift (∀ name, name ∈ claimed ↔
      ∃ next ∈ game.options starter codes, game.moveName starter codes next = name ∧
        (game.rules.Wins p starter.opponent (.ofList next) ↔ wins))) := do
    if solved.table.kind row != .replies then reject s!"step {row + 1} must be `replies`"
    let ⟨found, exact⟩ ← solved.optionsWhere starter p wins (game.options starter codes) (solved.table.next row)
    let names := found.map (game.moveName starter codes)
    if same : names = claimed then return ⟨fun name => by simp only [← same, names, List.mem_map, exact]; grind⟩
    else reject s!"the moves are {excerpt (" ".intercalate names)}"
  fun
  | .wins starter claimed => do
    let ⟨winner, verdict⟩ ← solved.winner row codes starter
    if same : winner = some claimed then
      return ⟨(verdict claimed).2 same⟩ else reject s!"step {row + 1} has another verdict"
  | .draw starter => do
    let ⟨none, verdict⟩ ← solved.winner row codes starter | reject s!"step {row + 1} has another verdict"
    return ⟨fun p wins => nomatch (verdict p).1 wins⟩
  | .winningMoves starter claimed => return ⟨by simpa [Claim.Holds] using (← named starter starter true claimed).down⟩
  | .safeMoves starter claimed =>
    return ⟨by simpa [Claim.Holds] using (← named starter starter.opponent false claimed).down⟩
  | .holds .. => reject "a proof about endless play does not claim `wins or draws`"

private def meetsAll {game : Ruleset} {engine : Engine game.rules} (solved : Solved engine) (codes : List Nat)
    (row : Nat) :
    (claims : List Claim) → Checked (PLift (∀ claim ∈ claims, claim.Holds game codes))
  | [] => pure ⟨nofun⟩
  | claim :: later => do
    let ⟨first⟩ ← meets solved codes row claim
    let ⟨others⟩ ← meetsAll solved codes (row + 1) later
    return ⟨List.forall_mem_cons.2 ⟨first, others⟩⟩

private def checkRows (head : Claims) (prepared : Prepared head.game) (rows : Array Row) : Checked Proved := do
  let engine := prepared.engine
  let some ⟨g, _⟩ := Grid.ofCodes? prepared.shape head.codes | reject "the position is no board"
  let starts : List Turn := head.claims.map fun
    | .wins starter _ | .holds starter _ | .draw starter | .winningMoves starter _ | .safeMoves starter _ =>
      (g, starter)
  let table ← Table.lay (arenaOf engine) rows starts.toArray
  let each (test : Nat → Bool) (reason : String) :=
    Ensures.attach (checkSteps table.rows.size test reason) Endless.checkSteps_sound
  let ⟨_, follows⟩ ← each (table.followsMoves (arenaOf engine)) "a move leads to a step about another position"
  let ⟨_, supported⟩ ← each (isSupported engine table) "no move or result bears out this verdict"
  let ⟨_, stays⟩ ← each table.staysInRegion "a move leads to a step whose verdict does not fit: the region is no trap"
  let isEnding (player : Player) := (Scope.among table.next (table.rowsOf (arenaOf engine) player)).rows.isEmpty
  if ends : isEnding .left ∧ isEnding .right then
    let solved : Solved engine := { table, follows, supported, stays, ends := fun | .left => ends.1 | .right => ends.2 }
    return ⟨.goal head, (← meetsAll solved head.codes 0 head.claims).down⟩
  else reject "a winner's strategy lets play go on for ever"

def endlessBranch : Branch where
  State := ((head : Claims) × Prepared head.game) × Array Row
  Step _ := Row
  start head _ := do
    let (claims, witnesses) ← Claims.read (← Endless.withoutDraw head)
    return (⟨claims, ← Prepared.make claims.game witnesses⟩, #[])
  read _ := Endless.readRow
  step := fun (start, rows) row => pure (start, rows.push row)
  finish := fun (⟨head, prepared⟩, rows) => checkRows head prepared rows

end Verified.Placed
