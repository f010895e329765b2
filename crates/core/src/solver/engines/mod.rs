//! The engines that serve any game.

mod goal;
mod invariant;
mod mirror;
mod nim;
mod nim_values;
mod search;

pub use goal::ByGoal;
pub use invariant::ByInvariant;
pub use mirror::{ByMirror, StrikeMirrored};
pub use nim::{ByNimSum, ShortenRemoteHeap};
pub use nim_values::ByNimValues;
pub use search::{BySearch, ValueSummands};
