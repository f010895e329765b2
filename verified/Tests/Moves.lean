import Verified.Spec.Position
import Verified.Theory.Patches
import Verified.Theory.Nim
import Verified.Theory.Forms

/-! # The named moves are the moves

The specification gives moves twice: as a relation, by which winning is defined, and as lists with names,
which can be computed. They agree, so a search through the lists evaluates the definition of winning. -/

namespace Verified
open Game
variable {p : Player} {x : Game} {rows : List (List Nat)} {rule : Rule}

private theorem mem_cellsOf {i j : Nat} : (i, j) ∈ cellsOf rows ↔ ∃ row, rows[i]? = some row ∧ j < row.length := by
  simp only [cellsOf, List.mem_flatMap, List.mem_map, List.mem_range, Prod.mk.injEq, Prod.exists,
    List.mem_zipIdx_iff_getElem?]
  grind

private theorem listed_of_live {i j : Int} (live : Board.ofRows rows i j ≠ 0) :
    ∃ r c : Nat, i = r ∧ j = c ∧ (r, c) ∈ cellsOf rows := by
  simp only [Board.ofRows, ne_eq, ite_eq_right_iff, Classical.not_imp] at live
  refine ⟨i.toNat, j.toNat, by omega, by omega, mem_cellsOf.2 ?_⟩
  cases found : rows[i.toNat]? <;> grind

/-- The left-hand side starts at its corner, and has no wall. -/
def Rule.isProper (rule : Rule) : Bool :=
  Board.ofRows rule.before 0 0 != 0 && (cellsOf rule.before).all fun (i, j) => Board.ofRows rule.before i j != 0

private theorem fits_iff {top left : Nat} (proper : rule.isProper = true) :
    rule.fits top left rows = true ↔ (rule.patch.shift top left).Fits (.ofRows rows) := by
  simp only [Rule.isProper, Bool.and_eq_true, List.all_eq_true, Prod.forall, bne_iff_ne] at proper
  simp only [Rule.fits, List.all_eq_true, Prod.forall, beq_iff_eq, Patch.Fits, Patch.shift, Board.shift, Rule.patch]
  refine ⟨fun all i j covered => ?_, fun all r c listed => ?_⟩
  · obtain ⟨r, c, row, col, listed⟩ := listed_of_live covered
    rw [row, col, ← all r c listed]
    congr 1 <;> omega
  · have same := all (top + r) (left + c)
    rw [show (top : Int) + r - top = r by omega, show (left : Int) + c - left = c by omega] at same
    exact same (proper.2 r c listed)

private theorem rewrite_eq {top left : Nat} (fits : (rule.patch.shift top left).Fits (.ofRows rows)) :
    Board.ofRows (rule.rewrite top left rows) = (rule.patch.shift top left).apply (.ofRows rows) := by
  funext i j
  have here := fits i j
  simp only [Patch.apply, Patch.shift, Board.shift, Rule.patch, Rule.rewrite] at here ⊢
  have unfolded (rows : List (List Nat)) : Board.ofRows rows i j =
    if 0 ≤ i ∧ 0 ≤ j then (rows.getD i.toNat []).getD j.toNat 0 else 0 := rfl
  by_cases inside : 0 ≤ i ∧ 0 ≤ j
  · obtain ⟨r, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
    obtain ⟨c, rfl⟩ := Int.eq_ofNat_of_zero_le inside.2
    simp only [unfolded, inside, and_self, if_true, Int.toNat_natCast, List.getD_eq_getElem?_getD,
      List.getElem?_mapIdx] at here ⊢
    clear unfolded
    rcases found : rows[r]? with _ | row
    · grind
    · rcases cell : row[c]? with _ | symbol <;> simp only [Option.map_some, Option.getD_some, List.getElem?_mapIdx, cell] <;> grind
  · simp only [unfolded, inside, if_false] at here ⊢
    clear unfolded
    grind

