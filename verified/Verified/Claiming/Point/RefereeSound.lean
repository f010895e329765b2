import Verified.Claiming.ClaimsSound
import Verified.Claiming.Point.ConnectionSound
import Verified.Claiming.Point.Referee

/-! # The claims of the point game and Hex hold if they pass the check -/

namespace Verified.Claiming.Web
variable {web : Web} {facts : Facts}

theorem referee_fair (hold : facts.Hold web) {goals : Nat → Option Goal} {parts : List Goal}
    (shown : ∀ step goal, goals step = some goal → goal.IsMet web.game) (met : ∀ goal ∈ parts, goal.IsMet web.game) :
    (web.referee facts goals parts).IsFair web.game := by
  refine ⟨web.monotone, rfl, fun stones => ?_, fun cite player first stones => ?_, ?_⟩
  · refine .bind hasRoute_sound fun left won => .bind hasRoute_sound fun possible open_ => .pure ?_
    have same (test : Nat → Bool) : web.game.Connects (bits (maskOf test web.size)) ↔ web.game.Connects (test · = true) :=
      ⟨web.monotone _ _ (by grind), web.monotone _ _ (by grind [game])⟩
    simp only [same, beq_iff_eq, bne_iff_ne] at won open_
    constructor
    · intro over
      cases left
      · exact ⟨.right, mt open_.2 (by simpa using over)⟩
      · exact ⟨.left, won.1 rfl⟩
    · rintro ⟨_ | _, over⟩
      · simp [won.2 over]
      · simp [Bool.eq_false_iff.2 (mt open_.1 over)]
  · refine .bind (Facts.find_sound hold) fun _ holds => (Connection.checkFollows_sound holds).mono fun _ forces => ?_
    exact Forces.mono forces (web.monotone.rising player) (by grind) (by grind [Connection.spared])
  · rintro (_ | ⟨step, _⟩) _ cited
    · exact Option.some.inj cited ▸ met
    · obtain ⟨goal, found, rfl⟩ := Option.map_eq_some_iff.1 cited
      exact List.forall_mem_singleton.2 (shown step goal found)

theorem checkRoutes_sound (web : Web) (stones : Stones) (count : Nat) (routes : List Nat) (cut : Nat) :
    Ensures (web.checkRoutes stones count routes cut) fun _ => (Claim.routes count).Holds web.game stones := by
  refine .bind require_sound fun _ counted => .bind hasRoute_sound fun _ passes => .bind require_sound fun _ cuts =>
    .bind require_sound fun _ apart => Ensures.mono (forM_sound (P := fun route =>
      (∀ cell, bits route cell → stones cell = none) ∧ web.game.Connects fun cell => bits route cell ∨ stones cell = some .left) ?_ _) ?_
  · refine fun route => .bind hasRoute_sound fun _ connects => require_sound.mono fun _ both => ?_
    have ⟨joins, empty⟩ := Bool.and_eq_true_iff.1 both
    have := of_isSubset empty
    exact ⟨by grind, web.monotone _ _ (by grind) (connects.1 joins)⟩
  simp only [Bool.and_eq_true, beq_iff_eq] at counted
  refine fun _ each => ⟨⟨routes.map bits, ⟨?_, by simpa using each⟩, by simp [counted.1]⟩, fun others areRoutes => ?_⟩
  · refine (of_decide_eq_true apart).map bits fun a b apart cell => ?_
    have := congrArg (·.testBit cell) apart
    grind
  · refine counted.2 ▸ Contest.AreRoutes.length_le areRoutes fun route listed => Classical.byContradiction fun misses => ?_
    have ⟨empty, connects⟩ := areRoutes.2 route listed
    have misses (cell : Nat) (inside : cell < web.size) (has : cut.testBit cell = true) (on : route cell) : False :=
      misses ⟨cell, by simp [inside, has], on⟩
    simp [passes.2 (web.monotone _ _ (by grind [game]) connects)] at cuts

end Verified.Claiming.Web
