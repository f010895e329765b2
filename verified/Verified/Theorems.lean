import Verified.Verify

/-! # From a proof file to a theorem

A user states a theorem with the definitions of the specification, and these lemmas reduce it to one
computation on the bytes of a proof. Then the reader of the proof's head is no longer trusted: the position
that it read is compared with the one in the theorem. See `Paper/Example.lean`. -/

namespace Verified
open Game

/-- A board under some rules, as a summand. -/
def Rules.on (rules : Rules) (rows : List (List Nat)) : Summand :=
  .board { name := "", symbols := [], rules, spelt := [] } rows

/-- The rows of a board that has one symbol on every cell. -/
def filled (rows cols : Nat) (symbol : Nat := 1) : List (List Nat) := .replicate rows (.replicate cols symbol)

mutual
  private def Form.equals : Form → Form → Bool
    | .atom a, .atom b => a == b
    | .braces l r, .braces m s => Form.allEqual l m && Form.allEqual r s
    | _, _ => false

  private def Form.allEqual : List Form → List Form → Bool
    | [], [] => true
    | a :: as, b :: bs => a.equals b && Form.allEqual as bs
    | _, _ => false
end

mutual
  private theorem Form.equals_iff : ∀ a b : Form, a.equals b = true ↔ a = b
    | .atom _, .atom _ | .atom _, .braces .. | .braces .., .atom _ => by simp [Form.equals]
    | .braces l r, .braces m s => by simp [Form.equals, Form.allEqual_iff l m, Form.allEqual_iff r s]

  private theorem Form.allEqual_iff : ∀ as bs, Form.allEqual as bs = true ↔ as = bs
    | [], [] | [], _ :: _ | _ :: _, [] => by simp [Form.allEqual]
    | a :: as, b :: bs => by simp [Form.allEqual, Form.equals_iff a b, Form.allEqual_iff as bs]
end

/-- Whether two summands are the same, but for the names of their symbols and moves. -/
def Summand.agrees : Summand → Summand → Bool
  | .board game rows, .board game' rows' => game.rules = game'.rules ∧ rows = rows'
  | .general game state, .general game' state' => game = game' ∧ state = state'
  | .form written, .form written' => written.equals written'
  | _, _ => false

def Position.agrees : Position → Position → Bool
  | [], [] => true
  | (negated, summand) :: later, (negated', summand') :: later' =>
    negated == negated' && summand.agrees summand' && Position.agrees later later'
  | _, _ => false

private theorem Position.game_eq {first second : Position} (agree : first.agrees second = true) :
    first.game = second.game := by
  fun_induction Position.agrees first second with
  | case1 => rfl
  | case2 negated summand later negated' summand' later' ih =>
    simp only [Bool.and_eq_true, beq_iff_eq] at agree
    have same : summand.game = summand'.game := by
      have agree := agree.1.2
      cases summand <;> cases summand' <;> simp [Summand.agrees, Form.equals_iff] at agree <;> simp [Summand.game, agree]
    show (if negated then -summand.game else summand.game) + Position.game later = _
    rw [ih agree.2, same, agree.1.1]
    rfl
  | case3 => cases agree

/-- Whether the proof is verified, and one of its claims passes a test. -/
def provesSome (proof : ByteArray) (test : Claims → Claim → Bool) : Bool :=
  match verify [proof] with
  | .ok (.finite head) => head.claims.any (test head)
  | _ => false

private theorem of_provesSome {proof : ByteArray} {test : Claims → Claim → Bool} (proves : provesSome proof test = true) :
    ∃ head claim, test head claim = true ∧ claim.Holds head.play head.position := by
  unfold provesSome at proves
  split at proves
  next head accepted =>
    obtain ⟨claim, listed, passes⟩ := List.any_eq_true.1 proves
    exact ⟨head, claim, passes, verify_sound accepted claim listed⟩
  next => cases proves

def provesWin (proof : ByteArray) (position : Position) (play : Play) (winner starter : Player) : Bool :=
  provesSome proof fun
    | head, .wins first player => head.play = play && head.position.agrees position && first = starter && player = winner
    | _, _ => false

def provesValue (proof : ByteArray) (position : Position) (value : Form) : Bool :=
  provesSome proof fun
    | _, .value sum form => sum.agrees position && form.equals value
    | _, _ => false

variable {position : Position} {rules : Rules} {rows : List (List Nat)} {play : Play} {winner starter : Player}
  {value : Form}

theorem Position.wins_of_proof (proof : ByteArray) (checked : provesWin proof position play winner starter = true) :
    position.game.Wins play winner starter := by
  obtain ⟨head, claim, passes, holds⟩ := of_provesSome checked
  cases claim <;> simp at passes
  obtain ⟨⟨⟨rfl, agree⟩, rfl⟩, rfl⟩ := passes
  exact Position.game_eq agree ▸ holds

theorem Position.value_of_proof (proof : ByteArray) (checked : provesValue proof position value = true) :
    position.game.HasValue value.game := by
  obtain ⟨head, claim, passes, holds⟩ := of_provesSome checked
  cases claim <;> simp [Form.equals_iff] at passes
  exact Position.game_eq passes.1 ▸ passes.2 ▸ holds

theorem Rules.wins_of_proof (proof : ByteArray)
    (checked : provesWin proof [(false, rules.on rows)] play winner starter = true) :
    (rules.game (.ofRows rows)).Wins play winner starter :=
  (Same.add_zero _).wins (Position.wins_of_proof proof checked)

theorem Rules.value_of_proof (proof : ByteArray) (checked : provesValue proof [(false, rules.on rows)] value = true) :
    (rules.game (.ofRows rows)).HasValue value.game :=
  fun p => ((Same.add_zero _).add (.refl _)).wins (Position.value_of_proof proof checked p)

end Verified
