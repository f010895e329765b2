import Verified.Values.Sums

/-! # Means and temperatures

The thermograph, of which nothing is proved, says at what tax each game freezes. The bound on its wall at
that tax is then derived with its proof. -/

namespace Verified
open Game

namespace Thermograph

def height : Thermograph → (t : Dyadic) → Dyadic
  | [], _ => 0
  | [(_, x)], _ => x
  | (start, x) :: next :: later, t =>
    if next.1 ≤ t then height (next :: later) t else if x < next.2 then x + t - start else x

private def corners (a b : Thermograph) : List Dyadic := ((a ++ b).map (·.1)).mergeSort (· ≤ ·) |>.eraseReps

/-- The higher of two walls. Their slopes differ by at most 1, so a gap of `d` closes after a time `d`. -/
private def higher (a b : Thermograph) : Thermograph := Id.run do
  let mut wall : Thermograph := []
  let mut before : Dyadic × Dyadic := (0, 0)
  for corner in corners a b do
    let gap := a.height corner - b.height corner
    let crossing := if gap * before.2 < 0 then [before.1 + if before.2 < 0 then -before.2 else before.2] else []
    for t in crossing ++ [corner] do
      let x := if a.height t < b.height t then b.height t else a.height t
      if let (_, q) :: (_, p) :: _ := wall then
        if decide (p < q) == decide (q < x) then wall := wall.tail
      wall := (t, x) :: wall
    before := (corner, gap)
  return wall.reverse

/-- The right wall of a game, from the best that each player's options offer, counted in that player's favour. -/
private def ofOptions (left right : Thermograph) : Thermograph :=
  let gap (t : Dyadic) := left.height t + right.height t - 2 * t
  let times := (corners left right).filter fun t => t == 0 || 0 < gap t
  let last := times.getLastD 0
  -- The gap closes at a rate of 1 or 2, which does not change before the walls meet.
  let halfway := midpoint last (last + gap last)
  let meeting := if 0 < gap halfway then last + gap last else halfway
  (if 0 < gap last then times ++ [meeting] else times).map fun t => (t, t - right.height t)

end Thermograph

namespace Arithmetic

/-- The right wall of a canonical form. The left wall is the mirror image of the right wall of the negative. -/
private def thermograph (value : Node) : (fuel : Nat := deepest) → Arithmetic Thermograph
  | 0 => tooDeep
  | fuel + 1 => match value with
    | .atom _ a => pure [(0, a.number)]
    | .braces _ _ left right =>
      remembered (·.thermographs.get? value)
        (fun table wall => { table with thermographs := table.thermographs.insert value wall }) fun _ => do
        let best (options : List Node) : Arithmetic Thermograph := do
          let walls ← options.mapM (thermograph · fuel)
          return walls.tail.foldl Thermograph.higher (walls.headD [])
        return .ofOptions (← best left) (← best (← right.mapM fun option => return (← signedValue option true).val))

def temperature (value : Node) : Arithmetic Dyadic := return ((← thermograph value).getLastD (0, 0)).1

