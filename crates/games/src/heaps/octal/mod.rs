//! Games in which a move takes from one heap and may split it: octal games, subtraction games and Grundy's game.

mod game;
mod gesture;
mod grundy;
mod period;
mod rule;
mod table;

pub use game::{heaps_of, term};
pub use period::Period;
pub use rule::HeapRule;
pub(crate) use rule::{NONE, ONE, TWO};
pub use table::Table;
pub(crate) use table::replaced;

use crate::kit::Entry;
use game::read;

pub const DAWSONS_CHESS: Entry = Entry { name: "dawsons-chess", read, examples: &["7"], showcase: None };
pub const DAWSONS_KAYLES: Entry = Entry { name: "dawsons-kayles", read, examples: &["6 3"], showcase: None };
pub const GRUNDY: Entry = Entry { name: "grundy", read, examples: &["7", "5 4"], showcase: None };
pub const KAYLES: Entry = Entry { name: "kayles", read, examples: &["5", "3 2 2"], showcase: Some("9 4") };
pub const OCTAL: Entry = Entry { name: "octal", read, examples: &["0.6 7", "4.3 4"], showcase: None };
pub const SUBTRACTION: Entry =
    Entry { name: "subtraction", read, examples: &["1,3,4 8", "2,5 7 3"], showcase: None };
