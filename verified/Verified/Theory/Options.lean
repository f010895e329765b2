import Verified.Theory.Numbers
import Verified.Theory.Nim

/-! # Lists of options -/

namespace Verified

/-- Two lists of one length, whose items are related in order. -/
inductive Paired {α β : Type} (R : α → β → Prop) : List α → List β → Prop where
  | nil : Paired R [] []
  | cons {a b as bs} : R a b → Paired R as bs → Paired R (a :: as) (b :: bs)

namespace Paired
variable {α β : Type} {R : α → β → Prop} {as : List α} {bs : List β}

theorem forth (paired : Paired R as bs) : ∀ a ∈ as, ∃ b ∈ bs, R a b := by
  induction paired <;> grind

theorem back (paired : Paired R as bs) : ∀ b ∈ bs, ∃ a ∈ as, R a b := by
  induction paired <;> grind

theorem of_all {S : α → α → Prop} (all : ∀ a ∈ as, S a a) : Paired S as as := by
  induction as with
  | nil => exact .nil
  | cons a as ih => exact .cons (all a (.head _)) (ih fun _ listed => all _ (.tail _ listed))

theorem map_eq {γ : Type} {f : α → γ} {g : β → γ} (paired : Paired (fun a b => g b = f a) as bs) :
    bs.map g = as.map f := by
  induction paired <;> simp [*]

end Paired

