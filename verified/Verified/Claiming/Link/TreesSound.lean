import Verified.Claiming.ClaimsSound
import Verified.Claiming.Link.Spans
import Verified.Claiming.Link.Trees

/-! # Two trees or two forests that pass the check win the link game -/

namespace Verified.Claiming.Links
variable {network : Network} {classes : Classes} {links base set : Cells} {count k : Nat} {test : Nat → Bool}

/-- Each vertex is a member of the class of its label, and of no other. -/
private structure Classes.Fit (classes : Classes) (count : Nat) : Prop where
  labels : classes.labels.size = count
  members : classes.members.size = count
  bounded : ∀ v, v < count → classes.labels[v]! < count
  listed : ∀ v label, v < count → label < count → (v ∈ classes.members[label]! ↔ classes.labels[v]! = label)

private theorem relabel (moved : List Nat) (labels : Array Nat) (large : Nat) :
    (moved.foldl (·.setIfInBounds · large) labels).size = labels.size ∧
      ∀ v, v < labels.size → (moved.foldl (·.setIfInBounds · large) labels)[v]! = if v ∈ moved then large else labels[v]! := by
  induction moved generalizing labels with
  | nil => simp
  | cons first moved ih =>
    have ⟨size, each⟩ := ih (labels.setIfInBounds first large)
    refine ⟨by simpa using size, fun v inside => ?_⟩
    rw [List.foldl_cons, each v (by simpa using inside)]
    grind

private theorem merge_sound (fit : classes.Fit count) {small large : Nat} (first : small < count) (second : large < count)
    (differ : small ≠ large) : (classes.merge small large).Fit count ∧ ∀ v, v < count →
      (classes.merge small large).labels[v]! = if classes.labels[v]! = small then large else classes.labels[v]! := by
  have ⟨size, each⟩ := relabel classes.members[small]! classes.labels large
  have new (v : Nat) (inside : v < count) :
      (classes.merge small large).labels[v]! = if classes.labels[v]! = small then large else classes.labels[v]! := by
    simpa only [Classes.merge, fit.listed v small inside first] using each v (fit.labels ▸ inside)
  refine ⟨⟨size.trans fit.labels, by simp [Classes.merge, fit.members], fun v inside => ?_, fun v label inside known => ?_⟩, new⟩
  · have := fit.bounded v inside
    grind
  · rw [new v inside]
    have members : (classes.merge small large).members[label]! =
        if label = small then [] else if label = large then classes.members[small]! ++ classes.members[large]! else classes.members[label]! := by
      have := fit.members
      simp only [Classes.merge]
      grind
    have := fit.listed v small inside first
    have := fit.listed v large inside second
    have := fit.listed v label inside known
    rw [members]
    clear each new size members
    grind

/-- The classes are those that the links connect. -/
private structure Classes.Of (classes : Classes) (network : Network) (links : Cells) : Prop where
  fit : classes.Fit network.names.size
  same : ∀ a b, a < network.names.size → b < network.names.size →
    (classes.labels[a]! = classes.labels[b]! ↔ Tied (endsOf network) links a b)

private theorem apart_sound : (Classes.apart network.names.size).Of network fun _ => False := by
  refine ⟨⟨by simp [Classes.apart], by simp [Classes.apart], ?_, ?_⟩, fun a b first second => ?_⟩
  · simp +contextual [Classes.apart]
  · simp +contextual [Classes.apart]
  · simp only [Classes.apart, getElem!_pos, Array.size_range, first, second, Array.getElem_range]
    refine ⟨(· ▸ .refl _), fun tied => ?_⟩
    clear first second
    induction tied <;> grind

private theorem ends_inside (sound : isSound network = true) (k : Nat) :
    (endsOf network k).1 < network.names.size ∧ (endsOf network k).2 < network.names.size := by
  simp only [isSound, Bool.and_eq_true, List.all_eq_true, List.mem_range, decide_eq_true_eq] at sound
  by_cases inside : k < network.edges.size
  · exact sound.2 k (by omega)
  · simpa [endsOf, inside] using sound.2 network.edges.size (by omega)

