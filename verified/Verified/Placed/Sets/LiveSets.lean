import Verified.Placed.Sets.Field

/-! # The lemma `live-sets`

If her live sets are no worse on a *real* board than on an *imagined* one, and his no better, she gets on the
real board what she gets on the imagined. She plays on both: on the same cell if it is empty, and else on any. -/

namespace Verified.Placed.Placing
variable (game : Placing)

/-- Each live set of the player's on one board is live on the other, and lacks no more cells there. -/
def Keeps (p : Player) (one other : Board) : Prop := ∀ set ∈ game.sets p, game.IsLiveSet p one set →
  ∀ test ∈ set, other test.cell = game.stone p ∨ (other test.cell = game.blank ∧ one test.cell = game.blank)

/-- The boards have the same empty cells, and the same held cells are supported. -/
def Alike (one other : Board) : Prop :=
  ∀ k, (one k = game.blank ↔ other k = game.blank) ∧
    (game.held.get k → (one (game.support k) ∈ game.supports ↔ other (game.support k) ∈ game.supports))

def AllFree : Prop := (∀ cell, ¬ game.held.get cell) ∧ ∀ p, ∀ set ∈ game.sets p, ∀ test ∈ set, game.free.get test.cell

variable {game} {rules : Rules} {aim : Aim} {p mover : Player} {b one other real imagined : Board} {cell twin : Nat}

private theorem Keeps.filled (is : game.Describes rules) (keeps : game.Keeps p one other) :
    game.Filled p one → game.Filled p other :=
  .imp fun set ⟨listed, stones⟩ => ⟨listed, fun test member =>
    (keeps set listed (fun test member => .inl (stones test member)) test member).resolve_right fun empty =>
      is.stone_ne_blank p ((stones test member).symm.trans empty.2)⟩

/-- A move on one board, and its twin on the other, which is on the same cell if that is empty. -/
private theorem keeps_play (is : game.Describes rules) (empty : one cell = game.blank)
    (same : other cell = game.blank → twin = cell) (hers : game.Keeps p one other)
      (his : game.Keeps p.opponent other one) :
    game.Keeps p (game.play p one cell) (game.play p other twin) ∧
      game.Keeps p.opponent (game.play p other twin) (game.play p one cell) := by
  have := is.stones_differ p
  have := is.stone_ne_blank p
  have := is.stone_ne_blank p.opponent
  constructor <;> intro set listed live test member
  · have := hers set listed (fun test member => by have := live test member; grind [play_eq]) test member
    simp only [play_eq]
    grind
  · have := his set listed (fun test member => by have := live test member; grind [play_eq]) test member
    have := live test member
    simp only [play_eq] at this ⊢
    grind

private theorem Alike.playable (alike : game.Alike one other) : game.Playable one cell ↔ game.Playable other cell := by
  have := alike cell
  grind [Playable, Rests]

private theorem Alike.play (alike : game.Alike one other) :
    game.Alike (game.play p one cell) (game.play p other cell) :=
  fun k => by have := alike k; grind [play_eq]

