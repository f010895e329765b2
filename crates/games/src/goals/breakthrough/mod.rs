//! Breakthrough.

use bouton_core::base::Source;
use bouton_core::game::About;
use bouton_core::state::Grid;

use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry = Entry {
    name: "breakthrough",
    read,
    examples: &["4x1", "o./.o/../xx", "o.o/.../.x./x.."],
    showcase: Some("5x3"),
};

fn read(source: Source, _: &str, text: &str) -> Terms {
    let about = About::new(
        "Breakthrough",
        "Step ahead onto an empty cell, or diagonally ahead onto any that is not yours. The first to the far row wins.",
    );
    Setting {
        start,
        fewest_rows: 4,
        ..Setting::built_in(ENTRY.name, include_str!("breakthrough.rules"), about)
    }
    .read_terms(source, text)
}

fn start(grid: Grid, row: u32, _: u32) -> Result<u8, &'static str> {
    match row {
        0 | 1 => Ok(b'o'),
        _ if row + 2 >= grid.rows() => Ok(b'x'),
        _ => Ok(b'.'),
    }
}
