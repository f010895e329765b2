//! The questions about impartial games under misère play: quotients, canonical forms, and equality.

mod compare;
mod export;
mod proving;
mod quotient;
mod value;

pub use compare::{CompareMisere, MisereComparison};
pub use quotient::{FindQuotient, Quotient};
pub use value::{EvaluateMisere, MisereValue};
