//! K in a row, and tic-tac-toe.

use bouton_core::base::Source;
use bouton_core::game::About;
use bouton_core::state::Grid;

use super::rows::{ANYWHERE, race, read_length};
use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "in-a-row", read, examples: &["2 1x4", "3 2x3", "3 x.#/.o./..."], showcase: Some("4 4x4") };

pub const TIC_TAC_TOE: Entry = Entry {
    name: "tic-tac-toe",
    read: read_tic_tac_toe,
    examples: &["x../.o./..x", "xo./.../x.o", "xxx/oo./..."],
    showcase: Some("3x3"),
};

fn setting(opening: String, title: String, length: usize) -> Setting {
    let rules = format!(
        "Put a stone on an empty cell. The first with {length} in a line wins, and a full board is a draw."
    );
    Setting::built_in(
        opening,
        &race(ANYWHERE, &"x".repeat(length), "eight-directions"),
        About::new(title, rules),
    )
}

fn read(source: Source, _: &str, text: &str) -> Terms {
    let (length, board) = read_length(source, text, "in-a-row 4 5x6")?;
    setting(format!("in-a-row {length}"), format!("{length} in a row"), length).read_terms(source, board)
}

fn read_tic_tac_toe(source: Source, _: &str, text: &str) -> Terms {
    let setting = setting(TIC_TAC_TOE.name.into(), "Tic-tac-toe".into(), 3);
    Setting { only_size: Grid::new(3, 3), ..setting }.read_terms(source, text)
}
