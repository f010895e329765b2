import Std.Data.HashMap
import Verified.Placed.Gets
import Verified.Placed.Stencils
import Verified.Boards.Images

/-! # Symmetries of placed patterns

A map that takes the moves, the goals and the ends onto those of the same player, or of the other if it
negates, takes each board to the same game. -/

namespace Verified.Placed

/-- A map on a board of one size. -/
structure Symmetry extends Map where
  /-- For each cell of the image, the cell of the board that it shows. -/
  sources : ByteArray

namespace Symmetry
variable (m : Symmetry)

def onSize (map : Map) (rows cols : Nat) : Symmetry := { map with
  sources := List.toByteArray <| (List.range (rows * cols)).map fun (k : Nat) =>
    let row := map.row (if map.reversesRows then rows - 1 else 0) (k / cols) (k % cols)
    let col := map.col (if map.reversesCols then cols - 1 else 0) (k / cols) (k % cols)
    (row * cols + col).toNat.toUInt8 }

def source (cell : Nat) : Nat := (m.sources.get! cell).toNat

def image (b : Board) : Board := fun cell => m.colour (if cell < m.sources.size then b (m.source cell) else 0)

/-- Whether a test asks of the image what another asks of the board. -/
private def takesTest (test target : Test) : Bool :=
  target.cell < m.sources.size && m.source target.cell = test.cell &&
    (List.range 16).all fun code => target.codes.contains (m.colour code) = test.codes.contains code

private def takes (pattern target : Pattern) : Bool :=
  pattern.all (fun test => target.any (m.takesTest test)) &&
    target.all (fun other => pattern.any (m.takesTest · other)) &&
    (target.all (·.written.isNone) && pattern.all (·.written.isNone) ||
      (List.range m.sources.size).all fun cell => target.writes cell = (pattern.writes (m.source cell)).map m.colour)

