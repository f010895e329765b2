//! Lemmas about games on large graphs.

pub mod fusion;
pub mod matching;
pub mod mex;
pub mod two_trees;
