//! Small pieces of text: numbers, names, and how a proof's words are shown.

use std::fmt::Write;
use std::str::FromStr;

/// A piece of a proof as an error message shows it: short, and with unprintable characters escaped.
pub fn excerpt(text: &str) -> String {
    let short: String = text.chars().take(40).collect();
    let rest = if short.len() < text.len() { "..." } else { "" };
    format!("`{}{rest}`", short.escape_debug())
}

pub fn json_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            '\0'..' ' => write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => quoted.write_char(character),
        };
    }
    quoted + "\""
}

/// A number that is written in decimal digits and nothing else, if it fits.
pub fn decimal<T: FromStr>(text: &str) -> Option<T> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}

/// The rows and columns of `RxC`. A number that does not fit is past every limit.
pub fn size(text: &str) -> Option<(usize, usize)> {
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (rows, cols) = text.split_once('x')?;
    Some((number(rows)?, number(cols)?))
}

/// The name of a cell of a grid. Columns are a to z, then aa, ab and so on; row 1 is the top row.
pub fn cell_name(row: usize, col: usize) -> String {
    let places = std::iter::successors(Some(col), |place| (place / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|place| char::from(b'a' + (place % 26) as u8)).collect();
    letters.into_iter().rev().collect::<String>() + &(row + 1).to_string()
}

/// Whether this is letters, digits and `_`, as the name of a vertex is.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether a character could make a report look other than it is: a space other than the usual one, a mark of
/// direction, or something else that does not show. The two joiners, which some scripts need, are allowed.
pub fn is_misleading(character: char) -> bool {
    let is_blank = matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180e}'
            | '\u{200b}'
            | '\u{200e}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e007f}'
    );
    is_blank || character.is_whitespace() && character != ' '
}
