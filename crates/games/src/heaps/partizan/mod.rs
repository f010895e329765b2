//! Subtraction games in which each player has a set of her own.

mod engine;
mod game;
mod outcomes;
mod values;

pub use engine::{ByRecurrence, value};
pub use game::PartizanRule;
pub use outcomes::OutcomeTable;
pub use values::{Recurrence, ValueTable};

use bouton_core::base::Source;

use super::octal;
use crate::kit::{Entry, Terms};

/// One set for both players, or Left's and Right's around a bar.
pub const SUBTRACTION: Entry =
    Entry { read, examples: &["1,3,4 8", "2,5 7 3", "1,3|2,3 7", "1|2 4 3"], ..octal::SUBTRACTION };

fn read(source: Source, name: &str, text: &str) -> Terms {
    if text.contains('|') { game::read(source, text) } else { (octal::SUBTRACTION.read)(source, name, text) }
}
