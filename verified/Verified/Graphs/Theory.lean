import Verified.Spec.General
import Verified.Theory.Options

/-! # A state of a game graph is the sum of its positions -/

namespace Verified.GameGraph
open Game
variable {graph : GameGraph} {p : Player} {state next : List Nat} {n : Nat} {x : Game}

def game (graph : GameGraph) (state : List Nat) : Game := .ofOptions graph.options state

theorem mem_options : next ∈ graph.options p state ↔
    ∃ n ∈ state, ∃ option ∈ graph.listed p n, next = graph.tidy (option ++ state.erase n) := by
  simp [options, eq_comm]

theorem hasMoves_of_listed {option : List Nat} (listed : option ∈ graph.listed p n) : graph.hasMoves n = true := by
  cases p <;> simp [hasMoves, List.ne_nil_of_mem listed]

theorem count_tidy (live : graph.hasMoves n = true) : (graph.tidy state).count n = state.count n := by
  rw [tidy, (List.mergeSort_perm ..).count_eq]
  split
  · exact List.count_filter live
  · rfl

/-- The first state has each position with a move as often as the other two together. -/
private def Joins (graph : GameGraph) (whole first second : List Nat) : Prop :=
  ∀ n, graph.hasMoves n = true → whole.count n = first.count n + second.count n

private theorem Joins.symm {whole first second : List Nat} (joins : Joins graph whole first second) :
    Joins graph whole second first :=
  fun n live => (joins n live).trans (Nat.add_comm ..)

private theorem Joins.mem_iff {whole first second option : List Nat} (joins : Joins graph whole first second)
    (listed : option ∈ graph.listed p n) : n ∈ whole ↔ n ∈ first ∨ n ∈ second := by
  have := joins n (hasMoves_of_listed listed)
  simp only [← List.count_pos_iff]
  omega

private theorem Joins.move {whole first second option : List Nat} (joins : Joins graph whole first second)
    (own : n ∈ first) :
    Joins graph (graph.tidy (option ++ whole.erase n)) (graph.tidy (option ++ first.erase n)) second := by
  intro k live
  have := List.count_pos_iff.2 own
  have := joins k live
  simp only [count_tidy live, List.count_append, List.count_erase]
  grind

/-- Only the counts of the positions with a move matter. -/
theorem game_add {whole first second : List Nat}
    (counts : ∀ n, graph.hasMoves n = true → whole.count n = first.count n + second.count n) :
    graph.game whole ≡ graph.game first + graph.game second := by
  refine Same.of_positions _ _ (fun whole parts => Joins graph whole parts.1 parts.2) ?_ ?_ counts
  · rintro p whole ⟨first, second⟩ _ joins move
    obtain ⟨n, member, option, listed, rfl⟩ := mem_options.1 move
    rcases (joins.mem_iff listed).1 member with own | own
    · exact ⟨(_, second), .inl ⟨mem_options.2 ⟨n, own, option, listed, rfl⟩, rfl⟩, joins.move own⟩
    · exact ⟨(first, _), .inr ⟨mem_options.2 ⟨n, own, option, listed, rfl⟩, rfl⟩,
        (joins.symm.move own).symm⟩
  · rintro p whole parts next joins (⟨move, same⟩ | ⟨move, same⟩) <;>
      obtain ⟨n, own, option, listed, moved⟩ := mem_options.1 move
    · exact ⟨_, mem_options.2 ⟨n, (joins.mem_iff listed).2 (.inl own), option, listed, rfl⟩,
        same ▸ moved ▸ joins.move own⟩
    · exact ⟨_, mem_options.2 ⟨n, (joins.mem_iff listed).2 (.inr own), option, listed, rfl⟩,
        same ▸ moved ▸ (joins.symm.move own).symm⟩

theorem game_nil : graph.game [] ≡ 0 :=
  .zero fun _ _ ⟨_, move, _⟩ => by simpa using (mem_options (state := [])).1 move

/-- The sum of the positions, each taken alone. -/
def sum (graph : GameGraph) (state : List Nat) : Game := (state.map fun n => graph.game [n]).sum

theorem game_sum (state : List Nat) : graph.game state ≡ graph.sum state := by
  induction state with
  | nil => exact game_nil
  | cons n state ih =>
    exact (game_add (first := [n]) (second := state) fun k _ => List.count_append (l₁ := [n])).trans
      ((Same.refl _).add ih)

theorem game_tidy (state : List Nat) : graph.game (graph.tidy state) ≡ graph.sum state :=
  calc graph.game (graph.tidy state) ≡ graph.game state + graph.game [] := game_add fun _ live => count_tidy live
    _ ≡ graph.sum state + 0 := (game_sum state).add game_nil
    _ ≡ graph.sum state := Same.add_zero _

