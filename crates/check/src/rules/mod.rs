//! The checker's own copy of the rules of each game. A game is one file, which opens with its rules and with why its
//! promises hold, and one row in `table.rs`.

pub mod cells;
pub mod connection;
pub mod definition;
pub mod outside_game;
pub mod patterns;
pub mod rewriting;
pub mod states;
pub mod table;
