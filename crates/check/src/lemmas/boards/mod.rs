//! Lemmas about boards.

pub mod copycat;
pub mod cut;
pub mod mirror;
pub mod packing;
