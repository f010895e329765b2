import Verified.Claiming.Point.Web
import Verified.Claiming.Theory.Dead
import Verified.Claiming.Theory.Winning

/-! # What the operations on bits say of paths and dead cells -/

namespace Verified.Claiming
variable {a b v cell cells own spared start : Nat} {web : Web} {player : Player}

@[simp, grind =] theorem testBit_bit : (bit cell).testBit v = decide (v = cell) := by
  simp [bit, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm]

@[simp, grind =] theorem testBit_without : (without a b).testBit v = (a.testBit v && !b.testBit v) := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]
  cases a.testBit v <;> simp

@[simp, grind =] theorem testBit_others : (web.others cells).testBit v = (decide (v < web.size) && !cells.testBit v) := by
  simp [Web.others, bit, Nat.one_shiftLeft]

@[simp, grind =] theorem testBit_maskOf {test : Nat → Bool} {size : Nat} :
    (maskOf test size).testBit v = (decide (v < size) && test v) := by
  induction size <;> grind [maskOf]

theorem of_isSubset (subset : isSubset a b = true) (v : Nat) (has : a.testBit v = true) : b.testBit v = true := by
  simpa [has] using congrArg (·.testBit v) (eq_of_beq subset)

/-- The set that a number's bits stand for. -/
@[grind] def bits (cells : Nat) : Cells := fun v => cells.testBit v = true

theorem forM_sound {α : Type} {check : α → Checked Unit} {P : α → Prop} (sound : ∀ a, Ensures (check a) fun _ => P a)
    (list : List α) : Ensures (list.forM check) fun _ => ∀ a ∈ list, P a := by
  induction list with
  | nil => exact .pure nofun
  | cons a list ih => exact .bind (sound a) fun _ first => ih.mono fun _ others => List.forall_mem_cons.2 ⟨first, others⟩

private theorem flood_sound {next : Nat → Nat} {Inner : Nat → Prop} {reached done fuel : Nat}
    (joined : ∀ v, bits reached v → Joins (fun a => bits (next a)) Inner start v)
    (blocked : ∀ v, ¬ Inner v → bits done v) (opened : ∀ v, bits (next start) v → bits reached v)
    (closed : ∀ u v, bits done u → Inner u → bits (next u) v → bits reached v) :
    Ensures (flood next reached done fuel) fun all => ∀ v, bits all v ↔ Joins (fun a => bits (next a)) Inner start v := by
  induction fuel generalizing reached done with
  | zero => exact .reject
  | succ fuel ih =>
    refine .ite (fun none => .pure fun v => ⟨joined v, fun joins => ?_⟩) fun some => ?_
    · induction joins with
      | edge edge => exact opened _ edge
      | @step u _ _ inner edge ih =>
        have := congrArg (·.testBit u) none
        exact closed u _ (by grind) inner edge
    · have pending := Nat.testBit_log2 some
      generalize (without reached done).log2 = u at pending ⊢
      refine ih (fun v has => ?_) (by grind) (by grind) (by grind)
      by_cases old : bits reached v
      · exact joined v old
      · exact (joined u (by grind)).step (by grind) (by grind)

namespace Web

theorem reach_sound (next : Nat → Nat) : Ensures (web.reach next cells start) fun all =>
    ∀ v, bits all v ↔ Joins (fun a => bits (next a)) (fun v => bits cells v ∨ web.size ≤ v) start v :=
  flood_sound (fun _ near => .edge near) (by grind) (fun _ => id) (by grind)

/-- The player's cells and sides hold a path between the two places. -/
def Links (web : Web) (player : Player) (cells : Cells) (a b : Nat) : Prop :=
  Joins (fun a => bits (web.near player a)) (fun v => cells v ∨ web.size ≤ v) a b

def game (web : Web) : Contest := { size := web.size, Connects := (web.Links .left · web.size (web.size + 1)) }

theorem monotone (web : Web) : web.game.IsMonotone := fun _ _ more joins => joins.mono (by grind [game])

theorem hasRoute_sound : Ensures (web.hasRoute cells) fun has => has = true ↔ web.game.Connects (bits cells) :=
  .bind (reach_sound _) fun _ reached => .pure (reached _)

