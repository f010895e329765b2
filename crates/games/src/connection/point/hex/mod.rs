//! What Hex has beyond the point game: boards up to 19x19, and the files of its players.

mod board;
mod large;
mod lines;
pub mod sgf;
mod terms;

pub use board::{HexBoard, LONGEST_SIDE};
pub use lines::winning_lines;
