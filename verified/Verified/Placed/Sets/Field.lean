import Verified.Placed.Sets.Placing
import Verified.Placed.Stencils

/-! # Telling a placing game by its rules, and its cells as masks -/

namespace Verified.Placed

/-- A move that writes a stone on an empty cell: that cell, and what it asks of one other. -/
private def asPlacement (blank stone : Nat) (move : Pattern) : Option (Nat × Option Test) :=
  match move with
  | [played] => if played.codes = [blank] ∧ played.written = some stone then some (played.cell, none) else none
  | [first, second] =>
    if first.codes = [blank] ∧ first.written = some stone ∧ second.written = none then some (first.cell, second)
    else if second.codes = [blank] ∧ second.written = some stone ∧ first.written = none then some (second.cell, first)
    else none
  | _ => none

private theorem of_asPlacement {blank stone cell : Nat} {move : Pattern} {other : Option Test}
    (found : asPlacement blank stone move = some (cell, other)) (b : Board) :
    (move.isOn b ↔ b cell = blank ∧ ∀ test ∈ other, b test.cell ∈ test.codes) ∧ move.rewrite b = b.put cell stone := by
  unfold asPlacement at found
  repeat' split at found
  all_goals cases found
  all_goals
    refine ⟨by simp [Pattern.isOn, *, and_comm], funext fun k => ?_⟩
    simp only [Pattern.rewrite, Pattern.writes, List.findSome?_cons, List.findSome?_nil, Board.put, *]
    grind

namespace Placing
variable (game : Placing)

/-- What the rules would come to, if they are those of a placing game. Nothing is proved of it. -/
private def guess (rules : Rules) (blank : Nat) : Placing :=
  let stoneOf (side : Side) := (side.moves.flatten.findSome? (·.written)).getD 0
  let moves := rules.left.moves.filterMap (asPlacement blank (stoneOf rules.left))
  let cellsOf (cells : List Nat) : Bits := cells.foldl (· ||| .only ·) .empty
  let free := cellsOf ((moves.filter (·.2.isNone)).map (·.1))
  let held := moves.filterMap fun (cell, other) => if free.has cell then none else other.map (cell, ·)
  let (cell, support) := (held.head?.map fun (cell, test) => (cell, test.cell)).getD (0, 0)
  let setsOf (side : Side) := side.goals.flatMap (·.patterns)
  { blank, free
    leftStone := stoneOf rules.left
    rightStone := stoneOf rules.right
    held := cellsOf (held.map (·.1))
    supports := if held.isEmpty then [stoneOf rules.left, stoneOf rules.right] else (held.flatMap (·.2.codes)).eraseDups
    later := (support - cell).toUInt8
    earlier := (cell - support).toUInt8
    leftSets := setsOf rules.left
    rightSets := setsOf rules.right
    stuck := rules.stuck.winner .left }

/-- Whether each of the moves is on a playable cell, and each playable cell has one. -/
private def hasMoves (moves : List (Option (Nat × Option Test))) : Bool :=
  moves.all (·.any fun (cell, other) => game.free.has cell ||
    game.held.has cell && other.any fun test => test.cell = game.support cell && test.codes.all (· ∈ game.supports)) &&
  game.free.members.all (fun cell => some (cell, none) ∈ moves) &&
  game.held.members.all fun cell => game.supports.all fun code => moves.any (·.any fun (played, other) =>
    played = cell && other.any fun test => test.cell = game.support cell && code ∈ test.codes)

private def FitsSide (rules : Rules) (p : Player) : Prop :=
  game.hasMoves ((rules.side p).moves.map (asPlacement game.blank (game.stone p))) ∧
  game.sets p = (rules.side p).goals.flatMap (·.patterns) ∧
  (∀ stage ∈ (rules.side p).goals, stage.wins) ∧ (∀ set ∈ game.sets p, ∀ test ∈ set, test.codes = [game.stone p]) ∧
  rules.stuck.winner p = game.stuck ∧
  game.stone p ≠ game.blank ∧ game.stone p ≠ game.stone p.opponent ∧ game.stone p ∈ game.supports

