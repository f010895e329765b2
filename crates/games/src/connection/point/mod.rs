//! The point game on a graph, and Hex, which is the point game on the graph of its board.

mod engine;
mod game;
pub mod hex;
mod read;
mod routes;
mod search;
pub mod set;
pub mod web;

use crate::kit::Entry;
pub use engine::ByConnections;

pub const ENTRY: Entry = Entry {
    name: "point",
    read: read::graph,
    examples: &["A-1,1-2,2-B,A-3,3-B", "s-1,1-t,s-2,2-t,1:claimed between s t"],
    showcase: Some("A-1,A-2,1-3,1-4,2-4,2-5,3-B,4-B,5-B"),
};
pub const HEX: Entry =
    Entry { name: "hex", read: read::hex, examples: &["2x2", "2x3", ".x./.o./..."], showcase: Some("4x4") };
