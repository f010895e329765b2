import Verified.Values.Table

/-! # Comparing forms, and dropping dominated options -/

namespace Verified.Arithmetic
open Game

/-- Finds an item of which `P` holds, or shows `Q` of them all. -/
@[specialize] def search {α : Type} {P Q : α → Prop} (test : (a : α) → Arithmetic (Either (P a) (Q a))) :
    (items : List α) → Arithmetic (Either (∃ a ∈ items, P a) (∀ a ∈ items, Q a))
  | [] => pure (.no nofun)
  | a :: later => do
    match ← test a with
    | .yes found => return .yes ⟨a, List.mem_cons_self, found⟩
    | .no first =>
      match ← search test later with
      | .yes found => return .yes (found.imp fun _ => .imp_left (List.mem_cons_of_mem _))
      | .no others => return .no (List.forall_mem_cons.2 ⟨first, others⟩)

abbrev Verdict (g h : Node) := Either (g.game ≤ h.game) (h.game ⧏ g.game)

/-- Most atoms compare without their options. -/
private def compareAtoms (g h : Node) : Option (Verdict g h) := do
  let ⟨a, first⟩ ← g.atom?
  let ⟨b, second⟩ ← h.atom?
  if less : a.number < b.number then
    return .yes (first ▸ second ▸ (Atom.less (Dyadic.toRat_lt_toRat_iff.2 less)).1)
  else if more : b.number < a.number then
    return .no (first ▸ second ▸ (Atom.less (Dyadic.toRat_lt_toRat_iff.2 more)).2)
  else
    let ⟨a, first⟩ ← g.starred?
    let ⟨b, second⟩ ← h.starred?
    if fuzzy : b.number = a.number ∧ b.star ≠ a.star then return .no (by rw [first, second, fuzzy.1]; exact starred_lf fuzzy.2)
    else none

/-- Looks a verdict up, or reaches it and keeps it. -/
@[always_inline, inline] private def recalled (g h : Node) (reach : Unit → Arithmetic (Verdict g h)) :
    Arithmetic (Verdict g h) := fun table =>
  match table.order.find g h with
  | .le le => .ok (.yes le) table
  | .lf lf => .ok (.no lf) table
  | .nothing => match reach () table with
    | .ok verdict table =>
      .ok verdict { table with order := table.order.insert g h verdict.isYes (by cases verdict <;> assumption) }
    | .error failure table => .error failure table

