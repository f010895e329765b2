//! Harary's animals: tic-tac-toe with any shape in place of the row.

use bouton_core::base::Source;
use bouton_core::game::About;
use itertools::Itertools;

use super::rows::{ANYWHERE, race};
use crate::boards::patterns::Setting;
use crate::kit::{Entry, Terms, rows};

pub const ENTRY: Entry =
    Entry { name: "animal", read, examples: &["xx/x. 2x3", "xx/xx 2x3"], showcase: Some("xx./.xx 4x4") };

fn read(source: Source, _: &str, text: &str) -> Terms {
    let (word, board) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let help = "the animal is rows of `x` and `.`, and the board follows it, as in `animal xx/x. 4x4`";
    let symbol = |c: char| match c {
        'x' | 'X' => Ok(b'x'),
        '.' => Ok(b'.'),
        _ => Err(help.into()),
    };
    if !word.contains(['x', 'X']) {
        return Err(source.mistake(word, help));
    }
    let (grid, symbols) = rows::rectangle(source, word, word.split(['/', '|']), symbol)?;
    let shape = symbols.chunks(grid.cols() as usize).map(String::from_utf8_lossy).join("/");
    let about = format!(
        "Put a stone on an empty cell. The first to make the shape {shape}, turned or reflected in any way, wins."
    );
    let rules = race(ANYWHERE, &shape.replace('.', "_"), "any-direction mirrored");
    let setting = Setting::built_in(format!("animal {shape}"), &rules, About::new("Harary's animals", about));
    setting.read_terms(source, board.trim_start())
}
