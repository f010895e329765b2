//! The values of loopy games: sides, comparisons and Smith's values. Start at `claims.rs`.
//!
//! `docs/specification/loopy-proofs.md` defines the claims, and proves the theorems that these files name.

pub mod claims;
mod smith;
pub mod steps;
mod strategy;
mod summands;
