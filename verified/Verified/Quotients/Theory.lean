import Verified.Spec.Quotient
import Verified.Theory.Length

/-! # When a monoid tells who wins under misère play

The argument is that of `lemmas/misere/outcomes.rs` in the other checker. -/

namespace Verified.Misere
open Game

/-- A commutative monoid with a P-portion. -/
structure Monoid (n : Nat) where
  one : Fin n
  mul : Fin n → Fin n → Fin n
  losing : Fin n → Bool
  comm : ∀ a b, mul a b = mul b a
  assoc : ∀ a b c, mul (mul a b) c = mul a (mul b c)
  one_mul : ∀ a, mul one a = a

variable {n : Nat} {M : Monoid n} {Base : Game → Fin n → Prop} {g h : Game} {a b : Fin n} {images : List (Fin n)}

theorem Monoid.mul_one (M : Monoid n) (a : Fin n) : M.mul a M.one = a := by rw [M.comm, M.one_mul]

theorem Monoid.turn (M : Monoid n) (a b c : Fin n) : M.mul (M.mul a b) c = M.mul b (M.mul a c) := by
  rw [M.comm a b, M.assoc]

def Monoid.product (M : Monoid n) (images : List (Fin n)) : Fin n := images.foldr M.mul M.one

/-- The game is a sum of components, and the element is the product of their images. -/
inductive Maps (M : Monoid n) (Base : Game → Fin n → Prop) : Game → Fin n → Prop where
  | zero : Maps M Base 0 M.one
  | cons {g h : Game} {a b : Fin n} (negated : Bool) : Base g a → Maps M Base h b → Maps M Base (signed negated g + h) (M.mul a b)
  | same {g h : Game} {a : Fin n} : Maps M Base g a → g ≡ h → Maps M Base h a

theorem Maps.base (base : Base g a) : Maps M Base g a :=
  M.mul_one a ▸ (Maps.cons false base .zero).same (Same.add_zero g)

theorem Maps.add (first : Maps M Base g a) (second : Maps M Base h b) : Maps M Base (g + h) (M.mul a b) := by
  induction first with
  | zero => rw [M.one_mul]; exact second.same (Same.zero_add h).symm
  | cons negated base _ ih => rw [M.assoc]; exact (Maps.cons negated base ih).same (Same.add_assoc ..).symm
  | same _ same ih => exact ih.same (same.add (.refl _))

theorem Maps.neg (maps : Maps M Base g a) : Maps M Base (-g) a := by
  induction maps with
  | zero => exact .zero
  | cons negated base _ ih =>
    have sum := Maps.cons (!negated) base ih
    rw [signed_not] at sum
    exact sum
  | same _ same ih => exact ih.same same.neg

theorem Maps.signed (maps : Maps M Base g a) : ∀ negated, Maps M Base (signed negated g) a
  | false => maps
  | true => maps.neg

/-- Play ends, and each player's options have just these images. -/
structure Fits (M : Monoid n) (Base : Game → Fin n → Prop) (g : Game) (images : List (Fin n)) : Prop where
  ends : Ends g
  forth : ∀ p g', Moves p g g' → ∃ e ∈ images, Maps M Base g' e
  back : ∀ p, ∀ e ∈ images, ∃ g', Moves p g g' ∧ Maps M Base g' e

theorem Fits.signed (fits : Fits M Base g images) : ∀ negated, Fits M Base (signed negated g) images
  | false => fits
  | true => by
    refine ⟨fits.ends.neg, fun p _ move => ?_, fun p e listed => ?_⟩
    · obtain ⟨g', inner, rfl⟩ := moves_neg.1 move
      obtain ⟨e, listed, maps⟩ := fits.forth _ g' inner
      exact ⟨e, listed, maps.neg⟩
    · obtain ⟨g', move, maps⟩ := fits.back p.opponent e listed
      exact ⟨-g', move.neg', maps.neg⟩