/-- What the steps need of the board. -/
structure Valid (web : Web) : Prop where
  symmetric : ∀ player a b, bits (web.near player a) b → bits (web.near player b) a
  bounded : ∀ a b, bits (web.near .left a) b → b < web.size + 2
  crossing : web.shape.isSome → ∀ cells, web.game.Suffices cells .right ↔ web.Links .right cells web.size (web.size + 1)
  turned : web.shape.isSome → ∀ cells, web.game.Connects cells → web.game.Connects fun v => cells (web.turned v)
  transposed : ∀ side, web.shape = some (side, side) →
    ∀ cells, web.game.Connects cells ↔ web.game.Suffices (fun v => cells (transposed side v)) .right

/-- A route through a dead cell can go round it. -/
private theorem checkDeadOn_sound (valid : web.Valid) {left right : Nat} (inside : ∀ v, bits right v → v < web.size) :
    Ensures (web.checkDeadOn left right cell) fun _ => ∀ final : Cells,
      (∀ v, v < web.size → v ≠ cell → (bits left v → final v) ∧ (bits right v → ¬ final v)) →
      web.game.Connects (add final cell) → web.game.Connects final := by
  let around := without (web.near .left cell) right
  refine Ensures.mono (forM_sound (P := fun a => ∀ b, bits around b → b = a ∨ web.Links .left (remove (bits left) cell) a b)
    (fun a => .bind (reach_sound _) fun _ reached => .ite (fun all => .pure fun b near => ?_) fun _ => .reject) _) ?_
  · exact Classical.or_iff_not_imp_left.2 fun _ => ((reached b).1 (by have := of_isSubset all b near; grind)).mono (by grind)
  intro _ linked final fits connects
  by_cases isInner : final cell ∨ web.size ≤ cell
  · exact connects.mono (by grind)
  let Reached (u : Nat) := (final u ∨ web.size ≤ u) ∧ (u = web.size ∨ web.Links .left final web.size u)
  let Near (u v : Nat) := bits (web.near .left u) v
  have onward {u v} (reached : Reached u) (inner : final v ∨ web.size ≤ v)
      (near : Near u v ∨ (Near u cell ∧ Near cell v)) : Reached v := by
    have join (links : web.Links .left final u v) : Reached v :=
      ⟨inner, .inr (reached.2.elim (· ▸ links) (·.trans reached.1 links))⟩
    rcases near with near | ⟨into, out⟩
    · exact join (.edge near)
    have back := valid.symmetric _ _ _ into
    have usable := reached.1
    have listed : u ∈ (List.range (web.size + 2)).filter around.testBit :=
      List.mem_filter.2 ⟨List.mem_range.2 (valid.bounded _ _ back), by grind⟩
    exact (linked u listed v (by grind)).elim (· ▸ reached) fun links => join (links.mono (by grind))
  have last {v} (joins : web.Links .left (add final cell) web.size v) :
      ∃ u, Reached u ∧ (Near u v ∨ (Near u cell ∧ Near cell v)) := by
    induction joins with
    | edge edge => exact ⟨_, ⟨.inr (Nat.le_refl _), .inl rfl⟩, .inl edge⟩
    | @step w _ _ inner edge ih =>
      obtain ⟨u, reached, near⟩ := ih
      by_cases through : w = cell
      · subst through
        exact ⟨u, reached, .inr ⟨near.elim id (·.1), edge⟩⟩
      · exact ⟨w, onward reached (by grind) near, .inl edge⟩
  obtain ⟨u, reached, near⟩ := last connects
  exact (onward reached (.inr (Nat.le_succ _)) near).2.resolve_left (Nat.succ_ne_self _)

theorem checkDead_sound (valid : web.Valid) :
    Ensures (web.checkDead player own spared cell) fun _ => Dead (web.game.Suffices · player) (bits own) (bits spared) cell := by
  cases player
  · exact (checkDeadOn_sound valid (by grind)).mono fun _ dead final _ _ => dead final (by grind)
  · refine (checkDeadOn_sound valid (by grind)).mono fun _ dead final _ _ blocks connects => blocks ?_
    exact dead (¬ add final cell ·) (by grind) (web.monotone _ _ (by grind) connects)

end Web
end Verified.Claiming