/-- Conway's rule: `g ≤ h` unless a left option of `g` is at least `h`, or a right option of `h` is at
most `g`. -/
def compare (g h : Node) (fuel : Nat := deepest) : Arithmetic (Verdict g h) :=
  if same : g = h then pure (.yes (same ▸ Game.le_refl _)) else
  match compareAtoms g h, fuel with
  | some verdict, _ => pure verdict
  | none, 0 => tooDeep
  | none, fuel + 1 =>
    recalled g h fun _ => do
      let tryLefts (_ : Unit) : Arithmetic (Either (h.game ⧏ g.game) (∀ g', Moves .left g.game g' → g' ⧏ h.game)) := do
        let ⟨lefts, has⟩ ← options .left g
        match ← search (compare h · fuel) lefts with
        | .yes found => return .yes (found.elim fun _ ⟨listed, le⟩ => lf_of_left ((has _).2 ⟨_, listed, rfl⟩) le)
        | .no all => return .no fun _ move => ((has _).1 move).elim fun _ ⟨listed, same⟩ => same ▸ all _ listed
      let tryRights (_ : Unit) : Arithmetic (Either (h.game ⧏ g.game) (∀ h', Moves .right h.game h' → g.game ⧏ h')) := do
        let ⟨rights, has⟩ ← options .right h
        match ← search (compare · g fuel) rights with
        | .yes found => return .yes (found.elim fun _ ⟨listed, le⟩ => lf_of_right ((has _).2 ⟨_, listed, rfl⟩) le)
        | .no all => return .no fun _ move => ((has _).1 move).elim fun _ ⟨listed, same⟩ => same ▸ all _ listed
      -- A move in an atom is seldom the good one, and a large number has a long line of them.
      if g.depth < h.depth || g.number?.isSome then
        match ← tryRights () with
        | .yes lf => return .no lf
        | .no rights => match ← tryLefts () with
          | .yes lf => return .no lf
          | .no lefts => return .yes (le_of_options lefts rights)
      else
        match ← tryLefts () with
        | .yes lf => return .no lf
        | .no lefts => match ← tryRights () with
          | .yes lf => return .no lf
          | .no rights => return .yes (le_of_options lefts rights)

/-- Whether `h` is at least as good for the player as `g`. -/
@[inline] def serves (p : Player) (g h : Node) : Arithmetic (Either (Serves p g.game h.game) True) :=
  match p with
  | .left => do match ← compare g h with
    | .yes le => return .yes le
    | .no _ => return .no trivial
  | .right => do match ← compare h g with
    | .yes le => return .yes le
    | .no _ => return .no trivial

def equal (g h : Node) : Arithmetic (Either (g.game ≈ h.game) True) := do
  let .yes le ← compare g h | return .no trivial
  let .yes ge ← compare h g | return .no trivial
  return .yes ⟨le, ge⟩

/-- The kept options are among all the options, and each of those is no better than a kept one. -/
structure Dominate (p : Player) (kept all : List Node) : Prop where
  among : ∀ option ∈ kept, option ∈ all
  serve : ∀ option ∈ all, ∃ best ∈ kept, Serves p option.game best.game

namespace Dominate
variable {p : Player} {kept middle all : List Node} {a b : Node}

theorem of_members (same : ∀ option, option ∈ kept ↔ option ∈ all) : Dominate p kept all :=
  ⟨fun _ => (same _).1, fun option listed => ⟨option, (same _).2 listed, .refl ..⟩⟩

theorem trans (first : Dominate p kept middle) (second : Dominate p middle all) : Dominate p kept all := by
  refine ⟨fun _ listed => second.among _ (first.among _ listed), fun option listed => ?_⟩
  obtain ⟨better, listed, serves⟩ := second.serve option listed
  exact (first.serve better listed).imp fun _ => .imp_right serves.trans

theorem cons (dominate : Dominate p kept all) (a : Node) : Dominate p (a :: kept) (a :: all) := by
  have := dominate.among
  have := dominate.serve
  have := Serves.refl p a.game
  constructor <;> grind

theorem drop (serves : Serves p a.game b.game) : Dominate p (b :: all) (a :: b :: all) :=
  ⟨by grind, List.forall_mem_cons.2 ⟨⟨b, by simp, serves⟩, (of_members fun _ => .rfl).serve⟩⟩

theorem swap : Dominate p (b :: a :: all) (a :: b :: all) := of_members (by grind)

theorem amountsTo {g : Game} (dominate : Dominate p kept all) (amounts : AmountsTo g p Node.game all) :
    AmountsTo g p Node.game kept := by
  refine ⟨fun g' move => ?_, fun option listed => amounts.back option (dominate.among _ listed)⟩
  obtain ⟨option, listed, serves⟩ := amounts.forth g' move
  exact (dominate.serve option listed).imp fun _ => .imp_right serves.trans

end Dominate

/-- Adds an option to some of which none dominates another. -/
private def admit (p : Player) (option : Node) :
    (kept : List Node) → Arithmetic { result // Dominate p result (option :: kept) }
  | [] => pure ⟨[option], .of_members fun _ => .rfl⟩
  | other :: later => do
    if let .yes worse ← serves p option other then return ⟨other :: later, .drop worse⟩
    let verdict ← serves p other option
    let ⟨rest, dominate⟩ ← admit p option later
    match verdict with
    | .yes better => return ⟨rest, dominate.trans ((Dominate.drop better).trans .swap)⟩
    | .no _ => return ⟨other :: rest, (dominate.cons other).trans .swap⟩

private def undominatedUnsorted (p : Player) : (all : List Node) → Arithmetic { kept // Dominate p kept all }
  | [] => pure ⟨[], .of_members fun _ => .rfl⟩
  | option :: later => do
    let ⟨rest, dominate⟩ ← undominatedUnsorted p later
    let ⟨kept, admitted⟩ ← admit p option rest
    return ⟨kept, admitted.trans (dominate.cons option)⟩

/-- The options that no other dominates, in one fixed order. -/
def undominated (p : Player) (all : List Node) : Arithmetic { kept // Dominate p kept all } := do
  let ⟨kept, dominate⟩ ← undominatedUnsorted p all
  return ⟨kept.mergeSort (·.id ≤ ·.id), .trans (.of_members fun _ => List.mem_mergeSort) dominate⟩

/-- The form with these options, less the dominated ones. It equals any game whose options amount to them. -/
def pruned (left right : List Node) : Arithmetic { node : Node //
    ∀ g, (∀ p, AmountsTo g p Node.game (Node.side left right p)) → g ≈ node.game } := do
  let left' ← undominated .left left
  let right' ← undominated .right right
  let node ← braces left' right'
  return ⟨node, fun _ amounts => Equal.of_amountsTo
    (fun | .left => left'.property.amountsTo (amounts .left) | .right => right'.property.amountsTo (amounts .right))
    (Node.hasOptions_braces node.property)⟩

end Verified.Arithmetic