private theorem wins_of_alike (is : game.Describes rules) (wins : rules.Wins p mover imagined)
    (alike : game.Alike imagined real)
    (hers : game.Keeps p imagined real) (his : game.Keeps p.opponent real imagined) : rules.Gets p mover real .win := by
  induction wins generalizing real with
  | @over mover imagined stuck result =>
    by_cases filled : game.Filled mover.opponent imagined
    · obtain rfl : mover = p.opponent :=
        by simpa using congrArg Player.opponent (Option.some.inj ((is.won _ _ filled).symm.trans result))
      exact is.gets_filled (hers.filled is (by simpa using filled))
    have enough : Aim.win.isMet p game.stuck := by simp [Aim.isMet, ← is.stuck _ _ filled, result]
    have full (cell : Nat) := mt alike.playable.2 ((is.options_nil.1 stuck).resolve_left filled cell)
    rcases p.eq_or_opponent mover with rfl | rfl
    · exact is.gets_stuck (mt (his.filled is) filled) full enough
    · exact is.gets_replies (fun _ _ => enough) fun _ cell playable => absurd playable (full cell)
  | move move _ ih =>
    obtain ⟨open_, cell, playable, rfl⟩ := (is.options ..).1 move
    have also := alike.playable.1 playable
    have ⟨hers', his'⟩ := keeps_play is playable.1 (fun _ => rfl) hers his
    exact is.gets_move (mt (his.filled is) open_) also (ih alike.play hers' his')
  | replies some _ ih =>
    rw [Ne, is.options_nil, not_or] at some
    refine is.gets_replies (fun _ stuck =>
        absurd (fun cell => mt alike.playable.1 (stuck cell)) some.2) fun _ cell playable => ?_
    have also := alike.playable.2 playable
    have ⟨his', hers'⟩ := keeps_play is playable.1 (fun _ => rfl) his (by simpa using hers)
    exact ih _ ((is.options ..).2 ⟨some.1, cell, also, rfl⟩) alike.play (by simpa using hers') his'

/-- If the opponent has no live set, she may play at will. -/
private theorem gets_of_dead (is : game.Describes rules) (enough : aim.isMet p game.stuck)
    (dead : ∀ set ∈ game.sets p.opponent, ¬ game.IsLiveSet p.opponent b set) : rules.Gets p mover b aim := by
  let Dead (b : Board) := ∀ set ∈ game.sets p.opponent, ¬ game.IsLiveSet p.opponent b set
  have stays (q : Player) (b : Board) (cell : Nat) (dead : Dead b) (playable : game.Playable b cell) :
      Dead (game.play q b cell) :=
    fun set listed live => dead set listed fun test member =>
      by have := live test member; have := playable.1; grind [play_eq]
  have both := is.gets_by_blocking enough Dead Dead
    (fun _ dead ⟨set, listed, stones⟩ => dead set listed fun test member => .inl (stones test member))
    (fun b dead ⟨cell, playable⟩ => ⟨cell, playable, stays _ b cell dead playable⟩) (stays _) b
  rcases p.eq_or_opponent mover with rfl | rfl
  · exact both.1 dead
  · exact both.2 dead

/-- If one board is full and she has filled no set there, she has no live set on a board whose sets it keeps. -/
private theorem dead_of_full (free : game.AllFree) (keeps : game.Keeps p one other)
    (full : ∀ cell, ¬ game.Playable other cell)
    (open_ : ¬ game.Filled p other) : ∀ set ∈ game.sets p, ¬ game.IsLiveSet p one set :=
  fun set listed live => open_ ⟨set, listed, fun test member =>
    (keeps set listed live test member).resolve_right fun empty =>
      full _ ⟨empty.1, .inl (free.2 p set listed test member)⟩⟩

private theorem exists_twin (free : game.AllFree) (playable : game.Playable one cell)
    (some : ¬ ∀ k, ¬ game.Playable other k) :
    ∃ twin, game.Playable other twin ∧ (other cell = game.blank → twin = cell) := by
  by_cases empty : other cell = game.blank
  · exact ⟨cell, ⟨empty, .inl (playable.2.resolve_right fun held => free.1 _ held.1)⟩, fun _ => rfl⟩
  · exact (Classical.not_forall_not.1 some).imp fun _ playable => ⟨playable, (absurd · empty)⟩

private theorem wins_of_free (is : game.Describes rules) (free : game.AllFree) (wins : rules.Wins p mover imagined)
    (open_ : ¬ game.Filled mover imagined ∧ ¬ game.Filled mover real)
    (hers : game.Keeps p imagined real) (his : game.Keeps p.opponent real imagined) : rules.Gets p mover real .win := by
  -- If the real board is full first, her strategy on the other can only end with somebody stuck.
  have ended {mover : Player} {imagined real : Board} (wins : rules.Wins p mover imagined)
    (hers : game.Keeps p imagined real)
      (unfilled : ¬ game.Filled p real) (full : ∀ cell, ¬ game.Playable real cell) : Aim.win.isMet p game.stuck :=
    Classical.byContradiction fun other =>
      gets_of_dead (p := p.opponent) (aim := .hold) (mover := mover) (b := imagined) is
      (by simpa [Aim.isMet] using other) (by simpa using dead_of_full free hers full unfilled) (by simpa using wins)
  induction wins generalizing real with
  | @over mover imagined stuck result =>
    by_cases filled : game.Filled mover.opponent imagined
    · obtain rfl : mover = p.opponent :=
        by simpa using congrArg Player.opponent (Option.some.inj ((is.won _ _ filled).symm.trans result))
      exact is.gets_filled (hers.filled is (by simpa using filled))
    refine gets_of_dead is (by simp [Aim.isMet, ← is.stuck _ _ filled, result])
      (dead_of_full free his ((is.options_nil.1 stuck).resolve_left filled) ?_)
    rcases p.eq_or_opponent mover with rfl | rfl
    · exact filled
    · exact open_.1
  | move move wins ih =>
    obtain ⟨unfilled, cell, playable, rfl⟩ := (is.options ..).1 move
    have unfilled' := mt (his.filled is) unfilled
    by_cases full : ∀ cell, ¬ game.Playable real cell
    · exact is.gets_stuck unfilled' full (ended (.move move wins) hers open_.2 full)
    obtain ⟨twin, legal, same⟩ := exists_twin free playable full
    have ⟨hers', his'⟩ := keeps_play is playable.1 same hers his
    refine is.gets_move unfilled' legal (ih ⟨mt ?_ unfilled, mt ?_ unfilled'⟩ hers' his') <;>
      exact fun filled => is.filled_of_play (by simpa using filled)
  | replies some each ih =>
    refine is.gets_replies (ended (.replies some each) hers) fun unfilled cell playable => ?_
    rw [Ne, is.options_nil, not_or] at some
    obtain ⟨twin, legal, same⟩ := exists_twin free playable some.2
    have ⟨his', hers'⟩ := keeps_play is playable.1 same his (by simpa using hers)
    exact ih _ ((is.options ..).2 ⟨some.1, twin, legal, rfl⟩)
      ⟨mt is.filled_of_play (by simpa using some.1), mt is.filled_of_play unfilled⟩ (by simpa using hers') his'

theorem Describes.gets_by_live_sets (is : game.Describes rules) (gets : rules.Gets p mover imagined aim)
    (like : game.Alike imagined real ∨ game.AllFree ∧ ¬ game.Filled mover imagined ∧ ¬ game.Filled mover real)
    (hers : game.Keeps p imagined real) (his : game.Keeps p.opponent real imagined) : rules.Gets p mover real aim := by
  cases aim <;> rcases like with alike | ⟨free, open_⟩
  · exact wins_of_alike is gets alike hers his
  · exact wins_of_free is free gets open_ hers his
  · exact fun wins => gets (wins_of_alike is wins
      (fun k => ⟨(alike k).1.symm, fun held => ((alike k).2 held).symm⟩) his (by simpa using hers))
  · exact fun wins => gets (wins_of_free is free wins open_.symm his (by simpa using hers))

end Verified.Placed.Placing

namespace Verified.Placed.Field
variable {rules : Rules} (field : Field rules) {p mover : Player} {one other real imagined : Grid}

private def keeps (p : Player) (one other : Grid) : Bool :=
  let reach := field.stones p one ||| field.empty one
  let kept := field.stones p other ||| field.empty other &&& field.empty one
  (field.stencils p).list.all fun stencil => (stencil.within reach).isWithin (stencil.within kept)

private theorem of_keeps (keeps : field.keeps p one other) : field.Keeps p one.codes other.codes := by
  intro set member live
  obtain ⟨stencil, listed, place, held, rfl⟩ := ((field.stencils p).draws _).2 member
  have within := Bits.isWithin_iff.1 (List.all_eq_true.1 keeps stencil listed) place
  simp only [(field.stencils p).get_within listed, Bits.get_or, Bits.get_and, Bool.or_eq_true, Bool.and_eq_true,
    get_stones, get_empty] at within
  exact (within ⟨held, live⟩).2

def isAsGood (p mover : Player) (real imagined : Grid) : Bool :=
  ((field.empty imagined).isSame (field.empty real) &&
    (field.above (field.full imagined)).isSame (field.above (field.full real)) ||
    field.allFree.isSome && !field.isFilled mover imagined && !field.isFilled mover real) &&
  field.keeps p imagined real && field.keeps p.opponent real imagined

theorem of_isAsGood {aim : Aim} (good : field.isAsGood p mover real imagined)
    (gets : rules.Gets p mover imagined.codes aim) :
    rules.Gets p mover real.codes aim := by
  simp only [isAsGood, Bool.and_eq_true, Bool.or_eq_true, Bits.isSame_iff, Bool.not_eq_true', ← Bool.not_eq_true,
    isFilled_iff] at good
  refine field.is.gets_by_live_sets gets (good.1.1.imp (fun same k => ?_) fun ⟨⟨free, first⟩, second⟩ => ?_)
    (field.of_keeps good.1.2) (field.of_keeps good.2)
  · exact ⟨by simp only [← get_empty, same.1 k], fun held => by
      simpa only [get_above, held, get_full, true_and] using Bool.eq_iff_iff.1 (same.2 k)⟩
  · exact ⟨(field.allFree.get free).down, first, second⟩

end Verified.Placed.Field
