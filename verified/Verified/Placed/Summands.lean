import Verified.Placed.Witnesses
import Verified.Kernel.General

/-! # Placed patterns with no goal, as summands in the kernel

A state is the list of a board's codes. The work is done on grids. -/

namespace Verified.Placed
open Game
variable {game : Ruleset} {p : Player} {b : Board} {state next : List Nat} {size : Nat}

private def Board.EndsAt (b : Board) (size : Nat) : Prop := ∀ cell, size ≤ cell → b cell = 0

private theorem ofList_toList {cell : Nat} : Board.ofList (b.toList size) cell = if cell < size then b cell else 0 := by
  unfold Board.ofList Board.toList
  split <;> simp [*]

theorem Ruleset.mem_options :
    next ∈ game.options p state ↔ ∃ b ∈ game.rules.options p (.ofList state), b.toList (game.rows * game.cols) =
        next := by
  simp [Ruleset.options, Board.toList]

private theorem exists_move {rules : Rules} {b' : Board} (move : b' ∈ rules.options p b) :
    ∃ pattern ∈ (rules.side p).moves, pattern.isOn b ∧ b' = pattern.rewrite b := by
  unfold Rules.options at move
  grind

/-- No move changes a wall, so none leaves the board. -/
private theorem ofList_option (engine : Engine game.rules) (ends : (Board.ofList state).EndsAt (game.rows * game.cols))
    (move : b ∈ game.rules.options p (.ofList state)) :
    Board.ofList (b.toList (game.rows * game.cols)) = b ∧ b.EndsAt (game.rows * game.cols) := by
  suffices b.EndsAt (game.rows * game.cols) from ⟨funext fun cell => by have := this cell; grind [ofList_toList], this⟩
  obtain ⟨pattern, listed, on, rfl⟩ := exists_move move
  intro cell outside
  suffices pattern.writes cell = none by simpa [Pattern.rewrite, this] using ends cell outside
  refine List.findSome?_eq_none_iff.2 fun test member => if_neg fun same => ?_
  have wall : 0 ∈ test.codes := by simpa [same, ends cell outside] using List.all_eq_true.1 on test member
  exact absurd (((engine.moves p).fits _ listed test member).2.1 0 wall).1 (by decide)

private theorem same_board (engine : Engine game.rules) (short : state.length ≤ game.rows * game.cols) :
    ofOptions game.options state ≡ ofOptions game.rules.options (.ofList state) := by
  refine .of_positions _ _ (fun (state : List Nat) (b : Board) =>
      Board.ofList state = b ∧ b.EndsAt (game.rows * game.cols)) ?_ ?_
    ⟨rfl, fun cell outside => by simp [ofOptions, Board.ofList, show state.length ≤ cell by omega]⟩
  · rintro p state _ _ ⟨rfl, ends⟩ moved
    obtain ⟨b, move, rfl⟩ := Ruleset.mem_options.1 moved
    exact ⟨b, move, ofList_option engine ends move⟩
  · rintro p state _ b ⟨rfl, ends⟩ move
    exact ⟨_, Ruleset.mem_options.2 ⟨b, move, rfl⟩, ofList_option engine ends move⟩

private theorem same_image {rules : Rules} {m : Symmetry} (engine : Engine rules) (keeps : m.keeps rules) (g : Grid) :
    ofOptions rules.options g.codes ≡ signed m.negates (ofOptions rules.options (m.grid g).codes) := by
  refine .of_positions _ _ (fun (b image : Board) => image = m.image b ∧ b.IsSmall) ?_ ?_
    ⟨Symmetry.codes_grid keeps g, fun _ => Grid.codes_lt⟩
  · rintro p b _ next ⟨rfl, small⟩ move
    exact ⟨_, (Symmetry.options_image keeps small _).2 ⟨next, move, rfl⟩, rfl, engine.stays_small p b small _ move⟩
  · rintro p b _ _ ⟨rfl, small⟩ moved
    obtain ⟨next, move, same⟩ := (Symmetry.options_image keeps small _).1 moved
    exact ⟨next, move, same, engine.stays_small p b small _ move⟩

private theorem lasts {scale : Scale}
    (lowers : ∀ p, ∀ move ∈ (game.rules.side p).moves, scale.lowers (game.rows * game.cols) move)
    (state : List Nat) : Lasts (scale.total (game.rows * game.cols) (.ofList state)) (ofOptions game.options state) :=
        by
  refine Lasts.of_measure (ofOptions game.options state) (fun _ => True)
    (fun state => scale.total (game.rows * game.cols) (.ofList state))
      (fun p state _ _ moved => ⟨trivial, ?_⟩) state trivial
  obtain ⟨_, move, rfl⟩ := Ruleset.mem_options.1 moved
  obtain ⟨pattern, listed, on, rfl⟩ := exists_move move
  have same (b : Board) (size n : Nat) (within : n ≤ size) :
      scale.total n (.ofList (b.toList size)) = scale.total n b := by
    induction n <;> grind [Scale.total, sumBelow, ofList_toList]
  exact Nat.lt_of_le_of_lt (Nat.le_of_eq (same _ _ _ (Nat.le_refl _))) (Scale.total_lt (lowers p _ listed) on)