/-- What is checked of a component's image and those of its options. -/
structure Passes (M : Monoid n) (Stalls : Fin n → Fin n → Prop) (a : Fin n) (images : List (Fin n)) : Prop where
  stuck : images = [] → a = M.one
  apart : ∀ z, M.losing (M.mul a z) → ∀ e ∈ images, ¬ M.losing (M.mul e z)
  wins : images ≠ [] → ∀ z, M.losing (M.mul a z) ∨ Stalls a z ∨ ∃ e ∈ images, M.losing (M.mul e z)

/-- The same of a game and its moves. It is kept by sums. -/
private structure Behaves (M : Monoid n) (Base : Game → Fin n → Prop) (Stalls : Fin n → Fin n → Prop) (g : Game)
    (a : Fin n) : Prop where
  ends : Ends g
  apart : ∀ p g', Moves p g g' → ∃ b, Maps M Base g' b ∧ ∀ z, M.losing (M.mul a z) → ¬ M.losing (M.mul b z)
  wins : ∀ p, ((∀ g', ¬ Moves p g g') ∧ a = M.one) ∨ ((∃ g', Moves p g g') ∧
    ∀ z, M.losing (M.mul a z) ∨ Stalls a z ∨ ∃ g' b, Moves p g g' ∧ Maps M Base g' b ∧ M.losing (M.mul b z))

variable {Stalls Pairs : Fin n → Fin n → Prop}

private theorem Fits.behaves (fits : Fits M Base g images) (passes : Passes M Stalls a images) :
    Behaves M Base Stalls g a := by
  refine ⟨fits.ends, fun p g' move => ?_, fun p => ?_⟩
  · obtain ⟨e, listed, maps⟩ := fits.forth p g' move
    exact ⟨e, maps, fun z losing => passes.apart z losing e listed⟩
  · by_cases empty : images = []
    · exact .inl ⟨fun g' move => by simpa [empty] using fits.forth p g' move, passes.stuck empty⟩
    · obtain ⟨e, listed⟩ := List.exists_mem_of_ne_nil images empty
      refine .inr ⟨(fits.back p e listed).imp fun _ => And.left, fun z => ?_⟩
      refine (passes.wins empty z).imp_right (.imp_right fun ⟨e, listed, losing⟩ => ?_)
      obtain ⟨g', move, maps⟩ := fits.back p e listed
      exact ⟨g', e, move, maps, losing⟩

private theorem Behaves.same (behaves : Behaves M Base Stalls g a) (same : g ≡ h) : Behaves M Base Stalls h a := by
  refine ⟨same.ends behaves.ends, fun p h' move => ?_, fun p => ?_⟩
  · obtain ⟨g', move, same⟩ := same.back move
    obtain ⟨b, maps, apart⟩ := behaves.apart p g' move
    exact ⟨b, maps.same same, apart⟩
  · rcases behaves.wins p with ⟨stuck, one⟩ | ⟨⟨_, move⟩, wins⟩
    · exact .inl ⟨fun _ move => (same.back move).elim fun _ found => stuck _ found.1, one⟩
    · refine .inr ⟨(same.forth move).imp fun _ => And.left, fun z => ?_⟩
      refine (wins z).imp_right (.imp_right fun ⟨_, b, move, maps, losing⟩ => ?_)
      obtain ⟨h', move, same⟩ := same.forth move
      exact ⟨h', b, move, maps.same same, losing⟩

/-- The pairs hold every sum that stalls, with what it stalls beside; and none stalls alone. -/
structure Closed (M : Monoid n) (Stalls Pairs : Fin n → Fin n → Prop) : Prop where
  single : ∀ a z, Stalls a z → Pairs a z
  more : ∀ a b z, Stalls a (M.mul b z) → Pairs b (M.mul a z) → Pairs (M.mul a b) z
  alone : ∀ a, ¬ Pairs a M.one

private theorem Behaves.add (closed : Closed M Stalls Pairs) (first : Behaves M Base Stalls g a)
    (second : Behaves M Base Pairs h b) (ofFirst : Maps M Base g a) (ofSecond : Maps M Base h b) :
    Behaves M Base Pairs (g + h) (M.mul a b) := by
  refine ⟨first.ends.add second.ends, fun p _ summed => ?_, fun p => ?_⟩
  · rcases moves_add.1 summed with ⟨g', move, rfl⟩ | ⟨h', move, rfl⟩
    · obtain ⟨e, maps, apart⟩ := first.apart p g' move
      exact ⟨_, maps.add ofSecond, fun z => by rw [M.assoc, M.assoc]; exact apart _⟩
    · obtain ⟨e, maps, apart⟩ := second.apart p h' move
      exact ⟨_, ofFirst.add maps, fun z => by rw [M.turn, M.turn]; exact apart _⟩
  have inFirst {z} : (∃ g' e, Moves p g g' ∧ Maps M Base g' e ∧ M.losing (M.mul e (M.mul b z))) →
      ∃ x e, Moves p (g + h) x ∧ Maps M Base x e ∧ M.losing (M.mul e z) :=
    fun ⟨_, _, move, maps, losing⟩ => ⟨_, _, move.add_right h, maps.add ofSecond, by rwa [M.assoc]⟩
  have inSecond {z} : (∃ h' e, Moves p h h' ∧ Maps M Base h' e ∧ M.losing (M.mul e (M.mul a z))) →
      ∃ x e, Moves p (g + h) x ∧ Maps M Base x e ∧ M.losing (M.mul e z) :=
    fun ⟨_, _, move, maps, losing⟩ => ⟨_, _, move.add_left g, ofFirst.add maps, by rwa [M.turn]⟩
  rcases first.wins p with ⟨stuck, one⟩ | ⟨⟨_, move⟩, wins⟩ <;>
    rcases second.wins p with ⟨stuck', one'⟩ | ⟨⟨_, move'⟩, wins'⟩
  · refine .inl ⟨fun _ summed => ?_, by rw [one, one', M.one_mul]⟩
    rcases moves_add.1 summed with ⟨_, move, -⟩ | ⟨_, move, -⟩
    · exact stuck _ move
    · exact stuck' _ move
  · refine .inr ⟨⟨_, move'.add_left g⟩, fun z => (wins' (M.mul a z)).imp (by rw [M.turn]; exact id) (.imp ?_ inSecond)⟩
    rw [one, M.one_mul, M.one_mul]
    exact id
  · refine .inr ⟨⟨_, move.add_right h⟩, fun z => (wins (M.mul b z)).imp (by rw [M.assoc]; exact id) (.imp ?_ inFirst)⟩
    rw [one', M.one_mul, M.mul_one]
    exact closed.single a z
  · refine .inr ⟨⟨_, move.add_right h⟩, fun z => ?_⟩
    rcases wins (M.mul b z) with losing | stalls | won
    · exact .inl (by rwa [M.assoc])
    · exact (wins' (M.mul a z)).imp (by rw [M.turn]; exact id) (.imp (closed.more a b z stalls) inSecond)
    · exact .inr (.inr (inFirst won))

/-- Whoever starts loses if `lost`, and otherwise wins. -/
def Decides (g : Game) (lost : Bool) : Prop := ∀ p : Player, Wins .misere (if lost then p.opponent else p) p g

theorem Decides.wins_iff {lost : Bool} (decides : Decides g lost) (winner starter : Player) :
    Wins .misere winner starter g ↔ winner = if lost then starter.opponent else starter := by
  refine ⟨fun wins => ?_, fun same => same ▸ decides starter⟩
  refine (Player.eq_or_opponent _ winner).resolve_right fun other => ?_
  exact (decides starter).not_opponent (other ▸ wins)

/-- Moves stay among the sums of components, and the monoid tells who wins each. -/
structure Tells (M : Monoid n) (Base : Game → Fin n → Prop) : Prop where
  option : ∀ {g g' : Game} {a : Fin n} {p : Player}, Maps M Base g a → Moves p g g' → ∃ b, Maps M Base g' b
  decides : ∀ {g : Game} {a : Fin n}, Maps M Base g a → Decides g (M.losing a)

/-- **Outcomes by a monoid.** -/
theorem tells (empty : M.losing M.one = false) (closed : Closed M Stalls Pairs)
    (each : ∀ g a, Base g a → ∃ images, Fits M Base g images ∧ Passes M Stalls a images) : Tells M Base := by
  have behaves {g a} (maps : Maps M Base g a) : Behaves M Base Pairs g a := by
    induction maps with
    | zero => exact ⟨.zero, by simp, fun _ => .inl ⟨by simp, rfl⟩⟩
    | cons negated base maps ih =>
      obtain ⟨_, fits, passes⟩ := each _ _ base
      exact .add closed ((fits.signed negated).behaves passes) ih ((Maps.base base).signed negated) maps
    | same _ same ih => exact ih.same same
  refine ⟨fun maps move => ((behaves maps).apart _ _ move).imp fun _ => And.left, fun {g a} maps => ?_⟩
  induction (behaves maps).ends generalizing a with
  | @intro g _ ih =>
    intro p
    cases losing : M.losing a
    · show Wins .misere p p g
      rcases (behaves maps).wins p with ⟨stuck, -⟩ | ⟨-, wins⟩
      · exact .stuck rfl stuck
      · obtain ⟨g', b, move, maps, lost⟩ :=
          ((wins M.one).resolve_left (by simp [M.mul_one, losing])).resolve_left (closed.alone a)
        rw [M.mul_one] at lost
        exact .move move (by simpa [lost] using ih p g' move maps p.opponent)
    · suffices Wins .misere p.opponent p.opponent.opponent g by simpa using this
      refine .replies (fun _ => ?_) fun g' move => ?_
      · exact (((behaves maps).wins _).resolve_left fun ⟨_, one⟩ => by simp [one, empty] at losing).1
      · obtain ⟨b, maps, apart⟩ := (behaves maps).apart _ g' move
        have won : M.losing b = false := by simpa [M.mul_one, losing] using apart M.one
        simpa [won] using ih _ g' move maps p.opponent

/-! ## The monoid is the quotient -/

variable {Given : Game → Prop}

/-- The element is the image of a game that arises. -/
def IsMet (M : Monoid n) (Base : Game → Fin n → Prop) (Given : Game → Prop) (a : Fin n) : Prop :=
  ∃ g, Arises Given g ∧ Maps M Base g a

/-- Any two elements are told apart by some third. -/
def Monoid.Reduced (M : Monoid n) : Prop := ∀ a b, (∀ z, M.losing (M.mul a z) = M.losing (M.mul b z)) → a = b

/-- Every element is a product of these. -/
def Monoid.GeneratedBy (M : Monoid n) (images : List (Fin n)) : Prop :=
  ∀ Has : Fin n → Prop, Has M.one → (∀ a ∈ images, ∀ b, Has b → Has (M.mul a b)) → ∀ a, Has a

structure IsQuotient (M : Monoid n) (Base : Game → Fin n → Prop) (Given : Game → Prop) : Prop where
  tells : Tells M Base
  reduced : M.Reduced
  given : ∀ g, Given g → ∃ a, Maps M Base g a
  met : ∀ a, IsMet M Base Given a

theorem Monoid.GeneratedBy.met (generated : M.GeneratedBy images) (each : ∀ a ∈ images, IsMet M Base Given a) :
    ∀ a, IsMet M Base Given a := by
  refine generated _ ⟨0, .zero, .zero⟩ fun a listed b ⟨h, arises, maps⟩ => ?_
  obtain ⟨g, first, image⟩ := each a listed
  exact ⟨g + h, first.add arises, image.add maps⟩

theorem IsQuotient.maps (is : IsQuotient M Base Given) (arises : Arises Given g) : ∃ a, Maps M Base g a := by
  induction arises with
  | zero => exact ⟨_, .zero⟩
  | given given => exact is.given _ given
  | option _ move ih => exact ih.elim fun _ maps => is.tells.option maps move
  | add _ _ first second => exact first.elim fun _ first => second.elim fun _ second => ⟨_, first.add second⟩

theorem IsQuotient.alike_iff (is : IsQuotient M Base Given) (first : Maps M Base g a) (second : Maps M Base h b) :
    Alike Given g h ↔ a = b := by
  constructor
  · refine fun alike => is.reduced a b fun z => ?_
    obtain ⟨x, arises, maps⟩ := is.met z
    have same := alike x arises .left .left
    rw [(is.tells.decides (first.add maps)).wins_iff, (is.tells.decides (second.add maps)).wins_iff] at same
    revert same
    cases M.losing (M.mul a z) <;> cases M.losing (M.mul b z) <;> simp
  · rintro rfl x arises winner starter
    obtain ⟨z, maps⟩ := is.maps arises
    rw [(is.tells.decides (first.add maps)).wins_iff, (is.tells.decides (second.add maps)).wins_iff]

def Monoid.portion (M : Monoid n) : Nat := ((List.finRange n).filter M.losing).length

theorem IsQuotient.hasQuotient (is : IsQuotient M Base Given) : HasQuotient Given n M.portion := by
  have ⟨game, chosen⟩ : ∃ game : Fin n → Game, ∀ a, Arises Given (game a) ∧ Maps M Base (game a) a :=
    Classical.axiomOfChoice is.met
  have perm := List.filter_append_perm M.losing (List.finRange n)
  refine ⟨((List.finRange n).filter M.losing).map game, ((List.finRange n).filter (!M.losing ·)).map game, ?_⟩
  rw [← List.map_append]
  refine ⟨by rw [List.length_map, perm.length_eq, List.length_finRange], List.length_map _, ?_, ?_, ?_, ?_, ?_⟩
  · refine List.forall_mem_map.2 fun a listed p => ?_
    simpa [(List.mem_filter.1 listed).2] using is.tells.decides (chosen a).2 p
  · refine List.forall_mem_map.2 fun a listed p => ?_
    have won : M.losing a = false := by simpa using listed
    simpa [won] using is.tells.decides (chosen a).2 p
  · exact List.forall_mem_map.2 fun a _ => (chosen a).1
  · refine List.pairwise_map.2 (List.Pairwise.imp ?_ (perm.nodup_iff.2 (List.nodup_finRange n)))
    exact fun differ alike => differ ((is.alike_iff (chosen _).2 (chosen _).2).1 alike)
  · intro g arises
    obtain ⟨a, maps⟩ := is.maps arises
    exact ⟨game a, List.mem_map_of_mem (perm.mem_iff.2 (List.mem_finRange a)), (is.alike_iff maps (chosen a).2).2 rfl⟩

/-! ## Summands arise -/

/-- The very same game arises. -/
def Within (Given : Game → Prop) (g : Game) : Prop := ∃ h, Arises Given h ∧ h ≡ g

theorem Within.same (within : Within Given g) (same : g ≡ h) : Within Given h :=
  within.imp fun _ => .imp_right (·.trans same)

theorem Within.option {p : Player} (within : Within Given g) (move : Moves p g h) : Within Given h := by
  obtain ⟨_, arises, same⟩ := within
  obtain ⟨x, move, same⟩ := same.back move
  exact ⟨x, arises.option move, same⟩

/-- The other summand is played to its end. -/
theorem Within.summand (within : Within Given (g + h)) (ends : Ends h) : Within Given g := by
  induction ends with
  | @intro h _ ih =>
    by_cases movable : ∃ p h', Moves p h h'
    · obtain ⟨p, h', move⟩ := movable
      exact ih p h' move (within.option (move.add_left g))
    · exact within.same (((Same.refl g).add (.zero fun p h' move => movable ⟨p, h', move⟩)).trans (Same.add_zero g))

end Verified.Misere
