import Verified.Claiming.Point.Connection
import Verified.Claiming.Point.Boards

/-! # A connection that passes the check holds -/

namespace Verified.Claiming
variable {web : Web} {facts : Facts} {goal fact : Connection} {player : Player} {a b cell v : Nat}

theorem require_sound {test : Bool} {reason : String} : Ensures (require test reason) fun _ => test = true :=
  .ite (.pure ·) fun _ => .reject

def Web.Target (web : Web) (player : Player) : Option (Nat × Nat) → Cells → Prop
  | none => (web.game.Suffices · player)
  | some (a, b) => (web.Links player · a b)

theorem Web.rising (web : Web) (player : Player) : (ends : Option (Nat × Nat)) → Rising (web.Target player ends)
  | none => web.monotone.rising player
  | some _ => fun _ _ more links => Joins.mono links fun v => .imp_left (more v)

def Connection.Holds (web : Web) (goal : Connection) : Prop :=
  Forces (web.Target goal.player goal.ends) goal.first (bits goal.own) (bits goal.spared)

def Facts.Hold (web : Web) (facts : Facts) : Prop := ∀ fact, some fact ∈ facts → fact.Holds web

theorem Facts.find_sound (hold : facts.Hold web) {cite : Cite} : Ensures (facts.find cite) (·.Holds web) := by
  unfold find
  split
  · exact .pure (hold _ (Array.mem_of_getElem? ‹_›))
  · exact .reject

namespace Connection
attribute [local grind] spared owning

private structure Admits (goal fact : Connection) : Prop where
  player : fact.player = goal.player
  own : ∀ v, fact.own.testBit v = true → goal.own.testBit v = true
  carrier : ∀ v, fact.carrier.testBit v = true → goal.spared.testBit v = true
  first : (goal.first || !fact.first) = true

private theorem checkAdmits_sound : Ensures (goal.checkAdmits fact) fun _ => Admits goal fact :=
  .bind require_sound fun _ player => .bind require_sound fun _ own => .bind require_sound fun _ carrier =>
    require_sound.mono fun _ first => ⟨of_decide_eq_true player, of_isSubset own, of_isSubset carrier, first⟩

/-- The goal holds with nothing but its own cells and the fact's carrier. -/
private theorem Admits.forces (admits : Admits goal fact) (holds : fact.Holds web) :
    Forces (web.Target goal.player fact.ends) fact.first (bits goal.own) (bits (fact.carrier &&& goal.carrier)) := by
  obtain ⟨player, own, carrier, -⟩ := admits
  exact player ▸ Forces.mono holds (web.rising _ _) own (by grind) |>.mono (web.rising _ _) (fun _ => id)
    (spared := bits fact.carrier) (by grind)

