//! Board games that are given by patterns: with classes, the edge, runs and goals.
//!
//! `lines.rs` reads the rules, and `lay.rs` works out what they ask at each place of one board. All else sees only those
//! placed patterns, so a verified map keeps the goals and the edges too.

pub mod built_in;
pub mod game;
mod lay;
mod lines;
pub mod placed;
pub mod placing;
mod witnesses;
