//! What a game is worth, and how two compare.

mod compare;
mod evaluate;
mod valuation;

pub use compare::{Compare, Comparison};
pub use evaluate::Evaluate;
pub(crate) use evaluate::head_for;
pub use valuation::{Details, Valuation};
