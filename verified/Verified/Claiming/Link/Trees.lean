import Verified.Claiming.Claims

/-! # Checking the lemma `two-trees` of the link game -/

namespace Verified.Claiming.Links

/-- A partition of the vertices. Each class has a label, and the smaller of two is relabelled when they merge. -/
structure Classes where
  labels : Array Nat
  members : Array (List Nat)
  sizes : Array Nat

namespace Classes

def apart (count : Nat) : Classes :=
  { labels := .range count, members := .ofFn (n := count) ([·.val]), sizes := .replicate count 1 }

def ties (classes : Classes) (ends : Nat × Nat) : Bool := classes.labels[ends.1]! == classes.labels[ends.2]!

def merge (classes : Classes) (small large : Nat) : Classes :=
  let { labels, members, sizes } := classes
  let moved := members[small]!
  { labels := moved.foldl (·.setIfInBounds · large) labels
    members := (members.setIfInBounds large (moved ++ members[large]!)).setIfInBounds small []
    sizes := sizes.setIfInBounds large (sizes[large]! + sizes[small]!) }

def join (classes : Classes) (ends : Nat × Nat) : Classes :=
  let a := classes.labels[ends.1]!
  let b := classes.labels[ends.2]!
  if a = b then classes else if classes.sizes[a]! < classes.sizes[b]! then classes.merge a b else classes.merge b a

end Classes

variable (network : Network)

/-- The vertices of a link. One more, after the last, lies between the ends of the game. -/
def endsOf (link : Nat) : Nat × Nat := network.edges.getD link (network.source, network.target)

def linksWith (test : Nat → Bool) : List Nat := (List.range network.edges.size).filter test

def classesOf (links : List Nat) : Classes :=
  links.foldl (fun classes link => classes.join (endsOf network link)) (.apart network.names.size)

def connects (test : Nat → Bool) : Bool := (classesOf network (linksWith network test)).ties (endsOf network network.edges.size)

/-- Whether the secured links and one set connect the ends, and all that the two sets touch. -/
def isTree (secured set other : Nat → Bool) : Bool :=
  let classes := classesOf network (linksWith network fun link => secured link || set link)
  (network.edges.size :: linksWith network other).all fun link =>
    classes.ties (endsOf network link) && classes.ties ((endsOf network link).1, network.source)

/-- Whether each link joins two classes, after those before it. -/
def isForest (classes : Classes) : List Nat → Bool
  | [] => true
  | link :: links => !classes.ties (endsOf network link) && isForest (classes.join (endsOf network link)) links

/-- The witness has a digit for each link: 1 or 2 for its set, and 3 for neither. -/
def checkTrees (digits : Array Nat) (winner : Player) (stones : Stones) : Checked Unit :=
  let one (link : Nat) := link < network.edges.size && stones link == none && digits[link]! == 1
  let two (link : Nat) := link < network.edges.size && stones link == none && digits[link]! == 2
  let own (link : Nat) := stones link == some winner
  let base := linksWith network fun link => !own link && !one link && !two link
  let isParting (set : Nat → Bool) := isForest network (classesOf network base) (network.edges.size :: linksWith network set)
  if digits.size != network.edges.size || digits.any fun digit => digit == 0 || digit > 3 then
    reject s!"the witness needs a digit 1, 2 or 3 for each of the {network.edges.size} links"
  else match winner with
    | .left => if isTree network own one two && isTree network own two one then pure () else reject "one of Left's trees misses a point"
    | .right => if isParting one && isParting two then pure () else reject "one of Right's forests has a cycle, or joins the ends"

/-- Whether the ends differ, and each link lies between vertices of the graph. -/
def isSound : Bool :=
  network.source != network.target && (List.range (network.edges.size + 1)).all fun link =>
    (endsOf network link).1 < network.names.size && (endsOf network link).2 < network.names.size

/-- A chain ends in a witness, or else in `part`. -/
def referee (parts : List Goal) : Referee (Option (Array Nat)) where
  size := network.edges.size
  isOver stones := pure (connects network (stones · == some .left) || !connects network (stones · != some .right))
  meets digits winner _ := checkTrees network (digits.getD #[]) winner
  recalls digits := if digits.isNone then some parts else none

end Verified.Claiming.Links
