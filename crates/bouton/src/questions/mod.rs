//! The questions that can be asked, each with its answer.

pub mod arena;
pub mod batch;
pub mod census;
pub mod check;
pub(crate) mod finding;
pub mod mcgs;
pub mod misere;
pub mod play;
pub mod sequence;
pub mod solve;
pub mod strategy;
pub mod synthesis;
pub mod table;
pub mod turns;
pub mod values;
