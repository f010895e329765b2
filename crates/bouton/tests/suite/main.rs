//! The library's tests, in one binary so that they link once.

mod arenas;
mod batch;
mod brute;
mod corpora;
mod forged_games;
mod fuzz;
mod game_graphs;
mod games;
mod generate;
mod geography;
mod graph_files;
mod heaps;
mod lemmas;
mod links;
mod mirror;
mod parts;
mod plain;
mod play;
mod point;
mod positions;
mod solve;
mod strategy;
mod support;
mod threads;
mod turns;
mod values;
