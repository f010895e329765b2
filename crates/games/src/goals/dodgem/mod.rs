//! Dodgem.

use bouton_core::base::Source;
use bouton_core::game::About;
use bouton_core::state::Grid;

use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry = Entry { name: "dodgem", read, examples: &["2x2", "x../..o"], showcase: Some("3x3") };

fn read(source: Source, _: &str, text: &str) -> Terms {
    let about = About::new(
        "Dodgem",
        "Move a car ahead or sideways: x goes off to the right, and o off the top. A player with no car, or no move, wins.",
    );
    Setting { start, ..Setting::built_in(ENTRY.name, include_str!("dodgem.rules"), about) }
        .read_terms(source, text)
}

fn start(grid: Grid, row: u32, col: u32) -> Result<u8, &'static str> {
    Ok(match (col == 0, row + 1 == grid.rows()) {
        (true, false) => b'x',
        (false, true) => b'o',
        _ => b'.',
    })
}
