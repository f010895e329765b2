import Verified.Spec.Claims

/-! # What the checker can state

This file is part of the specification: it is to be read and believed, and holds no proof. -/

namespace Verified

/-- All that one proof claims. -/
inductive Statement where
  | finite (claims : Claims)

def Statement.Holds : Statement → Prop
  | .finite claims => claims.Hold

/-- The lines that `bouton-verified` prints for the statement. -/
def Statement.text : Statement → List String
  | .finite claims => claims.text

end Verified
