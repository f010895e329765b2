import Verified.Graphs.Geography.Play
import Verified.Theory.Impartial

/-! # A state of geography is the same game as its summand, and a matching with replies wins it -/

namespace Verified.Geography
open Game
variable {graph : Geography} {token : Nat} {gone state next : List Nat}

theorem mem_options : next ∈ graph.options (token :: gone) ↔
    ∃ vertex ∈ graph.after token, vertex ∉ token :: gone ∧ vertex :: (token :: gone).mergeSort = next := by
  simp only [options, after, List.mem_map, List.mem_filter, decide_eq_true_eq, and_assoc]

/-- The edges lead to vertices of the graph. -/
def IsBounded (graph : Geography) : Prop := ∀ a, ∀ b ∈ graph.after a, b < graph.next.size

def unvisited (graph : Geography) (state : List Nat) : Nat := (List.range graph.next.size).countP (· ∉ state)

theorem unvisited_lt {more : List Nat} {vertex : Nat} (inside : vertex < graph.next.size) (fresh : vertex ∉ state)
    (visited : vertex ∈ more) (grown : ∀ v ∈ state, v ∈ more) : graph.unvisited more < graph.unvisited state := by
  have perm := List.perm_cons_erase (List.mem_range.2 inside)
  simp only [unvisited, perm.countP_eq, List.countP_cons, fresh, visited]
  exact Nat.lt_succ_of_le (List.countP_mono_left (by grind))

theorem option_lt (bounded : graph.IsBounded) (move : next ∈ graph.options state) : graph.unvisited next < graph.unvisited state := by
  cases state with
  | nil => cases move
  | cons token gone =>
    obtain ⟨vertex, edge, fresh, rfl⟩ := mem_options.1 move
    exact unvisited_lt (bounded _ _ edge) fresh List.mem_cons_self fun v has => .tail _ (List.mem_mergeSort.2 has)

theorem ends (bounded : graph.IsBounded) (state : List Nat) : Ends (impartial graph.options state) :=
  .of_measure _ (fun _ => True) graph.unvisited (fun _ _ _ _ move => ⟨trivial, option_lt bounded move⟩) trivial

private theorem same_of_closed {touched : Std.HashSet Nat} (closed : graph.isClosed token gone touched = true) :
    impartial graph.options (token :: gone) ≡ impartial graph.options (token :: gone.filter touched.contains) := by
  simp only [isClosed, Bool.and_eq_true, List.all_eq_true, Bool.or_eq_true, decide_eq_true_eq, Std.HashSet.mem_toList,
    Std.HashSet.contains_iff_mem] at closed
  let Alike (a b : List Nat) := ∃ here x y, a = here :: x ∧ b = here :: y ∧ (∀ v ∈ graph.after here, v ∈ touched) ∧
    (∀ v ∈ touched, v ∈ x ↔ v ∈ y) ∧ ∀ v ∈ gone, v ∈ x
  have step {here vertex : Nat} {x y : List Nat} (near : vertex ∈ touched) (fresh : vertex ∉ here :: x)
      (agree : ∀ v ∈ touched, v ∈ x ↔ v ∈ y) (grown : ∀ v ∈ gone, v ∈ x) :
      Alike (vertex :: (here :: x).mergeSort) (vertex :: (here :: y).mergeSort) :=
    ⟨_, _, _, rfl, rfl, (closed.2 vertex near).resolve_left (by grind), by simp +contextual [agree], by simp +contextual [grown]⟩
  refine .of_positions _ _ Alike ?_ ?_ ⟨_, _, _, rfl, rfl, closed.1, by simp +contextual, fun _ => id⟩
  all_goals
    rintro _ _ _ _ ⟨here, x, y, rfl, rfl, near, agree, grown⟩ move
    obtain ⟨vertex, edge, fresh, rfl⟩ := mem_options.1 move
    have same := agree vertex (near vertex edge)
    exact ⟨_, mem_options.2 ⟨vertex, edge, by simpa [same] using fresh, rfl⟩,
      step (near vertex edge) (by simpa [same] using fresh) agree grown⟩

theorem summand_same (state : List Nat) : impartial graph.options state ≡ impartial graph.options (graph.summand state) := by
  unfold summand
  split
  · dsimp only
    split
    · exact same_of_closed ‹_›
    · rfl
  · rfl

theorem wins_of_replies (bounded : graph.IsBounded) {partner : Nat → Nat} {bases : Array (Option Nat)}
    (start : bases[token]? = some (some token)) (replies : graph.hasReplies (token :: gone) partner bases = true) (p : Player) :
    Wins .normal p p.opponent (impartial graph.options (token :: gone)) := by
  let Invariant (state : List Nat) := ∃ here rest base, state = here :: rest ∧ bases[here]? = some (some base) ∧ base ∈ state ∧
    (∀ v ∈ token :: gone, v ∈ state) ∧ ∀ v ∈ state, v ∈ token :: gone ∨ partner v ∈ state
  refine (wins_of_invariant (ends bounded _) Invariant ?_ p).1 ⟨_, _, _, rfl, start, List.mem_cons_self, fun _ => id, fun _ => .inl⟩
  rintro _ ⟨here, rest, base, rfl, based, passed, grown, paired⟩ _ move
  obtain ⟨next, edge, fresh, rfl⟩ := mem_options.1 move
  have checked := List.all_eq_true.1 replies (some base, here) (List.mem_zipIdx_iff_getElem?.2 (by simpa using based))
  obtain ⟨differ, back, along, left, reached⟩ :=
    ((of_decide_eq_true (List.all_eq_true.1 checked next edge)).resolve_left (mt (grown _) fresh)).resolve_left (by grind)
  have unused : partner next ∉ here :: rest := fun used => fresh (back ▸ (paired _ used).resolve_left left)
  refine ⟨_, mem_options.2 ⟨partner next, along, by rw [List.mem_cons, List.mem_mergeSort]; grind, rfl⟩, ?_⟩
  have mem (v : Nat) : v ∈ partner next :: (next :: (here :: rest).mergeSort).mergeSort ↔
      v = partner next ∨ v = next ∨ v ∈ here :: rest := by simp
  rcases reached with reached | reached <;> refine ⟨_, _, _, rfl, reached, ?_⟩ <;> simp only [mem] <;> grind

end Verified.Geography
