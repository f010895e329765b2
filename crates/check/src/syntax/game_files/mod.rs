//! The files that hold a game and no proof. Most are turned into the words of a proof, which are read as any
//! others. A synthesis game and its strategies become automata.

pub mod aiger;
pub mod arena;
pub mod hoa;
pub mod parity;
pub mod position;

use crate::error::Checked;
use crate::text::excerpt;

/// Bytes that are not UTF-8 have all become one character, which would make two names one.
fn check_decoded(text: &str) -> Checked {
    ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "{} is not UTF-8", excerpt(text));
    Ok(())
}
