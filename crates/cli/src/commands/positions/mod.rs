//! The commands that solve nothing: they draw positions, list them or write them anew.

pub mod draw;
pub mod list;
pub mod subdivide;
