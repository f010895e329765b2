import Std.Data.DHashMap
import Std.Data.HashMap
import Std.Data.HashSet
import Verified.Quotients.Theory
import Verified.Failure

/-! # Checking the tables of a quotient

Each check returns a proof of what it shows. -/

namespace Verified.Misere
open Game
variable {n : Nat}

@[inline] def every (test : Fin n → Bool) : Bool := n.all fun i less => test ⟨i, less⟩

theorem every_iff {test : Fin n → Bool} : every test = true ↔ ∀ i, test i = true := by
  simp [every, Nat.all_eq_finRange_all]

/-- Carries a datum from the start along every move, and gives that of each element if it reaches them all. -/
def spread {β : Type} {Datum : Fin n → Type} (start : Fin n) (first : Datum start) (moves : List β)
    (next : β → Fin n → Fin n) (carry : ∀ move ∈ moves, ∀ a, Datum a → Datum (next move a)) : Option (∀ a, Datum a) :=
  let found : Std.DHashMap (Fin n) Datum := Id.run do
    let mut found : Std.DHashMap (Fin n) Datum := (∅ : Std.DHashMap (Fin n) Datum).insert start first
    let mut waiting : List (Sigma Datum) := [⟨start, first⟩]
    for _ in [0:n] do
      let ⟨a, datum⟩ :: later := waiting | break
      waiting := later
      for listed : move in moves do
        unless found.contains (next move a) do
          let carried := carry move listed a datum
          found := found.insert _ carried
          waiting := ⟨_, carried⟩ :: waiting
    return found
  if all : every fun a => found.contains a then
    some fun a => found.get a (Std.DHashMap.mem_iff_contains.2 (every_iff.1 all a))
  else none

/-- The number as an element. -/
def element (n number : Nat) : Checked (Fin n) :=
  if less : number < n then pure ⟨number, less⟩ else reject s!"{number} is no element of a monoid of order {n}"

/-- The row commutes with whatever commutes with the maps, as any composite of them does. -/
private def Central (maps : List (Vector (Fin n) n)) (row : Vector (Fin n) n) : Prop :=
  ∀ f : Fin n → Fin n, (∀ map ∈ maps, ∀ b : Fin n, f map[b] = map[f b]) → ∀ b : Fin n, f row[b] = row[f b]

