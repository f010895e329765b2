import Verified.Graphs.Geography.PlaySound
import Verified.Kernel.General

/-! # Geography in the kernel -/

namespace Verified.Geography
open Game
variable {graph : Geography}

private theorem lasts (bounded : graph.IsBounded) (state : List Nat) :
    Lasts (graph.next.size - 1) (impartial graph.options state) := by
  have lasts := Lasts.of_measure (impartial graph.options state) (fun _ => True) graph.unvisited
    (fun _ _ _ _ move => ⟨trivial, option_lt bounded move⟩)
  refine .of_options ?_
  rintro _ _ ⟨next, move, rfl⟩
  refine ⟨_, ?_, lasts next trivial⟩
  cases state with
  | nil => cases move
  | cons token gone =>
    obtain ⟨vertex, edge, -⟩ := mem_options.1 move
    have inside : token < graph.next.size := Decidable.byContradiction fun outside => by simp [after, outside] at edge
    have := option_lt bounded move
    have := unvisited_lt (state := []) (more := token :: gone) inside nofun List.mem_cons_self nofun
    have : graph.unvisited [] = graph.next.size := by simp [unvisited]
    simp only [impartial, ofOptions] at *
    omega

private def isRising : List Nat → Bool
  | a :: later@(b :: _) => a < b && isRising later
  | _ => true

def rules (graph : Geography) : Checked GeneralRules :=
  if checked : (List.range graph.next.size).all fun a => (graph.after a).all (· < graph.next.size) then
    have bounded : graph.IsBounded := fun a b edge => by
      have inside : a < graph.next.size := Decidable.byContradiction fun outside => by simp [after, outside] at edge
      exact of_decide_eq_true (List.all_eq_true.1 (List.all_eq_true.1 checked a (List.mem_range.2 inside)) b edge)
    pure {
      game := .geography graph
      admit state :=
        unless !state.isEmpty && state.all (· < graph.next.size) && isRising state.tail && !state.tail.contains state.head! do
          reject "a state is a vertex, and then others in order"
      options _ state := pure ⟨graph.options state, fun _ => .rfl⟩
      isOption
        | _, token :: gone, vertex :: rest =>
          if found : vertex ∈ graph.after token ∧ vertex ∉ token :: gone ∧ (token :: gone).mergeSort = rest then
            some ⟨mem_options.2 ⟨vertex, found.1, found.2.1, congrArg _ found.2.2⟩⟩
          else none
        | _, _, _ => none
      summands state := if graph.options state = [] then [] else [graph.summand state]
      summands_same state := by
        split
        next stuck => exact .zero fun _ _ ⟨_, (move : _ ∈ graph.options state), _⟩ => by rw [stuck] at move; cases move
        next => exact (summand_same state).trans (Same.add_zero _).symm
      impartial := some ⟨fun _ => .refl _⟩
      ends := some ⟨ends bounded⟩
      length state := some ⟨_, lasts bounded state⟩
      nimber _ _ := reject "no lemma gives the nim values of geography"
      invariant
        | false, token :: gone, witness => do
          if graph.directed then reject "a matching decides no graph with a directed edge"
          let (partners, bases) ← graph.readMatching token gone witness
          if found : bases[token]? = some (some token) ∧ graph.hasReplies (token :: gone) (partners[·]!) bases then
            pure ("matching", ⟨wins_of_replies bounded found.1 found.2⟩)
          else reject "the matching leaves a move with no reply"
        | _, _, _ => reject "a matching shows a win moving second, not first" }
  else reject "an edge leads to no vertex"

end Verified.Geography
