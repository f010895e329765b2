//! Lemmas about the values of short games.

pub mod arithmetic;
pub mod figures;
pub mod known;
pub mod mean;
mod operations;
pub mod thermograph;
pub mod two_ahead;
