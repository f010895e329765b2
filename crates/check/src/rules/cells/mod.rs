//! Games on at most 128 cells that are no rewriting. `game.rs` says what each must declare.

pub mod amazons;
pub mod colouring;
pub mod field;
pub mod game;
pub mod graph;
pub mod hackenbush;
pub mod konane;
pub mod node_kayles;
pub mod nogo;
