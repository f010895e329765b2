//! The lemmas: one file each, opening with the statement and why it holds. `appeal.rs` leads to them.

pub mod appeal;
mod boards;
mod by_game;
pub mod dead_cells;
mod graphs;
mod heaps;
pub mod hex;
mod images;
pub mod misere;
mod partizan;
mod sets;
pub mod values;

pub use boards::mirror::unpaired;
pub use values::known::Values;
