//! Short games as values: numbers, atoms, written forms, and the algebra of canonical forms.

mod algebra;
mod atom;
mod canonical;
mod dyadic;
mod form;
mod thermograph;

pub use algebra::{Algebra, Options, Value};
pub use atom::Atom;
pub use dyadic::Dyadic;
pub use form::Form;
