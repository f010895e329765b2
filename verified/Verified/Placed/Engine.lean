import Verified.Placed.Maps
import Verified.Placed.Sets.Field

/-! # The moves and results of the specification, computed on grids -/

namespace Verified.Placed

/-- A player's goals as stencils. -/
inductive Goals : List Stage → Type where
  | nil : Goals []
  | cons {later : List Stage} (stage : Stage) : Stencils stage.patterns → Goals later → Goals (stage :: later)

def Goals.make? : (stages : List Stage) → Option (Goals stages)
  | [] => some .nil
  | stage :: later => return .cons stage (← Stencils.make? _) (← make? later)

def Goals.find? (g : Grid) : {stages : List Stage} → Goals stages → Option Stage
  | _, .nil => none
  | _, .cons stage stencils later => if stencils.anyOn g then stage else later.find? g

theorem Goals.find?_eq {g : Grid} {stages : List Stage} (goals : Goals stages) :
    goals.find? g = stages.find? (·.patterns.any (·.isOn g.codes)) := by
  induction goals with
  | nil => rfl
  | cons stage stencils later ih => rw [find?, List.find?_cons, stencils.anyOn_eq, ih]; split <;> simp only [*]

structure Engine (rules : Rules) where
  leftMoves : Stencils rules.left.moves
  rightMoves : Stencils rules.right.moves
  leftGoals : Goals rules.left.goals
  rightGoals : Goals rules.right.goals
  ends : Stencils rules.ends
  /-- The placing game that the rules come to, if they do. -/
  field : Option (Field rules)

namespace Engine
variable {rules : Rules} (engine : Engine rules)

def make? (rules : Rules) (blank : Nat) : Option (Engine rules) :=
  return ⟨← Stencils.make? _, ← Stencils.make? _, ← Goals.make? _, ← Goals.make? _, ← Stencils.make? _,
    Field.make? rules blank⟩

@[inline] def moves : (p : Player) → Stencils (rules.side p).moves
  | .left => engine.leftMoves
  | .right => engine.rightMoves

@[inline] def goals : (p : Player) → Goals (rules.side p).goals
  | .left => engine.leftGoals
  | .right => engine.rightGoals

def winner (mover : Player) (g : Grid) : Option Player :=
  ((engine.goals mover.opponent).find? g).map fun stage => if stage.wins then mover.opponent else mover

def result (mover : Player) (g : Grid) : Option Player := (engine.winner mover g).or (rules.stuck.winner mover)

@[inline] private def differing (one other : Grid) : Bits :=
  (one.plane0 ^^^ other.plane0) ||| (one.plane1 ^^^ other.plane1) ||| (one.plane2 ^^^ other.plane2) |||
    (one.plane3 ^^^ other.plane3)

/-- The order of two options of a grid. Nothing is proved of it: any is sound. -/
private def precedes (g one other : Grid) : Bool :=
  let cell := (differing one other).least
  let hasChanged (option : Grid) := !(differing g option &&& cell).isEmpty
  hasChanged one && (!hasChanged other || one.codes cell.first.toNat < other.codes cell.first.toNat)

/-- Puts an option in its place, unless it is there. -/
private def insert (g option : Grid) : List Grid → List Grid
  | [] => [option]
  | first :: later =>
    if precedes g option first then option :: first :: later
    else if option = first then first :: later
    else first :: insert g option later

/-- The different options in order. -/
def options (mover : Player) (g : Grid) : List Grid :=
  match engine.field with
  | some field => if field.isFilled mover.opponent g then [] else (field.playable g).members.map (field.put mover g)
  | none =>
    if (engine.winner mover g).isSome || engine.ends.anyOn g then
      [] else ((engine.moves mover).made g).foldr (insert g) []

/-- The option with this number. -/
def play (mover : Player) (g : Grid) (number : Nat) : Option Grid :=
  match engine.field with
  | some field =>
    let cells := field.playable g
    let cell := (Bits.nth cells.lo cells.hi (min number 128)).toNat
    if cells.has cell && !field.isFilled mover.opponent g then field.put mover g cell else none
  | none => (engine.options mover g)[number]?

variable {engine} {mover : Player} {g : Grid}

theorem winner_eq : engine.winner mover g = rules.winner mover g.codes := by rw [winner, Goals.find?_eq]; rfl

theorem result_eq : engine.result mover g = rules.result mover g.codes := by rw [result, winner_eq]; rfl

private theorem mem_inserted {option : Grid} (options : List Grid) :
    option ∈ options.foldr (insert g) [] ↔ option ∈ options := by
  have once (new : Grid) (others : List Grid) : option ∈ insert g new others ↔ option = new ∨ option ∈ others := by
    fun_induction insert g new others <;> grind
  induction options <;> simp [*]

theorem mem_options {b : Board} :
    (∃ next ∈ engine.options mover g, next.codes = b) ↔ b ∈ rules.options mover g.codes := by
  unfold options
  split
  next field _ =>
    rw [field.is.options, ← Field.isFilled_iff]
    split
    · simp [*]
    · have := @Field.codes_put _ field g mover
      simp only [List.mem_map, Bits.mem_members, Field.get_playable]
      grind
  next =>
    rw [Rules.options, winner_eq, Stencils.anyOn_eq]
    split
    · simp
    · simp only [mem_inserted, Stencils.mem_made]

theorem options_nil : engine.options mover g = [] ↔ rules.options mover g.codes = [] := by
  simp only [List.eq_nil_iff_forall_not_mem, ← engine.mem_options]
  exact ⟨fun stuck _ ⟨next, move, _⟩ => stuck next move, fun stuck next move => stuck _ ⟨next, move, rfl⟩⟩

theorem move_of_play {number : Nat} {next : Grid} (played : engine.play mover g number = some next) :
    next.codes ∈ rules.options mover g.codes := by
  unfold play at played
  split at played
  next field _ =>
    simp only [Option.ite_none_right_eq_some, Bool.and_eq_true, Bits.has_eq, Field.get_playable, Bool.not_eq_true',
      ← Bool.not_eq_true, Field.isFilled_iff, Option.some.injEq] at played
    exact (field.is.options ..).2 ⟨played.1.2, _, played.1.1, played.2 ▸ Field.codes_put played.1.1⟩
  next => exact engine.mem_options.1 ⟨next, List.mem_of_getElem? played, rfl⟩

include engine in
theorem stays_small (p : Player) (b : Board) (small : b.IsSmall) : ∀ b' ∈ rules.options p b, b'.IsSmall := by
  intro b' move cell
  unfold Rules.options at move
  split at move
  · cases move
  obtain ⟨pattern, listed, rfl⟩ := List.mem_map.1 move
  unfold Pattern.rewrite
  cases written : pattern.writes cell with
  | none => exact small cell
  | some code =>
    obtain ⟨test, member, found⟩ := List.exists_of_findSome?_eq_some written
    exact ((engine.moves p).fits _ (List.mem_filter.1 listed).1 test member).2.2 code
      (Option.ite_none_right_eq_some.1 found).2

end Engine
end Verified.Placed
