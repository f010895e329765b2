//! Endless play in an arena, or under rules that let play repeat. Start at `claims.rs`.

pub mod claims;
pub mod condition;
mod cycles;
mod recurrence;
pub mod table;
pub mod turns;
