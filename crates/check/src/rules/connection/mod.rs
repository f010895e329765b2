//! Connection games, in which Left would join her two sides by a path of her cells.

pub mod game;
pub mod hex;
pub mod large_hex;
pub mod point;
pub mod set;
pub mod statement;
pub mod web;
