//! Games on a rectangle of cells.

pub mod amazons;
pub mod chomp;
pub mod clobber;
pub mod cram;
pub mod domineering;
pub mod konane;
pub mod language;
pub mod nogo;
pub mod patterns;
pub mod rewrite;
pub mod rulebook;
pub mod strip;
pub mod toads;
pub mod toppling_dominoes;
