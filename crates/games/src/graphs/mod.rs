//! Games on graphs that are won by the last move.

pub mod colouring;
pub mod game_graph;
pub mod geography;
pub mod hackenbush;
pub mod loopy_graph;
pub mod node_kayles;
