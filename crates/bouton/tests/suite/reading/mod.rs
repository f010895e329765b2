//! Typed positions and files.

mod files;
pub mod graph_files;
mod positions;
mod powers;
