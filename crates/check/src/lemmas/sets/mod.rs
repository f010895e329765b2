//! Lemmas about placing games, in which a player wins by filling one of her sets.

mod field;
pub mod follow_up;
pub mod live_sets;
pub mod pairs;
pub mod potential;
