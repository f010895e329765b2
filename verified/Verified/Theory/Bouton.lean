import Verified.Theory.Nim
import Verified.Theory.Length

/-! # Nim under either convention, and remote heaps -/

namespace Verified.Game
variable {play : Play} {p s : Player} {g : Game} {heaps others before after : List Nat} {heap : Nat}

/-- **Bouton's rule**: the starter loses exactly if the nim-sum is 0, or under misère play with no heap
above 1, exactly if it is 1. -/
def StarterLoses (play : Play) (heaps : List Nat) : Prop :=
  nimSum heaps = if play = .misere ∧ ∀ heap ∈ heaps, heap ≤ 1 then 1 else 0

instance : Decidable (StarterLoses play heaps) := by unfold StarterLoses; infer_instance

/-- The one size of a further heap with which the starter loses. -/
def losingSize (play : Play) (others : List Nat) : Nat :=
  if play = .misere ∧ ∀ heap ∈ others, heap ≤ 1 then 1 - nimSum others else nimSum others

private theorem nimSum_middle : nimSum (before ++ heap :: after) = heap ^^^ nimSum (before ++ after) := by
  induction before with
  | nil => rfl
  | cons first before ih =>
    simp only [nimSum, List.cons_append, List.foldr_cons] at ih ⊢
    rw [ih]
    ac_rfl

private theorem nimSum_small (small : ∀ heap ∈ heaps, heap ≤ 1) : nimSum heaps ≤ 1 := by
  induction heaps with
  | nil => decide
  | cons heap heaps ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 small
    exact Nat.le_of_lt_succ (Nat.xor_lt_two_pow (n := 1) (Nat.lt_succ_of_le first) (Nat.lt_succ_of_le (ih others)))

private theorem xor_eq_iff {a b c : Nat} : a ^^^ b = c ↔ a = c ^^^ b :=
  ⟨fun same => by rw [← same, xor_cancel_right], fun same => by rw [same, xor_cancel_right]⟩

theorem starterLoses_iff :
    StarterLoses play (before ++ heap :: after) ↔ heap = losingSize play (before ++ after) := by
  have small : (∀ size ∈ before ++ heap :: after, size ≤ 1) ↔ heap ≤ 1 ∧ ∀ size ∈ before ++ after, size ≤ 1 := by
    simp only [List.forall_mem_append, List.forall_mem_cons, and_left_comm]
  simp only [StarterLoses, losingSize, nimSum_middle, xor_eq_iff, small]
  by_cases ending : play = .misere ∧ ∀ size ∈ before ++ after, size ≤ 1
  · have total : nimSum (before ++ after) = 0 ∨ nimSum (before ++ after) = 1 := by
      have := nimSum_small ending.2
      omega
    rw [if_pos ending]
    by_cases low : heap ≤ 1
    · rw [if_pos ⟨ending.1, low, ending.2⟩]
      rcases total with total | total <;> simp [total]
    · rw [if_neg (by simp [low]), Nat.zero_xor]
      omega
  · rw [if_neg ending, if_neg fun all => ending ⟨all.1, all.2.2⟩, Nat.zero_xor]

/-- Each number below the nim-sum comes of lowering one heap. -/
private theorem lower_heap {total : Nat} (less : total < nimSum heaps) :
    ∃ before heap after, heaps = before ++ heap :: after ∧ total ^^^ nimSum (before ++ after) < heap := by
  induction heaps generalizing total with
  | nil => cases less
  | cons first heaps ih =>
    rcases lt_xor less with here | later
    · exact ⟨[], first, heaps, rfl, here⟩
    · obtain ⟨before, heap, after, rfl, lower⟩ := ih later
      refine ⟨first :: before, heap, after, rfl, ?_⟩
      rwa [Nat.xor_comm first, Nat.xor_assoc] at lower

private theorem nimSum_empty (empty : ∀ heap ∈ heaps, heap = 0) : nimSum heaps = 0 := by
  induction heaps <;> simp_all [nimSum]

