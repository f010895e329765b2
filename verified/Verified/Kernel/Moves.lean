import Verified.Kernel.Store

/-! # The moves of terms and sums -/

namespace Verified.Judge
open Game
variable {cx : Context}

private theorem hasOptions_map {α : Type} {g : Game} {p : Player} {term : α → Term cx} {options : List α}
    (has : HasOptions g p (fun option => (term option).game) options) :
    HasOptions g p Term.game (options.map term) := by
  intro x
  simp only [has x, List.mem_map]
  grind

/-- The player's options in a term, in order. -/
def options (p : Player) : (term : Term cx) → Judge cx { options : List (Term cx) // HasOptions term.game p Term.game options }
  | .board negated rules grid =>
    pure ⟨(cx.boards[rules].options (p.under negated) grid).map (.board negated rules),
      hasOptions_map (.signed fun _ => by
        simp only [Rules.moves_game, Patterns.mem_options]
        grind)⟩
  | .general negated rules state => do
    let ⟨options, listed⟩ ← cx.generals[rules].options (p.under negated) state
    return ⟨options.map (.general negated rules), hasOptions_map (.signed fun _ => by simp only [listed]; exact .rfl)⟩
  | .form negated node => do
    let ⟨options, has⟩ ← compute (Arithmetic.options (p.under negated) node)
    return ⟨options.map (.form negated), hasOptions_map has.signed⟩

/-- The moves of a sum are those that put a listed option in the place of a term. The places count from `start`. -/
def AreMoves (p : Player) (terms : List (Term cx)) (start : Nat) (moves : List (Nat × Term cx)) : Prop :=
  (∀ move ∈ moves, start ≤ move.1) ∧
    HasOptions (Term.sum terms) p (fun move => Term.sum (terms.set (move.1 - start) move.2)) moves

private theorem AreMoves.cons {p : Player} {term : Term cx} {terms options : List (Term cx)} {start : Nat}
    {moves : List (Nat × Term cx)} (has : HasOptions term.game p Term.game options)
    (later : AreMoves p terms (start + 1) moves) :
    AreMoves p (term :: terms) start (options.map (start, ·) ++ moves) := by
  have shifted (move) (listed : move ∈ moves) :
      Term.sum ((term :: terms).set (move.1 - start) move.2) =
        term.game + Term.sum (terms.set (move.1 - (start + 1)) move.2) := by
    rw [show move.1 - start = move.1 - (start + 1) + 1 by have := later.1 move listed; omega]
    rfl
  refine ⟨fun move => by have := later.1 move; grind, fun x => moves_add.trans ⟨?_, ?_⟩⟩
  · rintro (⟨_, move, rfl⟩ | ⟨_, move, rfl⟩)
    · obtain ⟨option, listed, rfl⟩ := (has _).1 move
      exact ⟨(start, option), by simp [listed], by simp only [Nat.sub_self]; rfl⟩
    · obtain ⟨option, listed, same⟩ := (later.2 _).1 move
      exact ⟨option, by simp [listed], same ▸ (shifted option listed).symm⟩
  · rintro ⟨move, listed, rfl⟩
    rcases List.mem_append.1 listed with own | other
    · obtain ⟨option, found, rfl⟩ := List.mem_map.1 own
      exact .inl ⟨_, (has _).2 ⟨option, found, rfl⟩, by simp only [Nat.sub_self]; rfl⟩
    · exact .inr ⟨_, (later.2 _).2 ⟨move, other, rfl⟩, shifted move other⟩

/-- The player's moves in a sum, for which the proof has `room` answers. -/
def moves (p : Player) (room : Nat) (start : Nat) :
    (terms : List (Term cx)) → Judge cx { moves // AreMoves p terms start moves }
  | [] => pure ⟨[], nofun, fun _ => by simp [Term.sum]⟩
  | term :: later => do
    let own ← options p term
    if own.val.length > room then reject "a reply has no answer" else
    let rest ← moves p (room - own.val.length) (start + 1) later
    return ⟨own.val.map (start, ·) ++ rest, .cons own.property rest.property⟩

/-- One of Left's options in a term. -/
abbrev LeftOption (term : Term cx) := { option : Term cx // Moves .left term.game option.game }

def illegal {α : Type} : Judge cx α := reject "the winner's move is illegal"

/-- Left's move with this number. -/
def play (number : Nat) : (term : Term cx) → Judge cx (LeftOption term)
  | .board negated rules grid =>
    match played : cx.boards[rules].play (Player.left.under negated) grid number with
    | some next => pure ⟨.board negated rules next, moves_signed.2 ⟨_, ⟨_, Patterns.move_of_play played, rfl⟩, rfl⟩⟩
    | none => illegal
  | term => do
    let ⟨options, has⟩ ← options .left term
    if inside : number < options.length then
      return ⟨options[number], (has _).2 ⟨_, List.getElem_mem inside, rfl⟩⟩
    else illegal

/-- Left's move in a general term that leaves this state. -/
def leave (next : List Nat) : (term : Term cx) → Judge cx (LeftOption term)
  | .general negated rules state => do
    cx.generals[rules].admit next
    let some ⟨listed⟩ := cx.generals[rules].isOption (Player.left.under negated) state next | illegal
    return ⟨.general negated rules next, moves_signed.2 ⟨_, ⟨next, listed, rfl⟩, rfl⟩⟩
  | _ => illegal

/-- Left's move in a Nim heap that leaves this smaller one. -/
def shrink (smaller : Node) : (term : Term cx) → Judge cx (LeftOption term)
  | .form negated node =>
    match node.heap?, smaller.heap? with
    | some ⟨n, before⟩, some ⟨m, after⟩ =>
      if less : m < n then pure ⟨.form negated smaller, moves_signed.2 ⟨smaller.game, before ▸ after ▸ Moves.nim less, rfl⟩⟩
      else illegal
    | _, _ => illegal
  | _ => illegal

/-- Checks that Left has no move. -/
def stuck : (terms : List (Term cx)) → Judge cx (PLift (∀ x, ¬ Moves .left (Term.sum terms) x))
  | [] => pure ⟨fun _ => not_moves_zero⟩
  | term :: later => do
    let ⟨[], has⟩ ← options .left term | reject "the winner is not stuck"
    let ⟨rest⟩ ← stuck later
    return ⟨fun _ summed => by
      rcases moves_add.1 summed with ⟨_, move, -⟩ | ⟨_, move, -⟩
      · simpa using (has _).1 move
      · exact rest _ move⟩

end Verified.Judge
