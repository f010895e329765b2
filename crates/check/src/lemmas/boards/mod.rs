//! Lemmas about boards.

pub mod copycat;
pub mod cut;
pub mod isomorphism;
pub mod mirror;
pub mod packing;