private theorem winning_move (wins : ¬ StarterLoses play heaps) (some : ∃ heap ∈ heaps, heap ≠ 0) :
    ∃ before heap after, heaps = before ++ heap :: after ∧ losingSize play (before ++ after) < heap := by
  by_cases ending : play = .misere ∧ ∀ heap ∈ heaps, heap ≤ 1
  · obtain ⟨heap, listed, positive⟩ := some
    obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
    have := ending.2 heap listed
    refine ⟨before, heap, after, rfl, ?_⟩
    rw [starterLoses_iff] at wins
    rw [losingSize, if_pos ⟨ending.1, fun size other => ending.2 size (by grind)⟩] at wins ⊢
    omega
  · rw [StarterLoses, if_neg ending] at wins
    obtain ⟨before, heap, after, rfl, less⟩ := lower_heap (Nat.pos_of_ne_zero wins)
    refine ⟨before, heap, after, rfl, ?_⟩
    rw [Nat.zero_xor] at less
    unfold losingSize
    split
    next others =>
      have : ¬ heap ≤ 1 := fun low => ending ⟨others.1, fun size _ => by have := others.2 size; grind⟩
      omega
    next => exact less

private theorem moves_heaps : Moves p (heaps.map nim).sum g ↔ ∃ before heap after smaller,
    heaps = before ++ heap :: after ∧ smaller < heap ∧ g = ((before ++ smaller :: after).map nim).sum := by
  constructor
  · intro summed
    obtain ⟨_, _, _, _, divided, move, rfl⟩ := moves_sum.1 summed
    obtain ⟨before, _, rfl, rfl, later⟩ := List.map_eq_append_iff.1 divided
    obtain ⟨heap, after, rfl, rfl, rfl⟩ := List.map_eq_cons_iff.1 later
    obtain ⟨smaller, less, rfl⟩ := moves_nim.1 move
    exact ⟨before, heap, after, smaller, rfl, less, by simp⟩
  · rintro ⟨before, heap, after, smaller, rfl, less, rfl⟩
    exact moves_sum.2 ⟨before.map nim, _, _, after.map nim, by simp, .nim less, by simp⟩

theorem wins_nim (play : Play) (heaps : List Nat) (p : Player) :
    (StarterLoses play heaps → Wins play p p.opponent (heaps.map nim).sum) ∧
      (¬ StarterLoses play heaps → Wins play p p (heaps.map nim).sum) := by
  induction total : heaps.sum using Nat.strongRecOn generalizing heaps with
  | ind n ih =>
    by_cases some : ∃ heap ∈ heaps, heap ≠ 0
    · refine ⟨fun loses => .replies (fun _ => ?_) fun _ move => ?_, fun wins => ?_⟩
      · obtain ⟨heap, listed, positive⟩ := some
        obtain ⟨before, after, rfl⟩ := List.append_of_mem listed
        exact ⟨_, moves_heaps.2 ⟨before, heap, after, 0, rfl, by omega, rfl⟩⟩
      · obtain ⟨before, heap, after, smaller, rfl, less, rfl⟩ := moves_heaps.1 move
        refine (ih _ (by simp at total ⊢; omega) (before ++ smaller :: after) rfl).2 ?_
        rw [starterLoses_iff] at loses ⊢
        omega
      · obtain ⟨before, heap, after, rfl, less⟩ := winning_move wins some
        exact .move (moves_heaps.2 ⟨_, _, _, _, rfl, less, rfl⟩)
          ((ih _ (by simp at total ⊢; omega) (before ++ _ :: after) rfl).1 (starterLoses_iff.2 rfl))
    · have empty : ∀ heap ∈ heaps, heap = 0 := by simpa using some
      have stuck (p : Player) (g : Game) : ¬ Moves p (heaps.map nim).sum g := fun move => by
        obtain ⟨_, heap, _, _, rfl, less, -⟩ := moves_heaps.1 move
        have := empty heap (by simp)
        omega
      have loses : StarterLoses play heaps ↔ play ≠ .misere := by
        have : ∀ heap ∈ heaps, heap ≤ 1 := fun heap listed => by simp [empty heap listed]
        simp [StarterLoses, nimSum_empty empty, eq_true this]
      exact ⟨fun lost => .replies (absurd · (loses.1 lost)) fun _ move => (stuck _ _ move).elim,
        fun wins => .stuck (by simpa [loses] using wins) (stuck p)⟩

