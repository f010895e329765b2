import Verified.Placed.Engine
import Verified.Placed.Length
import Verified.Kernel.Rules

/-! # A ruleset of patterns with its verified maps and weights -/

namespace Verified.Placed

structure Prepared (game : Ruleset) where
  shape : Shape
  engine : Engine game.rules
  maps : List { m : Symmetry // m.keeps game.rules }
  scale : Option { scale : Scale // ∀ p, ∀ move ∈ (game.rules.side p).moves, scale.lowers (game.rows * game.cols) move }

def Prepared.make (game : Ruleset) (witnesses : List Line) : Checked (Prepared game) := do
  let { rows, cols, symbols, .. } := game
  let some shape := Shape.make? rows cols | reject "a board has 1 to 128 cells"
  let some engine := Engine.make? game.rules (codeOf symbols '.') | reject "the patterns do not fit the board"
  let mut prepared : Prepared game := { shape, engine, maps := [], scale := none }
  for line in witnesses do
    if line.words.isEmpty then reject s!"the line `{line.keyword}` is empty"
    if line.keyword == "map" then
      if prepared.maps.length ≥ 64 then reject "more than 64 maps"
      let m := Symmetry.onSize (← readMap symbols line) rows cols
      if m.transposes && rows != cols then reject "only a square board can be transposed"
      if keeps : m.keeps game.rules then prepared := { prepared with maps := prepared.maps ++ [⟨m, keeps⟩] }
      else reject s!"the map {excerpt line.rest} is no symmetry of the rules"
    else
      let weights ← readWeights symbols line
      let scale : Scale := fun cell code => weights.excess code (cell / cols) (cell % cols)
      if lowers : ∀ p ∈ [Player.left, .right], ∀ move ∈ (game.rules.side p).moves,
          scale.lowers (game.rows * game.cols) move then
        prepared := { prepared with scale := some ⟨scale, fun p => lowers p (by cases p <;> simp)⟩ }
      else reject "a rule does not lower the weight"
  return prepared

end Verified.Placed