/-- The order of the boards of one size. Nothing is proved of it: any is sound. -/
private def compareGrids (g h : Grid) : Ordering :=
  (compare g.hi0 h.hi0).then <| (compare g.lo0 h.lo0).then <| (compare g.hi1 h.hi1).then <|
    (compare g.lo1 h.lo1).then <|
    (compare g.hi2 h.hi2).then <| (compare g.lo2 h.lo2).then <| (compare g.hi3 h.hi3).then <| compare g.lo3 h.lo3

namespace Prepared
variable (prepared : Prepared game)

private def options (p : Player) (state : List Nat) :
    { listed : List (List Nat) // ∀ next, next ∈ listed ↔ next ∈ game.options p state } :=
  match Grid.ofCodes? prepared.shape state with
  | none => ⟨game.options p state, fun _ => .rfl⟩
  | some ⟨g, same⟩ => ⟨(prepared.engine.options p g).map (·.toList (game.rows * game.cols)), fun next => by
      simp only [Ruleset.mem_options, ← same, ← prepared.engine.mem_options, List.mem_map, Grid.toList_eq]
      grind⟩

private def isDead (state : List Nat) : Bool :=
  (Grid.ofCodes? prepared.shape state).any fun g =>
    prepared.engine.ends.anyOn g.val ||
      !(prepared.engine.moves .left).anyOn g.val && !(prepared.engine.moves .right).anyOn g.val

private theorem of_isDead (dead : prepared.isDead state) : ofOptions game.options state ≡ 0 := by
  obtain ⟨⟨g, same⟩, -, dead⟩ := (Option.any_eq_true ..).1 dead
  simp only [Stencils.anyOn_eq, same] at dead
  refine .zero fun p _ ⟨_, moved, _⟩ => ?_
  obtain ⟨_, move, -⟩ := Ruleset.mem_options.1 moved
  unfold Rules.options at move
  simp only [ofOptions] at move
  cases p <;> grind

/-- The least of a grid and its images, with its sign. Of two that are equal, the one that is not negated. -/
private def leastGrid (negated : Bool) (g : Grid) :
    { least : Bool × Grid // signed least.1 (ofOptions game.rules.options least.2.codes) ≡ signed negated
        (ofOptions game.rules.options g.codes) } :=
  prepared.maps.foldl (init := ⟨(negated, g), .refl _⟩) fun best ⟨m, keeps⟩ =>
    let image := m.grid g
    if ((compareGrids image best.val.2).then (compare (negated ^^ m.negates) best.val.1)).isLT then
      ⟨(negated ^^ m.negates, image), signed_signed ▸ ((same_image prepared.engine keeps g).signed negated).symm⟩
    else best

private def least (negated : Bool) (state : List Nat) :
    { least : Bool × List Nat // signed least.1 (ofOptions game.options least.2) ≡ signed negated
        (ofOptions game.options state) } :=
  let size := game.rows * game.cols
  Option.getD (dflt := ⟨(negated, state), .refl _⟩) do
    let ⟨g, before⟩ ← Grid.ofCodes? prepared.shape state
    let ⟨(sign, image), same⟩ := prepared.leastGrid negated g
    let codes := image.toList size
    let ⟨again, after⟩ ← Grid.ofCodes? prepared.shape codes
    if fits : again = image ∧ state.length ≤ size then
      return ⟨(sign, codes), ((same_board prepared.engine
        (by simp [codes, size, Grid.toList_eq, Board.toList])).signed sign).trans <|
        Same.trans (by rw [← after, ← before, fits.1]; exact same) ((same_board prepared.engine fits.2).signed negated).symm⟩
    else none

def rules : GeneralRules where
  game := .placed game
  admit _ := reject "a term of these rules is a board"
  options p state := pure (prepared.options p state)
  isOption _ _ _ := none
  summands state := if prepared.isDead state then [] else [state]
  summands_same state := by
    split
    next dead => exact prepared.of_isDead dead
    next => exact (Same.add_zero _).symm
  impartial := none
  least := prepared.least
  ends := prepared.scale.map fun scale => ⟨fun state => (lasts scale.property state).ends⟩
  length state := prepared.scale.map fun scale => ⟨_, lasts scale.property state⟩
  nimber _ _ := reject "no lemma gives the nim values of a board"

end Prepared
end Verified.Placed
