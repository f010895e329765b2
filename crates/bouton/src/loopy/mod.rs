//! The theory of games in which play can repeat: their order, their sides as canonical stoppers, and Smith's values.
//!
//! `docs/specification/loopy-proofs.md` defines the terms.

mod block;
mod graph;
mod limits;
mod named;
mod order;
mod sides;
mod sketch;
mod smith;
mod stopper;
mod strategy;
mod write;

pub use graph::Graph;
pub use limits::refusal;
pub use named::Named;
pub use order::Side;
pub use sketch::Sketch;
pub use smith::{Labels, Smith};
pub use stopper::Stopper;
pub use strategy::compare;
pub use write::{Notation, write};
