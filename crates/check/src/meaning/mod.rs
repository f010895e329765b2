//! What a theorem is about: players, endings, positions and their moves, sums, and claims.

pub mod atom;
pub mod board;
pub mod by_step;
pub mod claims;
pub mod description;
mod ends;
pub mod forms;
mod normal;
pub mod player;
pub mod regions;
pub mod rules;
pub mod states;
pub mod sums;
pub mod symbols;
