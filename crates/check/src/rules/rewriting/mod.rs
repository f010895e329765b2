//! Board games that are given by rewrite rules.
//!
//! They promise an end to play only with verified weights, and only the symmetries that verified maps give.

pub mod built_in;
pub mod maps;
pub mod rewrite;
pub mod rule;
pub mod weights;
