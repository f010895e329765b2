import Verified.Claiming.Theory.Winning

/-! # Lehman's strategies in the link game

`ends` gives the two vertices of each link. The link with the number `size` is not played: it lies between the two
ends of the game, so that Left wins if her links span it.
-/

namespace Verified.Claiming.Links

/-- The links connect the two vertices. -/
inductive Tied (ends : Nat → Nat × Nat) (links : Cells) : Nat → Nat → Prop where
  | refl (a : Nat) : Tied ends links a a
  | link {k : Nat} : links k → Tied ends links (ends k).1 (ends k).2
  | symm {a b : Nat} : Tied ends links a b → Tied ends links b a
  | trans {a b c : Nat} : Tied ends links a b → Tied ends links b c → Tied ends links a c

def Spans (ends : Nat → Nat × Nat) (links : Cells) (k : Nat) : Prop := Tied ends links (ends k).1 (ends k).2

variable {ends : Nat → Nat × Nat} {links more base set A B own spared : Cells} {a b j k size : Nat}

theorem Tied.through (tied : Tied ends links a b) (spanned : ∀ k, links k → Spans ends more k) : Tied ends more a b := by
  induction tied with
  | refl => exact .refl _
  | link has => exact spanned _ has
  | symm _ ih => exact ih.symm
  | trans _ _ first second => exact first.trans second

theorem Tied.mono (tied : Tied ends links a b) (subset : ∀ k, links k → more k) : Tied ends more a b :=
  tied.through fun k has => .link (subset k has)