private instance (rules : Rules) (p : Player) : Decidable (game.FitsSide rules p) := by unfold FitsSide; infer_instance

variable {game} {rules : Rules} {p : Player} {b : Board}

private theorem moves_iff {moves : List Pattern} {b' : Board}
    (has : game.hasMoves (moves.map (asPlacement game.blank (game.stone p)))) :
    b' ∈ (moves.filter (·.isOn b)).map (·.rewrite b) ↔ ∃ cell, game.Playable b cell ∧ b' = game.play p b cell := by
  simp only [hasMoves, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, Option.any_eq_true, List.forall_mem_map,
    Bits.mem_members, Bits.has_eq, Bool.or_eq_true, decide_eq_true_eq] at has
  obtain ⟨⟨legal, free⟩, held⟩ := has
  simp only [List.mem_map, List.mem_filter] at free held ⊢
  constructor
  · rintro ⟨move, ⟨listed, on⟩, rfl⟩
    obtain ⟨⟨cell, other⟩, found, rests⟩ := legal move listed
    have ⟨asks, makes⟩ := of_asPlacement found b
    refine ⟨cell, ⟨(asks.1 on).1, rests.imp_right (.imp_right ?_)⟩, makes⟩
    rintro ⟨test, asked, same, codes⟩
    exact codes _ (same ▸ (asks.1 on).2 test asked)
  · rintro ⟨cell, ⟨empty, isFree | ⟨isHeld, full⟩⟩, rfl⟩
    · obtain ⟨move, listed, found⟩ := free cell isFree
      have ⟨asks, makes⟩ := of_asPlacement found b
      exact ⟨move, ⟨listed, asks.2 ⟨empty, nofun⟩⟩, makes⟩
    · obtain ⟨_, ⟨move, listed, rfl⟩, ⟨_, _⟩, found, rfl, test, rfl, same, code⟩ := held cell isHeld _ full
      have ⟨asks, makes⟩ := of_asPlacement found b
      exact ⟨move, ⟨listed, asks.2 ⟨empty, by simpa [same] using code⟩⟩, makes⟩

open Classical in
private theorem winner_eq (fits : game.FitsSide rules p.opponent) :
    rules.winner p b = if game.Filled p.opponent b then some p.opponent else none := by
  obtain ⟨-, sets, wins, stones, -⟩ := fits
  have filled : game.Filled p.opponent b ↔ (game.sets p.opponent).any (·.isOn b) := by
    simp only [Filled, HasSet, List.any_eq_true, Pattern.isOn, List.all_eq_true]
    exact exists_congr fun set => and_congr_right fun listed =>
      forall₂_congr fun test member => by simp [stones set listed test member]
  rw [sets, List.any_flatMap, ← List.isSome_find?] at filled
  unfold Rules.winner
  cases found : (rules.side p.opponent).goals.find? (·.patterns.any (·.isOn b)) with
  | none => simp [filled, found]
  | some stage => simp [filled, found, wins stage (List.mem_of_find?_eq_some found)]

private theorem describes (fits : ∀ p, game.FitsSide rules p) (ends : rules.ends = [])
    (blank : game.blank ∉ game.supports) :
    game.Describes rules where
  options p b b' := by
    rw [Rules.options, winner_eq (fits _), ends, ← moves_iff (fits p).1]
    by_cases filled : game.Filled p.opponent b <;> simp [filled]
  won p b filled := by simp [Rules.result, winner_eq (fits _), filled]
  stuck p b open_ := by simpa [Rules.result, winner_eq (fits _), open_] using (fits p).2.2.2.2.1
  stone_ne_blank p := (fits p).2.2.2.2.2.1
  stones_differ p := (fits p).2.2.2.2.2.2.1
  stone_supports p := (fits p).2.2.2.2.2.2.2
  blank_supports := blank

end Placing

/-- A placing game, ready for work on grids. -/
structure Field (rules : Rules) extends Placing where
  is : toPlacing.Describes rules
  left : Stencils leftSets
  right : Stencils rightSets
  live : ∀ code ∈ blank :: supports, IsLive code
  of_held : ∀ cell, held.get cell → earlier.toNat ≤ cell ∧ ¬ free.get cell
  /-- Whether every cell that matters is free. -/
  allFree : Option (PLift ((∀ cell, ¬ held.get cell) ∧ ∀ p, ∀ set ∈ toPlacing.sets p, ∀ test ∈ set, free.get test.cell))

namespace Field
variable {rules : Rules}

def make? (rules : Rules) (blank : Nat) : Option (Field rules) := do
  let game := Placing.guess rules blank
  if fits : (game.FitsSide rules .left ∧ game.FitsSide rules .right) ∧ rules.ends = [] ∧ game.blank ∉ game.supports ∧
      (∀ code ∈ game.blank :: game.supports, IsLive code) ∧
      ∀ cell ∈ game.held.members, game.earlier.toNat ≤ cell ∧ ¬ game.free.get cell then
    return { game with
      is := Placing.describes (fun | .left => fits.1.1 | .right => fits.1.2) fits.2.1 fits.2.2.1
      left := ← Stencils.make? _
      right := ← Stencils.make? _
      live := fits.2.2.2.1
      of_held := fun cell held => fits.2.2.2.2 cell (Bits.mem_members.2 held)
      allFree :=
        if all : game.held.isEmpty ∧ ∀ p ∈ [Player.left, .right], ∀ set ∈ game.sets p, ∀ test ∈ set,
            game.free.has test.cell then
          some ⟨by simp [Bits.isEmpty_iff.1 all.1], fun p => by simpa using all.2 p (by cases p <;> simp)⟩
        else none }
  else none

variable (field : Field rules)

@[inline] def stencils : (p : Player) → Stencils (field.sets p)
  | .left => field.left
  | .right => field.right

@[inline] def empty (g : Grid) : Bits := g.holding field.blank

@[inline] def stones (p : Player) (g : Grid) : Bits := g.holding (field.stone p)

/-- The cells that can support. -/
@[inline] def full (g : Grid) : Bits := g.among field.supports

/-- The held cells whose supports are among these. -/
@[inline] def above (cells : Bits) : Bits := field.held &&& (cells >>> field.later) <<< field.earlier

@[inline] def playable (g : Grid) : Bits := field.empty g &&& (field.free ||| field.above (field.full g))

def isFilled (p : Player) (g : Grid) : Bool := (field.stencils p).anyWithin (field.stones p g)

@[inline] def put (p : Player) (g : Grid) (cell : Nat) : Grid := g.put (.only cell) (field.stone p)

variable {field} {g : Grid} {p : Player} {cell : Nat} {cells : Bits}

private theorem live_stone : IsLive (field.stone p) := field.live _ (.tail _ (field.is.stone_supports p))

@[simp] theorem get_empty : (field.empty g).get cell ↔ g.codes cell = field.blank :=
  Grid.get_holding (field.live _ (.head _))

@[simp] theorem get_stones : (field.stones p g).get cell ↔ g.codes cell = field.stone p := Grid.get_holding live_stone

@[simp] theorem get_full : (field.full g).get cell ↔ g.codes cell ∈ field.supports :=
  Grid.get_among fun code listed => field.live code (.tail _ listed)

@[simp] theorem get_above : (field.above cells).get cell ↔ field.held.get cell ∧ cells.get (field.support cell) := by
  simp only [above, Bits.get_and, Bool.and_eq_true]
  exact and_congr_right fun held => by simp [(field.of_held cell held).1, Bits.lt_of_get held, Placing.support]

@[simp] theorem get_playable : (field.playable g).get cell ↔ field.Playable g.codes cell := by
  simp [playable, Placing.Playable, Placing.Rests]

theorem isFilled_iff : field.isFilled p g ↔ field.Filled p g.codes := by
  simp [isFilled, Stencils.anyWithin_iff, Placing.Filled, Placing.HasSet]

theorem codes_put (playable : field.Playable g.codes cell) : (field.put p g cell).codes = field.play p g.codes cell :=
  Grid.codes_put_only live_stone.2 playable.lt

end Field
end Verified.Placed
