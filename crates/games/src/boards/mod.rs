//! Games on a rectangle of cells.

pub mod amazons;
pub mod chomp;
pub mod clobber;
pub mod cram;
pub mod domineering;
pub mod konane;
pub mod nogo;
pub mod rewrite;
pub mod toads;