/-- The monoid that commuting maps generate, if they reach every element from `one`. -/
def Monoid.ofMaps (one : Fin n) (losing : Vector Bool n) (maps : List (Vector (Fin n) n)) : Checked (Monoid n) :=
  if commute : maps.all fun f => maps.all fun g => every fun b : Fin n => f[g[b]] == g[f[b]] then
    let rows := spread (Datum := fun a => { row : Vector (Fin n) n // Central maps row ∧ row[one] = a }) one
      ⟨Vector.ofFn id, fun f _ b => by simp, by simp⟩ maps (fun map a => map[a])
      fun map listed a ⟨row, central, first⟩ => ⟨row.map fun b => map[b], fun f commutes b => by
        have moved := commutes map listed row[b]
        have inner := central f commutes b
        simp only [Fin.getElem_fin, Vector.getElem_map] at moved inner ⊢
        simp only [moved, inner], by subst first; simp⟩
    match rows with
    | none => reject "the maps do not reach every element"
    | some rows =>
      let table := Vector.ofFn fun a => (rows a).val
      let mul (a b : Fin n) : Fin n := table[a][b]
      have row (a b : Fin n) : mul a b = (rows a).val[b] := by simp [mul, table]
      have first (a : Fin n) : mul a one = a := (row a one).trans (rows a).property.2
      have swap (a b c : Fin n) : mul a (mul b c) = mul b (mul a c) := by
        simp only [row]
        refine (rows b).property.1 (fun c => (rows a).val[c]) (fun map listed c => ?_) c
        refine ((rows a).property.1 (fun c => map[c]) (fun other also c => ?_) c).symm
        exact eq_of_beq (every_iff.1 (List.all_eq_true.1 (List.all_eq_true.1 commute map listed) other also) c)
      have comm (a b : Fin n) : mul a b = mul b a := by simpa only [first] using swap a b one
      pure {
        one, mul, comm
        losing := fun a => losing[a]
        assoc := fun a b c => by rw [comm (mul a b) c, swap, comm c b]
        one_mul := fun a => (comm one a).trans (first a) }
  else reject "two maps do not commute"

/-- Each element once. -/
def distinct (images : List (Fin n)) : List (Fin n) := (Std.HashSet.ofList images).toList

@[simp] theorem mem_distinct {images : List (Fin n)} {a : Fin n} : a ∈ distinct images ↔ a ∈ images := by
  simp [distinct]

variable (M : Monoid n)

def Monoid.checkGenerated (images : List (Fin n)) : Checked (PLift (M.GeneratedBy images)) :=
  let reached := spread (Datum := fun a => PLift
      (∀ Has : Fin n → Prop, Has M.one → (∀ a ∈ images, ∀ b, Has b → Has (M.mul a b)) → Has a))
    M.one ⟨fun _ one _ => one⟩ (distinct images) M.mul
    fun a listed b has => ⟨fun Has one more => more a (mem_distinct.1 listed) b (has.down Has one more)⟩
  match reached with
  | some reached => pure ⟨fun Has one more a => (reached a).down Has one more⟩
  | none => reject "the images do not generate every element"

def Monoid.checkReduced : Checked (PLift M.Reduced) :=
  let outcomes (a : Fin n) : Array Bool := Array.ofFn fun z => M.losing (M.mul a z)
  let owners := Std.HashMap.ofList ((List.finRange n).map fun a => (outcomes a, a))
  if own : every fun a => owners[outcomes a]? == some a then
    pure ⟨fun a b same => by
      have equal : outcomes a = outcomes b := congrArg Array.ofFn (funext same)
      have first := eq_of_beq (every_iff.1 own a)
      rw [equal, eq_of_beq (every_iff.1 own b)] at first
      exact (Option.some.inj first).symm⟩
  else reject "nothing tells two of the elements apart"

/-- The image of a component, and those of its options. -/
abbrev Row (n : Nat) := Fin n × List (Fin n)

/-- A set of pairs of elements, a byte for each. -/
@[inline] private def has (pairs : ByteArray) (a b : Fin n) : Bool := pairs.get! (a * n + b) != 0

@[inline] private def add (pairs : ByteArray) (a b : Fin n) : ByteArray := pairs.set! (a * n + b) 1

/-- Where the components stall. Like the next, it is checked afterwards. -/
private def findStalls (rows : List (Row n)) : ByteArray := Id.run do
  let mut stalls : ByteArray := n.fold (fun _ _ bytes => bytes ++ ⟨.replicate n 0⟩) .empty
  for (a, images) in rows do
    unless images.isEmpty do
      for z in List.finRange n do
        unless M.losing (M.mul a z) || images.any fun e => M.losing (M.mul e z) do stalls := add stalls a z
  return stalls

/-- Where their sums stall. -/
private def findPairs (images : List (Fin n)) (stalls : ByteArray) : ByteArray := Id.run do
  let all := List.finRange n
  let factors := images.map fun a =>
    (a, all.foldl (fun (lists : Array (List (Fin n))) z => lists.modify (M.mul a z) (z :: ·)) (.replicate n []))
  let mut pairs := stalls
  let mut waiting := images.flatMap fun a => (all.filter (has stalls a)).map (a, ·)
  for _ in [0:n * n] do
    let (b, product) :: later := waiting | break
    waiting := later
    for (a, lists) in factors do
      for z in lists.getD product [] do
        if has stalls a (M.mul b z) && !has pairs (M.mul a b) z then
          pairs := add pairs (M.mul a b) z
          waiting := (M.mul a b, z) :: waiting
  return pairs

/-- The monoid tells the outcomes of any components whose images are among these rows. -/
def Monoid.Serves (rows : List (Row n)) : Prop :=
  ∀ Base : Game → Fin n → Prop, (∀ g a, Base g a → ∃ images, (a, images) ∈ rows ∧ Fits M Base g images) → Tells M Base

def Monoid.checkRows (rows : List (Row n)) : Checked (PLift (M.Serves rows)) :=
  let images := distinct (rows.map (·.1))
  let stalls := findStalls M rows
  let pairs := findPairs M images stalls
  if empty : M.losing M.one then reject "the identity is in the P-portion" else
  if stuck : ¬ rows.all fun row => !row.2.isEmpty || row.1 == M.one then
    reject "the image of a component with no move is the identity" else
  if apart : ¬ rows.all fun row => every fun z => !M.losing (M.mul row.1 z) || row.2.all fun e => !M.losing (M.mul e z) then
    reject "a sum in the P-portion has an option there" else
  if closed :
      (rows.all fun row => row.2.isEmpty || every fun z =>
        M.losing (M.mul row.1 z) || has stalls row.1 z || row.2.any fun e => M.losing (M.mul e z)) ∧
      (images.all fun a => every fun z => !has stalls a z || has pairs a z) ∧
      (images.all fun a => every fun b => every fun z =>
        !has pairs b (M.mul a z) || !has stalls a (M.mul b z) || has pairs (M.mul a b) z) ∧
      every fun a => !has pairs a M.one then
    pure ⟨fun Base each => by
      obtain ⟨wins, single, more, alone⟩ := closed
      have stuck := List.all_eq_true.1 (Decidable.not_not.1 stuck)
      have apart := List.all_eq_true.1 (Decidable.not_not.1 apart)
      refine tells (Stalls := fun a z => a ∈ images ∧ has stalls a z) (Pairs := fun a z => has pairs a z)
        (by simpa using empty) ⟨fun a z ⟨listed, stalled⟩ => ?_, fun a b z ⟨listed, stalled⟩ paired => ?_, fun a => ?_⟩
        fun g a base => ?_
      · simpa [stalled] using every_iff.1 (List.all_eq_true.1 single a listed) z
      · simpa [stalled, paired] using every_iff.1 (every_iff.1 (List.all_eq_true.1 more a listed) b) z
      · simpa using every_iff.1 alone a
      obtain ⟨options, listed, fits⟩ := each g a base
      have known : a ∈ images := mem_distinct.2 (List.mem_map_of_mem listed)
      refine ⟨options, fits, fun none => by simpa [none] using stuck _ listed, fun z losing => ?_, fun some z => ?_⟩
      · simpa [losing] using every_iff.1 (apart _ listed) z
      · have all := List.all_eq_true.1 wins _ listed
        simp only [Bool.or_eq_true, List.isEmpty_iff, some, false_or, every_iff, List.any_eq_true] at all
        simpa only [known, true_and, or_assoc] using all z⟩
  else reject "a sum outside the P-portion has moves, and none of them leads there"

end Verified.Misere