theorem tied_add : Tied ends (add links k) a b ↔ Tied ends links a b ∨
    (Tied ends links a (ends k).1 ∧ Tied ends links (ends k).2 b) ∨ (Tied ends links a (ends k).2 ∧ Tied ends links (ends k).1 b) := by
  constructor
  · intro tied
    induction tied with
    | refl => exact .inl (.refl _)
    | link has => exact has.elim (.inl <| .link ·) fun same => .inr (.inl (same ▸ ⟨.refl _, .refl _⟩))
    | symm _ ih =>
      rcases ih with h | ⟨x, y⟩ | ⟨x, y⟩
      · exact .inl h.symm
      · exact .inr (.inr ⟨y.symm, x.symm⟩)
      · exact .inr (.inl ⟨y.symm, x.symm⟩)
    | trans _ _ first second =>
      rcases first with h | ⟨x, y⟩ | ⟨x, y⟩ <;> rcases second with h' | ⟨x', y'⟩ | ⟨x', y'⟩
      · exact .inl (h.trans h')
      · exact .inr (.inl ⟨h.trans x', y'⟩)
      · exact .inr (.inr ⟨h.trans x', y'⟩)
      · exact .inr (.inl ⟨x, y.trans h'⟩)
      · exact .inr (.inl ⟨x, y'⟩)
      · exact .inl (x.trans y')
      · exact .inr (.inr ⟨x, y.trans h'⟩)
      · exact .inl (x.trans y')
      · exact .inr (.inr ⟨x, y'⟩)
  · have old {a b} (tied : Tied ends links a b) : Tied ends (add links k) a b := tied.mono fun _ => .inl
    have new : Spans ends (add links k) k := .link (.inr rfl)
    rintro (h | ⟨x, y⟩ | ⟨x, y⟩)
    · exact old h
    · exact ((old x).trans new).trans (old y)
    · exact ((old x).trans new.symm).trans (old y)

/-- The exchange law. -/
theorem exchange (spans : Spans ends (add links j) k) (needs : ¬ Spans ends links k) : Spans ends (add links k) j := by
  rcases (tied_add.1 spans).resolve_left needs with ⟨x, y⟩ | ⟨x, y⟩
  · exact tied_add.2 (.inr (.inl ⟨x.symm, y.symm⟩))
  · exact tied_add.2 (.inr (.inr ⟨y, x⟩))

/-- Once the base is contracted, the set has no cycle. -/
def IsForest (ends : Nat → Nat × Nat) (base set : Cells) : Prop := ∀ k, set k → ¬ Spans ends (union base (remove set k)) k

theorem IsForest.contract (forest : IsForest ends base set) (new : ¬ Spans ends (union base set) j) :
    IsForest ends (add base j) set := fun k has spans =>
  new (Tied.mono (exchange (links := union base (remove set k)) (Tied.mono spans (by grind)) (forest k has)) (by grind))

theorem IsForest.grow (forest : IsForest ends base set) (new : ¬ Spans ends (union base set) j) :
    IsForest ends base (add set j) := fun k has spans =>
  has.elim (fun has => forest.contract new k has (Tied.mono spans (by grind))) fun same =>
    new (same ▸ Tied.mono spans (by grind))

theorem IsForest.mono {base' set' : Cells} (forest : IsForest ends base set) (fewer : ∀ k, set' k → set k)
    (within : ∀ k, base' k → base k ∨ (set k ∧ ¬ set' k)) : IsForest ends base' set' :=
  fun k has spans => forest k (fewer k has) (Tied.mono spans (by grind))

/-- A player who can always restore an invariant, and whom her own cells never harm, wins moving second. -/
theorem forces_of_invariant {Target : Cells → Prop} (Invariant : Cells → Cells → Prop)
    (gain : ∀ own spared cell, Invariant own spared → Invariant (add own cell) spared)
    (full : ∀ own spared, Invariant own spared → (∀ v, v < size → spared v → own v) → Target own)
    (answer : ∀ own spared cell, Invariant own spared → ¬ own cell → Invariant own (remove spared cell) ∨
      ∃ reply, reply < size ∧ remove spared cell reply ∧ Invariant (add own reply) (remove spared cell))
    (start : Invariant own spared) : Forces Target false own spared := by
  induction own using growth_induction size generalizing spared with
  | step own ih =>
    have take {spared cell} (inside : cell < size) (free : spared cell) (lacks : ¬ own cell)
        (holds : Invariant (add own cell) spared) : Forces Target true own spared :=
      .take cell free (ih _ cell (fun _ => .inl) inside lacks (.inr rfl) holds)
    have first {spared} (holds : Invariant own spared) : Forces Target true own spared := by
      by_cases filled : ∀ v, v < size → spared v → own v
      · exact .done (full _ _ holds filled)
      · obtain ⟨cell, inside, free, lacks⟩ : ∃ v, v < size ∧ spared v ∧ ¬ own v := by simpa using filled
        exact take inside free lacks (gain _ _ _ holds)
    refine .replies (first start) fun cell lacks => (answer _ _ cell start lacks).elim first fun ⟨reply, inside, free, holds⟩ => ?_
    by_cases owned : own reply
    · exact first ((show add own reply = own by funext v; grind) ▸ holds)
    · exact take inside free owned holds

/-- The links on the board span the one between the ends. -/
def Connects (ends : Nat → Nat × Nat) (size : Nat) (links : Cells) : Prop := Spans ends (fun k => k < size ∧ links k) size

/-- With the secured links, the first set spans the second and the link between the ends. -/
def Covers (ends : Nat → Nat × Nat) (size : Nat) (own A B : Cells) : Prop :=
  ∀ k, add B size k → Spans ends (fun j => j < size ∧ (own j ∨ A j)) k

/-- If a link of one of her trees is deleted, one of the other tree mends it. -/
private theorem mend (first : Covers ends size own A B) (second : Covers ends size own B A) (has : A k) :
    Covers ends size own (remove A k) B ∨ ∃ reply, B reply ∧ Covers ends size (add own reply) (remove A k) B := by
  let rest : Cells := fun j => j < size ∧ (own j ∨ remove A k j)
  by_cases spare : Spans ends rest k
  · refine .inl fun j listed => Tied.through (first j listed) fun i _ => ?_
    by_cases same : i = k
    · rwa [same]
    · exact .link (by grind)
  obtain ⟨reply, ⟨inside, listed⟩, crosses⟩ : ∃ j, (j < size ∧ (own j ∨ B j)) ∧ ¬ Spans ends rest j :=
    Classical.byContradiction fun none => spare (Tied.through (second k (.inl has)) (by grind))
  have listed : B reply := listed.resolve_left fun owned => crosses (.link ⟨inside, .inl owned⟩)
  have mended := exchange (j := k) (Tied.mono (first reply (.inl listed)) (by grind)) crosses
  refine .inr ⟨reply, listed, fun j listed => Tied.through (first j listed) fun i _ => ?_⟩
  by_cases same : i = k
  · rw [same]
    exact Tied.mono mended (by grind)
  · exact .link (by grind)

private theorem Covers.mono {own' B' : Cells} (covers : Covers ends size own A B) (more : ∀ k, own k → own' k)
    (fewer : ∀ k, B' k → B k) : Covers ends size own' A B' := fun k _ => Tied.mono (covers k (by grind)) (by grind)

/-- Two disjoint sets of links that are on the board and not the opponent's. -/
@[grind] def AreFree (size : Nat) (spared A B : Cells) : Prop := ∀ k, A k ∨ B k → k < size ∧ spared k ∧ ¬ (A k ∧ B k)

/-- **Two trees**: Left wins moving second. -/
theorem forces_left (free : AreFree size spared A B) (first : Covers ends size own A B) (second : Covers ends size own B A) :
    Forces (Connects ends size) false own spared := by
  refine forces_of_invariant (size := size)
    (fun own spared => ∃ A B, AreFree size spared A B ∧ Covers ends size own A B ∧ Covers ends size own B A)
    ?_ ?_ ?_ ⟨A, B, free, first, second⟩ <;> clear free first second
  · exact fun _ _ _ ⟨A, B, free, first, second⟩ =>
      ⟨A, B, free, first.mono (fun _ => .inl) fun _ => id, second.mono (fun _ => .inl) fun _ => id⟩
  · exact fun _ _ ⟨A, B, _, first, _⟩ _ => Tied.mono (first size (.inr rfl)) (by grind)
  rintro own spared cell ⟨A, B, free, first, second⟩ -
  by_cases inA : A cell
  · refine (mend first second inA).imp (fun mended => ?_) fun ⟨reply, _, mended⟩ => ⟨reply, by grind, by grind, ?_⟩
    all_goals exact ⟨_, B, by grind, mended, second.mono (by grind) (by grind)⟩
  by_cases inB : B cell
  · refine (mend second first inB).imp (fun mended => ?_) fun ⟨reply, _, mended⟩ => ⟨reply, by grind, by grind, ?_⟩
    all_goals exact ⟨_, A, by grind, mended, first.mono (by grind) (by grind)⟩
  exact .inl ⟨A, B, by grind, first, second⟩

/-- The links that are neither deleted nor in one of the two sets. -/
@[grind] def others (size : Nat) (own A B : Cells) : Cells := fun k => k < size ∧ ¬ own k ∧ ¬ A k ∧ ¬ B k

/-- If a link of one of his forests is secured, he deletes a link of the cycle that it closes in the other. -/
private theorem break_cycle (bounded : ∀ j, B j → j < size) (first : IsForest ends base (add A size))
    (second : IsForest ends base (add B size)) (has : A k) (inside : k < size) :
    IsForest ends (add base k) (add B size) ∨ ∃ reply, B reply ∧ IsForest ends (add base k) (add (remove B reply) size) := by
  by_cases closes : ¬ Spans ends (union base (add B size)) k
  · exact .inl (second.contract closes)
  let upTo (n : Nat) : Cells := union base (add (fun j => B j ∧ j < n) size)
  have step (n : Nat) (spans : Spans ends (upTo n) k) : ∃ n, ¬ Spans ends (upTo n) k ∧ Spans ends (upTo (n + 1)) k := by
    induction n with
    | zero => exact (first k (.inl has) (Tied.mono spans (by grind))).elim
    | succ n ih => exact (Classical.em (Spans ends (upTo n) k)).elim ih (⟨n, ·, spans⟩)
  obtain ⟨reply, before, after⟩ := step size (Tied.mono (Classical.not_not.1 closes) (by grind))
  have listed : B reply := Classical.byContradiction fun _ => before (Tied.mono after (by grind))
  have swapped := exchange (j := reply) (Tied.mono after (by grind)) before
  refine .inr ⟨reply, listed, (second.mono (by grind) fun _ => .inl).contract fun spans => ?_⟩
  refine second reply (.inl listed) (Tied.through swapped fun j _ => ?_)
  by_cases same : j = k
  · exact same ▸ Tied.mono spans (by grind)
  · exact .link (by grind)

/-- **Two forests**: Right wins moving second. -/
theorem forces_right (free : AreFree size spared A B) (first : IsForest ends (others size own A B) (add A size))
    (second : IsForest ends (others size own A B) (add B size)) :
    Forces (fun cells => ¬ Connects ends size (¬ cells ·)) false own spared := by
  let Invariant (own spared : Cells) := ∃ A B, AreFree size spared A B ∧
    IsForest ends (others size own A B) (add A size) ∧ IsForest ends (others size own A B) (add B size)
  have answer {own spared A B cell} (free : AreFree size spared A B) (first : IsForest ends (others size own A B) (add A size))
      (second : IsForest ends (others size own A B) (add B size)) (has : A cell) : Invariant own (remove spared cell) ∨
      ∃ reply, reply < size ∧ remove spared cell reply ∧ Invariant (add own reply) (remove spared cell) := by
    refine (break_cycle (by grind) first second has (by grind)).imp (fun forest => ?_) fun ⟨reply, _, forest⟩ => ?_
    · exact ⟨remove A cell, B, by grind, first.mono (by grind) (by grind), forest.mono (by grind) (by grind)⟩
    · exact ⟨reply, by grind, by grind, remove A cell, remove B reply, by grind, first.mono (by grind) (by grind),
        forest.mono (by grind) (by grind)⟩
  refine forces_of_invariant (size := size) Invariant ?_ ?_ ?_ ⟨A, B, free, first, second⟩ <;> clear free first second
  · exact fun _ _ _ ⟨A, B, free, first, second⟩ =>
      ⟨A, B, free, first.mono (by grind) (by grind), second.mono (by grind) (by grind)⟩
  · exact fun _ _ ⟨A, B, _, first, _⟩ _ connects => first size (.inr rfl) (Tied.mono connects (by grind))
  rintro own spared cell ⟨A, B, free, first, second⟩ -
  by_cases inA : A cell
  · exact answer free first second inA
  by_cases inB : B cell
  · exact answer (A := B) (B := A) (by grind) (second.mono (by grind) (by grind)) (first.mono (by grind) (by grind)) inB
  exact .inl ⟨A, B, by grind, first, second⟩

end Verified.Claiming.Links
