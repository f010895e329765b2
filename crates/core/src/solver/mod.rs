//! Who wins a sum of terms, and by which move: the one door to the engines.
//!
//! The player to move is always called Left; `Term::seen_by` turns a sum round.

mod choice;
mod cold;
pub mod engines;
mod mirrored;
mod solve;
mod threads;

pub use choice::{Choice, choices};
pub use mirrored::Mirrored;
pub use solve::{Effort, Engine, Moves, Proved, Solver, Step, Tables};
