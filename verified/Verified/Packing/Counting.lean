/-! # The lemma `packing`: the counting

Left holds disjoint *areas* in which she can move. `strength` is twice the number of moves that they
guarantee her, plus the number of tokens that she keeps from Right, who needs two tokens for each move.

With `u = 1` the tokens are the exposed cells. With `u = 0` they are two for each domino of Right's that
fits, and only blocks keep any from him.

This file shows that however Right spoils her areas, Left has an answer that loses no strength. Each
step gives the solver only the few terms that it needs, since on the whole formula it takes minutes. -/

namespace Verified.Packing

/-- How many areas there are of each kind, with the letters of the manual. -/
structure Counts where
  /-- Safe dominoes, with a shift or without. -/
  s : Nat := 0
  /-- Blocks. -/
  p : Nat := 0
  /-- Lone dominoes, and the rich ones among them. -/
  (a a' : Nat := 0)
  /-- Crowded dominoes, and the rich ones among them. -/
  (b b' : Nat := 0)
  /-- Shifts of grade at least 1, 2 and 3. -/
  (c₁ c₂ c₃ : Nat := 0)

def Counts.Consistent (n : Counts) : Prop := n.a' ≤ n.a ∧ n.b' ≤ n.b ∧ n.c₁ ≤ n.s ∧ n.c₂ ≤ n.s ∧ n.c₃ ≤ n.s

/-- The cells that every second shift keeps from Right, given `spare` more shifts of grade 3. -/
def shiftGain (spare c₁ c₂ c₃ : Nat) : Nat := (c₁ + spare) / 2 + (c₂ + spare) / 2 + (c₃ + spare) / 2

/-- What `a` lone and `b` crowded dominoes bring, and the shifts: those bring `plain` if no domino is spare,
and `spared` if one is. -/
def dominoGain (u a b plain spared : Nat) : Nat :=
  (2 + u) * (a / 2 + b / 3) +
    if a % 2 = 1 then (if b % 3 = 0 then u * spared else 2 + u + u * plain)
    else (if b % 3 = 0 then u * plain else u * spared)

/-- `2m + d` of the manual if `u = 1`, and `2(m + p)` if `u = 0`. -/
def strength (u : Nat) (n : Counts) : Nat :=
  2 * n.s + 8 * (n.p / 2) + u * (n.a' / 2 + n.b' / 3) +
    dominoGain u n.a n.b (shiftGain 0 n.c₁ n.c₂ n.c₃) (shiftGain 1 n.c₁ n.c₂ n.c₃)

theorem shiftGain_le (x y z : Nat) :
    shiftGain 0 x y z ≤ shiftGain 1 x y z ∧ shiftGain 1 x y z ≤ shiftGain 0 x y z + 3 := by
  unfold shiftGain
  omega

/-- Left plays the best shift. -/
theorem shiftGain_play (x y z : Nat) :
    shiftGain 1 x y z ≤ shiftGain 0 (x - 1) (y - 1) (z - 1) + (min 1 x + min 1 y + min 1 z) := by
  have one (x : Nat) : (x + 1) / 2 ≤ (x - 1 + 0) / 2 + min 1 x := by omega
  refine Nat.le_trans (Nat.add_le_add (Nat.add_le_add (one x) (one y)) (one z)) (Nat.le_of_eq ?_)
  unfold shiftGain
  ac_rfl

/-- Right covers a shift. -/
theorem shiftGain_hit {x y z a b c : Nat} (close : x ≤ a + 1 ∧ y ≤ b + 1 ∧ z ≤ c + 1) :
    shiftGain 0 x y z ≤ shiftGain 1 a b c ∧ shiftGain 1 x y z ≤ shiftGain 0 a b c + 3 := by
  unfold shiftGain
  omega

/-- Left can play the best area of some kind, and her move, the tokens that it takes and the strength that
she keeps come to at least `t`. -/
inductive Ready (u : Nat) (n : Counts) (t : Nat) : Prop
  | block : 0 < n.p → t ≤ strength u { n with p := n.p - 1, s := n.s + 1 } + 6 → Ready u n t
  | lone : 0 < n.a →
      t ≤ strength u { n with a := n.a - 1, a' := n.a' - 1 } + u * (1 + min 1 n.a') + 2 → Ready u n t
  | crowded : 0 < n.b →
      t ≤ strength u { n with b := n.b - 1, b' := n.b' - 1 } + u * (1 + min 1 n.b') + 2 → Ready u n t
  | safe : 0 < n.s →
      t ≤ strength u { n with s := n.s - 1, c₁ := n.c₁ - 1, c₂ := n.c₂ - 1, c₃ := n.c₃ - 1 } +
        u * (min 1 n.c₁ + min 1 n.c₂ + min 1 n.c₃) + 2 → Ready u n t

variable {u s p a a' b b' c₁ c₂ c₃ t : Nat} (rule : u = 0 ∨ u = 1)
include rule

/-! ## Left's three answers among the dominoes

Before Right's move she had `x` rich lone and `y` rich crowded dominoes, and their gain was `g`. -/

section
variable {x y g : Nat} (had : t ≤ 2 * s + 8 * (p / 2) + u * (x / 2 + y / 3) + g)
include had

private theorem play_lone (some : 0 < a) (lone : x ≤ a' + 1) (crowded : y / 3 ≤ b' / 3)
    (gain : g ≤ dominoGain u (a - 1) b (shiftGain 0 c₁ c₂ c₃) (shiftGain 1 c₁ c₂ c₃) + u + 2) :
    Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t :=
  .lone some (by simp only [strength]; rcases rule with rfl | rfl <;> grind)

private theorem play_crowded (some : 0 < b) (lone : x / 2 ≤ a' / 2) (crowded : y ≤ b' + 2)
    (gain : g ≤ dominoGain u a (b - 1) (shiftGain 0 c₁ c₂ c₃) (shiftGain 1 c₁ c₂ c₃) + u + 2) :
    Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t :=
  .crowded some (by simp only [strength]; rcases rule with rfl | rfl <;> grind)

private theorem play_safe (some : 0 < s) (lone : x / 2 ≤ a' / 2) (crowded : y / 3 ≤ b' / 3)
    (gain : ∀ plain spared grade, plain ≤ spared → shiftGain 1 c₁ c₂ c₃ ≤ plain + grade →
      g ≤ dominoGain u a b plain spared + u * grade) : Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t := by
  refine .safe some ?_
  have := gain _ _ _ (shiftGain_le ..).1 (shiftGain_play ..)
  clear gain
  simp only [strength]
  generalize min 1 c₁ + min 1 c₂ + min 1 c₃ = grade at *
  rcases rule with rfl | rfl <;> grind

end

set_option hygiene false in
/-- Compares two values of `dominoGain`, under either rule. -/
local macro "gains" : tactic => `(tactic| (
  clear had
  have := shiftGain_le c₁ c₂ c₃
  intros
  simp only [dominoGain]
  rcases rule with rfl | rfl <;> grind))

/-! ## Right's moves -/

/-- Right spoils nothing. While she has any strength, Left has a move. -/
theorem ready_of_miss {n : Counts} (consistent : n.Consistent) (positive : 0 < t) (had : t ≤ strength u n) :
    Ready u n t := by
  obtain ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ := n
  simp only [Counts.Consistent, strength] at consistent had
  by_cases 0 < p
  · exact .block ‹_› (by simp only [strength]; omega)
  by_cases 0 < s
  · exact play_safe rule had ‹_› (Nat.le_refl _) (Nat.le_refl _) (by gains)
  by_cases 0 < a
  · exact play_lone rule had ‹_› (by simp) (Nat.le_refl _) (by gains)
  by_cases 0 < b
  · exact play_crowded rule had ‹_› (Nat.le_refl _) (by simp) (by gains)
  simp_all [dominoGain, shiftGain]

/-- Right covers a shift. Left plays a spare domino if she has just one, and otherwise the best shift. -/
theorem ready_of_shift {x y z : Nat} (some : 0 < s) (close : x ≤ c₁ + 1 ∧ y ≤ c₂ + 1 ∧ z ≤ c₃ + 1)
    (had : t ≤ strength u ⟨s, p, a, a', b, b', x, y, z⟩) : Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t := by
  simp only [strength] at had
  have := shiftGain_hit close
  clear close
  by_cases a % 2 = 1 ∧ b % 3 = 0
  · exact play_lone rule had (by clear had; omega) (by simp) (Nat.le_refl _) (by gains)
  by_cases a % 2 = 0 ∧ b % 3 ≠ 0
  · exact play_crowded rule had (by clear had; omega) (Nat.le_refl _) (by simp) (by gains)
  exact play_safe rule had some (Nat.le_refl _) (Nat.le_refl _) (by gains)

variable (consistent : Counts.Consistent ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩) (positive : 0 < t)
include consistent positive

/-- What Right spoilt counted for nothing. -/
private theorem ready_of_no_loss {x y g : Nat} (had : t ≤ 2 * s + 8 * (p / 2) + u * (x / 2 + y / 3) + g)
    (lone : x / 2 ≤ a' / 2) (crowded : y / 3 ≤ b' / 3)
    (gain : g ≤ dominoGain u a b (shiftGain 0 c₁ c₂ c₃) (shiftGain 1 c₁ c₂ c₃)) :
    Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t :=
  ready_of_miss rule consistent positive <| Nat.le_trans had <|
    Nat.add_le_add (Nat.add_le_add_left (Nat.mul_le_mul_left _ (Nat.add_le_add lone crowded)) _) gain

omit rule positive in
private theorem no_shift (none : ¬ 0 < s) : shiftGain 1 c₁ c₂ c₃ = 0 := by
  simp_all [Counts.Consistent, shiftGain]

/-- Right spoils a block. Left plays its partner. -/
theorem ready_of_block {x : Nat} (rich : x ≤ b') (had : t ≤ strength u ⟨s, p + 1, a, a', b, x, c₁, c₂, c₃⟩) :
    Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t := by
  have := Nat.mul_le_mul_left u (Nat.add_le_add_left (Nat.div_le_div_right (c := 3) rich) (a' / 2))
  by_cases p % 2 = 1
  · exact .block (by grind) (by simp only [strength] at had ⊢; omega)
  · exact ready_of_miss rule consistent positive (by simp only [strength] at had ⊢; omega)

/-- Right spoils a lone domino. Left plays another, or a spare crowded one, or a shift. -/
theorem ready_of_lone {x : Nat} (rich : x ≤ a' + 1) (had : t ≤ strength u ⟨s, p, a + 1, x, b, b', c₁, c₂, c₃⟩) :
    Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t := by
  simp only [strength] at had
  by_cases 0 < a
  · exact play_lone rule had ‹_› rich (Nat.le_refl _) (by gains)
  have lone : x / 2 ≤ a' / 2 := by
    have : a' ≤ a := consistent.1
    clear had
    omega
  by_cases b % 3 ≠ 0
  · exact play_crowded rule had (by grind) lone (by simp) (by clear lone; gains)
  by_cases 0 < s
  · exact play_safe rule had ‹_› lone (Nat.le_refl _) (by clear lone; gains)
  have := no_shift consistent ‹_›
  exact ready_of_no_loss rule consistent positive had lone (Nat.le_refl _) (by clear lone; gains)

/-- Right spoils one or two crowded dominoes. Left plays another, or a spare lone one, or a shift. -/
theorem ready_of_crowded {j x : Nat} (spoilt : j = 1 ∨ j = 2) (rich : x ≤ b' + j)
    (had : t ≤ strength u ⟨s, p, a, a', b + j, x, c₁, c₂, c₃⟩) : Ready u ⟨s, p, a, a', b, b', c₁, c₂, c₃⟩ t := by
  simp only [strength] at had
  by_cases 3 ≤ b + j
  · exact play_crowded rule had (by clear had; omega) (Nat.le_refl _) (by clear had; omega)
      (by rcases spoilt with rfl | rfl <;> gains)
  have crowded : x / 3 ≤ b' / 3 := by
    have : b' ≤ b := consistent.2.1
    clear had
    omega
  by_cases 0 < b
  · exact ready_of_no_loss rule consistent positive had (Nat.le_refl _) crowded (by clear crowded; gains)
  by_cases a % 2 = 1
  · exact play_lone rule had (by clear had; omega) (by simp) crowded (by clear crowded; gains)
  by_cases 0 < s
  · exact play_safe rule had ‹_› (Nat.le_refl _) crowded (by clear crowded; gains)
  have := no_shift consistent ‹_›
  exact ready_of_no_loss rule consistent positive had (Nat.le_refl _) crowded (by clear crowded; gains)

end Verified.Packing