/-- Whether each of the patterns is related to one of the others. The keys only say where to look. -/
private def covers (patterns others : List Pattern) (key otherKey : Pattern → UInt64)
    (related : Pattern → Pattern → Bool) : Bool :=
  let index : Std.HashMap UInt64 (List { other // other ∈ others }) :=
    others.attach.foldl (fun index other => index.alter (otherKey other.val) fun found =>
      some (other :: found.getD [])) {}
  patterns.all fun pattern => (index.getD (key pattern) []).any (related pattern ·.val)

private def takesOnto (patterns targets : List Pattern) : Bool :=
  let key (cell : Nat → Nat) (pattern : Pattern) : UInt64 :=
    pattern.foldl (fun sum test => sum + mixHash 7 (hash (cell test.cell))) 0
  covers patterns targets (key id) (key m.source) m.takes &&
    covers targets patterns (key m.source) (key id) (flip m.takes)

private def takesStages : List Stage → List Stage → Bool
  | [], [] => true
  | stage :: later, target :: targets =>
    stage.wins = target.wins && m.takesOnto stage.patterns target.patterns && takesStages later targets
  | _, _ => false

private def takesSide (rules : Rules) (p : Player) : Bool :=
  m.takesOnto (rules.side p).moves (rules.side (p.under m.negates)).moves &&
    m.takesStages (rules.side p).goals (rules.side (p.under m.negates)).goals &&
    rules.stuck.winner (p.under m.negates) = (rules.stuck.winner p).map (·.under m.negates)

/-- Whether a grid can follow the map. -/
private def Fits : Prop := m.sources.size ≤ 128 ∧ (∀ cell < m.sources.size, m.source cell < 128) ∧
  ∀ change ∈ m.changes, IsLive change.1 ∧ change.2 < 16

private instance : Decidable m.Fits := by unfold Fits; infer_instance

def keeps (rules : Rules) : Bool :=
  m.Fits ∧ m.takesOnto rules.ends rules.ends ∧ m.takesSide rules .left ∧ m.takesSide rules .right

private def gather (sources : ByteArray) (lo hi : UInt64) : Bits :=
  .ofCells 1 sources.size fun _ cell => Bits.test ⟨lo, hi⟩ (sources.get! cell)

@[inline] private def plane (x : Bits) : Bits := if x.isEmpty then .empty else gather m.sources x.lo x.hi

def grid (g : Grid) : Grid :=
  (Grid.ofPlanes g.shape (m.plane g.plane0) (m.plane g.plane1) (m.plane g.plane2) (m.plane g.plane3)).recolour m.changes

variable {m} {rules : Rules} {b : Board} {p mover : Player} {pattern target : Pattern} {patterns targets : List Pattern}

private theorem get_plane (fits : m.Fits) {x : Bits} {k : Nat} :
    (m.plane x).get k = (decide (k < m.sources.size) && x.get (m.source k)) := by
  unfold plane
  split
  next empty => simp [Bits.isEmpty_iff.1 empty]
  by_cases inside : k < m.sources.size
  · rw [gather, Bits.get_ofCells (by have := fits.1; omega), Nat.mod_eq_of_lt inside, Bits.test_eq (fits.2.1 k inside)]
    simp [source]
  · by_cases small : k < 128
    · simp [gather, Bits.get_ofCells small, inside]
    · simp [Bits.get_of_ge (Nat.le_of_not_lt small), inside]

private theorem codes_recolour {g : Grid} {changes : List (Nat × Nat)}
    (fit : ∀ change ∈ changes, IsLive change.1 ∧ change.2 < 16)
    (k : Nat) : (g.recolour changes).codes k = (changes.lookup (g.codes k)).getD (g.codes k) := by
  induction changes with
  | nil => rfl
  | cons change later ih =>
    have ⟨⟨live, small⟩, rest⟩ := List.forall_mem_cons.1 fit
    obtain ⟨old, new⟩ := change
    simp only [Grid.recolour, Grid.codes_put small, Grid.get_holding live, ih rest, List.lookup_cons]
    grind

theorem codes_grid (keeps : m.keeps rules) (g : Grid) : (m.grid g).codes = m.image g.codes := by
  have fits := (of_decide_eq_true keeps).1
  funext k
  rw [grid, codes_recolour fits.2.2, Grid.codes_ofPlanes]
  refine congrArg m.colour ?_
  simp only [get_plane fits]
  split <;> simp [*, Grid.codes, Grid.symbol]

/-- Whether every code is one that a grid can hold. -/
def _root_.Verified.Placed.Board.IsSmall (b : Board) : Prop := ∀ cell, b cell < 16

private theorem of_takes (takes : m.takes pattern target) (small : b.IsSmall) :
    target.isOn (m.image b) = pattern.isOn b ∧ target.rewrite (m.image b) = m.image (pattern.rewrite b) := by
  simp only [Symmetry.takes, takesTest, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.any_eq_true,
    decide_eq_true_eq,
    List.mem_range, Option.isNone_iff_eq_none] at takes
  obtain ⟨⟨forth, back⟩, writes⟩ := takes
  constructor
  · rw [Bool.eq_iff_iff]
    simp only [Pattern.isOn, List.all_eq_true]
    constructor <;> intro on test member
    · obtain ⟨other, listed, ⟨inside, same⟩, codes⟩ := forth test member
      simpa only [image, if_pos inside, same, codes _ (small _)] using on other listed
    · obtain ⟨other, listed, ⟨inside, same⟩, codes⟩ := back test member
      simpa only [image, if_pos inside, same, codes _ (small _)] using on other listed
  · have blank {pattern : Pattern} {cell : Nat} (none : ∀ test ∈ pattern, test.cell = cell → test.written = none) :
        pattern.writes cell = .none := by simpa [Pattern.writes] using none
    funext cell
    simp only [Pattern.rewrite, image]
    split
    next inside =>
      rcases writes with ⟨first, second⟩ | same
      · rw [blank fun test member _ => first test member, blank fun test member _ => second test member]; rfl
      · rw [same cell inside, Option.getD_map]
    next outside => rw [blank fun test member same => by have := back test member; grind]; rfl

private theorem of_covers {key otherKey : Pattern → UInt64} {related : Pattern → Pattern → Bool}
    (covers : covers patterns targets key otherKey related) :
        ∀ pattern ∈ patterns, ∃ target ∈ targets, related pattern target :=
  fun pattern listed => (List.any_eq_true.1 (List.all_eq_true.1 covers pattern listed)).elim fun target found =>
    ⟨target.val, target.property, found.2⟩

private theorem of_takesOnto (onto : m.takesOnto patterns targets) (small : b.IsSmall) :
    targets.any (·.isOn (m.image b)) = patterns.any (·.isOn b) ∧
    ∀ x, x ∈ (targets.filter (·.isOn (m.image b))).map (·.rewrite (m.image b)) ↔
      ∃ y ∈ (patterns.filter (·.isOn b)).map (·.rewrite b), x = m.image y := by
  have ⟨forth, back⟩ := Bool.and_eq_true_iff.1 onto
  have forth := fun pattern listed => (of_covers forth pattern listed).imp fun _ => And.imp_right (of_takes · small)
  have back := fun target listed => (of_covers back target listed).imp fun _ =>
    And.imp_right (of_takes (m := m) · small)
  refine ⟨Bool.eq_iff_iff.2 (by simp only [List.any_eq_true]; grind), fun x => ?_⟩
  simp only [List.mem_map, List.mem_filter]
  constructor
  · rintro ⟨target, ⟨listed, on⟩, rfl⟩
    obtain ⟨pattern, member, same, makes⟩ := back target listed
    exact ⟨_, ⟨pattern, ⟨member, same ▸ on⟩, rfl⟩, makes⟩
  · rintro ⟨_, ⟨pattern, ⟨listed, on⟩, rfl⟩, rfl⟩
    obtain ⟨target, member, same, makes⟩ := forth pattern listed
    exact ⟨target, ⟨member, same ▸ on⟩, makes⟩

private theorem of_takesStages {stages others : List Stage} (takes : m.takesStages stages others) (small : b.IsSmall) :
    (others.find? (·.patterns.any (·.isOn (m.image b)))).map (·.wins) =
        (stages.find? (·.patterns.any (·.isOn b))).map (·.wins) := by
  fun_induction takesStages m stages others with
  | case1 => rfl
  | case2 stage later target targets ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at takes
    simp only [List.find?_cons, (of_takesOnto takes.1.2 small).1]
    split
    · simp [takes.1.1]
    · exact ih takes.2
  | case3 => cases takes

private theorem side (keeps : m.keeps rules) (p : Player) :
    (m.takesOnto (rules.side p).moves (rules.side (p.under m.negates)).moves ∧
    m.takesStages (rules.side p).goals (rules.side (p.under m.negates)).goals) ∧
    rules.stuck.winner (p.under m.negates) = (rules.stuck.winner p).map (·.under m.negates) := by
  have ⟨_, _, left, right⟩ := of_decide_eq_true keeps
  have : m.takesSide rules p := by cases p <;> assumption
  simpa only [takesSide, Bool.and_eq_true, decide_eq_true_eq] using this

theorem _root_.Verified.Player.opponent_under (p : Player) (negated : Bool) :
    (p.under negated).opponent = p.opponent.under negated := by
  cases negated <;> rfl

private theorem winner_image (keeps : m.keeps rules) (small : b.IsSmall) :
    rules.winner (p.under m.negates) (m.image b) = (rules.winner p b).map (·.under m.negates) := by
  have same := congrArg (Option.map fun wins : Bool => (if wins then p.opponent else p).under m.negates)
    (of_takesStages (side keeps p.opponent).1.2 small)
  simpa only [Rules.winner, Player.opponent_under, Option.map_map, Function.comp_def,
    apply_ite (Player.under · m.negates)] using same

theorem options_image (keeps : m.keeps rules) (small : b.IsSmall) (x : Board) :
    x ∈ rules.options (p.under m.negates) (m.image b) ↔ ∃ y ∈ rules.options p b, x = m.image y := by
  simp only [Rules.options, winner_image keeps small, Option.isSome_map,
    (of_takesOnto (of_decide_eq_true keeps).2.1 small).1]
  split
  · simp
  · exact (of_takesOnto (side keeps p).1.1 small).2 x

private theorem result_image (keeps : m.keeps rules) (small : b.IsSmall) :
    rules.result (p.under m.negates) (m.image b) = (rules.result p b).map (·.under m.negates) := by
  simp only [Rules.result, winner_image keeps small, (side keeps p).2, Option.map_or]

private theorem stuck_image (keeps : m.keeps rules) (small : b.IsSmall) :
    rules.options (p.under m.negates) (m.image b) = [] ↔ rules.options p b = [] := by
  simp only [List.eq_nil_iff_forall_not_mem, options_image keeps small]
  exact ⟨fun stuck y move => stuck _ ⟨y, move, rfl⟩, fun stuck _ ⟨y, move, _⟩ => stuck y move⟩

variable (keeps : m.keeps rules) (stays : ∀ p (b : Board), b.IsSmall → ∀ b' ∈ rules.options p b, b'.IsSmall)
include keeps stays

private theorem wins_image (wins : rules.Wins p mover b) (small : b.IsSmall) :
    rules.Wins (p.under m.negates) (mover.under m.negates) (m.image b) := by
  induction wins with
  | over stuck result => exact .over ((stuck_image keeps small).2 stuck) (by simp [result_image keeps small, result])
  | move move _ ih =>
    exact .move ((options_image keeps small _).2 ⟨_, move, rfl⟩)
      (Player.opponent_under .. ▸ ih (stays _ _ small _ move))
  | replies some _ ih =>
    rw [← Player.opponent_under]
    refine .replies (Player.opponent_under .. ▸ mt (stuck_image keeps small).1 some) fun _ moved => ?_
    obtain ⟨y, move, rfl⟩ := (options_image keeps small _).1 (Player.opponent_under .. ▸ moved)
    exact ih y move (stays _ _ small _ move)

private theorem wins_of_image {x : Board} (wins : rules.Wins p mover x) (same : x = m.image b) (small : b.IsSmall) :
    rules.Wins (p.under m.negates) (mover.under m.negates) b := by
  induction wins generalizing b with
  | @over mover _ stuck result =>
    subst same
    have image := result_image (p := mover.under m.negates) keeps small
    rw [Player.under_under, result] at image
    obtain ⟨winner, found, rfl⟩ := Option.map_eq_some_iff.1 image.symm
    exact .over ((stuck_image keeps small).1 (by simpa using stuck)) (by simpa using found)
  | move moved _ ih =>
    subst same
    obtain ⟨y, move, rfl⟩ := (options_image (p := p.under m.negates) keeps small _).1 (by simpa using moved)
    exact .move move (Player.opponent_under .. ▸ ih rfl (stays _ _ small _ move))
  | replies some _ ih =>
    subst same
    rw [← Player.opponent_under]
    refine .replies (mt (stuck_image keeps small).2 (by simpa [Player.opponent_under] using some)) fun y move => ?_
    exact ih _ (by simpa [Player.opponent_under] using (options_image keeps small _).2 ⟨y, move, rfl⟩) rfl (stays _ _ small _ move)

theorem gets_of_image {aim : Aim} (gets : rules.Gets (p.under m.negates) (mover.under m.negates) (m.image b) aim)
    (small : b.IsSmall) :
    rules.Gets p mover b aim := by
  cases aim
  · simpa [Rules.Gets] using wins_of_image keeps stays gets rfl small
  · exact fun wins => gets (Player.opponent_under .. ▸ wins_image keeps stays wins small)

end Symmetry
end Verified.Placed
