import Verified.Placed.Cells

/-! # Matching patterns by shifts and masks

Patterns that differ only in where their first cell lies are one *stencil*, and are matched all at once. -/

namespace Verified.Placed

/-- The tests from the first cell, and the set of first cells. -/
structure Stencil where
  tests : Pattern
  places : Bits

def Pattern.shift (pattern : Pattern) (place : Nat) : Pattern :=
  pattern.map fun test => { test with cell := place + test.cell }

/-- Whether a grid can hold the cells and codes. -/
def Pattern.Fits (pattern : Pattern) : Prop :=
  ∀ test ∈ pattern, test.cell < 128 ∧ (∀ code ∈ test.codes, IsLive code) ∧ ∀ code ∈ test.written, code < 16

instance (pattern : Pattern) : Decidable pattern.Fits := by unfold Pattern.Fits; infer_instance

/-- Whether a pattern is one of those that the stencils stand for. -/
def Draws (stencils : List Stencil) (pattern : Pattern) : Prop :=
  ∃ stencil ∈ stencils, ∃ place, stencil.places.get place ∧ pattern = stencil.tests.shift place

/-- The stencils of some patterns. -/
structure Stencils (patterns : List Pattern) where
  list : List Stencil
  draws : ∀ pattern, Draws list pattern ↔ pattern ∈ patterns
  fits : ∀ pattern ∈ patterns, pattern.Fits

private def insert (tests : Pattern) (place : Nat) : List Stencil → List Stencil
  | [] => [⟨tests, .only place⟩]
  | stencil :: later =>
    if stencil.tests = tests then ⟨tests,
      stencil.places ||| .only place⟩ :: later else stencil :: insert tests place later

private theorem draws_insert {tests pattern : Pattern} {place : Nat} (small : place < 128) (stencils : List Stencil) :
    Draws (insert tests place stencils) pattern ↔ pattern = tests.shift place ∨ Draws stencils pattern := by
  fun_induction insert tests place stencils <;>
    simp only [Draws, List.mem_cons, exists_eq_or_imp, Bits.get_or, Bits.get_only small] at * <;> grind

private def Pattern.first (pattern : Pattern) : Nat := (pattern.head?.map (·.cell)).getD 0

private def Pattern.relative (pattern : Pattern) : Pattern :=
  pattern.map fun test => { test with cell := test.cell - pattern.first }

def Stencils.make? (patterns : List Pattern) : Option (Stencils patterns) :=
  if checked : ∀ pattern ∈ patterns, pattern.Fits ∧ pattern.first < 128 ∧
      pattern.relative.shift pattern.first = pattern then
    some {
      list := patterns.foldr (fun pattern => insert pattern.relative pattern.first) []
      fits := fun pattern listed => (checked pattern listed).1
      draws := fun pattern => by
        induction patterns with
        | nil => simp [Draws]
        | cons first later ih =>
          have ⟨⟨_, small, same⟩, rest⟩ := List.forall_mem_cons.1 checked
          rw [List.foldr_cons, draws_insert small, ih rest, same, List.mem_cons] }
  else none

/-- Keeps the places at which the tests pass. -/
private def passing (g : Grid) (lo hi : UInt64) : Pattern → Bits
  | [] => ⟨lo, hi⟩
  | test :: later =>
    let rest := ⟨lo, hi⟩ &&& g.among test.codes >>> test.cell.toUInt8
    if rest.isEmpty then .empty else passing g rest.lo rest.hi later

/-- The places at which it matches. -/
@[inline] def Stencil.on (stencil : Stencil) (g : Grid) : Bits :=
  passing g stencil.places.lo stencil.places.hi stencil.tests

/-- Keeps the places at which the tests lie within some cells. -/
private def inside (cellsLo cellsHi lo hi : UInt64) : Pattern → Bits
  | [] => ⟨lo, hi⟩
  | test :: later =>
    let rest := ⟨lo, hi⟩ &&& (⟨cellsLo, cellsHi⟩ : Bits) >>> test.cell.toUInt8
    inside cellsLo cellsHi rest.lo rest.hi later

/-- The places at which it lies within some cells. -/
@[inline] def Stencil.within (stencil : Stencil) (cells : Bits) : Bits :=
  inside cells.lo cells.hi stencil.places.lo stencil.places.hi stencil.tests

/-- Makes the move of some tests at a place. -/
def Pattern.apply (g : Grid) (place : Nat) : Pattern → Grid
  | [] => g
  | test :: later =>
    match test.written with
    | some code => (apply g place later).put (.only (place + test.cell)) code
    | none => apply g place later

variable {g : Grid} {tests : Pattern} {place : Nat} {x cells : Bits}

private theorem get_passing (fits : (tests.shift place).Fits) :
    (passing g x.lo x.hi tests).get place ↔ x.get place ∧ (tests.shift place).isOn g.codes := by
  induction tests generalizing x with
  | nil => simp [passing, Pattern.isOn, Pattern.shift]
  | cons test later ih =>
    have ⟨⟨small, live, _⟩, rest⟩ := List.forall_mem_cons.1 fits
    have step : (x &&& g.among test.codes >>> test.cell.toUInt8).get place ↔
        x.get place ∧ g.codes (place + test.cell) ∈ test.codes := by
      rw [Bits.get_and, Bits.get_shiftRight,
        Bits.toNat_cell (by simp at small; omega), Bool.and_eq_true, Grid.get_among live]
    have cons : (Pattern.shift (test :: later) place).isOn g.codes ↔
        g.codes (place + test.cell) ∈ test.codes ∧ (Pattern.shift later place).isOn g.codes := by
      simp [Pattern.isOn, Pattern.shift]
    rw [cons, ← and_assoc, ← step]
    simp only [passing, show (⟨x.lo, x.hi⟩ : Bits) = x from rfl]
    split
    next empty => rw [Bits.isEmpty_iff.1 empty]; simp
    next => exact ih rest