private abbrev Bound (p : Player) (t : Dyadic) (node : Node) := { m : Dyadic // Wall p t.toRat node.game m.toRat }

/-- The best that one of Left's moves offers after tax. -/
@[specialize] private def bestMove {node : Node} {t : Dyadic} (wall : (option : Node) → Arithmetic (Bound .right t option)) :
    (options : List Node) → (∀ option ∈ options, Moves .left node.game option.game) →
      Arithmetic (Option { m : Dyadic // ∃ g', Moves .left node.game g' ∧ Wall .right t.toRat g' (m.toRat + t.toRat) })
  | [], _ => pure none
  | option :: later, moves => do
    let ⟨m, bound⟩ ← wall option
    let others ← bestMove wall later fun _ listed => moves _ (.tail _ listed)
    if others.any (m - t ≤ ·.val) then return others
    return some ⟨m - t, _, moves _ (.head _), bound.lower (by rw [Dyadic.toRat_sub]; grind)⟩

/-- A bound that holds after each of some replies, and is no more than `most`. -/
@[specialize] private def worstReply {t : Dyadic} (wall : (reply : Node) → Arithmetic (Bound .left t reply)) (most : Dyadic) :
    (replies : List Node) → Arithmetic { m : Dyadic //
      m.toRat ≤ most.toRat ∧ ∀ reply ∈ replies, Wall .left t.toRat reply.game (m.toRat - t.toRat) }
  | [] => pure ⟨most, Rat.le_refl, nofun⟩
  | reply :: later => do
    let ⟨own, bound⟩ ← wall reply
    let lower : { m : Dyadic // m.toRat ≤ most.toRat ∧ m.toRat ≤ own.toRat + t.toRat } :=
      if le : most ≤ own + t then ⟨most, Rat.le_refl, Dyadic.toRat_add .. ▸ Dyadic.toRat_le_toRat_iff.2 le⟩
      else ⟨own + t, by rw [← Dyadic.toRat_le_toRat_iff, Dyadic.toRat_add] at le; rw [Dyadic.toRat_add]; grind⟩
    let ⟨m, le, others⟩ ← worstReply wall lower later
    return ⟨m, Rat.le_trans le lower.property.1,
      List.forall_mem_cons.2 ⟨bound.lower (by have := lower.property.2; clear others; grind), others⟩⟩

private def noWall {α : Type} : Arithmetic α := beyond (α := α) "a value has no thermograph"

private def rightWall (t : Dyadic) (value : Node) : (fuel : Nat := deepest) → Arithmetic (Bound .right t value)
  | 0 => tooDeep
  | fuel + 1 => do
    if let some ⟨a, written⟩ := value.atom? then
      if nonneg : 0 ≤ t then
        return ⟨a.number, written ▸ .cold (.atom a Rat.le_refl) (Dyadic.toRat_le_toRat_iff.2 nonneg) Rat.le_refl⟩
      else noWall (α := Unit)
    let freezes ← temperature value
    let ⟨s, le⟩ : { s : Dyadic // s ≤ t } := if le : freezes ≤ t then ⟨freezes, le⟩ else ⟨t, Dyadic.le_refl t⟩
    let ⟨m, bound⟩ ← remembered (·.walls.get? (value, s))
      (fun table bound => { table with walls := table.walls.insert (value, s) bound }) fun _ => do
      let best (node : Node) := do
        let ⟨lefts, has⟩ ← options .left node
        bestMove (rightWall s · fuel) lefts fun option listed => (has _).2 ⟨option, listed, rfl⟩
      let leftWall (reply : Node) : Arithmetic (Bound .left s reply) := do
        let ⟨stay, bound⟩ ← rightWall s reply fuel
        if reply.depth > 0 then
          if let some ⟨m, good⟩ ← best reply then
            if stay < m then return ⟨m, good.elim fun _ found => .move found.1 found.2⟩
        return ⟨stay, .stay bound⟩
      let some ⟨most, good⟩ ← best value | noWall
      let ⟨rights, has⟩ ← options .right value
      let ⟨m, le, replies⟩ ← worstReply leftWall most rights
      return ⟨m, good.elim fun _ found => .hot (n := m.toRat) found.1 (found.2.lower (Rat.add_le_add_right.2 le))
        (fun _ move => ((has _).1 move).elim fun reply same => same.2 ▸ replies reply same.1) Rat.le_refl Rat.le_refl⟩
    return ⟨m, bound.mono (Dyadic.toRat_le_toRat_iff.2 le) Rat.le_refl⟩

private def totalWall (t : Dyadic) (nonneg : 0 ≤ t.toRat) : (values : List Node) →
    Arithmetic { m : Dyadic // Wall .right t.toRat (Node.sum values) m.toRat ∧ ∃ n, Lasts n (Node.sum values) }
  | [] => pure ⟨0, .cold (a := 0) (.intro (fun _ less => Game.le_trans (number_le (Rat.le_of_lt less)) number_zero.le)
      fun _ move => (not_moves_zero move).elim) nonneg Rat.le_refl, 0, .zero⟩
  | value :: later => do
    let ⟨m, first⟩ ← rightWall t value
    let ⟨_, short⟩ ← length value
    let ⟨n, rest⟩ ← totalWall t nonneg later
    return ⟨m + n, rest.2.elim fun _ short' => ⟨Dyadic.toRat_add .. ▸ first.add rest.1 short short', _, short.add short'⟩⟩

/-- Left wins moving first if the total of the means is positive, and moving second if it also exceeds
each temperature. -/
def leftWinsByMean (starter : Player) (values : List Node) :
    Arithmetic (Either (Wins .normal .left starter (Node.sum values)) True) := do
  let ⟨shorter, equal⟩ ← arranged values
  let hottest := (← shorter.mapM (temperature ·)).foldl (fun most t => if most < t then t else most) 0
  if nonneg : 0 ≤ hottest then
    let ⟨mean, bound, _⟩ ← totalWall hottest (Dyadic.toRat_le_toRat_iff.2 nonneg) shorter
    if enough : (if starter = .left then 0 else hottest) < mean then
      return .yes <| Wins.mono (le := equal.2) <| by
        cases starter
        · exact zero_lf_iff.1 (bound.wins.1 (Dyadic.toRat_lt_toRat_iff.2 enough))
        · exact zero_le_iff.1 (bound.wins.2 rfl (Dyadic.toRat_lt_toRat_iff.2 enough))
  return .no trivial

end Arithmetic
end Verified
