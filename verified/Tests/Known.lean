import Tests.Moves
import Verified.Syntax.Claims

/-! # The specification, evaluated on small positions

The positions are read by the trusted reader and searched by `Position.search`, which follows the definition
of winning. No part of the checker takes part. The answers are those of the literature. -/

open Verified

def rulesets : List Declared :=
  builtInRules.filterMap (fun (name, text) => (Rewriting.read name text).toOption.map (.rewriting · [])) ++
    (Declared.read ("game-graph @kayles k0: k1:1 k2:2,1 k3:3,2+2,2 k4:4,3+2,3,2+2".splitOn " ") []).toOption.toList

def position (text : String) : Option Position := (Position.read rulesets (text.splitOn " ")).toOption

/-- `L` or `R` if that player wins, `N` if the starter does, and `P` if the other does. -/
def outcome (text : String) (play : Play := .normal) : String :=
  let winners (starter : Player) :=
    [Player.left, .right].filter fun winner => (position text).any (·.search play winner starter 30)
  match winners .left, winners .right with
  | [.left], [.left] => "L"
  | [.right], [.right] => "R"
  | [.left], [.right] => "N"
  | [.right], [.left] => "P"
  | _, _ => "?"

def names (text : String) (p : Player) : List String := ((position text).getD []).moves p |>.map (·.1)

-- Domineering (Berlekamp, Conway and Guy, *Winning Ways*, chapter 5), where Left is vertical.
#guard ["1x1", "2x1", "1x2", "2x2", "2x3", "2x4", "2x5", "3x3", "3x4", "4x3"].map (outcome s!"domineering {·}") ==
  ["P", "L", "R", "N", "N", "R", "L", "N", "R", "L"]
#guard outcome "domineering 2x2 - {1|-1}" == "P"
#guard outcome "domineering 2x3 - {2|-1/2}" == "P"
#guard outcome "domineering .#/.#/.. - 1/2" == "P"
#guard outcome "domineering .#/.. - *" == "P"

-- Cram is a second-player win on even-by-even boards, and a first-player win on even-by-odd ones.
#guard ["2x2", "2x3", "2x4", "3x3"].map (outcome s!"cram {·}") == ["P", "N", "P", "P"]

-- Clobber (Albert, Grossman, Nowakowski and Wolfe 2005): the starter wins `(xo)^n` but for n = 3.
#guard ["1x2", "1x4", "1x6", "1x8"].map (outcome s!"clobber {·}") == ["N", "N", "P", "N"]
#guard outcome "clobber xxo - ^" == "P"
#guard outcome "clobber xxxo - ^2*" == "P"

-- Toads and Frogs (*Winning Ways*, chapters 1 and 3).
#guard outcome "toads T.F - *" == "P"
#guard outcome "toads T.TFF - ^" == "P"
#guard outcome "toads TT.FF - *" == "P"
#guard outcome "toads T.. - 2" == "P"

-- Nim and misère Nim (Bouton 1901).
#guard ["1 1", "1 2 3", "1 2 4", "2 2", "1 1 1"].map (outcome s!"nim {·}") == ["P", "P", "N", "P", "N"]
#guard ["0", "1", "1 1", "1 1 1", "2 2", "1 2 3"].map (outcome s!"nim {·}" .misere) == ["N", "P", "N", "P", "P", "P"]

-- Kayles has the values 1, 2, 3, 1 (Guy and Smith 1956).
#guard ["k1 + *", "k2 + *2", "k3 + *3", "k4 + *", "k4 k1", "k4 k2"].map (outcome s!"game-graph @kayles {·}") ==
  ["P", "P", "P", "P", "P", "N"]

-- Numbers, ups and stars (Conway, *On Numbers and Games*).
#guard ["1/2 + 1/2 - 1", "1/4 + 1/2 - 3/4", "{0|1} - 1/2", "{-1|1}", "{1/4|1} - 1/2", "-3/2 + 3/2"].all (outcome · == "P")
#guard ["^", "^*", "^2*", "v", "v*2", "1/8 - ^2"].map outcome == ["L", "N", "L", "R", "R", "L"]
#guard ["{0|*} - ^", "^ + ^ + * - {0|^}", "^ + ^ - ^2", "^ + *2 - ^*2", "1 + v + * - 1v*", "{1|1} - 1*"].all (outcome · == "P")

-- The names of moves, as the manual gives them.
#guard names "domineering 2x2" .left == ["a1-a2", "b1-b2"]
#guard names "clobber ox" .left == ["b1-a1"]
#guard names "- domineering 2x2 + nim 2 + {1,*|}" .left == ["1:a1-b1", "1:a2-b2", "2:2->0", "2:2->1", "3:option-1", "3:option-2"]
#guard names "game-graph @kayles k3" .right == ["k3->k2", "k3->k1+k1", "k3->k1"]

-- A closing slash makes a row of what would be a size.
#guard (position "clobber 1x1/").isNone && (position "clobber xox/").isSome
