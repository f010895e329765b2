//! Impartial games on heaps: octal games, subtraction games, Grundy's game and Wythoff's.

mod game;
mod rule;
mod wythoff;

pub(crate) use game::read;
pub(crate) use wythoff::read as read_wythoff;
