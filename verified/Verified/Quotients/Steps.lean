import Verified.Quotients.Heaps
import Verified.Kernel.Moves
import Verified.Kernel.Positions

/-! # The step `quotient` -/

namespace Verified.Misere
open Game
variable {cx : Context} {n : Nat} {M : Monoid n} {Base : Game → Fin n → Prop}

/-- What a `quotient` step leaves for later ones. -/
structure Shown (cx : Context) where
  /-- Whether the starter loses a sum. -/
  decide : (terms : List (Term cx)) → Judge cx { lost // Decides (Term.sum terms) lost }
  prove : (position : Position) → (claim : Claim) → Judge cx (PLift (claim.Holds position))

private def checkSizes {Given : Game → Prop} (is : IsQuotient M Base Given) (order portion : Nat) :
    Judge cx (PLift (HasQuotient Given order portion)) :=
  if same : n = order ∧ M.portion = portion then pure ⟨same.1 ▸ same.2 ▸ is.hasQuotient⟩
  else Judge.reject s!"the order is {n} and the P-portion {M.portion}"

/-! ## Heaps -/

private def imageOfHeaps (M : Monoid n) (rule : HeapRule) (image : Nat → Fin n) (last : Option Nat) :
    (terms : List (Term cx)) → Checked { a // Maps M (HeapBase rule image last) (Term.sum terms) a }
  | [] => pure ⟨M.one, .zero⟩
  | .general negated rules heaps :: later =>
    if same : cx.generals[rules].game = .heaps rule then
      if covered : ∀ heap ∈ heaps, ∀ most ∈ last, heap ≤ most then do
        let ⟨rest, maps⟩ ← imageOfHeaps M rule image last later
        return ⟨M.mul (M.product (heaps.map image)) rest, Maps.add (g := signed negated (cx.generals[rules].game.game heaps))
          (by rw [same]; exact ((maps_loose covered).same (HeapRule.game_same heaps).symm).signed negated) maps⟩
      else reject "the quotient does not reach so large a heap"
    else reject "the quotient says nothing of a sum with another game"
  | _ => reject "the quotient says nothing of a sum with another game"

private def shownOfHeaps {rule : HeapRule} {image : Nat → Fin n} {last : Option Nat}
    (is : IsQuotient M (HeapBase rule image last) (IsHeap rule last)) (count : Nat)
    (first : IsQuotient M (HeapBase rule image (some (count - 1))) (IsHeap rule (some (count - 1))))
    (period : Option { period : Nat × Nat // ∀ position, (Claim.period rule period.1 period.2).Holds position }) :
    Shown cx where
  decide terms := do
    let ⟨regions, same⟩ ← Judge.normal terms
    let ⟨a, maps⟩ ← imageOfHeaps M rule image last regions
    return ⟨M.losing a, is.tells.decides (maps.same same)⟩
  prove position
    | .ofHeaps named extent order portion => do
      if same : named = rule ∧ extent = last then
        let ⟨has⟩ ← checkSizes is order portion
        return ⟨by rw [same.1, same.2]; exact has⟩
      else if same : named = rule ∧ extent = some (count - 1) ∧ 0 < count then
        let ⟨has⟩ ← checkSizes first order portion
        return ⟨by rw [same.1, same.2.1]; exact has⟩
      else Judge.reject "that step is about other heaps"
    | .period named start length => do
      let some ⟨proved, holds⟩ := period | Judge.reject "that step has no period"
      if same : named = rule ∧ proved = (start, length) then
        return ⟨by obtain ⟨rfl, rfl⟩ := same; exact holds position⟩
      else Judge.reject "that step does not prove this period from this start"
    | .ofPosition .. => Judge.reject "that step lists no components"

/-- The quotient of the heaps from 0, which have these images. A period of length 0 is none. -/
def ofHeaps (M : Monoid n) (rule : HeapRule) (images : Array (Fin n)) (start length : Nat) : Checked (Shown cx) := do
  let count := images.size
  let image := extended M images start length
  unless (List.range count).map image == images.toList do reject "the images do not repeat so"
  let ⟨reduced⟩ ← M.checkReduced
  let ⟨generated⟩ ← M.checkGenerated ((List.range count).map image)
  let ⟨serves⟩ ← M.checkRows (heapRows M rule image count)
  if listed : 0 < count then
    have first := isQuotient_heaps (last := some (count - 1)) serves reduced generated (by simp; omega)
      fun heap inside => ⟨heap, by have := inside _ rfl; omega, rfl, fun _ => .rfl⟩
    if positive : 0 < length then
      if enough : Heaps.periodBound rule start length + length ≤ count then
        if least : isLeast image start length then
          have is := isQuotient_heaps (last := none) serves reduced generated nofun
            fun heap _ => repeats_extended.like positive enough heap
          return shownOfHeaps is count first (some ⟨(start, length), fun _ => is.period repeats_extended positive least⟩)
        else reject "a shorter or earlier period holds"
      else reject "this period needs the images of more heaps"
    else return shownOfHeaps first count first none
  else beyond "a quotient of no heaps is not covered"

/-! ## Listed components -/

/-- A summand with its image. It has the number of its component, unless nobody can move in it. -/
private structure Piece (cx : Context) (M : Monoid n) (Base : Game → Fin n → Prop) (term : Term cx) where
  number : Option Nat
  image : Fin n
  maps : Maps M Base term.game image
  ends : Ends term.game

private abbrev Pieces (cx : Context) (M : Monoid n) (Base : Game → Fin n → Prop) := List (Sigma (Piece cx M Base))

private abbrev Known (cx : Context) (M : Monoid n) (Base : Game → Fin n → Prop) :=
  Std.DHashMap (Term cx) (Piece cx M Base)

private def Pieces.game (pieces : Pieces cx M Base) : Game := Term.sum (pieces.map (·.1))

private def Pieces.image (pieces : Pieces cx M Base) : Fin n := M.product (pieces.map (·.2.image))

private theorem Pieces.maps (pieces : Pieces cx M Base) : Maps M Base pieces.game pieces.image := by
  induction pieces with
  | nil => exact .zero
  | cons piece _ ih => exact piece.2.maps.add ih

private theorem Pieces.ends (pieces : Pieces cx M Base) : Ends pieces.game := by
  induction pieces with
  | nil => exact .zero
  | cons piece _ ih => exact piece.2.ends.add ih

private theorem Pieces.within {Given : Game → Prop} (pieces : Pieces cx M Base) (within : Within Given pieces.game) :
    ∀ piece ∈ pieces, Within Given piece.1.game := by
  induction pieces with
  | nil => nofun
  | cons piece later ih =>
    have within : Within Given (piece.1.game + Pieces.game later) := within
    exact List.forall_mem_cons.2
      ⟨within.summand (Pieces.ends later), ih ((within.same (Same.add_comm ..)).summand piece.2.ends)⟩

/-- Shows that nobody can move, if that is so. -/
private def dead? (term : Term cx) : Judge cx (Option (PLift (term.game ≡ 0))) := do
  let ⟨[], left⟩ ← Judge.options .left term | return none
  let ⟨[], right⟩ ← Judge.options .right term | return none
  return some ⟨.zero fun
    | .left, _, move => by simpa using (left _).1 move
    | .right, _, move => by simpa using (right _).1 move⟩

private def lookUp (known : Known cx M Base) :
    (regions : List (Term cx)) → Judge cx { pieces : Pieces cx M Base // pieces.map (·.1) = regions }
  | [] => pure ⟨[], rfl⟩
  | region :: later => do
    let piece : Piece cx M Base region ← match known.get? region with
      | some piece => pure piece
      | none => do
        let some ⟨zero⟩ ← dead? region | Judge.reject "a summand has not been listed as a component"
        pure ⟨none, M.one, Maps.zero.same zero.symm, zero.symm.ends .zero⟩
    let ⟨pieces, same⟩ ← lookUp known later
    return ⟨⟨region, piece⟩ :: pieces, by simp [same]⟩

private def piecesOf (known : Known cx M Base) (terms : List (Term cx)) :
    Judge cx { pieces : Pieces cx M Base // pieces.game ≡ Term.sum terms } := do
  let ⟨regions, same⟩ ← Judge.normal terms
  let ⟨pieces, listed⟩ ← lookUp known regions
  return ⟨pieces, by rw [Pieces.game, listed]; exact same⟩

private def piecesOfEach (known : Known cx M Base) : (terms : List (Term cx)) →
    Judge cx { sums : List (Pieces cx M Base) // Paired (fun term sum => Pieces.game sum ≡ term.game) terms sums }
  | [] => pure ⟨[], .nil⟩
  | term :: later => do
    let ⟨pieces, same⟩ ← piecesOf known [term]
    let ⟨sums, paired⟩ ← piecesOfEach known later
    return ⟨pieces :: sums, .cons (same.trans (Term.sum_single _)) paired⟩

/-- These are the player's options. -/
private structure AreOptions (p : Player) (g : Game) (sums : List (Pieces cx M Base)) : Prop where
  forth : ∀ g', Moves p g g' → ∃ sum ∈ sums, Pieces.game sum ≡ g'
  back : ∀ sum ∈ sums, ∃ g', Moves p g g' ∧ Pieces.game sum ≡ g'

private def optionsOf (known : Known cx M Base) (p : Player) (term : Term cx) :
    Judge cx { sums : List (Pieces cx M Base) // AreOptions p term.game sums } := do
  let ⟨options, has⟩ ← Judge.options p term
  let ⟨sums, paired⟩ ← piecesOfEach known options
  return ⟨sums, fun _ move => by
    obtain ⟨option, listed, rfl⟩ := (has _).1 move
    exact paired.forth option listed, fun sum listed => by
    obtain ⟨option, listed, same⟩ := paired.back sum listed
    exact ⟨_, (has _).2 ⟨option, listed, rfl⟩, same⟩⟩

/-- The images of a term's options, which must be the same sums for both players. -/
private def fitting (known : Known cx M Base) (term : Term cx) : Judge cx { images // Fits M Base term.game images } := do
  let ⟨left, areLeft⟩ ← optionsOf known .left term
  let ⟨right, areRight⟩ ← optionsOf known .right term
  let numbers (sums : List (Pieces cx M Base)) :=
    (sums.map fun sum => (sum.filterMap (·.2.number)).mergeSort).mergeSort.eraseReps
  let images := distinct (left.map Pieces.image)
  let others := distinct (right.map Pieces.image)
  if same : numbers left = numbers right ∧ (∀ e ∈ images, e ∈ others) ∧ ∀ e ∈ others, e ∈ images then
    return ⟨images, by
      have each (p : Player) : ∃ sums : List (Pieces cx M Base), AreOptions p term.game sums ∧
          ∀ e, e ∈ images ↔ e ∈ sums.map Pieces.image := match p with
        | .left => ⟨left, areLeft, fun _ => mem_distinct⟩
        | .right => ⟨right, areRight, fun e => Iff.trans ⟨same.2.1 e, same.2.2 e⟩ mem_distinct⟩
      refine ⟨.intro fun p g' move => ?_, fun p g' move => ?_, fun p e listed => ?_⟩ <;>
        obtain ⟨sums, are, members⟩ := each p
      · obtain ⟨sum, -, same⟩ := are.forth g' move
        exact same.ends (Pieces.ends sum)
      · obtain ⟨sum, listed, same⟩ := are.forth g' move
        exact ⟨_, (members _).2 (List.mem_map_of_mem listed), (Pieces.maps sum).same same⟩
      · obtain ⟨sum, found, rfl⟩ := List.mem_map.1 ((members e).1 listed)
        obtain ⟨g', move, same⟩ := are.back sum found
        exact ⟨g', move, (Pieces.maps sum).same same⟩⟩
  else Judge.reject "the players' options differ"

/-- The one summand with a move. -/
private def summandOf (term : Term cx) : Judge cx (Term cx) := do
  let [summand] ← (← Judge.normal [term]).val.filterM fun region => return (← dead? region).isNone
    | Judge.reject "a component must be just one summand with a move"
  return summand

private def ListedBase (components : List (Term cx × Fin n)) (g : Game) (a : Fin n) : Prop :=
  ∃ component ∈ components, g = component.1.game ∧ a = component.2

private def enter (number : Nat) (known : Known cx M Base) (rows : List (Row n)) :
    (components : List (Term cx × Fin n)) → (∀ component ∈ components, Base component.1.game component.2) →
    Judge cx (Known cx M Base × { all : List (Row n) // rows ⊆ all ∧
      ∀ component ∈ components, ∃ images, (component.2, images) ∈ all ∧ Fits M Base component.1.game images })
  | [], _ => pure (known, ⟨rows, List.Subset.refl _, nofun⟩)
  | (term, image) :: later, base => do
    let ⟨images, fits⟩ ← fitting known term
    have maps : Maps M Base term.game image := .base (base _ (.head _))
    let mut known := known.insertIfNew term ⟨some number, image, maps, fits.ends⟩
    if let ⟨[negative], same⟩ ← Judge.regions term.neg then
      have same : -term.game ≡ negative.game := term.game_neg ▸ same.symm.trans (Term.sum_single _)
      known := known.insertIfNew negative ⟨some number, image, maps.neg.same same, same.ends fits.ends.neg⟩
    let (all, ⟨found, kept, each⟩) ← enter (number + 1) known ((image, images) :: rows) later fun _ listed => base _ (.tail _ listed)
    return (all, ⟨found, fun _ listed => kept (.tail _ listed), List.forall_mem_cons.2 ⟨⟨images, kept (.head _), fits⟩, each⟩⟩)

/-- The images of the components that play from a sum can reach. -/
private def reached {Given : Game → Prop} (known : Known cx M Base) (start : Pieces cx M Base)
    (within : Within Given start.game) : Judge cx (List { a // IsMet M Base Given a }) := do
  let mut waiting : List { sum : Pieces cx M Base // Within Given sum.game } := [⟨start, within⟩]
  let mut seen : Std.HashSet (Option Nat) := ∅
  let mut images := []
  repeat
    let ⟨sum, within⟩ :: later := waiting | break
    waiting := later
    for listed : piece in sum do
      unless seen.contains piece.2.number do
        seen := seen.insert piece.2.number
        have within := Pieces.within sum within piece listed
        images := ⟨piece.2.image, within.imp fun _ => .imp_right fun same => piece.2.maps.same same.symm⟩ :: images
        let ⟨sums, are⟩ ← optionsOf known .left piece.1
        for option : next in sums do
          waiting := ⟨next, (are.back next option).elim fun _ found => (within.option found.1).same found.2.symm⟩ :: waiting
  return images

/-- The quotient of some terms, which have these images. -/
def ofListed (M : Monoid n) (terms : List (Term cx)) (images : List (Fin n)) : Judge cx (Shown cx) := do
  unless terms.length == images.length do Judge.reject "each component has one image"
  let ⟨reduced⟩ ← M.checkReduced
  discard (M.checkGenerated images : Judge cx _)
  let components := (← terms.mapM summandOf).zip images
  let (known, ⟨rows, _, each⟩) ← enter (M := M) (Base := ListedBase components) 0 ∅ [] components
    fun component listed => ⟨component, listed, rfl, rfl⟩
  let ⟨serves⟩ ← M.checkRows rows
  have tells : Tells M (ListedBase components) := serves _ fun _ _ ⟨component, listed, game, image⟩ =>
    game ▸ image ▸ each component listed
  return {
    decide := fun terms => do
      let ⟨pieces, same⟩ ← piecesOf known terms
      return ⟨M.losing pieces.image, tells.decides (pieces.maps.same same)⟩
    prove := fun position => fun
      | .ofPosition order portion => do
        let ⟨terms, game⟩ ← Judge.termsOf position
        let ⟨pieces, same⟩ ← piecesOf known terms
        let met ← reached (Given := (· = position.game)) known pieces ⟨_, .given game, same.symm⟩
        let ⟨generated⟩ ← M.checkGenerated (met.map (·.val))
        checkSizes (Given := (· = position.game)) ⟨tells, reduced,
          fun _ given => ⟨_, pieces.maps.same (by rw [given, ← game]; exact same)⟩,
          generated.met (List.forall_mem_map.2 fun a _ => a.property)⟩ order portion
      | _ => Judge.reject "that step is about no rule" }

/-- The largest order that an element's number can hold. -/
def mostOrder : Nat := 65535

/-- Checks a `quotient` step. -/
def step (terms : List (Term cx)) (losing maps images : Array Nat) (start length : Nat) : Judge cx (Shown cx) := do
  let n := losing.size
  if n > mostOrder then Judge.reject s!"an order is from 1 to {mostOrder}"
  let one ← element n 0
  unless losing.all (· ≤ 1) do Judge.reject "the P-portion is written with 0 and 1"
  unless maps.size % n == 0 do Judge.reject s!"a map has one number for each of the {n} elements"
  let products ← (maps.mapM (element n) : Checked _)
  let maps := (List.range (maps.size / n)).map fun k => Vector.ofFn fun a : Fin n => products.getD (k * n + a) one
  let M ← Monoid.ofMaps one (Vector.ofFn fun a : Fin n => losing[a] == 1) maps
  let images ← (images.mapM (element n) : Checked _)
  if let [.general _ rules []] := terms then
    if let .heaps rule := cx.generals[rules].game then return ← (ofHeaps M rule images start length : Checked _)
  unless length == 0 do Judge.reject "only heaps under a rule have a period"
  ofListed M terms images.toList

end Verified.Misere
