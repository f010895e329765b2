//! What a game is worth, and how two compare.

mod compare;
mod evaluate;
pub(crate) mod figures;
mod followers;
mod inspect;
mod loopy;
mod valuation;
mod value;

pub use compare::{Compare, Comparison};
pub use evaluate::Evaluate;
pub(crate) use evaluate::{checked, head_for};
pub use inspect::{Fact, Inspect, Inspection};
pub use loopy::{EvaluateLoopy, LoopyValue};
pub use valuation::{Details, Valuation};
pub use value::Value;
