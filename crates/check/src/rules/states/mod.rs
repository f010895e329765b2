//! Games whose positions are states. Each file opens with its rules, its states, and why play ends.

mod bridges;
pub mod chomp;
pub mod game_graph;
pub mod geography;
pub mod green;
pub mod heaps;
pub mod link;
pub mod loopy_graph;
pub mod network;
pub mod outside;
pub mod partizan;
pub mod walk;
pub mod wythoff;
