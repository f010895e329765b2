//! Lemmas about the values of short games.

mod arithmetic;
pub mod known;
pub mod mean;
pub mod two_ahead;
