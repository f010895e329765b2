//! Short games as values: numbers, atoms, written forms, and the algebra of canonical forms.

mod algebra;
mod atom;
mod atomic;
mod canonical;
mod dyadic;
mod explain;
mod form;
mod forms;
mod nim;
mod operation;
mod reduced;
mod temperature;
mod thermograph;
mod write;

pub use algebra::Algebra;
pub use atom::{Atom, LARGEST_LISTED};
pub use dyadic::Dyadic;
pub use form::Form;
pub use forms::{Options, Value};
pub use nim::NimSum;
pub use operation::{MOST_FOLLOWERS, Operation, Partial, Predicate, TOO_MANY_FOLLOWERS, Uptimal};
pub use thermograph::{Corner, Thermograph};
pub use write::{Style, Writer};

/// How deeply forms, values and sums may nest. It is inside the checker's limit.
pub const DEEPEST: u32 = 900;

/// About the most characters that a game may take when it is written out.
const LONGEST_TEXT: u64 = 30_000_000;
