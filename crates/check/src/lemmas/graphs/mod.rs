//! Lemmas about games on large graphs.

pub mod fusion;
pub mod matching;
pub mod mex;
pub mod single_cuts;
pub mod two_trees;
