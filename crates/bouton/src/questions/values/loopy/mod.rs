//! Values and comparisons of games in which play can repeat.

mod evaluate;
mod prover;
mod value;

pub use evaluate::EvaluateLoopy;
pub(super) use evaluate::{Compared, compare};
pub(super) use prover::symbol;
pub use value::LoopyValue;
