import Verified.Theory.Moves
import Verified.Claiming.Theory.Forces

/-! # What a player can force, she wins -/

namespace Verified.Claiming
variable {game : Contest} {player starter : Player} {stones : Stones} {first : Bool}

namespace Contest

/-- Only the cells of the board count, and a further one never harms Left. -/
def IsMonotone (game : Contest) : Prop :=
  ∀ a b : Cells, (∀ v, v < game.size → a v → b v) → game.Connects a → game.Connects b

theorem IsMonotone.suffices (monotone : game.IsMonotone) {a b : Cells} (more : ∀ v, v < game.size → a v → b v) :
    game.Suffices a player → game.Suffices b player := by
  cases player
  · exact monotone a b more
  · exact mt (monotone _ _ (by grind))

theorem IsMonotone.rising (monotone : game.IsMonotone) (player : Player) : Rising (game.Suffices · player) :=
  fun _ _ more => monotone.suffices fun v _ => more v

theorem suffices_opponent {cells : Cells} : game.Suffices cells player.opponent ↔ ¬ game.Suffices (¬ cells ·) player := by
  cases player <;> simp [Suffices]

theorem IsMonotone.exists_move (monotone : game.IsMonotone) (goesOn : ¬ game.IsOver stones) :
    ∃ cell, game.IsMove stones cell := by
  refine Classical.byContradiction fun stuck => goesOn ⟨.right, fun connects => goesOn ⟨.left, ?_⟩⟩
  refine monotone _ _ (fun v inside notRight => ?_) connects
  match held : stones v with
  | none => exact (stuck ⟨v, goesOn, inside, held⟩).elim
  | some .left => rfl
  | some .right => exact (notRight held).elim

/-- The players do not both win. -/
theorem Wins.not_opponent (monotone : game.IsMonotone) (wins : game.Wins player starter stones) :
    ¬ game.Wins player.opponent starter stones := by
  generalize isOther : player.opponent = other
  have differ : other ≠ player := by simp [← isOther]
  have back : other.opponent = player := by simp [← isOther]
  induction wins with
  | won won =>
    intro loses
    cases loses with
    | won lost => exact suffices_opponent.1 (isOther ▸ lost) (monotone.suffices (by grind) won)
    | move move => exact move.1 ⟨_, won⟩
    | replies some => exact some.elim fun _ move => move.1 ⟨_, won⟩
  | move move _ ih =>
    generalize isStarter : player = starter
    intro loses
    cases loses with
    | won lost => exact move.1 ⟨_, lost⟩
    | move => exact differ isStarter.symm
    | replies _ each => exact ih (by simpa only [isOther, back] using each _ move)
  | replies some _ ih =>
    generalize isStarter : player.opponent = starter
    intro loses
    cases loses with
    | won lost => exact some.elim fun _ move => move.1 ⟨_, lost⟩
    | move move loses => exact ih _ move (by rwa [isOther, ← back])
    | replies => exact differ (by rw [← isOther, isStarter, back])

/-- A player who would pass can move anywhere, and the board fills up. -/
theorem wins_of_forces (monotone : game.IsMonotone)
    (forces : Forces (game.Suffices · player) first (stones · = some player) (stones · ≠ some player.opponent)) :
    game.Wins player (if first then player else player.opponent) stones := by
  have rising := monotone.rising player
  have differ := player.opponent_ne
  have held (stone : Option Player) : stone = none ∨ stone = some player ∨ stone = some player.opponent := by
    rcases stone with _ | _ | _ <;> cases player <;> simp
  generalize isFilled : (fun v => stones v ≠ none) = filled
  induction filled using growth_induction game.size generalizing stones first with
  | step filled ih =>
    subst isFilled
    by_cases won : game.Suffices (stones · = some player) player
    · exact .won won
    have goesOn : ¬ game.IsOver stones := by
      rintro ⟨other, over⟩
      rcases player.eq_or_opponent other with rfl | rfl
      · exact won over
      · exact suffices_opponent.1 over (rising _ _ (by grind) (forces.possible rising))
    have after {cell mover first} (move : game.IsMove stones cell) :=
      fun forces => ih (stones := stones.put cell mover) (first := first) _ cell (by grind [Stones.put]) move.2.1
        (by simp [move.2.2]) (by simp [Stones.put]) forces rfl
    obtain ⟨any, anyMove⟩ := monotone.exists_move goesOn
    cases forces with
    | done met => exact (won met).elim
    | take cell free forces =>
      by_cases move : game.IsMove stones cell
      · exact .move move (after move (forces.mono rising (by grind [Stones.put]) (by grind [Stones.put])))
      · have useless : cell < game.size → stones cell = some player := by
          have := held (stones cell)
          grind [IsMove]
        refine .move anyMove (after anyMove (forces.transfer (by grind [Stones.put]) fun _ _ _ _ _ => ?_))
        exact monotone.suffices (by grind [Stones.put])
    | replies _ each =>
      refine .replies ⟨any, anyMove⟩ fun cell move => after (first := true) move ?_
      have empty := move.2.2
      exact (each cell (by simp [empty])).mono rising (by grind [Stones.put]) (by grind [Stones.put])

/-- Each route needs a cell of a cut to itself. -/
theorem AreRoutes.length_le {routes : List Cells} (areRoutes : game.AreRoutes stones routes) {cut : List Nat}
    (meets : ∀ route ∈ routes, ∃ cell ∈ cut, route cell) : routes.length ≤ cut.length := by
  have apart := areRoutes.1
  clear areRoutes
  induction apart generalizing cut with
  | nil => exact Nat.zero_le _
  | @cons route routes apart _ ih =>
    obtain ⟨cell, listed, has⟩ := meets route List.mem_cons_self
    have : routes.length ≤ (cut.erase cell).length := ih fun other later =>
      (meets other (.tail _ later)).imp fun v found =>
        ⟨(List.mem_erase_of_ne fun (same : v = cell) => apart other later cell ⟨has, same ▸ found.2⟩).2 found.1, found.2⟩
    grind

end Contest

namespace Joins
variable {Edge Edge' : Nat → Nat → Prop} {Inner Inner' : Nat → Prop} {a b c : Nat}

theorem trans (first : Joins Edge Inner a b) (inner : Inner b) (second : Joins Edge Inner b c) : Joins Edge Inner a c := by
  induction second with
  | edge edge => exact first.step inner edge
  | step _ inner edge ih => exact ih.step inner edge

theorem flatten (joins : Joins Edge Inner a b) (edges : ∀ x y, Edge x y → Joins Edge' Inner' x y)
    (inners : ∀ v, Inner v → Inner' v) : Joins Edge' Inner' a b := by
  induction joins with
  | edge edge => exact edges _ _ edge
  | step _ inner edge ih => exact ih.trans (inners _ inner) (edges _ _ edge)

theorem mono (joins : Joins Edge Inner a b) (inners : ∀ v, Inner v → Inner' v) : Joins Edge Inner' a b :=
  joins.flatten (fun _ _ => .edge) inners

theorem symm (joins : Joins Edge Inner a b) (symmetric : ∀ x y, Edge x y → Edge y x) : Joins Edge Inner b a := by
  induction joins with
  | edge edge => exact .edge (symmetric _ _ edge)
  | step _ inner edge ih => exact (Joins.edge (symmetric _ _ edge)).trans inner ih

end Joins
end Verified.Claiming
