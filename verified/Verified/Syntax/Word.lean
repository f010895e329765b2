/-! # The keywords of the steps

The steps of a parity game are the game itself, so for it this file is trusted. -/

namespace Verified

/-- A keyword of proof format 1. -/
inductive Word where
  | «end» | atom | braces | value | first | second | prove | replies | wins | loses | move | shrink | «by»
  | last | stuck | part | cut | values | mean | nim | remote | packing | mirror | strike | equals | twoAhead
  | copycat | leave | invariant | swap | nimber | sequence | period | secures | threatens | joins | take
  | dead | pair | yield | turn | transpose | chain | barrier | pairing | either | key | routes | draws
  | left | right | skip | holdsFirst | holdsSecond | pairs | followUp | potential | quotient | next
  deriving DecidableEq, Inhabited

namespace Word

/-- Each keyword with its spelling in the text form and its byte in the binary form. -/
def table : List (Word × String × UInt8) := [
  (.end, "end", 1), (.atom, "atom", 2), (.braces, "braces", 3), (.value, "value", 4), (.first, "first", 5),
  (.second, "second", 6), (.prove, "prove", 7), (.replies, "replies", 8), (.wins, "wins", 9),
  (.loses, "loses", 10), (.move, "move", 11), (.shrink, "shrink", 12), (.by, "by", 13), (.last, "last", 14),
  (.stuck, "stuck", 15), (.part, "part", 16), (.cut, "cut", 17), (.values, "values", 18),
  (.mean, "mean", 19), (.nim, "nim", 20), (.remote, "remote", 21), (.packing, "packing", 22),
  (.mirror, "mirror", 23), (.strike, "strike", 24), (.equals, "equals", 30), (.twoAhead, "two-ahead", 31),
  (.copycat, "copycat", 40), (.leave, "leave", 41), (.invariant, "invariant", 42), (.swap, "swap", 43),
  (.nimber, "nimber", 44), (.sequence, "sequence", 45), (.period, "period", 46), (.secures, "secures", 75),
  (.threatens, "threatens", 76), (.joins, "joins", 77), (.take, "take", 78), (.dead, "dead", 79),
  (.pair, "pair", 80), (.yield, "yield", 81), (.turn, "turn", 82), (.transpose, "transpose", 83),
  (.chain, "chain", 84), (.barrier, "barrier", 85), (.pairing, "pairing", 86), (.either, "either", 87),
  (.key, "key", 88), (.routes, "routes", 89), (.draws, "draws", 90), (.left, "left", 91),
  (.right, "right", 92), (.skip, "skip", 93), (.holdsFirst, "holds-first", 94),
  (.holdsSecond, "holds-second", 95), (.pairs, "pairs", 96), (.followUp, "follow-up", 97),
  (.potential, "potential", 98), (.quotient, "quotient", 100), (.next, "next", 120)]

def text (word : Word) : String :=
  match table.find? (·.1 == word) with
  | some (_, text, _) => text
  | none => ""

def ofText (text : String) : Option Word := (table.find? (·.2.1 == text)).map (·.1)

private def byByte : Array (Option Word) :=
  Array.ofFn (n := 256) fun byte => (table.find? (·.2.2.toNat == byte.val)).map (·.1)

@[inline] def ofByte (byte : UInt8) : Option Word := byByte[byte.toNat]!

end Word
end Verified
