//! Notakto: tic-tac-toe on any number of boards, with `x` for both players, in which the last move loses.

use bouton_core::base::Source;
use bouton_core::game::About;

use super::rows::read_length;
use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "notakto", read, examples: &["2x3", "2 2x2", "x../.x./..."], showcase: Some("3x3") };

/// The words that open the usual game in a proof, and those that are enough elsewhere.
pub const USUAL: [&str; 2] = ["notakto 3", ENTRY.name];

fn read(source: Source, _: &str, text: &str) -> Terms {
    let has_length = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(char::is_whitespace);
    let (length, board) = if has_length { read_length(source, text, "notakto 4 4x4")? } else { (3, text) };
    let about = format!(
        "Put an x on an empty cell. A board with {length} in a line is dead, and whoever kills the last loses."
    );
    let rules = format!("both . -> x\nends {} eight-directions\nstuck wins", "x".repeat(length));
    Setting::built_in(format!("notakto {length}"), &rules, About::new("Notakto", about))
        .read_terms(source, board)
}
