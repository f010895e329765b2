import Verified.Packing.Counting

/-! # The lemma `packing`: the kinds of area, and which Left plays -/

namespace Verified.Packing
open List

inductive Kind where
  /-- A safe domino. Its grade is that of its shift, or 0 if it has none. -/
  | safe (grade : Nat)
  | block
  | lone (rich : Bool)
  | crowded (rich : Bool)
  deriving DecidableEq

/-- The tokens that Left's move in the area takes from Right. -/
def Kind.gain (u : Nat) : Kind → Nat
  | safe grade => u * min grade 3
  | block => 4
  | lone rich | crowded rich => u * (1 + rich.toNat)

/-- What her move leaves of the area. -/
def Kind.after : Kind → List Kind
  | block => [safe 0]
  | _ => []

def Kind.counts : Kind → Counts
  | safe grade => { s := 1, c₁ := min grade 1, c₂ := min (grade - 1) 1, c₃ := min (grade - 2) 1 }
  | block => { p := 1 }
  | lone rich => { a := 1, a' := rich.toNat }
  | crowded rich => { b := 1, b' := rich.toNat }

@[inline] def Counts.add (k n : Counts) : Counts :=
  ⟨n.s + k.s, n.p + k.p, n.a + k.a, n.a' + k.a', n.b + k.b, n.b' + k.b', n.c₁ + k.c₁, n.c₂ + k.c₂, n.c₃ + k.c₃⟩

def tally : List Kind → Counts
  | [] => {}
  | kind :: kinds => kind.counts.add (tally kinds)

variable {kinds others : List Kind} {u t : Nat}

theorem tally_perm (perm : kinds ~ others) : tally kinds = tally others := by
  induction perm <;> simp_all [tally, Counts.add] <;> omega

theorem tally_consistent (kinds : List Kind) : (tally kinds).Consistent := by
  induction kinds with
  | nil => simp [tally, Counts.Consistent]
  | cons kind kinds ih =>
    rcases kind with _ | _ | (_ | _) | (_ | _) <;>
      simp [tally, Counts.Consistent, Counts.add, Kind.counts] at * <;> omega

/-- If some count is positive, some area adds to it. -/
private theorem pick (count : Counts → Nat) (positive : 0 < count (tally kinds))
    (zero : count (tally []) = 0 := by rfl)
    (add : ∀ k n, count (Counts.add k n) = count n + count k := by exact fun _ _ => rfl) :
    ∃ kind rest, kinds ~ kind :: rest ∧ 0 < count kind.counts := by
  induction kinds with
  | nil => omega
  | cons first kinds ih =>
    by_cases here : 0 < count first.counts
    · exact ⟨first, kinds, .rfl, here⟩
    · have ⟨kind, rest, perm, found⟩ := ih (by rw [tally, add] at positive; omega)
      exact ⟨kind, first :: rest, (perm.cons first).trans (.swap ..), found⟩

private theorem best_lone (some : 0 < (tally kinds).a) :
    ∃ rich rest, kinds ~ .lone rich :: rest ∧ (rich = false → (tally kinds).a' = 0) := by
  by_cases rich : 0 < (tally kinds).a'
  · obtain ⟨kind, rest, perm, found⟩ := pick (·.a') rich
    rcases kind with _ | _ | (_ | _) | _ <;> simp [Kind.counts] at found
    exact ⟨_, rest, perm, nofun⟩
  · obtain ⟨kind, rest, perm, found⟩ := pick (·.a) some
    cases kind <;> simp [Kind.counts] at found
    exact ⟨_, rest, perm, by omega⟩

private theorem best_crowded (some : 0 < (tally kinds).b) :
    ∃ rich rest, kinds ~ .crowded rich :: rest ∧ (rich = false → (tally kinds).b' = 0) := by
  by_cases rich : 0 < (tally kinds).b'
  · obtain ⟨kind, rest, perm, found⟩ := pick (·.b') rich
    rcases kind with _ | _ | _ | (_ | _) <;> simp [Kind.counts] at found
    exact ⟨_, rest, perm, nofun⟩
  · obtain ⟨kind, rest, perm, found⟩ := pick (·.b) some
    cases kind <;> simp [Kind.counts] at found
    exact ⟨_, rest, perm, by omega⟩

private theorem best_safe (some : 0 < (tally kinds).s) : ∃ grade rest, kinds ~ .safe grade :: rest ∧
    (0 < (tally kinds).c₁ → 1 ≤ grade) ∧ (0 < (tally kinds).c₂ → 2 ≤ grade) ∧ (0 < (tally kinds).c₃ → 3 ≤ grade) := by
  by_cases third : 0 < (tally kinds).c₃
  case' pos => obtain ⟨kind, rest, perm, found⟩ := pick (·.c₃) third
  case' neg =>
    by_cases second : 0 < (tally kinds).c₂
    case' pos => obtain ⟨kind, rest, perm, found⟩ := pick (·.c₂) second
    case' neg =>
      by_cases first : 0 < (tally kinds).c₁
      case' pos => obtain ⟨kind, rest, perm, found⟩ := pick (·.c₁) first
      case' neg => obtain ⟨kind, rest, perm, found⟩ := pick (·.s) some
  all_goals
    cases kind <;> simp [Kind.counts] at found
    exact ⟨_, rest, perm, by omega⟩

/-- When Left is ready, she has an area to play. -/
theorem Ready.best (ready : Ready u (tally kinds) t) : ∃ kind rest, kinds ~ kind :: rest ∧
    t ≤ strength u (tally (kind.after ++ rest)) + kind.gain u + 2 := by
  cases ready with
  | block some enough =>
    obtain ⟨kind, rest, perm, found⟩ := pick (·.p) some
    refine ⟨kind, rest, perm, ?_⟩
    rw [tally_perm perm] at enough
    cases kind <;> simp_all [Kind.counts, Kind.after, Kind.gain, tally, Counts.add]
  | lone some enough =>
    obtain ⟨rich, rest, perm, best⟩ := best_lone some
    refine ⟨_, rest, perm, ?_⟩
    rw [tally_perm perm] at enough best
    cases rich
    · have none := best rfl
      simp [Kind.counts, tally, Counts.add] at none
      simpa [Kind.counts, Kind.after, Kind.gain, tally, Counts.add, strength, none] using enough
    · simpa [Kind.counts, Kind.after, Kind.gain, tally, Counts.add] using enough
  | crowded some enough =>
    obtain ⟨rich, rest, perm, best⟩ := best_crowded some
    refine ⟨_, rest, perm, ?_⟩
    rw [tally_perm perm] at enough best
    cases rich
    · have none := best rfl
      simp [Kind.counts, tally, Counts.add] at none
      simpa [Kind.counts, Kind.after, Kind.gain, tally, Counts.add, strength, none] using enough
    · simpa [Kind.counts, Kind.after, Kind.gain, tally, Counts.add] using enough
  | safe some enough =>
    obtain ⟨grade, rest, perm, best⟩ := best_safe some
    refine ⟨_, rest, perm, ?_⟩
    rw [tally_perm perm] at enough best
    simp only [Kind.counts, Kind.after, Kind.gain, tally, Counts.add, Nat.add_zero, Nat.add_sub_cancel,
      nil_append] at enough best ⊢
    rw [show (tally rest).c₁ + min grade 1 - 1 = (tally rest).c₁ by omega,
      show (tally rest).c₂ + min (grade - 1) 1 - 1 = (tally rest).c₂ by omega,
      show (tally rest).c₃ + min (grade - 2) 1 - 1 = (tally rest).c₃ by omega] at enough
    exact Nat.le_trans enough (Nat.add_le_add_right (Nat.add_le_add_left (Nat.mul_le_mul_left _ (by omega)) _) _)

/-- Areas of these kinds may lie side by side. -/
def Kind.Near : Kind → Kind → Prop
  | .safe 0, _ | _, .safe 0 | .crowded _, .crowded _ | .crowded _, .block | .block, .crowded _ => True
  | _, _ => False

theorem Kind.Near.symm {j k : Kind} (near : j.Near k) : k.Near j := by
  rcases j with (_ | _) | _ | _ | _ <;> rcases k with (_ | _) | _ | _ | _ <;> simp_all [Kind.Near]

end Verified.Packing
