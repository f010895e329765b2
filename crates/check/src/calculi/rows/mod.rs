//! Endless play in an arena, or under rules that let play repeat. Start at `claims.rs`.

pub mod arena;
pub mod claims;
pub mod condition;
mod cycles;
pub mod table;
pub mod turns;
mod words;