def Summand.isProper : Summand → Bool
  | .board game _ => game.rules.all (·.isProper) && game.rules.length ≤ game.spelt.length
  | _ => true

private theorem Rewriting.results (game : Rewriting) (next : List (List Nat))
    (spelt : game.rules.length ≤ game.spelt.length) : next ∈ (game.moves p rows).map (·.2) ↔
    ∃ rule ∈ game.rules, ∃ top left, ((top, left) ∈ cellsOf rows ∧ rule.player = p ∧ rule.fits top left rows = true) ∧
      rule.rewrite top left rows = next := by
  conv => rhs; rw [← List.map_fst_zip spelt]
  simp only [Rewriting.moves, List.map_map, Function.comp_def, apply_ite Prod.snd, ite_self, List.map_flatMap]
  simp only [List.mem_flatMap, List.mem_map, List.mem_filter, Prod.exists, Bool.and_eq_true, decide_eq_true_eq]
  grind

theorem Summand.moves_iff {summand : Summand} (proper : summand.isProper = true) :
    Moves p summand.game x ↔ ∃ next ∈ (summand.moves p).map (·.2), x = next.game := by
  have unnamed {α : Type} (make : α → Summand) (results : List α) (same : (summand.moves p).map (·.2) = results.map make) :
      (∃ next ∈ (summand.moves p).map (·.2), x = next.game) ↔ ∃ result ∈ results, x = (make result).game := by
    simp only [same, List.mem_map]
    grind
  cases summand with
  | general game state => exact (unnamed (.general game) (game.options p state) (by simp [moves])).symm
  | form written =>
    cases found : written.heap? with
    | none =>
      refine (unnamed .form (written.options p) ?_).symm
      conv => rhs; rw [← List.zipIdx_map_fst 0 (written.options p)]
      simp only [moves, found, List.map_map, Function.comp_def]
    | some n =>
      obtain rfl : written = .atom { star := n } := by
        rcases written with ⟨_, _, _⟩ | _ <;> simp_all [Form.heap?]
      rw [unnamed (fun m => .form (.atom { star := m })) (List.range n) (by simp [moves, found])]
      simp only [List.mem_range]
      exact moves_nim
  | board game rows =>
    simp only [isProper, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at proper
    rw [unnamed (.board game) ((game.moves p rows).map (·.2)) (by simp [moves])]
    simp only [game.results _ proper.2]
    constructor
    · rintro ⟨_, move, rfl⟩
      obtain ⟨_, ⟨rule, listed, player, top, left, rfl⟩, fits, rfl⟩ := Rules.move_iff.1 move
      have corner := (Bool.and_eq_true_iff.1 (proper.1 rule listed)).1
      obtain ⟨top, left, rfl, rfl, inside⟩ := listed_of_live (rows := rows) <|
        fits.within top left (by simpa [Patch.shift, Board.shift, Rule.patch] using corner)
      exact ⟨_, ⟨rule, listed, top, left, ⟨inside, player, (fits_iff (proper.1 rule listed)).2 fits⟩, rfl⟩,
        congrArg game.rules.game (rewrite_eq fits).symm⟩
    · rintro ⟨_, ⟨rule, listed, top, left, ⟨-, player, checked⟩, rfl⟩, rfl⟩
      have fits := (fits_iff (proper.1 rule listed)).1 checked
      exact ⟨_, Rules.move_iff.2 ⟨_, ⟨rule, listed, player, top, left, rfl⟩, fits, rewrite_eq fits⟩, rfl⟩

/-- The games of the named moves are exactly the options. -/
theorem Position.moves_iff {position : Position} (proper : ∀ entry ∈ position, entry.2.isProper = true) :
    Moves p position.game x ↔ ∃ move ∈ position.moves p, x = move.2.game := by
  let signedGame (entry : Bool × Summand) : Game := signed entry.1 entry.2.game
  have summed (position : Position) : position.game = (position.map signedGame).sum := by
    unfold Position.game
    congr 2
    funext ⟨negated, _⟩
    cases negated <;> rfl
  have under (negated : Bool) : (if negated then p.opponent else p) = p.under negated := by cases negated <;> rfl
  simp only [summed, moves_sum, Position.moves, List.mem_flatMap, List.mem_map, under]
  constructor
  · rintro ⟨_, _, _, _, divided, negatedMove, rfl⟩
    obtain ⟨before, _, rfl, rfl, later⟩ := List.map_eq_append_iff.1 divided
    obtain ⟨entry, after, rfl, rfl, rfl⟩ := List.map_eq_cons_iff.1 later
    obtain ⟨_, move, rfl⟩ := moves_signed.1 negatedMove
    obtain ⟨_, result, rfl⟩ := (Summand.moves_iff (proper entry (by simp))).1 move
    obtain ⟨named, listed, rfl⟩ := List.mem_map.1 result
    exact ⟨_, ⟨(entry, before.length), by simp [List.mem_zipIdx_iff_getElem?], named, listed, rfl⟩, by simp [signedGame]⟩
  · rintro ⟨_, ⟨⟨entry, k⟩, placed, named, listed, rfl⟩, rfl⟩
    obtain ⟨inside, found⟩ := List.mem_zipIdx' placed
    simp only [found] at listed ⊢
    refine ⟨(position.take k).map signedGame, signedGame position[k], signedGame (position[k].1, named.2),
      (position.drop (k + 1)).map signedGame, ?_, moves_signed.2 ⟨_, ?_, rfl⟩, ?_⟩
    · rw [← List.map_cons, ← List.map_append, List.getElem_cons_drop, List.take_append_drop]
    · exact (Summand.moves_iff (proper _ (List.getElem_mem inside))).2 ⟨_, List.mem_map_of_mem listed, rfl⟩
    · rw [← List.map_cons, ← List.map_append, List.set_eq_take_append_cons_drop, if_pos inside]

/-- Whether `winner` wins within `depth` moves, by a plain search that follows the definition. -/
def Position.search (play : Play) (winner starter : Player) (position : Position) : (depth : Nat) → Bool
  | 0 => false
  | depth + 1 =>
    let moves := position.moves starter
    let isWon (move : String × Position) := search play winner starter.opponent move.2 depth
    position.all (·.2.isProper) &&
      if starter = winner then moves.any isWon || (play = .misere && moves.isEmpty)
      else moves.all isWon && (play = .normal || !moves.isEmpty)

theorem Position.wins_of_search {play : Play} {winner starter : Player} {position : Position} {depth : Nat}
    (found : position.search play winner starter depth = true) : position.game.Wins play winner starter := by
  induction depth generalizing starter position with
  | zero => cases found
  | succ depth ih =>
    have ⟨proper, found⟩ := Bool.and_eq_true_iff.1 found
    have moves {x} := moves_iff (p := starter) (x := x) (List.all_eq_true.1 proper)
    rcases winner.eq_or_opponent starter with rfl | rfl
    · simp only [if_true, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.isEmpty_iff] at found
      rcases found with ⟨move, listed, won⟩ | ⟨misere, none⟩
      · exact .move (moves.2 ⟨move, listed, rfl⟩) (ih won)
      · exact .stuck misere (by simp [moves, none])
    · simp only [Player.opponent_ne, if_false, Bool.and_eq_true, List.all_eq_true, Player.opponent_opponent] at found
      refine .replies (fun misere => ?_) fun _ reply => ?_
      · obtain ⟨move, listed⟩ := List.exists_mem_of_ne_nil _ (by simpa [misere] using found.2 : position.moves winner.opponent ≠ [])
        exact ⟨_, moves.2 ⟨move, listed, rfl⟩⟩
      · obtain ⟨move, listed, rfl⟩ := moves.1 reply
        exact ih (found.1 move listed)

end Verified
