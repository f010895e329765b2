import Verified.Endless.Branches
import Verified.Endless.Ending
import Verified.Kernel.Finite

/-! # Sums under rules that let play repeat, where endless play is a draw

Positions are compared term by term as they lie, with no normal form.

`sumBranch` and `checkSum` pass on the statement that the head makes, and so are trusted. -/

namespace Verified.Endless
open Game
variable {cx : Context}

/-- The options of a form. Unlike the kernel's, these nodes are in no table, and all have the number 0. -/
private def nodeOptions (p : Player) : Node → List Node
  | .atom _ a => (a.options p).map (.atom 0)
  | .braces _ _ left right => Node.side left right p

/-- Past the kernel's limit on moves, they are listed as the specification does. -/
private def generalOptions (rules : GeneralRules) (p : Player) (state : List Nat) :
    { listed : List (List Nat) // ∀ next, next ∈ listed ↔ next ∈ rules.game.options p state } :=
  match rules.options p state with
  | .ok listed => listed
  | .error _ => ⟨rules.game.options p state, fun _ => .rfl⟩

private def termOptions (p : Player) : Term cx → List (Term cx)
  | .board negated rules grid => (cx.boards[rules].options (p.under negated) grid).map (.board negated rules)
  | .general negated rules state => (generalOptions cx.generals[rules] (p.under negated) state).val.map (.general negated rules)
  | .form negated node => (nodeOptions (p.under negated) node).map (.form negated)

private def sumOptions (p : Player) : List (Term cx) → List (List (Term cx))
  | [] => []
  | term :: later => (termOptions p term).map (· :: later) ++ (sumOptions p later).map (term :: ·)

private theorem termOptions_has (p : Player) (term : Term cx) : HasOptions term.game p Term.game (termOptions p term) := by
  have mapped {α : Type} {g : Game} {term : α → Term cx} {options : List α}
      (has : HasOptions g p (fun option => (term option).game) options) : HasOptions g p Term.game (options.map term) := by
    intro x
    simp only [has x, List.mem_map]
    grind
  cases term with
  | board negated rules grid =>
    refine mapped (.signed fun _ => ?_)
    simp only [Rules.moves_game, Patterns.mem_options]
    grind
  | general => exact mapped (.signed fun _ => by simp only [(generalOptions ..).property]; exact .rfl)
  | form negated node =>
    refine mapped (.signed (Node.hasOptions ?_))
    cases node <;> cases p.under negated <;> simp [nodeOptions, Node.form, Form.options, Node.side, Function.comp_def]

private theorem sumOptions_has (p : Player) (terms : List (Term cx)) : HasOptions (Term.sum terms) p Term.sum (sumOptions p terms) := by
  induction terms with
  | nil => exact fun _ => by simp [Term.sum, sumOptions]
  | cons term later ih =>
    have cons (term : Term cx) (later : List (Term cx)) : Term.sum (term :: later) = term.game + Term.sum later := rfl
    intro x
    simp only [cons, moves_add, termOptions_has p term _, ih _, sumOptions, List.mem_append, List.mem_map]
    grind

private theorem sum_same (terms : List (Term cx)) : ofOptions sumOptions terms ≡ Term.sum terms := by
  refine ⟨fun g h => ∃ terms : List (Term cx), g = ofOptions sumOptions terms ∧ h = Term.sum terms, ⟨terms, rfl, rfl⟩, fun p => ⟨?_, ?_⟩⟩
  · rintro _ _ _ ⟨terms, rfl, rfl⟩ ⟨next, move, rfl⟩
    exact ⟨_, (sumOptions_has p terms _).2 ⟨next, move, rfl⟩, next, rfl, rfl⟩
  · rintro _ _ _ ⟨terms, rfl, rfl⟩ move
    obtain ⟨next, listed, rfl⟩ := (sumOptions_has p terms _).1 move
    exact ⟨_, ⟨next, listed, rfl⟩, next, rfl, rfl⟩

private def unnumbered : Node → Node
  | .atom _ a => .atom 0 a
  | .braces _ depth left right => .braces 0 depth (left.map unnumbered) (right.map unnumbered)

private theorem form_unnumbered (node : Node) : (unnumbered node).form = node.form := by
  fun_induction unnumbered node <;> simp +contextual [Node.form, *]

/-- The terms of a position, with forms that are equal if they are written alike. -/
private def termsOf (position : Position) : Checked { terms : List (Term cx) // Term.sum terms = position.game } :=
  match Judge.termsOf (cx := cx) position { parts := [] } with
  | .error failure _ => .error failure
  | .ok ⟨terms, same⟩ _ =>
    let plain : Term cx → Term cx
      | .form negated node => .form negated (unnumbered node)
      | term => term
    pure ⟨terms.map plain, by
      rw [← same, Term.sum, List.map_map]
      exact congrArg _ (List.map_congr_left fun term _ => by cases term <;> simp [plain, Term.game, Node.game, form_unnumbered])⟩

private abbrev arenaOf (cx : Context) := drawnArena (sumOptions (cx := cx)) cx.play

/-- A table in which each player's rows are a trap with no endless path. -/
private structure Solved (cx : Context) where
  table : Table (List (Term cx) × Player)
  valid : table.Valid (arenaOf cx)
  ends : ∀ player, (Scope.among table.next (table.rowsOf (arenaOf cx) player)).rows.isEmpty = true

/-- Who wins the position by this row, if anybody does. -/
private def Solved.winner (solved : Solved cx) (row : Nat) (position : Position) (starter : Player) :
    Checked { winner : Option Player // ∀ p, position.game.Wins cx.play p starter ↔ winner = some p } := do
  let ⟨terms, same⟩ ← termsOf (cx := cx) position
  let table := solved.table
  if about : row < table.rows.size ∧ table.vertex row = (terms, starter) then
    have notLoses {p content} (owns : table.Owns (arenaOf cx) p content row) : ¬ position.game.Wins cx.play p.opponent starter :=
      fun wins => (solved.valid.trap p content).not_loses owns (about.2 ▸ (sum_same terms).symm.wins (same ▸ wins))
    match found : table.winner (arenaOf cx) row with
    | some winner =>
      have owns : table.Owns (arenaOf cx) winner False row := ⟨about.1, .inl found⟩
      have wins := (solved.valid.trap winner False).wins
        (fun _ isPath owned => no_path (solved.ends winner) isPath fun i => Table.mem_rowsOf.2 (owned i)) owns
      return ⟨some winner, fun p => by
        rw [about.2] at wins
        rcases winner.eq_or_opponent p with rfl | rfl
        · exact iff_of_true (same ▸ (sum_same terms).wins wins) rfl
        · exact iff_of_false (notLoses owns) (by simp)⟩
    | none =>
      if drawn : table.kind row = .draws then
        return ⟨none, fun p => iff_of_false (by simpa using notLoses (p := p.opponent) ⟨about.1, .inr ⟨trivial, drawn⟩⟩) nofun⟩
      else reject s!"step {row + 1} has no verdict"
  else reject s!"step {row + 1} is about another position"

/-- The names of the moves after which the player wins, or of the others. -/
private def Solved.movesWhere (solved : Solved cx) (starter player : Player) (wins : Bool) :
    (moves : List (String × Position)) → List Nat → Checked { names : List String // ∀ name, name ∈ names ↔
      ∃ next, (name, next) ∈ moves ∧ (next.game.Wins cx.play player starter.opponent ↔ wins) }
  | [], _ => pure ⟨[], by simp⟩
  | _, [] => reject "a move has no step"
  | (name, next) :: later, row :: rows => do
    let ⟨winner, verdict⟩ ← solved.winner row next starter.opponent
    let ⟨names, exact⟩ ← solved.movesWhere starter player wins later rows
    return ⟨if winner = some player ↔ wins then name :: names else names, fun other => by
      have := verdict player
      have := exact other
      grind⟩

private def Solved.meets (solved : Solved cx) (position : Position) (row : Nat) :
    (claim : Verified.Claim) → Checked (PLift (claim.Holds cx.play position))
  | .wins starter claimed => do
    let ⟨winner, verdict⟩ ← solved.winner row position starter
    if same : winner = some claimed then return ⟨(verdict claimed).2 same⟩ else reject s!"step {row + 1} has another verdict"
  | .draw starter => do
    let ⟨none, verdict⟩ ← solved.winner row position starter | reject s!"step {row + 1} has another verdict"
    return ⟨fun p wins => nomatch (verdict p).1 wins⟩
  | .winningMoves starter claimed => do
    if solved.table.kind row != .replies then reject s!"step {row + 1} must be `replies`"
    let ⟨names, exact⟩ ← solved.movesWhere starter starter true (position.moves starter) (solved.table.next row)
    if same : names = claimed then return ⟨by simpa only [Verified.Claim.Holds, same, iff_true] using exact⟩
    else reject s!"the winning moves are {excerpt (" ".intercalate names)}"
  | .safeMoves starter claimed => do
    if solved.table.kind row != .replies then reject s!"step {row + 1} must be `replies`"
    let ⟨names, exact⟩ ← solved.movesWhere starter starter.opponent false (position.moves starter) (solved.table.next row)
    if same : names = claimed then return ⟨by simpa [Verified.Claim.Holds, same] using exact⟩
    else reject s!"the winning or drawing moves are {excerpt (" ".intercalate names)}"
  | _ => reject "a proof about endless play claims wins, draws and winning moves"

private def Solved.meetsAll (solved : Solved cx) (position : Position) (row : Nat) :
    (claims : List Verified.Claim) → Checked (PLift (∀ claim ∈ claims, claim.Holds cx.play position))
  | [] => pure ⟨nofun⟩
  | claim :: later => do
    let ⟨first⟩ ← solved.meets position row claim
    let ⟨others⟩ ← solved.meetsAll position (row + 1) later
    return ⟨List.forall_mem_cons.2 ⟨first, others⟩⟩

private def checkSum (state : Finite.State) (rows : Array Row) : Checked Proved := do
  let cx := state.cx
  let ⟨terms, _⟩ ← termsOf (cx := cx) state.head.position
  let starters := state.waiting.map fun
    | .wins starter _ | .draw starter | .winningMoves starter _ | .safeMoves starter _ => starter
    | _ => .left
  -- The kernel stops at a limit on moves, where the table would not.
  for term in terms do
    if let .error failure _ := (Judge.options .left term *> Judge.options .right term) state.store then throw failure
  let table ← Table.lay (arenaOf cx) rows (starters.map (terms, ·)).toArray
  let valid ← (table.check_sound (arena := arenaOf cx) alternating_alternates).attach
  let isEnding (player : Player) := (Scope.among table.next (table.rowsOf (arenaOf cx) player)).rows.isEmpty
  if ends : isEnding .left ∧ isEnding .right then
    let solved : Solved cx := { table, valid := valid.property, ends := fun | .left => ends.1 | .right => ends.2 }
    return ⟨.finite state.head, state.enough (← solved.meetsAll state.head.position 0 state.waiting).down⟩
  else reject "a winner's strategy lets play go on for ever"

def sumBranch : Branch where
  State := Finite.State × Array Row
  Step _ := Row
  start head _ := return (← Finite.start (← withoutDraw head) [], #[])
  read _ := readRow
  step := fun (state, rows) row => pure (state, rows.push row)
  finish := fun (state, rows) => checkSum state rows

end Verified.Endless
