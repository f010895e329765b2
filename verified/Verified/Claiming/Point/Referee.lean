import Verified.Claiming.Claims
import Verified.Claiming.Point.Connection

/-! # The claims of the point game and Hex: wins by a connection, and the count of routes -/

namespace Verified.Claiming.Web
variable (web : Web)

/-- A chain ends by citing a connection or one of the `goals`, by its step, or else in `part`. -/
def referee (facts : Facts) (goals : Nat → Option Goal) (parts : List Goal) : Referee (Option Cite) where
  size := web.size
  isOver stones := do
    let left ← web.hasRoute (maskOf (stones · == some .left) web.size)
    let possible ← web.hasRoute (maskOf (stones · != some .right) web.size)
    return left || !possible
  meets cite player first stones := do
    let own := maskOf (stones · == some player) web.size
    let goal : Connection := { player, first, ends := none, own, carrier := maskOf (stones · == none) web.size }
    goal.checkFollows (← facts.find (cite.getD default))
  recalls
    | none => some parts
    | some (step, _) => (goals step).map ([·])

/-- With as many routes as there are cells in a cut, no more exist, since each needs one of those cells to itself. -/
def checkRoutes (stones : Stones) (count : Nat) (routes : List Nat) (cut : Nat) : Checked Unit := do
  let left := maskOf (stones · == some .left) web.size
  let empty := maskOf (stones · == none) web.size
  require (routes.length == count && ((List.range web.size).filter cut.testBit).length == count)
    s!"the routes or the cut do not number {count}"
  require (!(← web.hasRoute (left ||| without empty cut)) && isSubset cut empty) "the cut is no set of empty cells on every route"
  require (routes.Pairwise (· &&& · = 0)) "two routes share a cell"
  routes.forM fun route => do
    require ((← web.hasRoute (route ||| left)) && isSubset route empty) "a route is not empty, or does not join the ends"

end Verified.Claiming.Web