namespace Game
variable {α β : Type} {p : Player} {g h : Game} {game : α → Game} {game' : β → Game}
  {options : List α} {options' : List β}

/-- The player's options in `g` are exactly the games of the listed items. -/
def HasOptions (g : Game) (p : Player) (game : α → Game) (options : List α) : Prop :=
  ∀ g', Moves p g g' ↔ ∃ option ∈ options, g' = game option

/-- `h` is at least as good for the player as `g`. -/
def Serves : Player → Game → Game → Prop
  | .left, g, h => g ≤ h
  | .right, g, h => h ≤ g

theorem Serves.refl (p : Player) (g : Game) : Serves p g g := by cases p <;> exact Game.le_refl g

theorem Serves.trans {k : Game} (first : Serves p g h) (second : Serves p h k) : Serves p g k := by
  cases p
  · exact Game.le_trans first second
  · exact Game.le_trans second first

theorem Equal.serves (equal : g ≈ h) (p : Player) : Serves p g h := by
  cases p
  · exact equal.1
  · exact equal.2

/-- Each of the player's options in `g` is no better than a listed item, and each item no better than an
option. So the list may stand for the options. -/
structure AmountsTo (g : Game) (p : Player) (game : α → Game) (options : List α) : Prop where
  forth : ∀ g', Moves p g g' → ∃ option ∈ options, Serves p g' (game option)
  back : ∀ option ∈ options, ∃ g', Moves p g g' ∧ Serves p (game option) g'

theorem HasOptions.amountsTo (has : HasOptions g p game options)
    (equal : Paired (fun a b => game a ≈ game' b) options options') : AmountsTo g p game' options' := by
  refine ⟨fun _ move => ?_, fun b listed => ?_⟩
  · obtain ⟨a, listed, rfl⟩ := (has _).1 move
    exact (equal.forth a listed).imp fun _ => .imp_right (Equal.serves · p)
  · obtain ⟨a, listed, equal⟩ := equal.back b listed
    exact ⟨_, (has _).2 ⟨a, listed, rfl⟩, Equal.serves (Equal.symm equal) p⟩

/-- Options may be replaced by equal ones, and dominated ones may be dropped. -/
theorem Equal.of_amountsTo {options : Player → List α} (amounts : ∀ p, AmountsTo g p game (options p))
    (has : ∀ p, HasOptions h p game (options p)) : g ≈ h := by
  constructor <;> refine le_of_options (fun _ move => ?_) fun _ move => ?_
  · obtain ⟨option, listed, le⟩ := (amounts .left).forth _ move
    exact lf_of_left ((has _ _).2 ⟨option, listed, rfl⟩) le
  · obtain ⟨option, listed, rfl⟩ := (has _ _).1 move
    obtain ⟨_, answer, le⟩ := (amounts .right).back option listed
    exact lf_of_right answer le
  · obtain ⟨option, listed, rfl⟩ := (has _ _).1 move
    obtain ⟨_, answer, le⟩ := (amounts .left).back option listed
    exact lf_of_left answer le
  · obtain ⟨option, listed, le⟩ := (amounts .right).forth _ move
    exact lf_of_right ((has _ _).2 ⟨option, listed, rfl⟩) le

theorem HasOptions.add {first : List α} {second : List β} (left : HasOptions g p game first)
    (right : HasOptions h p game' second) :
    HasOptions (g + h) p (Sum.elim (game · + h) (g + game' ·)) (first.map .inl ++ second.map .inr) := by
  intro x
  simp only [moves_add, left _, right _, List.mem_append, List.mem_map]
  constructor
  · rintro (⟨_, ⟨a, listed, rfl⟩, rfl⟩ | ⟨_, ⟨b, listed, rfl⟩, rfl⟩)
    · exact ⟨_, .inl ⟨a, listed, rfl⟩, rfl⟩
    · exact ⟨_, .inr ⟨b, listed, rfl⟩, rfl⟩
  · rintro ⟨_, ⟨a, listed, rfl⟩ | ⟨b, listed, rfl⟩, rfl⟩
    · exact .inl ⟨_, ⟨a, listed, rfl⟩, rfl⟩
    · exact .inr ⟨_, ⟨b, listed, rfl⟩, rfl⟩

theorem HasOptions.signed {negated : Bool} (has : HasOptions g (p.under negated) game options) :
    HasOptions (signed negated g) p (fun option => signed negated (game option)) options := by
  intro x
  simp only [moves_signed, has _]
  grind

theorem Same.of_paired {options : Player → List α} {options' : Player → List β}
    (first : ∀ p, HasOptions g p game (options p)) (second : ∀ p, HasOptions h p game' (options' p))
    (same : ∀ p, Paired (fun a b => game a ≡ game' b) (options p) (options' p)) : g ≡ h := by
  refine .of_options (fun p _ move => ?_) fun p _ move => ?_
  · obtain ⟨a, listed, rfl⟩ := (first p _).1 move
    obtain ⟨b, found, same⟩ := (same p).forth a listed
    exact ⟨_, (second p _).2 ⟨b, found, rfl⟩, same⟩
  · obtain ⟨b, listed, rfl⟩ := (second p _).1 move
    obtain ⟨a, found, same⟩ := (same p).back b listed
    exact ⟨_, (first p _).2 ⟨a, found, rfl⟩, same⟩

theorem Same.of_sums (same : Paired (fun a b => game a ≡ game' b) options options') :
    (options.map game).sum ≡ (options'.map game').sum := by
  induction same with
  | nil => rfl
  | cons same _ ih => exact same.add ih

theorem Equal.of_sums (equal : Paired (fun a b => game a ≈ game' b) options options') :
    (options.map game).sum ≈ (options'.map game').sum := by
  induction equal with
  | nil => exact Equal.refl _
  | cons equal _ ih => exact Equal.add equal ih

theorem Lasts.sum {lengths : List Nat} (each : Paired (fun a n => Lasts n (game a)) options lengths) :
    Lasts lengths.sum (options.map game).sum := by
  induction each with
  | nil => exact .zero
  | cons lasts _ ih => exact lasts.add ih

/-- A game and its negative drop out of a sum. -/
theorem Ends.cancel {opposite rest : Game} (ends : Ends g) (equal : opposite ≈ -g) :
    g + (opposite + rest) ≈ rest :=
  Equal.trans (Same.add_assoc ..).symm.equal <| Equal.trans
    (Equal.add (Equal.trans (Equal.add (Equal.refl g) equal) ends.add_neg) (Equal.refl rest))
    (Same.zero_add rest).equal

end Game
end Verified
