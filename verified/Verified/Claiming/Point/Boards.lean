import Verified.Claiming.Point.WebSound
import Verified.Claiming.Theory.Crossing

/-! # The webs of a graph and of a Hex board are their games, and have what the steps need -/

namespace Verified.Claiming
open Hex
variable {size rows columns a b : Nat} {touches : Nat → Nat → Bool} {cells : Cells}

private abbrev Edge (size : Nat) (touches : Nat → Nat → Bool) (a b : Nat) : Prop :=
  a < size + 2 ∧ b < size + 2 ∧ (touches a b ∨ touches b a)

private theorem bits_neighbours : (fun a => bits ((neighbours size touches).getD a 0)) = Edge size touches := by
  funext a b
  by_cases inside : a < size + 2 <;> simp [bits, neighbours, Edge, inside]

private theorem edge_iff : bits ((neighbours size touches).getD a 0) b ↔ Edge size touches a b :=
  iff_of_eq (congrFun (congrFun bits_neighbours a) b)

theorem Web.ofNetwork_game (network : Network) (lemmas : List String) :
    (Web.ofNetwork network lemmas).game = (Board.point network).game := by
  simp only [Web.game, Web.Links, Web.near, Web.ofNetwork, if_true, bits_neighbours]
  rfl

theorem Web.ofHex_game (rows columns : Nat) (lemmas : List String) :
    (Web.ofHex rows columns lemmas).game = (Board.hex rows columns).game := by
  simp only [Web.game, Web.Links, Web.near, Web.ofHex, if_true, bits_neighbours]
  rfl

theorem Web.ofNetwork_valid (network : Network) (lemmas : List String) : (Web.ofNetwork network lemmas).Valid := by
  refine ⟨fun player a b near => ?_, fun _ _ near => (edge_iff.1 near).2.1, nofun, nofun, nofun⟩
  cases player
  · exact edge_iff.2 (by have := edge_iff.1 near; grind)
  · simp [bits, Web.near, Web.ofNetwork] at near

/-- The two functions number the places of a board. -/
private structure Numbers (size rows columns : Nat) (place : Nat → Place) (cell : Place → Nat) : Prop where
  ofCell : ∀ v, v < size → (place v).1 < rows ∧ (place v).2 < columns ∧ cell (place v) = v
  ofPlace : ∀ x : Place, x.1 < rows → x.2 < columns → cell x < size ∧ place (cell x) = x

private theorem edge_cells {place : Nat → Place} (first : a < size) (second : b < size) :
    Edge size (hexTouches size rows place) a b ↔ Close (place a) (place b) ∧ place a ≠ place b := by
  simp [Edge, hexTouches, first, second, Close, Prod.ext_iff]
  omega

private theorem edge_side {place : Nat → Place} (side : size ≤ b) : Edge size (hexTouches size rows place) a b ↔
    a < size ∧ ((b = size ∧ (place a).1 = 0) ∨ (b = size + 1 ∧ (place a).1 + 1 = rows)) := by
  simp [Edge, hexTouches, Nat.not_lt.2 side]
  omega

private theorem Edge.symm (edge : Edge size touches a b) : Edge size touches b a := ⟨edge.2.1, edge.1, edge.2.2.symm⟩

private theorem connects_iff {place : Nat → Place} {cell : Place → Nat} (numbers : Numbers size rows columns place cell) :
    (pointGame size (hexTouches size rows place)).Connects cells ↔ Crosses rows columns fun x => cells (cell x) := by
  let Mine := OnBoard rows columns fun x => cells (cell x)
  let Path := Joins (Edge size (hexTouches size rows place)) (fun v => cells v ∨ size ≤ v) size
  constructor
  · have reached {v} (path : Path v) : (Crosses rows columns fun x => cells (cell x)) ∨ v = size ∨
        (v < size ∧ (cells v → ∃ top : Place, top.1 = 0 ∧ Chain Mine top (place v))) := by
      have mine {v} (inside : v < size) (has : cells v) : Mine (place v) :=
        have ⟨row, column, same⟩ := numbers.ofCell v inside
        ⟨row, column, by simpa only [same] using has⟩
      have fromTop {v} (edge : Edge size (hexTouches size rows place) size v) :
          v < size ∧ (cells v → ∃ top : Place, top.1 = 0 ∧ Chain Mine top (place v)) :=
        have ⟨inside, side⟩ := (edge_side (Nat.le_refl _)).1 edge.symm
        ⟨inside, fun has => ⟨_, by omega, .start (mine inside has)⟩⟩
      induction path with
      | edge edge => exact .inr (.inr (fromTop edge))
      | @step u v _ inner edge ih =>
        rcases ih with crosses | same | ⟨inside, chain⟩
        · exact .inl crosses
        · exact .inr (.inr (fromTop (same ▸ edge)))
        obtain ⟨top, isTop, chain⟩ := chain (inner.resolve_right (by omega))
        rcases Nat.lt_or_ge v size with onBoard | side
        · exact .inr (.inr ⟨onBoard, fun has =>
            ⟨top, isTop, chain.step ((edge_cells inside onBoard).1 edge).1 (mine onBoard has)⟩⟩)
        · exact ((edge_side side).1 edge).2.elim (.inr <| .inl ·.1) fun bottom => .inl ⟨top, _, chain, isTop, bottom.2⟩
    exact fun path => (reached path).resolve_right (by omega)
  · rintro ⟨top, bottom, chain, isTop, isBottom⟩
    have number {x} (mine : Mine x) := numbers.ofPlace x mine.1 mine.2.1
    have path : Path (cell bottom) := by
      clear isBottom
      induction chain with
      | start mine => exact .edge ((edge_side (Nat.le_refl _)).2 (by simp [number mine, isTop])).symm
      | @step x y chain close mine ih =>
        by_cases same : x = y
        · exact same ▸ ih
        refine ih.step (.inl chain.last.2.2) ((edge_cells (number chain.last).1 (number mine).1).2 ?_)
        simpa only [number chain.last, number mine] using And.intro close same
    exact path.step (.inl chain.last.2.2) ((edge_side (Nat.le_succ _)).2 (by simp [number chain.last, isBottom]))