theorem checkFollows_sound (holds : fact.Holds web) : Ensures (goal.checkFollows fact) fun _ => goal.Holds web := by
  refine .bind require_sound fun _ ends => checkAdmits_sound.mono fun _ admits => ?_
  have forces := (admits.forces holds).mono (spared' := bits goal.spared) (web.rising _ _) (fun _ => id) (by grind)
  have turn := admits.first
  rw [of_decide_eq_true ends] at forces
  unfold Holds
  cases first : goal.first
  · rwa [show fact.first = false by simpa [first] using turn] at forces
  · exact forces.wait

private theorem checkWinning_sound : Ensures goal.checkWinning fun _ => goal.ends = none :=
  require_sound.mono fun _ => Option.isNone_iff_eq_none.1

/-- The second goal is the first with some cells gained. -/
private structure Gained (web : Web) (goal after : Connection) : Prop where
  same : after = { goal with own := after.own, carrier := after.carrier }
  spared : bits after.spared = bits goal.spared
  more : ∀ v, bits goal.own v → bits after.own v
  gains : Gains (web.game.Suffices · goal.player) (bits goal.own) (bits goal.spared) (bits after.own)

private theorem pair_sound (valid : web.Valid) : Ensures (goal.pair web a b) (Gained web goal) := by
  refine .bind require_sound fun _ free => .bind (Web.checkDead_sound valid) fun _ killsB =>
    .bind (Web.checkDead_sound valid) fun _ killsA => .pure ⟨rfl, by funext v; grind, by grind, ?_⟩
  rw [show bits ((goal.owning a).owning b).own = add (add (bits goal.own) a) b by funext v; grind]
  exact gains_captured (web.monotone.rising _) (by grind) (by grind) (by grind) (killsB.later (by grind) (by grind))
    (killsA.later (by grind) (by grind))

private theorem pairs_sound (valid : web.Valid) (list : List (Nat × Nat)) : Ensures (goal.pairs web list) (Gained web goal) := by
  have rising (player : Player) := web.monotone.rising player
  induction list generalizing goal with
  | nil => exact .pure ⟨rfl, rfl, fun _ => id, fun _ _ _ _ forces => forces.mono (rising _) (by grind) (by grind)⟩
  | cons pair list ih =>
    refine .bind (pair_sound valid) fun middle ⟨same, spared, more, gains⟩ => ih.mono fun after ⟨same', spared', more', gains'⟩ => ?_
    refine ⟨by rw [same', same], spared'.trans spared, by grind, fun later first grown within forces => ?_⟩
    have inside (v : Nat) : bits middle.own v → bits goal.spared v := spared ▸ by grind
    rw [spared, show middle.player = goal.player by rw [same]] at gains'
    exact gains later first grown within (gains' _ _ (by grind) (by grind) (forces.mono (rising _) (by grind) (by grind)))

private theorem reflected_holds {f : Nat → Nat} (winning : goal.ends = none) (involution : ∀ v, f (f v) = v)
    (keeps : ∀ cells, web.game.Suffices cells player → web.game.Suffices (fun v => cells (f v)) goal.player)
    (holds : (goal.reflected web player f).Holds web) : goal.Holds web := by
  simp only [Holds, reflected, winning, Web.Target] at holds ⊢
  refine (holds.reflect (Target' := (web.game.Suffices · goal.player)) involution keeps).transfer ?_
    fun _ _ _ _ _ => web.monotone.suffices ?_ <;> grind

private theorem follow_sound (valid : web.Valid) (link : Link) :
    Ensures (goal.follow web link) fun after => after.Holds web → goal.Holds web := by
  have rising := web.monotone.rising goal.player
  cases link with
  | take cell =>
    refine .bind require_sound fun _ first => .bind require_sound fun _ free => .pure fun holds => ?_
    unfold Holds
    exact first ▸ .take cell free (Forces.mono holds (web.rising _ _) (by grind) (by grind))
  | dead cell =>
    refine .skip fun _ => .bind checkWinning_sound fun _ winning => .bind (Web.checkDead_sound valid) fun _ dead =>
      .pure fun holds => ?_
    simp only [Holds, owning, winning] at holds ⊢
    exact dead.forces rising (by grind) (holds.mono rising (by grind) (by grind))
  | pair a b =>
    refine .skip fun _ => .bind checkWinning_sound fun _ winning => (pair_sound valid).mono fun after gained holds => ?_
    obtain ⟨same, spared, more, gains⟩ := gained
    rw [Holds, spared, same] at holds
    simp only [Holds, winning] at holds ⊢
    exact gains _ _ (fun _ => id) (by grind) (holds.mono rising (by grind) (by grind))
  | yield a b =>
    refine .skip fun _ => .bind checkWinning_sound fun _ winning => .bind require_sound fun _ free =>
      .bind (Web.checkDead_sound valid) fun _ killsB => .bind (Web.checkDead_sound valid) fun _ killsA => .pure fun holds => ?_
    simp only [Holds, winning] at holds ⊢
    exact (holds.without_captured (a := a) (b := b) rising (by grind) (by grind) (by grind) (by grind)
      (killsB.later (by grind) (by grind)) (killsA.later (by grind) (by grind))).mono rising (by grind) (by grind)
  | turn =>
    have involution (v : Nat) : web.turned (web.turned v) = v := by grind [Web.turned]
    refine .bind checkWinning_sound fun _ winning => .bind require_sound fun _ hex =>
      .pure (reflected_holds winning involution fun cells => ?_)
    cases goal.player
    · exact valid.turned hex cells
    · exact mt fun connects => by simpa only [involution] using valid.turned hex _ connects
  | transpose =>
    refine .skip fun _ => .bind checkWinning_sound fun _ winning => .bind require_sound fun _ square =>
      .pure (reflected_holds winning (transposed_transposed _) fun cells => ?_)
    have swaps := valid.transposed _ (of_decide_eq_true square)
    cases goal.player
    · simp [Contest.Suffices, swaps (¬ cells ·)]
    · exact (swaps cells).1

private theorem target_iff (valid : web.Valid) (chains : goal.player = .left ∨ web.shape.isSome) {cells : Cells} :
    web.Target goal.player fact.ends cells ↔ web.Links goal.player cells (fact.places web).1 (fact.places web).2 := by
  unfold places
  cases fact.ends with
  | some ends => rfl
  | none =>
    cases player : goal.player
    · rfl
    · exact valid.crossing (by simpa [player] using chains) cells

private theorem series_sound (valid : web.Valid) (hold : facts.Hold web) (chains : goal.player = .left ∨ web.shape.isSome)
    (cites : List Cite) : Ensures (goal.series web facts cites) fun (needed, spans) =>
      (∀ v, bits needed v → bits goal.carrier v) ∧
      Forces (fun cells => ∀ span ∈ spans, web.Links goal.player cells span.1 span.2) false (bits goal.own) (bits needed) := by
  induction cites with
  | nil => exact .pure ⟨by grind, .done nofun⟩
  | cons cite cites ih =>
    refine .bind (Facts.find_sound hold) fun fact holds => .bind checkAdmits_sound fun _ admits =>
      .bind ih fun (needed, spans) ⟨inside, others⟩ => .bind require_sound fun _ apart => .pure ⟨by grind, ?_⟩
    have apart (v : Nat) := congrArg (·.testBit v) (eq_of_beq apart)
    have forces := admits.forces holds
    rw [show fact.first = false by simpa using admits.first] at forces
    have rising : Rising fun cells => ∀ span ∈ spans, web.Links goal.player cells span.1 span.2 :=
      fun _ _ more all span listed => web.rising goal.player (some span) _ _ more (all span listed)
    have both := forces.both (web.rising _ _) rising
      others (all := bits goal.own) (spared := bits (needed ||| (fact.carrier &&& goal.carrier))) (.inl rfl) (by grind)
      (fun v => by have := apart v; grind) (by grind)
    simpa only [List.forall_mem_cons, target_iff valid chains, Bool.or_self] using both

private theorem spanned_sound {near place : Nat} {spans : List (Nat × Nat)} (has : bits (spanned near place spans) v) :
    bits near v ∨ (place, v) ∈ spans ∨ (v, place) ∈ spans := by
  fun_induction spanned near place spans <;> grind

private theorem chain_sound (valid : web.Valid) (hold : facts.Hold web) {cites : List Cite} :
    Ensures (goal.chain web facts cites) fun needed => (∀ v, bits needed v → bits goal.carrier v) ∧
      Forces (web.Target goal.player goal.ends) false (bits goal.own) (bits needed) := by
  refine .bind require_sound fun _ chains => ?_
  have chains : goal.player = .left ∨ web.shape.isSome := by grind
  refine .bind (series_sound valid hold chains cites) fun (needed, spans) ⟨inside, forces⟩ =>
    .bind (Web.reach_sound _) fun _ reached => .bind require_sound fun _ joins => .pure ⟨inside, ?_⟩
  refine forces.transfer (by grind) fun final final' _ _ _ linked => web.rising _ _ final _ (by grind) ?_
  refine (target_iff valid chains).2 (((reached _).1 joins).flatten (fun x y edge => ?_) (by grind))
  rcases spanned_sound edge with near | span | span
  · exact .edge near
  · exact linked _ span
  · exact (linked _ span).symm (valid.symmetric _)

/-- She meets the goal moving first, even after a move outside the gap. -/
private def Threatens (web : Web) (goal : Connection) (gap : Nat) : Prop :=
  ∀ spared : Cells, (∀ v, bits gap v → bits goal.spared v → ¬ bits goal.own v → spared v) →
    (∃ cell, ∀ v, bits goal.spared v → spared v ∨ (v = cell ∧ ¬ bits goal.own v)) →
    Forces (web.Target goal.player goal.ends) true (bits goal.own) spared

private theorem gap_sound (valid : web.Valid) (hold : facts.Hold web) (threat : Threat) :
    Ensures (goal.gap web facts threat) (Threatens web goal) := by
  have rising := web.rising goal.player goal.ends
  cases threat with
  | cite cite =>
    refine .bind (Facts.find_sound hold) fun fact holds => .bind (P := fun _ => fact.ends = goal.ends ∧ Admits _ fact)
      (.bind require_sound fun _ ends => checkAdmits_sound.mono fun _ admits => ⟨of_decide_eq_true ends, admits⟩)
      fun _ ⟨ends, admits⟩ => .pure fun spared _ ⟨cell, _⟩ => ?_
    have forces := admits.forces holds
    rw [ends] at forces
    cases first : fact.first <;> rw [first] at forces
    · by_cases owned : bits goal.own cell
      · exact forces.wait.mono rising (by grind) (by grind)
      · exact (forces.reply owned).mono rising (by grind) (by grind)
    · exact forces.mono rising (by grind) (by grind)
  | key cell cites =>
    refine .bind require_sound fun _ free => .bind (chain_sound valid hold) fun needed ⟨_, forces⟩ => .pure fun _ _ _ => ?_
    exact .take cell (by grind) (forces.mono rising (by grind) (by grind))

private theorem stoppers_sound (valid : web.Valid) (hold : facts.Hold web) (threats : List Threat) :
    Ensures (goal.stoppers web facts threats) fun stoppers => (threats ≠ [] → ∃ gap, Threatens web goal gap) ∧
      ∀ v, bits goal.carrier v → bits stoppers v ∨ ∃ gap, Threatens web goal gap ∧ ¬ bits gap v := by
  induction threats with
  | nil => exact .pure ⟨(absurd rfl ·), fun _ => .inl⟩
  | cons threat threats ih =>
    exact .bind (gap_sound valid hold threat) fun gap threatens => .bind ih fun _ _ => .pure ⟨fun _ => ⟨gap, threatens⟩, by grind⟩

private theorem checkReversal_sound (valid : web.Valid) (reversal : Reversal) :
    Ensures (goal.checkReversal web reversal) fun _ => reversal.cell < web.size ∧
      Reversible (web.Target goal.player goal.ends) (bits goal.own) (bits goal.spared) reversal.cell := by
  refine .skip fun _ => .bind checkWinning_sound fun _ winning => .bind require_sound fun _ inside =>
    .bind require_sound fun _ free => .bind (pairs_sound valid _) fun after ⟨_, spared, _, gains⟩ =>
    (Web.checkDead_sound valid).mono fun _ dead => ⟨of_decide_eq_true inside, ?_⟩
  have same : bits after.spared = remove (bits goal.spared) reversal.cell := spared.trans (by funext v; grind)
  rw [← spared, same] at gains
  rw [winning]
  exact reversible_of_dead (gained := bits after.own) (answer := reversal.answer) (web.monotone.rising _) (by grind)
    (fun later first _ => gains later first (by grind)) (same ▸ by grind) (same ▸ dead)

theorem check_sound (valid : web.Valid) (hold : facts.Hold web) (way : Way) :
    Ensures (goal.check web facts way) fun _ => goal.Holds web := by
  have second {goal : Connection}
      (forces : Forces (web.Target goal.player goal.ends) false (bits goal.own) (bits goal.spared)) : goal.Holds web := by
    unfold Holds
    cases goal.first
    · exact forces
    · exact forces.wait
  induction way generalizing goal with
  | link link rest ih => exact .bind (follow_sound valid link) fun _ implies => ih.mono fun _ => implies
  | cite cite => exact .bind (Facts.find_sound hold) fun _ => checkFollows_sound
  | chain cites =>
    exact .bind (chain_sound valid hold) fun _ ⟨_, forces⟩ =>
      .pure (second (forces.mono (web.rising _ _) (fun _ => id) (by grind)))
  | barrier =>
    refine .bind checkWinning_sound fun _ winning => .bind Web.hasRoute_sound fun _ route => require_sound.mono fun _ bars => .done ?_
    rw [winning, show goal.player = .right by grind]
    exact fun connects => by simp [route.2 (web.monotone _ _ (by grind [Web.game]) connects)] at bars
  | either threats reversals =>
    refine .bind require_sound fun _ some => .bind (stoppers_sound valid hold threats) fun stoppers ⟨passes, stops⟩ =>
      .bind (forM_sound (checkReversal_sound valid) reversals) fun _ reversed => require_sound.mono fun _ none => second ?_
    obtain ⟨_, passes⟩ := passes (by simpa using some)
    refine .of_reversible (web.rising _ _) web.size (by grind) (passes _ (by grind) ⟨0, by grind⟩) fun cell has lacks => ?_
    rcases stops cell (by grind) with stopper | ⟨_, threatens, _⟩
    · have left (list : List Reversal) (missed : ∀ reversal ∈ list, reversal.cell ≠ cell) :
          bits (list.foldr (fun reversal left => without left (bit reversal.cell)) stoppers) cell := by
        induction list <;> grind
      refine .inr (Classical.byContradiction fun fails => ?_)
      simpa [eq_of_beq none, bits] using left reversals fun reversal listed same => fails (same ▸ reversed reversal listed)
    · exact .inl (threatens _ (by grind) ⟨cell, by grind⟩)

end Connection
end Verified.Claiming
