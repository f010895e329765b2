import Verified.Kernel.Rules
import Verified.Kernel.General
import Verified.Values.Node

/-! # The terms of a sum, and the games that they stand for -/

namespace Verified
open Game

/-- What the head of a proof fixes for all its steps. -/
structure Context where
  play : Play
  boards : Array Ruleset
  generals : Array GeneralRules
  /-- The lemmas that the head names. -/
  lemmas : List String

inductive Term (cx : Context) where
  | board (negated : Bool) (rules : Fin cx.boards.size) (grid : Grid)
  | general (negated : Bool) (rules : Fin cx.generals.size) (state : List Nat)
  | form (negated : Bool) (node : Node)
  deriving DecidableEq, Hashable

namespace Term
variable {cx : Context} {p : Player} {x : Game} {terms first second : List (Term cx)} {term : Term cx}

def game : Term cx → Game
  | board negated rules grid => signed negated (cx.boards[rules].rules.game grid.board)
  | general negated rules state => signed negated (cx.generals[rules].game.game state)
  | form negated node => signed negated node.game

def sum (terms : List (Term cx)) : Game := (terms.map game).sum

@[inline] def negated : Term cx → Bool
  | board negated .. | general negated .. | form negated .. => negated

def neg : Term cx → Term cx
  | board negated rules grid => board (!negated) rules grid
  | general negated rules state => general (!negated) rules state
  | form negated node => form (!negated) node

/-- The term without its sign. -/
@[inline] def positive (term : Term cx) : Term cx := if term.negated then term.neg else term

/-- The sum as a player sees it who plays its Left. -/
def seenBy : Player → List (Term cx) → List (Term cx)
  | .left, terms => terms
  | .right, terms => terms.map neg

/-- `List.set`, which is compiled to go through an array, and so is slow on short lists. -/
def replace : List (Term cx) → Nat → Term cx → List (Term cx)
  | [], _, _ => []
  | _ :: later, 0, term => term :: later
  | first :: later, k + 1, term => first :: replace later k term

theorem replace_eq (terms : List (Term cx)) (k : Nat) (term : Term cx) : replace terms k term = terms.set k term := by
  fun_induction replace terms k term <;> simp [*]

theorem game_neg (term : Term cx) : term.neg.game = -term.game := by
  cases term <;> exact signed_not

theorem game_positive (term : Term cx) : term.positive.game = signed term.negated term.game := by
  unfold positive
  cases term.negated <;> simp [game_neg]

theorem sum_neg (terms : List (Term cx)) : sum (terms.map neg) = -sum terms := by
  simp [sum, neg_sum, Function.comp_def, game_neg]

theorem sum_single (term : Term cx) : sum [term] ≡ term.game := Same.add_zero _

theorem sum_append (first second : List (Term cx)) : sum (first ++ second) ≡ sum first + sum second := by
  simpa only [sum, List.map_append] using Same.sum_append ..

theorem sum_perm (perm : first.Perm second) : sum first ≡ sum second := Same.sum_perm (perm.map _)

theorem sum_signed {α : Type} {term : α → Term cx} {game : α → Game} {negated : Bool} (items : List α)
    (each : ∀ item, (term item).game ≡ signed negated (game item)) :
    sum (items.map term) ≡ signed negated (items.map game).sum := by
  induction items with
  | nil => exact .refl _
  | cons item items ih => exact (each item).add ih

/-- Any term can be brought to the front. -/
theorem sum_set {k : Nat} (inside : k < terms.length) :
    sum (terms.set k term) ≡ term.game + sum (terms.eraseIdx k) := by
  rw [List.set_eq_take_append_cons_drop, if_pos inside, List.eraseIdx_eq_take_drop_succ]
  exact sum_perm List.perm_middle

theorem sum_eraseIdx {k : Nat} (inside : k < terms.length) :
    sum terms ≡ terms[k].game + sum (terms.eraseIdx k) := by
  have same := sum_set (term := terms[k]) inside
  rwa [List.set_getElem_self inside] at same

theorem moves_set {k : Nat} (inside : k < terms.length) (move : Moves p terms[k].game term.game) :
    Moves p (sum terms) (sum (terms.set k term)) := by
  induction terms generalizing k with
  | nil => cases inside
  | cons first later ih =>
    cases k with
    | zero => exact move.add_right _
    | succ k => exact (ih (Nat.lt_of_succ_lt_succ inside) move).add_left _

theorem wins_of_seenBy {play : Play} {winner starter : Player}
    (wins : Wins play .left (if starter = winner then .left else .right) (sum (seenBy winner terms))) :
    Wins play winner starter (sum terms) := by
  cases winner <;> cases starter <;> first
    | exact wins
    | exact wins_neg.1 (sum_neg terms ▸ wins)

end Term

namespace Context

/-- Left wins the sum when `starter` moves first. -/
def Won (cx : Context) (starter : Player) (terms : List (Term cx)) : Prop :=
  Wins cx.play .left starter (Term.sum terms)

/-- Play ends in every term. -/
def Ending (cx : Context) : Prop := ∀ term : Term cx, Ends term.game

theorem ending {cx : Context} (weighed : cx.boards.all (·.weights.isSome) ∧ cx.generals.all (·.ends.isSome)) : cx.Ending := by
  have signs {g : Game} (ends : Ends g) : ∀ negated, Ends (signed negated g)
    | false => ends
    | true => ends.neg
  rintro (⟨negated, rules, grid⟩ | ⟨negated, rules, state⟩ | ⟨negated, node⟩)
  · obtain ⟨w, -⟩ := Option.isSome_iff_exists.1 (Array.all_eq_true.1 weighed.1 rules rules.isLt)
    exact signs (Weights.lasts w.property grid).ends _
  · obtain ⟨⟨ends⟩, -⟩ := Option.isSome_iff_exists.1 (Array.all_eq_true.1 weighed.2 rules rules.isLt)
    exact signs (ends state) _
  · exact signs node.ends _

theorem Ending.sum {cx : Context} (ending : cx.Ending) (terms : List (Term cx)) : Ends (Term.sum terms) :=
  .sum (List.forall_mem_map.2 fun term _ => ending term)

/-- Checks that the head names a lemma. -/
@[inline] def allow (cx : Context) (name : String) : Checked Unit :=
  if cx.lemmas.contains name then pure () else reject s!"the head does not name the lemma `{name}`"

/-- The same, for a lemma of normal play. -/
@[inline] def allowNormal (cx : Context) (name : String) : Checked (PLift (cx.play = .normal)) :=
  if normal : cx.play = .normal then cx.allow name *> pure ⟨normal⟩
  else reject s!"the lemma `{name}` fails under misère play"

/-- The same, for a lemma that also needs play to end. -/
@[inline] def allowEnding (cx : Context) (name : String) : Checked (PLift (cx.play = .normal ∧ cx.Ending)) := do
  let ⟨normal⟩ ← cx.allowNormal name
  if weighed : cx.boards.all (·.weights.isSome) ∧ cx.generals.all (·.ends.isSome) then pure ⟨normal, ending weighed⟩
  else reject s!"the lemma `{name}` needs weights that show that play ends"

theorem Won.mono {cx : Context} {starter : Player} {less more : List (Term cx)} (won : cx.Won starter less)
    (normal : cx.play = .normal) (le : Term.sum less ≤ Term.sum more) : cx.Won starter more := by
  rw [Won, normal] at won ⊢
  exact Wins.mono won le

end Context
end Verified
