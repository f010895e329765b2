//! From bytes to the head and the steps. Nothing here decides whether a step is right.

mod carriers;
mod claims;
pub mod endless;
pub mod figures;
pub mod game_files;
pub mod head;
pub mod loopy;
mod misere;
pub mod position;
pub mod show;
pub mod source;
pub mod step;
pub mod strips;
pub mod tokens;
