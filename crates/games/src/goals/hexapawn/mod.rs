//! Hexapawn.

use bouton_core::base::Source;
use bouton_core::game::About;
use bouton_core::state::Grid;

use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry = Entry { name: "hexapawn", read, examples: &["3x2", "3x3"], showcase: Some("3x3") };

fn read(source: Source, _: &str, text: &str) -> Terms {
    let about = About::new(
        "Hexapawn",
        "Move a pawn as in chess, one step. The first to the far row wins, and a player with no move loses.",
    );
    Setting { start, fewest_rows: 2, ..Setting::built_in(ENTRY.name, include_str!("hexapawn.rules"), about) }
        .read_terms(source, text)
}

fn start(grid: Grid, row: u32, _: u32) -> Result<u8, &'static str> {
    match row {
        0 => Ok(b'o'),
        _ if row + 1 == grid.rows() => Ok(b'x'),
        _ => Ok(b'.'),
    }
}
