import Verified.Values.Node

/-! # The comparisons that are remembered

A comparison is kept as one small number, in a hash table with open addressing. So it costs no object in memory,
and looking it up reads one place. Nothing is proved of where a number is put. -/

namespace Verified
open Game

/-- What is known of two nodes. -/
inductive Recalled (g h : Node) where
  | le (holds : g.game ≤ h.game)
  | lf (holds : h.game ⧏ g.game)
  | nothing

namespace Order

/-- The code of a pair of numbers below `2 ^ 24`. An entry is twice that, plus 1 if the first node is not at most
the second. The entry 0 marks a free slot. -/
@[inline] def code (g h : Node) : Nat := 16777216 * g.id + h.id

/-- The entry is true of the nodes with its numbers. -/
def Says (nodes : Array Node) (entry : Nat) : Prop :=
  entry ≠ 0 → ∃ g h, nodes[entry / 2 / 16777216]? = some g ∧ nodes[entry / 2 % 16777216]? = some h ∧
    if entry % 2 = 0 then g.game ≤ h.game else h.game ⧏ g.game

abbrev Slots (nodes : Array Node) := { slots : Array Nat // ∀ entry ∈ slots, Says nodes entry }

@[inline] def Slots.free {nodes : Array Node} (count : Nat) : Slots nodes :=
  ⟨.replicate count 0, fun _ listed used => (used (Array.eq_of_mem_replicate listed)).elim⟩

private def probe (slots : @& Array Nat) (code : Nat) (place : UInt64) : (fuel : Nat) → Nat
  | 0 => 0
  | fuel + 1 =>
    let slot := (place &&& (slots.size.toUInt64 - 1)).toNat
    let entry := slots.getD slot 0
    if entry == 0 || entry / 2 == code then slot else probe slots code (place + 1) fuel

/-- The slot that has this code, or the free one for it. The number of slots is a power of 2. -/
@[inline] private def slotOf (slots : Array Nat) (code : Nat) : Nat :=
  probe slots code ((code.toUInt64 * 0x9e3779b97f4a7c15) >>> 36) slots.size

@[inline] private def Slots.put {nodes : Array Node} (slots : Slots nodes) (entry : Nat) (says : Says nodes entry) :
    Slots nodes :=
  ⟨slots.val.setIfInBounds (slotOf slots.val (entry / 2)) entry, fun _ listed =>
    (Array.mem_or_eq_of_mem_setIfInBounds listed).elim (slots.property _) (· ▸ says)⟩

/-- Copies the entries of the first slots. -/
private def Slots.copy {nodes : Array Node} (old new : Slots nodes) : (count : Nat) → count ≤ old.val.size → Slots nodes
  | 0, _ => new
  | k + 1, inside =>
    let new := if old.val[k] == 0 then new else new.put old.val[k] (old.property _ (Array.getElem_mem _))
    copy old new k (Nat.le_of_succ_le inside)

end Order

structure Order where
  /-- Every node, at its number. -/
  nodes : Array Node := #[]
  slots : Order.Slots nodes := .free 16
  used : Nat := 0

namespace Order

/-- The most comparisons that are remembered. -/
def mostComparisons : Nat := 2 ^ 24

def push (order : Order) (node : Node) : Order where
  nodes := order.nodes.push node
  used := order.used
  slots := ⟨order.slots.val, fun entry listed used => by
    obtain ⟨g, h, first, second, holds⟩ := order.slots.property entry listed used
    exact ⟨g, h, by grind, by grind, holds⟩⟩

@[inline] private def isAt (nodes : Array Node) (k : Nat) (node : Node) : Bool :=
  if inside : k < nodes.size then nodes[k] = node else false

private theorem isAt_iff {nodes : Array Node} {k : Nat} {node : Node} : isAt nodes k node = true ↔ nodes[k]? = some node := by
  grind [isAt]

/-- Whether the entry is about these nodes. -/
@[inline] private def isAbout (nodes : Array Node) (entry : Nat) (g h : Node) : Bool :=
  isAt nodes (entry / 2 / 16777216) g && isAt nodes (entry / 2 % 16777216) h

def find (order : @& Order) (g h : @& Node) : Recalled g h :=
  let slot := slotOf order.slots.val (code g h)
  if inside : slot < order.slots.val.size then
    let entry := order.slots.val[slot]
    if found : entry ≠ 0 ∧ isAbout order.nodes entry g h then
      have holds : if entry % 2 = 0 then g.game ≤ h.game else h.game ⧏ g.game := by
        obtain ⟨g', h', first, second, holds⟩ := order.slots.property entry (Array.getElem_mem _) found.1
        have about := found.2
        simp only [isAbout, Bool.and_eq_true, isAt_iff, first, second, Option.some.injEq] at about
        exact about.1 ▸ about.2 ▸ holds
      if even : entry % 2 = 0 then .le (by rwa [if_pos even] at holds) else .lf (by rwa [if_neg even] at holds)
    else .nothing
  else .nothing

/-- Keeps at least half of the slots free. -/
@[inline] private def withRoom (order : Order) : Order :=
  if 2 * order.used < order.slots.val.size then order
  else if order.used < mostComparisons then
    { order with slots := order.slots.copy (.free (2 * order.slots.val.size)) _ (Nat.le_refl _) }
  else { nodes := order.nodes }

private theorem says_of_isAbout {nodes : Array Node} {entry : Nat} {g h : Node} (about : isAbout nodes entry g h = true)
    (holds : if entry % 2 = 0 then g.game ≤ h.game else h.game ⧏ g.game) : Says nodes entry := fun _ => by
  simp only [isAbout, Bool.and_eq_true, isAt_iff] at about
  exact ⟨g, h, about.1, about.2, holds⟩

/-- The code is an argument, since Lean's kernel would unfold its product for minutes. -/
@[inline] private def insertAs (order : Order) (code : Nat) (g h : Node) (isLe : Bool)
    (holds : if isLe then g.game ≤ h.game else h.game ⧏ g.game) : Order :=
  let ⟨nodes, slots, used⟩ := order
  if about : isAbout nodes (2 * code + (!isLe).toNat) g h then
    ⟨nodes, slots.put _ (says_of_isAbout about (by cases isLe <;> simpa using holds)), used + 1⟩
  else ⟨nodes, slots, used⟩

def insert (order : Order) (g h : @& Node) (isLe : Bool)
    (holds : if isLe then g.game ≤ h.game else h.game ⧏ g.game) : Order :=
  order.withRoom.insertAs (code g h) g h isLe holds

end Order
end Verified
