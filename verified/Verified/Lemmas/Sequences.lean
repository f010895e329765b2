import Verified.Kernel.Branch
import Verified.Lemmas.Values

/-! # The steps `sequence` and `period`, and what they give: the value of a heap, and the claim of a period -/

namespace Verified.Judge
open Game
variable {cx : Context}

/-- The rule of a heap game. -/
private def ruleOf : Term cx → Judge cx HeapRule
  | .general _ rules _ => do
    let .heaps rule := cx.generals[rules].game | reject "only heaps under a rule have a sequence"
    return rule
  | _ => reject "only heaps under a rule have a sequence"

private def sequenceOf (rule : HeapRule) : Judge cx (Heaps.Known rule) :=
  read fun store => store.sequences.getD rule ⟨{}, .empty⟩

/-- Changes a rule's sequence, which is taken out of the store meanwhile so that it has one owner. -/
private def update (rule : HeapRule) (change : Heaps.Known rule → Checked (Heaps.Known rule)) : Judge cx Unit := do
  let known ← sequenceOf rule
  modify fun store => { store with sequences := store.sequences.erase rule }
  let known ← change known
  modify fun store => { store with sequences := store.sequences.insert rule known }

def sequenceStep (term : Term cx) (mask : Nat) (values : List Nat) : Judge cx Unit := do
  discard (cx.allowNormal "sparse-space")
  update (← ruleOf term) fun known => (Heaps.Sequence.extend_sound known.property mask values).attach

def periodStep (term : Term cx) (start length : Nat) : Judge cx Unit := do
  discard (cx.allowNormal "periodicity")
  update (← ruleOf term) fun known => (Heaps.Sequence.repeat_sound known.property start length).attach

def provePeriod (rule : HeapRule) (start length : Nat) : Judge cx (PLift (rule.HasLeastPeriod start length)) := do
  let known ← sequenceOf rule
  if proved : known.val.period = some (start, length) then return ⟨known.property.period start length proved⟩
  else reject "no step proves this period from this start"

/-- The nim value of a state, by its sequence or by the lemma of its game. -/
private def nimberOf (rules : GeneralRules) (state witness : List Nat) : Judge cx { n // rules.game.game state ≈ nim n } :=
  match same : rules.game, state, witness with
  | .heaps rule, [heap], [] => do
    let known ← sequenceOf rule
    match found : known.val.value? heap with
    | some n => return ⟨n, Equal.trans (HeapRule.game_same _).equal (Heaps.Sequence.value?_sound known.property found)⟩
    | none => reject "no step gives the value of this heap"
  | _, state, witness => do
    let (name, value) ← rules.nimber state witness
    cx.allow name
    return same ▸ value

/-- The step `nimber`. -/
def nimberStep (term : Term cx) (form : Node) (witness : List Nat) : Judge cx Unit :=
  match term with
  | .general negated rules state => do
    discard (cx.allowEnding "values")
    let ⟨n, equal⟩ ← nimberOf cx.generals[rules] state witness
    let some ⟨m, heap⟩ := form.heap? | reject s!"the nim value is {n}"
    if same : m = n then
      remember (.general negated rules state) form <| by
        rw [heap, same]
        cases negated
        · exact equal
        · exact Equal.trans (Equal.neg equal) (neg_nim n).equal
    else reject s!"the nim value is {n}"
  | _ => reject "a lemma gives nim values to general terms only"

/-- The end `invariant`. -/
def wonByInvariant (starter : Player) (witness : List Nat) : (terms : List (Term cx)) → Judge cx (PLift (cx.Won starter terms))
  | [.general negated rules state] => do
    let (name, ⟨wins⟩) ← cx.generals[rules].invariant (starter == .left) state witness
    let ⟨convention⟩ ← cx.allowNormal name
    return ⟨(Term.sum_single _).symm.wins <| by
      rw [convention]
      cases negated
      · cases starter <;> exact wins .left
      · cases starter <;> exact (wins .right).neg⟩
  | _ => reject "an invariant is about one general term"

end Verified.Judge
