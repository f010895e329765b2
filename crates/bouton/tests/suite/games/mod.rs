//! Each family of games, against a brute force that has its own rules, and against published results.

pub mod boards;
mod corpora;
mod domineering;
mod game_graphs;
mod geography;
mod heaps;
pub mod links;
mod own_goals;
mod patterns;
mod point;
pub mod sums;
