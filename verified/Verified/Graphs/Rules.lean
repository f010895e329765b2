import Verified.Graphs.Theory
import Verified.Kernel.General

/-! # Game graphs in the kernel

The nim values and the lengths are found in one pass of which nothing is proved, and checked in another. -/

namespace Verified.GameGraph
open Game
variable {graph : GameGraph}

/-- Whether a test holds of each position and each player's options in it. -/
@[inline] private def everywhere (graph : GameGraph) (test : Nat → List (List Nat) → Bool) : Bool :=
  (List.range graph.vertices.size).all fun n => test n (graph.listed .left n) && test n (graph.listed .right n)

private theorem listed_of_ge {n : Nat} (p : Player) (beyond : ¬ n < graph.vertices.size) : graph.listed p n = [] := by
  cases p <;> simp [listed, vertex, beyond]

private theorem of_everywhere {test : Nat → List (List Nat) → Bool} (all : graph.everywhere test = true)
    (outside : ∀ n, ¬ n < graph.vertices.size → test n [] = true) (p : Player) (n : Nat) :
    test n (graph.listed p n) = true := by
  by_cases inside : n < graph.vertices.size
  · have both := Bool.and_eq_true_iff.1 (List.all_eq_true.1 all n (List.mem_range.2 inside))
    cases p <;> simp [both]
  · exact listed_of_ge p inside ▸ outside n inside

private def mex (values : List Nat) : Nat :=
  values.mergeSort.foldl (fun least value => if value == least then least + 1 else least) 0

private theorem mem_of_lt_mex {values : List Nat} {m : Nat} (less : m < mex values) : m ∈ values := by
  have general (sorted : List Nat) (start : Nat)
      (less : m < sorted.foldl (fun least value => if value == least then least + 1 else least) start) :
      m < start ∨ m ∈ sorted := by
    induction sorted generalizing start with
    | nil => exact .inl less
    | cons value later ih => have := ih _ less; grind
  simpa using general _ _ less

private def isMex (value : Nat → Nat) (n : Nat) (options : List (List Nat)) : Bool :=
  let given := options.map fun option => nimSum (option.map value)
  !given.contains (value n) && value n ≤ mex given

private def nimbers (graph : GameGraph) (ordered : graph.Ordered) :
    Option { table : Array Nat // ∀ state, graph.game state ≈ nim (nimSum (state.map (table.getD · 0))) } :=
  let table := graph.vertices.foldl (init := #[]) fun table vertex =>
    table.push (mex (vertex.left.map fun option => nimSum (option.map (table.getD · 0))))
  if checked : table.size = graph.vertices.size ∧ graph.everywhere (isMex (table.getD · 0)) then
    some ⟨table, equal_nim ordered fun p n => by
      have holds := of_everywhere checked.2 (fun n outside => by simp [isMex, checked.1, outside]) p n
      simp only [isMex, Bool.and_eq_true, decide_eq_true_eq] at holds
      exact ⟨by simpa using holds.1, fun m less => List.mem_map.1 (mem_of_lt_mex (Nat.lt_of_lt_of_le less holds.2))⟩⟩
  else none

/-- A length from this on stands for any larger one. -/
private def longest : Nat := 2 ^ 64 - 1

private def lengths (graph : GameGraph) : Option { table : Array Nat // ∀ state,
    (state.map (table.getD · 0)).sum < longest → Lasts (state.map (table.getD · 0)).sum (graph.game state) } :=
  let total (table : Array Nat) (option : List Nat) := (option.map (table.getD · 0)).sum
  let table := graph.vertices.foldl (init := #[]) fun table vertex =>
    table.push (min longest ((vertex.left ++ vertex.right).foldl (fun most option => max most (total table option + 1)) 0))
  if checked : graph.everywhere fun n options =>
      longest ≤ table.getD n 0 || options.all (total table · < table.getD n 0) then
    some ⟨table, lasts fun p n small option listed => by
      have holds := of_everywhere checked (by simp) p n
      simp only [Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true] at holds
      exact holds.resolve_left (by omega) option listed⟩
  else none

private theorem summands_same (state : List Nat) :
    graph.game state ≡ (((state.filter graph.hasMoves).map ([·])).map graph.game).sum := by
  rw [List.map_map]
  exact (game_add (second := []) fun _ live => (List.count_filter live).symm).trans <|
    ((game_sum _).add game_nil).trans (Same.add_zero _)

private def isImpartial (graph : GameGraph) : Option (PLift (∀ state, -graph.game state ≡ graph.game state)) :=
  if checked : graph.everywhere fun n options => options == graph.listed .left n then
    some ⟨fun state => .of_eq (game_neg (fun n =>
      eq_of_beq (of_everywhere checked (fun n outside => by simp [listed_of_ge _ outside]) .right n)) state)⟩
  else none

def rules (graph : GameGraph) : Checked GeneralRules :=
  if checked : graph.everywhere fun n options => options.all (·.all (· < n)) then
    have ordered : graph.Ordered := fun p n => by simpa using of_everywhere checked (by simp) p n
    let impartial := graph.isImpartial
    let nimbers := Thunk.mk fun _ => graph.nimbers ordered
    let lengths := Thunk.mk fun _ => graph.lengths
    pure {
      game := .graph graph
      admit state := unless state.all fun n => 1 ≤ n && n < graph.vertices.size do
        reject "the game graph has no such position"
      options p state :=
        let count := (state.map fun n => (graph.listed p n).length).sum
        if count > mostGeneralOptions || count * state.length > 64 * mostGeneralOptions then
          beyond "a term has too many options to list"
        else pure ⟨graph.options p state, fun _ => .rfl⟩
      isOption p state next :=
        if found : ∃ n ∈ state, next.count n < state.count n ∧
            ∃ option ∈ graph.listed p n, next = graph.tidy (option ++ state.erase n) then
          some ⟨mem_options.2 (found.imp fun _ => .imp_right And.right)⟩
        else none
      summands state := (state.filter graph.hasMoves).map ([·])
      summands_same
      impartial
      ends := some ⟨ends ordered⟩
      length state := do
        let ⟨table, lasts⟩ ← lengths.get
        if small : (state.map (table.getD · 0)).sum < longest then some ⟨_, lasts state small⟩ else none
      nimber state witness := do
        if impartial.isNone then reject "a partizan game graph has no nim values"
        unless witness.isEmpty do reject "the mex rule needs no witness"
        let some ⟨_, equal⟩ := nimbers.get | reject "the game graph has no nim values"
        return ("mex", ⟨_, equal state⟩) }
  else reject "an option is no sum of earlier positions"

end Verified.GameGraph