private theorem byRows (wide : 0 < columns) :
    Numbers (rows * columns) rows columns (fun v => (v / columns, v % columns)) fun x => x.1 * columns + x.2 where
  ofCell v inside := ⟨(Nat.div_lt_iff_lt_mul wide).2 inside, Nat.mod_lt v wide, Nat.div_add_mod' v columns⟩
  ofPlace := by
    rintro ⟨row, column⟩ (tall : row < rows) (inside : column < columns)
    have := Nat.mul_le_mul_right columns tall
    rw [Nat.succ_mul] at this
    refine ⟨by simp only; omega, ?_⟩
    simp [Nat.mul_comm row, Nat.mul_add_div wide, Nat.div_eq_of_lt inside, Nat.mod_eq_of_lt inside]

private theorem byColumns (wide : 0 < columns) :
    Numbers (rows * columns) columns rows (fun v => (v % columns, v / columns)) fun x => x.2 * columns + x.1 where
  ofCell v inside := have ⟨row, column, same⟩ := (byRows wide).ofCell v inside; ⟨column, row, same⟩
  ofPlace x column row :=
    have ⟨inside, same⟩ := (byRows wide).ofPlace x.swap row column
    ⟨inside, congrArg Prod.swap same⟩

private theorem transposed_cell {side row column : Nat} (tall : row < side) (wide : column < side) :
    transposed side (row * side + column) = column * side + row := by
  have ⟨inside, same⟩ := (byRows (rows := side) (by omega)).ofPlace (row, column) tall wide
  simp only [Prod.mk.injEq] at same
  rw [transposed, if_pos inside, same.1, same.2]

theorem transposed_transposed (side v : Nat) : transposed side (transposed side v) = v := by
  by_cases inside : v < side * side
  · have ⟨row, column, same⟩ := (byRows (Nat.pos_of_lt_mul_left inside)).ofCell v inside
    rw [← same, transposed_cell row column, transposed_cell column row]
  · simp [transposed, inside]

theorem Web.ofHex_valid (tall : 0 < rows) (wide : 0 < columns) (lemmas : List String) :
    (Web.ofHex rows columns lemmas).Valid := by
  have left (cells : Cells) : (Web.ofHex rows columns lemmas).game.Connects cells ↔
      Crosses rows columns fun x => cells (x.1 * columns + x.2) := by
    rw [ofHex_game]
    exact connects_iff (byRows wide)
  have right (cells : Cells) : (Web.ofHex rows columns lemmas).game.Suffices cells .right ↔
      Crosses columns rows fun x => cells (x.2 * columns + x.1) :=
    (not_congr (left _)).trans (crosses_swap (S := fun x => cells (x.1 * columns + x.2)) tall wide).symm
  refine ⟨fun player a b near => ?_, fun _ _ near => (edge_iff.1 near).2.1, fun _ cells => ?_, fun _ cells => ?_, ?_⟩
  · cases player <;> exact edge_iff.2 (edge_iff.1 near).symm
  · rw [right, ← connects_iff (byColumns wide)]
    simp only [Web.Links, Web.near, Web.ofHex, reduceCtorEq, if_false, bits_neighbours]
    rfl
  · rw [left, left]
    refine fun crosses => crosses.turn ?_
    rintro ⟨row, column⟩ (_ : row < rows) (_ : column < columns) has
    have total : (rows - 1 - row) * columns + row * columns + columns = rows * columns := by
      rw [← Nat.add_mul, ← Nat.succ_mul]
      exact congrArg (· * columns) (by omega)
    refine cast (congrArg cells ?_) has
    simp only [Web.turned, Web.ofHex]
    grind only
  · rintro side ⟨⟩ cells
    rw [left, right]
    constructor <;> exact fun crosses => crosses.mono fun x row column => by simp [transposed_cell column row]

end Verified.Claiming