private theorem ties_iff (sound : isSound network = true) (of : classes.Of network links) :
    classes.ties (endsOf network k) = true ↔ Spans (endsOf network) links k :=
  beq_iff_eq.trans (of.same _ _ (ends_inside sound k).1 (ends_inside sound k).2)

private theorem join_sound (sound : isSound network = true) (of : classes.Of network links) (k : Nat) :
    (classes.join (endsOf network k)).Of network (add links k) := by
  have ⟨first, second⟩ := ends_inside sound k
  suffices (classes.join (endsOf network k)).Fit network.names.size ∧ ∀ a b, a < network.names.size → b < network.names.size →
      ((classes.join (endsOf network k)).labels[a]! = (classes.join (endsOf network k)).labels[b]! ↔
        classes.labels[a]! = classes.labels[b]! ∨
        (classes.labels[a]! = classes.labels[(endsOf network k).1]! ∧ classes.labels[(endsOf network k).2]! = classes.labels[b]!) ∨
        (classes.labels[a]! = classes.labels[(endsOf network k).2]! ∧ classes.labels[(endsOf network k).1]! = classes.labels[b]!)) from
    ⟨this.1, fun a b ha hb => by simp only [this.2 a b ha hb, tied_add, of.same, ha, hb, first, second]⟩
  have first := of.fit.bounded _ first
  have second := of.fit.bounded _ second
  simp only [Classes.join]
  split
  · exact ⟨of.fit, fun _ _ _ _ => by omega⟩
  split
  · have ⟨fit, new⟩ := merge_sound of.fit first second ‹_›
    exact ⟨fit, fun a b ha hb => by rw [new a ha, new b hb]; split <;> split <;> omega⟩
  · have ⟨fit, new⟩ := merge_sound of.fit second first (by omega)
    exact ⟨fit, fun a b ha hb => by rw [new a ha, new b hb]; split <;> split <;> omega⟩

private theorem Classes.Of.congr (of : classes.Of network links) (same : ∀ k, links k ↔ set k) : classes.Of network set :=
  (funext fun k => propext (same k)) ▸ of

private theorem classesOf_sound (sound : isSound network = true) (test : Nat → Bool) :
    (classesOf network (linksWith network test)).Of network fun k => k < network.edges.size ∧ test k = true := by
  have joined (list : List Nat) {classes : Classes} {links : Cells} (of : classes.Of network links) :
      (list.foldl (fun classes link => classes.join (endsOf network link)) classes).Of network fun k => links k ∨ k ∈ list := by
    induction list generalizing classes links with
    | nil => exact of.congr (by simp)
    | cons k list ih => exact (ih (join_sound sound of k)).congr (by grind)
  exact (joined _ apart_sound).congr (by simp [linksWith])

private theorem game_eq (sound : isSound network = true) :
    (Board.link network).game = ⟨network.edges.size, Connects (endsOf network) network.edges.size⟩ := by
  simp only [Board.game, Contest.mk.injEq, true_and]
  funext links
  have symmetric (x y : Nat) : network.Linked links x y → network.Linked links y x := .imp fun _ => .imp_right .symm
  have last : endsOf network network.edges.size = (network.source, network.target) := by simp [endsOf]
  have differ : network.source ≠ network.target := by simp [isSound] at sound; exact sound.1
  rw [Connects, Spans, last]
  generalize network.source = a, network.target = b at differ ⊢
  refine propext ⟨fun joins => ?_, fun tied => ?_⟩ <;> dsimp only at *
  · have edge {x y} : network.Linked links x y → Tied (endsOf network) (fun k => k < network.edges.size ∧ links k) x y := by
      rintro ⟨k, has, found | found⟩
      all_goals
        obtain ⟨inside, same⟩ := Array.getElem?_eq_some_iff.1 found
        have tied := Tied.link (ends := endsOf network) (links := fun k => k < network.edges.size ∧ links k) ⟨inside, has⟩
        rw [show endsOf network k = network.edges[k] by simp [endsOf, inside], same] at tied
      · exact tied
      · exact tied.symm
    clear differ
    induction joins with
    | edge linked => exact edge linked
    | step _ _ linked ih => exact ih.trans (edge linked)
  · refine Or.resolve_left ?_ differ
    clear differ
    induction tied with
    | refl => exact .inl rfl
    | @link k has => exact .inr (.edge ⟨k, has.2, .inl (by simp [endsOf, has.1])⟩)
    | symm _ ih => exact ih.imp .symm (·.symm symmetric)
    | trans _ _ first second =>
      rcases first with rfl | first
      · exact second
      · exact .inr (second.elim (· ▸ first) (first.trans trivial))