theorem moves_single :
    Moves p (graph.game [n]) x ↔ ∃ option ∈ graph.listed p n, x = graph.game (graph.tidy option) := by
  simp only [game, moves_ofOptions, mem_options, List.mem_singleton, exists_eq_left, List.erase_cons_head,
    List.append_nil]
  grind

/-- Each option is made of earlier positions. -/
def Ordered (graph : GameGraph) : Prop := ∀ p n, ∀ option ∈ graph.listed p n, ∀ part ∈ option, part < n

theorem ends (ordered : graph.Ordered) (state : List Nat) : Ends (graph.game state) := by
  have single (n : Nat) : Ends (graph.game [n]) := by
    induction n using Nat.strongRecOn with
    | ind n ih =>
      refine .intro fun p _ move => ?_
      obtain ⟨option, listed, rfl⟩ := moves_single.1 move
      exact (game_tidy option).symm.ends
        (.sum (List.forall_mem_map.2 fun part member => ih part (ordered p n option listed part member)))
  exact (game_sum state).symm.ends (.sum (List.forall_mem_map.2 fun n _ => single n))

theorem game_neg (impartial : ∀ n, graph.listed .right n = graph.listed .left n) (state : List Nat) :
    -graph.game state = graph.game state := by
  have same (p : Player) : graph.options p.opponent = graph.options p := by
    funext state
    cases p <;> simp only [options, Player.opponent, impartial]
  show Game.ofOptions (fun p => graph.options p.opponent) state = _
  simp only [same, game]

/-- **Mex.** Each position is worth the least heap that none of its options is worth. -/
theorem equal_nim {value : Nat → Nat} (ordered : graph.Ordered)
    (mex : ∀ p n, (∀ option ∈ graph.listed p n, nimSum (option.map value) ≠ value n) ∧
      ∀ m < value n, ∃ option ∈ graph.listed p n, nimSum (option.map value) = m)
    (state : List Nat) : graph.game state ≈ nim (nimSum (state.map value)) := by
  have single (n : Nat) : graph.game [n] ≈ nim (value n) := by
    induction n using Nat.strongRecOn with
    | ind n ih =>
      have options {p option} (listed : option ∈ graph.listed p n) :
          graph.game (graph.tidy option) ≈ nim (nimSum (option.map value)) :=
        Equal.trans (game_tidy option).equal
          (sum_equal_nim fun part member => ih part (ordered p n option listed part member))
      refine equal_nim_of_mex (fun p m less => ?_) fun p _ move => ?_
      · obtain ⟨option, listed, rfl⟩ := (mex p n).2 m less
        exact ⟨_, moves_single.2 ⟨option, listed, rfl⟩, options listed⟩
      · obtain ⟨option, listed, rfl⟩ := moves_single.1 move
        exact ⟨_, (mex p n).1 option listed, options listed⟩
  exact Equal.trans (game_sum state).equal (sum_equal_nim fun n _ => single n)

private theorem sum_tidy (length : Nat → Nat) (state : List Nat) :
    ((graph.tidy state).map length).sum ≤ (state.map length).sum := by
  rw [tidy, ((List.mergeSort_perm ..).map length).sum_nat]
  split
  · rw [← ((List.filter_append_perm graph.hasMoves state).map length).sum_nat]
    simp
  · exact Nat.le_refl _

/-- A length below `limit` that exceeds the total of each option is a bound on play. -/
theorem lasts {length : Nat → Nat} {limit : Nat}
    (bounds : ∀ p n, length n < limit → ∀ option ∈ graph.listed p n, (option.map length).sum < length n)
    (state : List Nat) (small : (state.map length).sum < limit) :
    Lasts (state.map length).sum (graph.game state) := by
  induction total : (state.map length).sum using Nat.strongRecOn generalizing state with
  | ind size ih =>
    refine .of_options ?_
    rintro p _ ⟨_, move, rfl⟩
    obtain ⟨n, member, option, listed, rfl⟩ := (mem_options (state := state)).1 move
    have divided := ((List.perm_cons_erase member).map length).sum_nat
    rw [List.map_cons, List.sum_cons] at divided
    have lower := bounds p n (by omega) option listed
    have less := sum_tidy (graph := graph) length (option ++ state.erase n)
    rw [List.map_append, List.sum_append] at less
    exact ⟨_, by omega, ih _ (by omega) (graph.tidy (option ++ state.erase n)) (by omega) rfl⟩

end Verified.GameGraph