private theorem passing_le (held : (passing g x.lo x.hi tests).get place) : x.get place := by
  induction tests generalizing x with
  | nil => exact held
  | cons test later ih =>
    simp only [passing] at held
    split at held
    · simp at held
    · exact (Bool.and_eq_true_iff.1 (Bits.get_and ▸ ih held)).1

theorem Stencil.get_within {stencil : Stencil} : (stencil.within cells).get place ↔
    stencil.places.get place ∧ ∀ test ∈ stencil.tests, cells.get (place + test.cell.toUInt8.toNat) := by
  obtain ⟨tests, x⟩ := stencil
  show (inside cells.lo cells.hi x.lo x.hi tests).get place ↔ x.get place ∧ ∀ test ∈ tests, _
  induction tests generalizing x with
  | nil => simp [inside]
  | cons test later ih =>
    rw [inside, ih]
    simp only [Bits.get_and, Bits.get_shiftRight, Bool.and_eq_true, List.forall_mem_cons, and_assoc]

theorem Pattern.codes_apply (fits : (tests.shift place).Fits) :
    (tests.apply g place).codes = (tests.shift place).rewrite g.codes := by
  induction tests with
  | nil => rfl
  | cons test later ih =>
    have ⟨⟨small, _, code⟩, rest⟩ := List.forall_mem_cons.1 fits
    funext cell
    have ih := congrFun (ih rest) cell
    simp only [Pattern.rewrite, Pattern.writes, Pattern.shift, List.map_cons, List.findSome?_cons, apply] at ih ⊢
    cases written : test.written with
    | none => simpa using ih
    | some new =>
      simp only [Grid.codes_put_only (code new written) small, Board.put, ih]
      grind

namespace Stencils
variable {patterns : List Pattern} (stencils : Stencils patterns) {stencil : Stencil}

theorem mem (listed : stencil ∈ stencils.list) (held : stencil.places.get place) :
    stencil.tests.shift place ∈ patterns :=
  (stencils.draws _).1 ⟨stencil, listed, place, held, rfl⟩

theorem get_on (listed : stencil ∈ stencils.list) :
    (stencil.on g).get place ↔ stencil.places.get place ∧ (stencil.tests.shift place).isOn g.codes :=
  ⟨fun held => (get_passing (stencils.fits _ (stencils.mem listed (passing_le held)))).1 held,
    fun both => (get_passing (stencils.fits _ (stencils.mem listed both.1))).2 both⟩

theorem get_within (listed : stencil ∈ stencils.list) :
    (stencil.within cells).get place ↔
        stencil.places.get place ∧ ∀ test ∈ stencil.tests.shift place, cells.get test.cell := by
  refine Stencil.get_within.trans (and_congr_right fun held => ?_)
  have fits := stencils.fits _ (stencils.mem listed held)
  simp only [Pattern.Fits, Pattern.shift, List.forall_mem_map] at fits ⊢
  exact forall₂_congr fun test member => by rw [Bits.toNat_cell (by have := (fits test member).1; omega)]

def anyOn (g : Grid) : Bool := stencils.list.any fun stencil => !(stencil.on g).isEmpty

theorem anyOn_eq : stencils.anyOn g = patterns.any (·.isOn g.codes) := by
  rw [Bool.eq_iff_iff]
  simp only [anyOn, List.any_eq_true, Bool.not_eq_true', Bits.isEmpty_eq_false, ← stencils.draws, Draws]
  have := @get_on g (stencils := stencils)
  grind

@[inline] def anyWithin (cells : Bits) : Bool := stencils.list.any fun stencil => !(stencil.within cells).isEmpty

theorem anyWithin_iff : stencils.anyWithin cells ↔ ∃ pattern ∈ patterns, ∀ test ∈ pattern, cells.get test.cell := by
  simp only [anyWithin, List.any_eq_true, Bool.not_eq_true', Bits.isEmpty_eq_false, ← stencils.draws, Draws]
  constructor
  · exact fun ⟨stencil, listed, place, held⟩ =>
      have ⟨held, all⟩ := (stencils.get_within listed).1 held
      ⟨_, ⟨stencil, listed, place, held, rfl⟩, all⟩
  · rintro ⟨_, ⟨stencil, listed, place, held, rfl⟩, all⟩
    exact ⟨stencil, listed, place, (stencils.get_within listed).2 ⟨held, all⟩⟩

/-- The grids that the patterns make, with repeats. -/
def made (g : Grid) : List Grid :=
  stencils.list.flatMap fun stencil => (stencil.on g).members.map (stencil.tests.apply g)

theorem mem_made {b : Board} :
    (∃ next ∈ stencils.made g, next.codes = b) ↔ b ∈ (patterns.filter (·.isOn g.codes)).map (·.rewrite g.codes) := by
  simp only [made, List.mem_flatMap, List.mem_map, Bits.mem_members, List.mem_filter]
  constructor
  · rintro ⟨_, ⟨stencil, listed, place, held, rfl⟩, rfl⟩
    have ⟨held, on⟩ := (stencils.get_on listed).1 held
    exact ⟨_, ⟨stencils.mem listed held, on⟩, (Pattern.codes_apply (stencils.fits _ (stencils.mem listed held))).symm⟩
  · rintro ⟨pattern, ⟨member, on⟩, rfl⟩
    obtain ⟨stencil, listed, place, held, rfl⟩ := (stencils.draws _).2 member
    exact ⟨_, ⟨stencil, listed, place, (stencils.get_on listed).2 ⟨held, on⟩, rfl⟩,
      Pattern.codes_apply (stencils.fits _ member)⟩

end Stencils
end Verified.Placed
