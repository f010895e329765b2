/-! # On a full Hex board exactly one player crosses

The proof is Schensted's, by way of the game of Y, which is played on a triangle and won by a chain that touches all
three sides. Give each small upright triangle the colour of most of its three cells. These triangles form a board that
is smaller by one and has the same winners, and a board of one cell has one winner.
-/

namespace Verified.Claiming.Hex

/-- A row and a column. -/
abbrev Place := Nat × Nat

/-- The places are equal or neighbours. -/
def Close (x y : Place) : Prop :=
  x.1 ≤ y.1 + 1 ∧ y.1 ≤ x.1 + 1 ∧ x.2 ≤ y.2 + 1 ∧ y.2 ≤ x.2 + 1 ∧ x.1 + x.2 ≤ y.1 + y.2 + 1 ∧ y.1 + y.2 ≤ x.1 + x.2 + 1

inductive Chain (S : Place → Prop) (a : Place) : Place → Prop where
  | start : S a → Chain S a a
  | step {b c} : Chain S a b → Close b c → S c → Chain S a c

variable {S S' : Place → Prop} {a b c t u x y : Place} {n rows columns : Nat}

namespace Chain

theorem last (chain : Chain S a b) : S b := by cases chain <;> assumption

theorem trans (first : Chain S a b) (second : Chain S b c) : Chain S a c := by
  induction second with
  | start => exact first
  | step _ close has ih => exact ih.step close has

theorem symm (chain : Chain S a b) : Chain S b a := by
  induction chain with
  | start has => exact .start has
  | step chain close has ih => exact ((start has).step (by grind [Close]) chain.last).trans ih

theorem map (chain : Chain S a b) (f : Place → Place) (keeps : ∀ x, S x → S' (f x))
    (close : ∀ x y, S x → S y → Close x y → Close (f x) (f y)) : Chain S' (f a) (f b) := by
  induction chain with
  | start has => exact .start (keeps _ has)
  | step chain near has ih => exact ih.step (close _ _ chain.last has near) (keeps _ has)

theorem mono (chain : Chain S a b) (more : ∀ x, S x → S' x) : Chain S' a b := chain.map id more fun _ _ _ _ => id

end Chain

private def Within (n : Nat) (S : Place → Prop) (x : Place) : Prop := x.1 + x.2 ≤ n ∧ S x

private def HasY (n : Nat) (S : Place → Prop) : Prop :=
  ∃ a b c, Chain (Within n S) a b ∧ Chain (Within n S) a c ∧ a.1 = 0 ∧ b.2 = 0 ∧ c.1 + c.2 = n

/-- `x` is a corner of the small triangle at `t`. -/
private def Corner (t x : Place) : Prop := t.1 ≤ x.1 ∧ t.2 ≤ x.2 ∧ x.1 + x.2 ≤ t.1 + t.2 + 1

private def Most (S : Place → Prop) (t : Place) : Prop := ∃ x y, Corner t x ∧ Corner t y ∧ x ≠ y ∧ S x ∧ S y

private theorem corner_iff : Corner t x ↔ x = t ∨ x = (t.1 + 1, t.2) ∨ x = (t.1, t.2 + 1) := by
  simp only [Corner, Prod.ext_iff]
  omega

private theorem most_iff : Most S t ↔
    (S t ∧ S (t.1 + 1, t.2)) ∨ (S t ∧ S (t.1, t.2 + 1)) ∨ (S (t.1 + 1, t.2) ∧ S (t.1, t.2 + 1)) := by
  simp only [Most, corner_iff]
  constructor
  · rintro ⟨x, y, rfl | rfl | rfl, rfl | rfl | rfl, differ, first, second⟩ <;> simp_all
  · rintro (both | both | both) <;> exact ⟨_, _, by simp, by simp, by simp [Prod.ext_iff], both⟩

/-- Neighbouring triangles of one colour have neighbouring cells of that colour. -/
private theorem most_close (close : Close t u) (first : Most S t) (second : Most S u) :
    ∃ x y, Corner t x ∧ Corner u y ∧ S x ∧ S y ∧ Close x y := by
  obtain ⟨x, x', one, one', differ, _, _⟩ := first
  obtain ⟨y, y', other, other', differ', _, _⟩ := second
  have : Close x y ∨ Close x y' ∨ Close x' y ∨ Close x' y' := by
    rcases corner_iff.1 one with rfl | rfl | rfl <;> rcases corner_iff.1 one' with rfl | rfl | rfl <;>
      rcases corner_iff.1 other with rfl | rfl | rfl <;> rcases corner_iff.1 other' with rfl | rfl | rfl <;>
      first | contradiction | (simp only [Close] at close ⊢; omega)
  rcases this with h | h | h | h <;> exact ⟨_, _, ‹_›, ‹_›, ‹_›, ‹_›, h⟩

private theorem lift (chain : Chain (Within n (Most S)) t u) (first : Corner t x) (has : S x) :
    ∀ y, Corner u y → S y → Chain (Within (n + 1) S) x y := by
  induction chain with
  | start inside =>
    have := inside.1
    exact fun y _ _ => (Chain.start ⟨by grind [Corner], has⟩).step (by grind [Close, Corner]) ⟨by grind [Corner], ‹_›⟩
  | step chain close inside ih =>
    intro y corner hasY
    obtain ⟨p, q, old, new, hasP, hasQ, near⟩ := most_close close chain.last.2 inside.2
    have := inside.1
    exact ((ih p old hasP).step near ⟨by grind [Corner], hasQ⟩).step (by grind [Close, Corner]) ⟨by grind [Corner], hasY⟩

/-- Each edge of the board lies in a small triangle. -/
private theorem of_edge (close : Close x y) (differ : x ≠ y) (first : Within (n + 1) S x) (second : Within (n + 1) S y) :
    ∃ t, Corner t x ∧ Corner t y ∧ Within n (Most S) t := by
  have apart : ¬ (x.1 = y.1 ∧ x.2 = y.2) := mt Prod.ext_iff.2 differ
  have := first.1
  have := second.1
  have corners : Corner (min x.1 y.1, min x.2 y.2) x ∧ Corner (min x.1 y.1, min x.2 y.2) y := by
    simp only [Close, Corner] at close ⊢
    omega
  exact ⟨_, corners.1, corners.2, by simp only; omega, x, y, corners.1, corners.2, differ, first.2, second.2⟩

private theorem lower (chain : Chain (Within (n + 1) S) x y) (corner : Corner t x) (inside : Within n (Most S) t) :
    ∃ u, Corner u y ∧ Chain (Within n (Most S)) t u := by
  induction chain with
  | start => exact ⟨t, corner, .start inside⟩
  | @step p q chain close has ih =>
    by_cases same : p = q
    · exact same ▸ ih
    obtain ⟨u, old, lowered⟩ := ih
    obtain ⟨w, shared, new, inside⟩ := of_edge close same chain.last has
    exact ⟨w, new, lowered.step (by grind [Close, Corner]) inside⟩

private theorem exists_triangle (chain : Chain (Within (n + 1) S) x y) (differ : x ≠ y) :
    ∃ t, Corner t x ∧ Within n (Most S) t := by
  induction chain with
  | start => exact (differ rfl).elim
  | @step p _ chain close has ih =>
    by_cases same : x = p
    · subst same
      exact (of_edge close differ chain.last has).imp fun _ found => ⟨found.1, found.2.2⟩
    · exact ih same

private theorem hasY_succ : HasY (n + 1) S ↔ HasY n (Most S) := by
  constructor
  · rintro ⟨a, b, c, toB, toC, _, _, _⟩
    obtain ⟨t, corner, inside⟩ : ∃ t, Corner t a ∧ Within n (Most S) t := by
      by_cases same : a = b
      · exact exists_triangle toC (by grind)
      · exact exists_triangle toB same
    obtain ⟨u, _, toU⟩ := lower toB corner inside
    obtain ⟨w, _, toW⟩ := lower toC corner inside
    have := toW.last.1
    exact ⟨t, u, w, toU, toW, by grind [Corner], by grind [Corner], by grind [Corner]⟩
  · rintro ⟨t, u, w, toU, toW, _, _, _⟩
    have onSide {t : Place} (most : Most S t) (P : Place → Prop)
        (two : ∀ x y, Corner t x → Corner t y → ¬ (x.1 = y.1 ∧ x.2 = y.2) → P x ∨ P y) : ∃ x, Corner t x ∧ S x ∧ P x := by
      obtain ⟨x, y, one, other, differ, hasX, hasY⟩ := most
      exact (two x y one other (mt Prod.ext_iff.2 differ)).elim (⟨x, one, hasX, ·⟩) (⟨y, other, hasY, ·⟩)
    obtain ⟨a, corner, has, top⟩ := onSide toU.symm.last.2 (·.1 = 0) (by grind [Corner])
    obtain ⟨b, cornerB, hasB, left⟩ := onSide toU.last.2 (·.2 = 0) (by grind [Corner])
    obtain ⟨c, cornerC, hasC, far⟩ := onSide toW.last.2 (fun x => x.1 + x.2 = n + 1) (by grind [Corner])
    exact ⟨a, b, c, lift toU corner has b cornerB hasB, lift toW corner has c cornerC hasC, top, left, far⟩

private theorem hasY_zero : HasY 0 S ↔ S (0, 0) := by
  refine ⟨fun ⟨_, b, _, chain, _⟩ => ?_, fun has => ⟨_, _, _, .start ⟨by simp, has⟩, .start ⟨by simp, has⟩, rfl, rfl, rfl⟩⟩
  have ⟨small, has⟩ := chain.last
  exact (show b = (0, 0) from Prod.ext (by omega) (by omega)) ▸ has

private theorem hasY_compl : HasY n (¬ S ·) ↔ ¬ HasY n S := by
  induction n generalizing S with
  | zero => simp [hasY_zero]
  | succ n ih =>
    have : Most (¬ S ·) = (¬ Most S ·) := by
      funext t
      simp only [most_iff]
      grind
    rw [hasY_succ, hasY_succ, this, ih]

private theorem HasY.swap (has : HasY n S) (keeps : ∀ x : Place, x.1 + x.2 ≤ n → S x → S' x.swap) : HasY n S' := by
  obtain ⟨a, b, c, toB, toC, top, left, far⟩ := has
  have image {x y} (chain : Chain (Within n S) x y) : Chain (Within n S') x.swap y.swap :=
    chain.map Prod.swap (fun x has => ⟨by simpa [Nat.add_comm] using has.1, keeps x has.1 has.2⟩) (by grind [Close])
  exact ⟨b.swap, a.swap, c.swap, image toB.symm, image (toB.symm.trans toC), left, top, by simpa [Nat.add_comm] using far⟩

def OnBoard (rows columns : Nat) (S : Place → Prop) (x : Place) : Prop := x.1 < rows ∧ x.2 < columns ∧ S x

/-- A chain leads from the first row to the last. -/
def Crosses (rows columns : Nat) (S : Place → Prop) : Prop :=
  ∃ a b, Chain (OnBoard rows columns S) a b ∧ a.1 = 0 ∧ b.1 + 1 = rows

/-- A Hex board is a triangle in which one player has all below it, and the other all beside it. -/
private theorem crosses_iff (tall : 0 < rows) (wide : 0 < columns) :
    Crosses rows columns S ↔ HasY (rows + columns - 1) fun x => rows ≤ x.1 ∨ (x.2 < columns ∧ S x) := by
  constructor
  · rintro ⟨a, b, chain, top, bottom⟩
    generalize isPadded : (fun x : Place => rows ≤ x.1 ∨ (x.2 < columns ∧ S x)) = padded
    have along (column : Nat) (inside : column < columns) :
        Chain (Within (rows + columns - 1) padded) (rows, 0) (rows, column) := by
      induction column with
      | zero => exact .start (by grind [Within])
      | succ column ih => exact (ih (by omega)).step (by grind [Close]) (by grind [Within])
    have below := along b.2 chain.last.2.1
    have corner := ((chain.mono (by grind [Within, OnBoard])).step (by grind [Close]) below.last).trans below.symm
    exact ⟨a, _, _, corner, corner.trans (along (columns - 1) (by omega)), top, rfl, by simp only; omega⟩
  · rintro ⟨a, _, c, -, chain, top, -, far⟩
    have out : ¬ c.1 < rows := by have := chain.last; grind [Within]
    suffices Crosses rows columns S ∨ Chain (OnBoard rows columns S) a c from
      this.resolve_right fun chain => out chain.last.1
    clear out far
    induction chain with
    | start has => exact .inr (.start (by grind [Within, OnBoard]))
    | @step p q _ close has ih =>
      refine ih.elim .inl fun chain => ?_
      have := chain.last.1
      by_cases inside : q.1 < rows
      · exact .inr (chain.step close (by grind [Within, OnBoard]))
      · exact .inl ⟨a, p, chain, top, by grind [Close]⟩

/-- **The Hex theorem**: the cells cross from side to side exactly if the others do not cross from top to bottom. -/
theorem crosses_swap (tall : 0 < rows) (wide : 0 < columns) :
    Crosses columns rows (fun x => S x.swap) ↔ ¬ Crosses rows columns (¬ S ·) := by
  rw [crosses_iff tall wide, crosses_iff wide tall, ← hasY_compl, Nat.add_comm columns]
  constructor <;> exact fun has => has.swap fun ⟨_, _⟩ => by simp only [Prod.swap]; grind

theorem Crosses.mono (crosses : Crosses rows columns S) (more : ∀ x : Place, x.1 < rows → x.2 < columns → S x → S' x) :
    Crosses rows columns S' :=
  have ⟨a, b, chain, ends⟩ := crosses
  ⟨a, b, chain.mono (by grind [OnBoard]), ends⟩

theorem Crosses.turn (crosses : Crosses rows columns S)
    (keeps : ∀ x : Place, x.1 < rows → x.2 < columns → S x → S' (rows - 1 - x.1, columns - 1 - x.2)) :
    Crosses rows columns S' := by
  obtain ⟨a, b, chain, top, bottom⟩ := crosses
  refine ⟨_, _, chain.symm.map (fun x => (rows - 1 - x.1, columns - 1 - x.2)) (fun x has => ?_) ?_, ?_⟩
  · exact ⟨by have := has.1; omega, by have := has.2.1; omega, keeps x has.1 has.2.1 has.2.2⟩
  · rintro x y ⟨_, _, -⟩ ⟨_, _, -⟩
    simp only [Close]
    omega
  · simp only
    omega

end Verified.Claiming.Hex
