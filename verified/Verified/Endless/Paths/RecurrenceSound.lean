import Verified.Endless.Paths.Recurrence
import Verified.Endless.Paths.Sequences

/-! # The check of endless paths is sound -/

namespace Verified.Endless

namespace Formula
variable {α β : Type} {recurs : α → Prop}

theorem isTrue_holds {a : Formula α} (h : a.isTrue = true) : a.Holds recurs := by
  unfold isTrue at h
  split at h <;> simp_all [Holds]

@[simp] theorem negate_holds (a : Formula α) : a.negate.Holds recurs ↔ ¬ a.Holds recurs := by
  unfold negate
  split <;> simp [Holds]

@[simp] theorem both_holds (a b : Formula α) : (a.both b).Holds recurs ↔ a.Holds recurs ∧ b.Holds recurs := by
  unfold both
  split <;> (try split) <;> simp_all [Holds]

@[simp] theorem either_holds (a b : Formula α) : (a.either b).Holds recurs ↔ a.Holds recurs ∨ b.Holds recurs := by
  unfold either
  split <;> (try split) <;> simp_all [Holds]

theorem substitute_holds {image : β → Formula α} {meaning : β → Prop}
    (same : ∀ atom, (image atom).Holds recurs ↔ meaning atom) (a : Formula β) :
    (a.substitute image).Holds recurs ↔ a.Holds meaning := by
  induction a <;> simp_all [substitute, Holds]

theorem assume_holds [DecidableEq α] {atom : α} {value : Bool} (right : value = true ↔ recurs atom)
    (a : Formula α) : (a.assume atom value).Holds recurs ↔ a.Holds recurs :=
  substitute_holds (fun other => by split <;> simp_all [Holds]) a

end Formula

variable {next : Nat → List Nat} {path : Nat → Nat}

def Scope.Covers (scope : Scope) (path : Nat → Nat) : Prop :=
  ∃ rank, Eventually fun i => path i ∈ scope.rows ∧ scope.rank (path i) = rank

theorem Scope.among_covers (isPath : IsPath next path) {rows : List Nat} (inside : Eventually (path · ∈ rows)) :
    (Scope.among next rows).Covers path := by
  unfold among
  generalize Witness.ranks next rows = ranks
  simp only [rank, List.all_eq_true]
  split
  next falls =>
    obtain ⟨rank, constant⟩ := eventually_constant (f := fun i => ranks.getD (path i) 0)
      (inside.mono fun i h => of_decide_eq_true (falls _ h _ (isPath i)))
    refine ⟨rank, (inside.and (constant.and constant.next)).mono fun i ⟨h, here, there⟩ => ⟨?_, here⟩⟩
    exact List.mem_filter.2 ⟨h, List.any_eq_true.2 ⟨_, isPath i, decide_eq_true (there.trans here.symm)⟩⟩
  next => exact ⟨0, inside.mono fun i h => ⟨h, by simp [rank]⟩⟩

theorem Scope.Covers.having {scope : Scope} (covers : scope.Covers path) {marked : Nat → Bool}
    (often : Often fun i => marked (path i) = true) : (scope.having marked).Covers path := by
  obtain ⟨rank, covers⟩ := covers
  obtain ⟨j, isMarked, inside, same⟩ := often.meets covers
  refine ⟨rank, covers.mono fun i ⟨h, here⟩ => ⟨List.mem_filter.2 ⟨h, ?_⟩, here⟩⟩
  rw [Std.HashSet.contains_ofList, List.contains_iff_mem]
  exact List.mem_map.2 ⟨path j, List.mem_filter.2 ⟨inside, isMarked⟩, same.trans here.symm⟩

theorem Scope.Covers.not_empty {scope : Scope} (covers : scope.Covers path) : scope.rows.isEmpty = false := by
  obtain ⟨_, covers⟩ := covers
  obtain ⟨i, inside, _⟩ := covers.exists
  simpa using List.ne_nil_of_mem inside

theorem holdsOnPaths_sound {α : Type} [DecidableEq α] {marks : α → Nat → Bool} (isPath : IsPath next path)
    {fuel : Nat} {goal : Formula α} {required : List α} {scope : Scope}
    (checked : holdsOnPaths next marks fuel goal required scope = true) (covers : scope.Covers path)
    (recur : ∀ atom ∈ required, Often fun i => marks atom (path i) = true) :
    goal.Holds fun atom => Often fun i => marks atom (path i) = true := by
  induction fuel generalizing goal required scope with
  | zero => exact Formula.isTrue_holds (by simpa [holdsOnPaths, covers.not_empty] using checked)
  | succ fuel ih =>
    unfold holdsOnPaths at checked
    cases first : goal.firstAtom with
    | none => exact Formula.isTrue_holds (by simpa [first, covers.not_empty] using checked)
    | some atom =>
      simp only [first, covers.not_empty, Bool.false_or, Bool.and_eq_true, Bool.or_eq_true] at checked
      by_cases often : Often fun i => marks atom (path i) = true
      · refine (goal.assume_holds (atom := atom) (value := true) (by simpa using often)).1 ?_
        exact ih checked.2 (covers.having often) (List.forall_mem_cons.2 ⟨often, recur⟩)
      · refine (goal.assume_holds (atom := atom) (value := false) (by simpa using often)).1 ?_
        refine checked.1.elim Formula.isTrue_holds fun checked => ih checked ?_ recur
        obtain ⟨_, covers⟩ := covers
        refine List.foldlRecOn (motive := (Scope.Covers · path)) _ _ ?_ fun _ h atom listed =>
          h.having (recur atom listed)
        exact Scope.among_covers isPath <| (covers.and (.of_not_often often)).mono fun i h =>
          List.mem_filter.2 ⟨h.1.1, by simpa using h.2⟩

