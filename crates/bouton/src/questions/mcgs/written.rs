//! Reading the boards of a test file, and the parameters before them.

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::state::{Grid, MOST_CELLS};
use bouton_games::kit::rows;
use itertools::Itertools;

/// Why a game of a test file is not played.
pub enum Refusal {
    /// The whole file is refused.
    Malformed(BadInput),
    /// The cases that need the game are skipped, for want of this.
    Lacking(String),
}

impl From<BadInput> for Refusal {
    fn from(mistake: BadInput) -> Refusal {
        Refusal::Malformed(mistake)
    }
}

pub fn allow_cells(count: usize) -> Result<(), Refusal> {
    if count > MOST_CELLS {
        return Err(Refusal::Lacking(format!("boards of more than {MOST_CELLS} cells")));
    }
    Ok(())
}

/// Reads a board, and gives its symbols in lower case. `known` lists them, with `|` if it may have several rows.
pub fn board(source: Source, text: &str, known: &str) -> Result<(Grid, Vec<u8>), Refusal> {
    allow_cells(text.matches(|c: char| c != '|' && !c.is_whitespace()).count())?;
    let symbol = |c: char| {
        if known.contains(c.to_ascii_uppercase()) {
            return Ok(c.to_ascii_lowercase() as u8);
        }
        let found = quoted(&c.to_string());
        Err(format!("{found} is no symbol of this game; its boards are made of {}", known.chars().join(" ")))
    };
    Ok(rows::rectangle(source, text, text.split(|c| c == '|' && known.contains(c)), symbol)?)
}

/// The items of a list, which commas or spaces part.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Splits `1,2,0:BOARD` into the numbers and the board. `help` says which numbers are `allowed`.
pub fn parameters<'a, const N: usize>(
    source: Source,
    text: &'a str,
    allowed: fn([u32; N]) -> bool,
    help: &str,
) -> Result<([u32; N], &'a str), BadInput> {
    let expected = |place| source.mistake(place, format!("expected {N} numbers, `:` and a board")).help(help);
    let (list, board) = text.split_once(':').ok_or_else(|| expected(text))?;
    let numbers: Vec<u32> = items(list).map(|item| item.parse().map_err(|_| expected(item))).try_collect()?;
    let numbers = numbers.try_into().map_err(|_| expected(list))?;
    if !allowed(numbers) {
        return Err(source.mistake(list, "these numbers are out of range").help(help));
    }
    Ok((numbers, board.trim_start()))
}
