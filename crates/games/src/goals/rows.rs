//! What the games about stones in a row have in common.

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::state::MOST_CELLS;

/// The moves by which a stone is put on any empty cell.
pub const ANYWHERE: &str = "left . -> x\nright . -> o";

/// The rules with these moves in which each player wins by a pattern of her stones. It is given for Left.
pub fn race(moves: &str, pattern: &str, flags: &str) -> String {
    let others = pattern.replace('x', "o");
    format!("{moves}\nleft wins {pattern} {flags}\nright wins {others} {flags}\nstuck draws")
}

/// Reads the length of a row, and gives what follows it.
pub fn read_length<'a>(source: Source, text: &'a str, example: &str) -> Result<(usize, &'a str), BadInput> {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
    match word.parse() {
        Ok(length @ 1..=MOST_CELLS) if is_number => Ok((length, rest.trim_start())),
        _ => {
            let message =
                format!("expected the length of a row, from 1 to {MOST_CELLS}, but found {}", quoted(word));
            Err(source.mistake(word, message).help(format!("try `{example}`")))
        }
    }
}
