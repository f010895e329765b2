import Verified.Packing.Strategy

/-! # The lemma `packing`: areas on the plane

A template is an area with the conditions under which it is valid. Whether they suffice is decided for each
template that is used, so nothing needs to be proved of the templates themselves. -/

namespace Verified.Packing

/-- A row and a column. -/
abbrev Cell := Int × Int

namespace Cell
def up (c : Cell) : Cell := (c.1 - 1, c.2)
def down (c : Cell) : Cell := (c.1 + 1, c.2)
def left (c : Cell) : Cell := (c.1, c.2 - 1)
def right (c : Cell) : Cell := (c.1, c.2 + 1)
def beside (c : Cell) : List Cell := [c.left, c.right]
end Cell

abbrev Vertical (x y : Cell) : Prop := y = x.down

abbrev Horizontal (x y : Cell) : Prop := y ∈ x.beside

theorem Horizontal.symm (x y : Cell) : Horizontal x y → Horizontal y x := by
  simp only [Horizontal, Cell.beside, List.mem_cons, List.not_mem_nil, or_false, Cell.left, Cell.right, Prod.ext_iff]
  omega

structure Template extends Area Cell where
  /-- Cells that must not be empty. -/
  closed : List Cell := []
  /-- Cells that must be exposed. -/
  exposed : List Cell := []

namespace Template

def isSafe (T : Template) : Bool := T.kind matches .safe _

/-- The conditions of `Valid` that do not depend on the board. -/
def isSufficient (T : Template) : Bool :=
  T.cells.all (fun x => x.beside.all fun y => y ∈ T.closed ∨
    (x = T.p ∨ x = T.q ∨ y = T.p ∨ y = T.q) ∧ (T.isSafe → x ≠ T.a ∧ x ≠ T.b ∧ T.kind ≠ .safe 0)) &&
  decide (T.p ∈ T.cells ∧ T.q ∈ T.cells ∧ T.a ∈ T.cells ∧ T.b ∈ T.cells) &&
  decide (Vertical T.p T.q ∧ Vertical T.a T.b) &&
  decide (T.exposed.Nodup ∧ T.exposed.all (· ∈ T.cells) ∧ T.kind.gain 1 ≤ T.exposed.length) &&
  (T.kind != .block || decide (T.a ∈ T.exposed ∧ T.b ∈ T.exposed ∧ Horizontal T.p T.a ∧ Horizontal T.q T.b))

theorem length_le_weight {tokens cells some : List Cell} (distinct : some.Nodup)
    (among : ∀ c ∈ some, c ∈ tokens ∧ c ∈ cells) : some.length ≤ weight tokens cells := by
  induction some generalizing tokens with
  | nil => exact Nat.zero_le _
  | cons c some ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 among
    have ⟨fresh, distinct⟩ := List.nodup_cons.1 distinct
    have fewer := ih (tokens := tokens.erase c) distinct fun d listed =>
      ⟨(List.mem_erase_of_ne (by grind)).2 (others d listed).1, (others d listed).2⟩
    rw [weight, (List.perm_cons_erase first.1).countP_eq]
    simpa [weight, first.2] using fewer

private theorem weight_add {tokens first second cells : List Cell}
    (disjoint : ∀ c ∈ first, c ∉ second) (among : ∀ c, c ∈ first ∨ c ∈ second → c ∈ cells) :
    weight tokens first + weight tokens second ≤ weight tokens cells := by
  induction tokens <;> grind [weight]

