//! Impartial games on heaps: octal games, subtraction games, Grundy's game and Wythoff's.

mod cover;
mod export;
mod game;
mod grundy;
mod period;
mod plot;
mod rule;
mod sequence;
mod table;
mod wythoff;
mod wythoff_table;

pub(crate) use game::read;
pub use period::Period;
pub use rule::HeapRule;
pub(crate) use sequence::prove_value;
pub use sequence::{FindSequence, Sequence};
pub(crate) use wythoff::{beatty_lines, read as read_wythoff};
pub use wythoff_table::WythoffTable;
