//! Connect Four, with any length of row and any size of board.

use bouton_core::base::Source;
use bouton_core::game::About;

use super::rows::{race, read_length};
use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry = Entry {
    name: "connect",
    read,
    examples: &["3 2x3", "3 3x3", "3 ..../.x../xoo."],
    showcase: Some("4 4x5"),
};

const DROPPED: &str = "left ./{xo+} -> x/_\nright ./{xo+} -> o/_";

fn read(source: Source, _: &str, text: &str) -> Terms {
    let (length, board) = read_length(source, text, "connect 4 6x7")?;
    let title = if length == 4 { "Connect Four".into() } else { format!("Connect {length}") };
    let about = format!(
        "Drop a stone down a column. The first with {length} in a line wins, and a full board is a draw."
    );
    let rules = race(DROPPED, &"x".repeat(length), "eight-directions");
    Setting::built_in(format!("connect {length}"), &rules, About::new(title, about)).read_terms(source, board)
}