private theorem exactly_holds (recurs : Option String → Prop) (named set : List String) :
    (exactly named set).Holds recurs ↔ ¬ recurs none ∧ ∀ name ∈ named, (recurs (some name) ↔ name ∈ set) := by
  induction named with
  | nil => simp [exactly, Formula.Holds]
  | cons name named ih =>
    simp only [exactly] at ih
    simp only [exactly, List.foldr_cons, Formula.Holds, ih, List.forall_mem_cons]
    split <;> simp [Formula.Holds, and_left_comm, *]

private theorem muller_holds {recurs : String → Prop} {atoms : Option String → Prop} {named : List String}
    (ofName : ∀ name, atoms (some name) ↔ recurs name) (ofRest : atoms none ↔ ∃ name, name ∉ named ∧ recurs name)
    (sets : List (List String)) (listed : ∀ set ∈ sets, ∀ name ∈ set, name ∈ named) :
    (sets.foldr (fun set rest => (exactly named set).either rest) (.const false)).Holds atoms ↔
      ∃ set ∈ sets, ∀ name, recurs name ↔ name ∈ set := by
  induction sets with
  | nil => simp [Formula.Holds]
  | cons set sets ih =>
    have ⟨own, others⟩ := List.forall_mem_cons.1 listed
    simp only [List.foldr_cons, Formula.either_holds, ih others, exactly_holds, ofName, ofRest, List.mem_cons,
      exists_eq_or_imp]
    refine or_congr_left ?_
    clear ih others listed ofName ofRest
    grind

theorem Condition.isWonAmong_sound {condition : Condition} {position : Nat → String} {player : Player}
    {rows : List Nat} (checked : condition.isWonAmong position next player rows = true)
    (isPath : IsPath next path) {size : Nat} (bounded : ∀ i, path i < size) (inside : ∀ i, path i ∈ rows) :
    condition.Winner (Recurs fun i => position (path i)) player := by
  have holds := holdsOnPaths_sound isPath checked (Scope.among_covers isPath (.always inside)) nofun
  generalize isAtoms : (fun atom => Often fun i => marksOf condition.named position atom (path i) = true) = atoms
    at holds
  have ofName (name : String) : atoms (some name) ↔ Recurs (fun i => position (path i)) name := by
    simp [← isAtoms, marksOf, Often, Recurs]
  have seenBy {lefts : Formula (Option String)} (h : (if player = .left then lefts else lefts.negate).Holds atoms) :
      lefts.Holds atoms ↔ player = .left := by
    split at h <;> simp_all only [Formula.negate_holds]
  cases condition with
  | draw => cases holds
  | formula f => exact (Formula.substitute_holds (image := .inf ∘ some) ofName f).symm.trans (seenBy holds)
  | muller sets =>
    refine (muller_holds ofName ?_ sets fun set listed name h => ?_).symm.trans (seenBy holds)
    · simp only [← isAtoms, marksOf, decide_eq_true_eq]
      constructor
      · intro often
        obtain ⟨i, unnamed, recurs⟩ := often.meets (eventually_recurs path size)
        exact ⟨_, unnamed, fun n => (recurs (bounded i) n).imp fun j h => ⟨h.1, congrArg position h.2⟩⟩
      · rintro ⟨name, unnamed, recurs⟩ n
        exact (recurs n).imp fun j ⟨late, (same : position _ = name)⟩ => ⟨late, by simpa only [same] using unnamed⟩
    · simp only [named, Std.HashSet.mem_toList, Std.HashSet.mem_ofList, List.contains_iff_mem]
      exact List.mem_flatten_of_mem listed h

/-- With no row left in the scope, there is no endless path. -/
theorem no_path {rows : List Nat} (empty : (Scope.among next rows).rows.isEmpty = true) (isPath : IsPath next path)
    (inside : ∀ i, path i ∈ rows) : False := by
  simp [(Scope.among_covers isPath (.always inside)).not_empty] at empty

end Verified.Endless