private theorem isTree_sound (sound : isSound network = true) {secured set other : Nat → Bool}
    (bounded : ∀ k, other k = true → k < network.edges.size) (tree : isTree network secured set other = true) :
    Covers (endsOf network) network.edges.size (secured · = true) (set · = true) (other · = true) := by
  intro k listed
  have tied := List.all_eq_true.1 tree k (by grind [linksWith])
  exact Tied.mono ((ties_iff sound (classesOf_sound sound _)).1 (Bool.and_eq_true_iff.1 tied).1) (by grind)

private theorem isForest_sound (sound : isSound network = true) {list : List Nat} (of : classes.Of network (union base set))
    (forest : IsForest (endsOf network) base set) (checked : isForest network classes list = true) :
    IsForest (endsOf network) base (union set (· ∈ list)) := by
  induction list generalizing classes set with
  | nil => exact forest.mono (by grind) fun _ => .inl
  | cons k list ih =>
    have ⟨new, rest⟩ := Bool.and_eq_true_iff.1 checked
    have grown := forest.grow (j := k) (mt (ties_iff sound of).2 (by simpa using new))
    exact (ih ((join_sound sound of k).congr (by grind)) grown rest).mono (by grind) fun _ => .inl

theorem referee_fair (sound : isSound network = true) {parts : List Goal} (met : ∀ goal ∈ parts, goal.IsMet (Board.link network).game) :
    (referee network parts).IsFair (Board.link network).game := by
  rw [game_eq sound] at met ⊢
  have connected (test : Nat → Bool) : connects network test = true ↔ Connects (endsOf network) network.edges.size (test · = true) :=
    ties_iff sound (classesOf_sound sound test)
  refine ⟨fun _ _ _ connects => Tied.mono connects (by grind), rfl, fun stones => .pure ?_, fun digits winner first stones => ?_,
    fun digits _ cited => by cases digits <;> cases cited; exact met⟩
  · have either {P : Player → Prop} : (∃ player, P player) ↔ P .left ∨ P .right :=
      ⟨fun ⟨player, h⟩ => by cases player <;> simp [h], fun h => h.elim (⟨_, ·⟩) (⟨_, ·⟩)⟩
    rw [Bool.or_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, connected, connected]
    simp [Contest.IsOver, either, Contest.Suffices]
  have anyTurn {Target own spared} (forces : Forces Target false own spared) : Forces Target first own spared := by
    cases first
    · exact forces
    · exact forces.wait
  let member (digit link : Nat) := link < network.edges.size && stones link == none && (digits.getD #[])[link]! == digit
  have free : AreFree network.edges.size (stones · ≠ some winner.opponent) (member 1 · = true) (member 2 · = true) := by grind
  refine .ite (fun _ => .reject) fun _ => ?_
  cases winner <;> refine .ite (fun both => .pure (anyTurn ?_)) fun _ => .reject
  all_goals obtain ⟨one, two⟩ := Bool.and_eq_true_iff.1 both
  · have forces := forces_left free (isTree_sound sound (by grind) one) (isTree_sound sound (by grind) two)
    simp only [beq_iff_eq] at forces
    exact forces
  · have start := (classesOf_sound sound fun link => !(stones link == some .right) && !member 1 link && !member 2 link).congr
      (set := union (others network.edges.size (stones · = some .right) (member 1 · = true) (member 2 · = true)) fun _ => False)
      (by grind)
    exact forces_right free ((isForest_sound sound start nofun one).mono (by grind [linksWith]) fun _ => .inl)
      ((isForest_sound sound start nofun two).mono (by grind [linksWith]) fun _ => .inl)

end Verified.Claiming.Links