theorem valid {T : Template} {u : Nat} {empty : Cell → Prop} {tokens : List Cell} (enough : T.isSufficient = true)
    (free : ∀ c ∈ T.cells, empty c) (closed : ∀ c ∈ T.closed, ¬ empty c)
    (rule : u = 0 ∨ u = 1 ∧ ∀ c ∈ T.exposed, c ∈ tokens) (charges : Charges Horizontal empty tokens) :
    Valid Vertical Horizontal u empty tokens T.toArea := by
  simp only [isSufficient, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, Bool.or_eq_true, bne_iff_ne] at enough
  obtain ⟨⟨⟨⟨around, mem⟩, edges⟩, distinct, among, gain⟩, block⟩ := enough
  have open_ (x y) (edge : Horizontal x y) (second : empty y) (inside : x ∈ T.cells) :=
    (around x inside y edge).resolve_left fun listed => closed y listed second
  have square (isBlock : T.kind = .block) :
      T.a ≠ T.b ∧ T.a ≠ T.p ∧ T.a ≠ T.q ∧ T.b ≠ T.p ∧ T.b ≠ T.q ∧ T.p ≠ T.q := by
    have rows := (block.resolve_left (not_not_intro isBlock)).2.2
    simp only [Horizontal, Vertical, Cell.beside, List.mem_cons, List.not_mem_nil, or_false, Cell.left, Cell.right,
      Cell.down, Prod.ext_iff, ne_eq] at rows edges ⊢
    omega
  refine ⟨free, mem, edges, fun x y edge _ second inside => (open_ x y edge second inside).1, ?_,
    fun grade kind x y edge _ second => ?_, fun isBlock => ⟨?_, by have := square isBlock; simp [this]⟩⟩
  · rcases rule with rfl | ⟨rfl, exposed⟩
    · by_cases isBlock : T.kind = .block
      · have ⟨_, _, top, bottom⟩ := block.resolve_left (not_not_intro isBlock)
        have top := charges _ _ top (free _ mem.1) (free _ mem.2.2.1)
        have bottom := charges _ _ bottom (free _ mem.2.1) (free _ mem.2.2.2)
        have square := square isBlock
        have := weight_add (tokens := tokens) (first := [T.p, T.a]) (second := [T.q, T.b]) (cells := T.cells)
          (by simp [square, Ne.symm square.2.2.2.1]) (by simp [or_imp, forall_and, mem])
        simp only [isBlock, Kind.gain]
        omega
      · cases found : T.kind <;> simp [Kind.gain, found] at isBlock ⊢
    · exact Nat.le_trans gain (length_le_weight distinct fun c listed => ⟨exposed c listed, among c listed⟩)
  · have safe := fun inside => (open_ x y edge second inside).2 (by simp [isSafe, kind])
    exact ⟨fun same => (safe (same ▸ mem.2.2.1)).1 same, fun same => (safe (same ▸ mem.2.2.2)).2.1 same,
      fun zero inside => (safe inside).2.2 (zero ▸ kind)⟩
  · rcases rule with rfl | ⟨rfl, exposed⟩
    · exact Nat.zero_le _
    · have ⟨a, b, _⟩ := block.resolve_left (not_not_intro isBlock)
      exact length_le_weight (some := [T.a, T.b]) (by simp [square isBlock]) (by simp [exposed _ a, exposed _ b])

/-! ## The templates, by their top cells -/

def domino (kind : Kind) (top : Cell) : Template :=
  { kind, p := top, q := top.down, a := top, b := top.down, cells := [top, top.down] }

def safe (top : Cell) : Template := { domino (.safe 0) top with closed := top.beside ++ top.down.beside }

/-- A lone or crowded domino. -/
def other (crowded topExposed bottomExposed : Bool) (top : Cell) : Template :=
  let rich := topExposed && bottomExposed
  { domino (if crowded then .crowded rich else .lone rich) top with
    exposed := (if topExposed then [top] else []) ++ if bottomExposed then [top.down] else [] }

/-- A block with no empty cell along its left side, or along its right. -/
def block (walledLeft : Bool) (corner : Cell) : Template :=
  let walled := if walledLeft then corner else corner.right
  let played := if walledLeft then corner.right else corner
  let wall := if walledLeft then corner.left else corner.right.right
  let cells := [walled, walled.down, played, played.down]
  { kind := .block, p := played, q := played.down, a := walled, b := walled.down, cells,
    closed := [wall, wall.down], exposed := cells }

/-- A safe domino with a shift above or below it, and the dead ends on either side of that. -/
def shift (below deadLeft deadRight : Bool) (top : Cell) : Template :=
  let cell := if below then top.down.down else top.up
  let exposed := cell :: (if deadLeft then [cell.left] else []) ++ if deadRight then [cell.right] else []
  let played := if below then top.down else cell
  { kind := .safe exposed.length, p := played, q := played.down, a := top, b := top.down, exposed
    cells := top :: top.down :: exposed
    closed := (safe top).closed ++ (if deadLeft then [cell.left.left] else []) ++
      if deadRight then [cell.right.right] else [] }

end Template
end Verified.Packing