/-! ## Remote heaps -/

private theorem wins_second_iff (ends : Ends g) : Wins play p p.opponent g ↔ ¬ Wins play p.opponent p.opponent g :=
  ⟨Wins.not_opponent, fun loses => by simpa using (ends.determined play p.opponent).resolve_left loses⟩

private theorem wins_beside_heap {n : Nat} (ends : Ends g) : Wins play p p (g + nim (n + 1)) ↔
    (∃ g', Moves p g g' ∧ ¬ Wins play p.opponent p.opponent (g' + nim (n + 1))) ∨
      ∃ k < n + 1, ¬ Wins play p.opponent p.opponent (g + nim k) := by
  rw [wins_first]
  constructor
  · rintro (⟨_, summed, wins⟩ | ⟨-, stuck⟩)
    · rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨_, move, rfl⟩
      · exact .inl ⟨g', move, wins.not_opponent⟩
      · obtain ⟨k, less, rfl⟩ := moves_nim.1 move
        exact .inr ⟨k, less, wins.not_opponent⟩
    · exact (stuck _ ((Moves.nim n.lt_succ_self).add_left g)).elim
  · rintro (⟨g', move, loses⟩ | ⟨k, less, loses⟩)
    · exact .inl ⟨_, move.add_right _, (wins_second_iff ((ends.option move).add (.nim _))).2 loses⟩
    · exact .inl ⟨_, (Moves.nim less).add_left g, (wins_second_iff (ends.add (.nim _))).2 loses⟩

/-- The options have settled outcomes one heap earlier. From there, a larger heap adds one move for
each player, which can change the outcome only once. -/
private theorem settled {length n : Nat} (lasts : Lasts length g) (remote : length ≤ n) (p : Player) :
    Wins play p p (g + nim (n + 3)) ↔ Wins play p p (g + nim (n + 2)) := by
  induction length using Nat.strongRecOn generalizing g n p with
  | ind length ih =>
    have step (n : Nat) (remote : length ≤ n) (p : Player) : Wins play p p (g + nim (n + 2)) ↔
        Wins play p p (g + nim (n + 1)) ∨ ¬ Wins play p.opponent p.opponent (g + nim (n + 1)) := by
      have options (g' : Game) (move : Moves p g g') :
          Wins play p.opponent p.opponent (g' + nim (n + 2)) ↔
            Wins play p.opponent p.opponent (g' + nim (n + 1)) := by
        have ⟨positive, lasts⟩ := lasts.option move
        obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
        exact ih _ (by omega) lasts (by omega) _
      rw [wins_beside_heap (p := p) lasts.ends, wins_beside_heap (p := p) lasts.ends,
        Nat.exists_lt_succ_right (n := n + 1), ← or_assoc]
      exact or_congr_left (or_congr_left (exists_congr fun g' =>
        and_congr_right fun move => not_congr (options g' move)))
    rw [step (n + 1) (by omega), step n remote p, step n remote p.opponent, Player.opponent_opponent]
    clear step ih
    grind

/-- **Remote heap.** If play in `g` lasts at most `length` moves, then `g + *n` has one outcome for all
`n ≥ length + 2`, under either convention. -/
theorem Wins.remote {length m n : Nat} (wins : Wins play p s (g + nim m)) (lasts : Lasts length g)
    (old : length + 2 ≤ m) (new : length + 2 ≤ n) : Wins play p s (g + nim n) := by
  have first (n : Nat) (remote : length + 2 ≤ n) (p : Player) :
      Wins play p p (g + nim n) ↔ Wins play p p (g + nim (length + 2)) := by
    obtain ⟨extra, rfl⟩ : ∃ extra, n = length + extra + 2 := ⟨n - length - 2, by omega⟩
    induction extra with
    | zero => rfl
    | succ extra ih => exact (settled lasts (Nat.le_add_right _ extra) p).trans (ih (by omega))
  rcases p.eq_or_opponent s with rfl | rfl
  · rwa [first n new, ← first m old]
  · rw [wins_second_iff (lasts.ends.add (.nim _))] at wins ⊢
    rwa [first n new, ← first m old]

end Verified.Game
