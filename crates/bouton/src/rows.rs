//! Reading a rectangle of symbols: a board, or a side of a rule.

use itertools::Itertools;

use crate::board::{Grid, MOST_CELLS};
use crate::error::{BadInput, Source, quoted};
use crate::files;

/// The rows and columns of `RxC`.
pub fn size(text: &str) -> Option<(usize, usize)> {
    let number = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (rows, cols) = text.split_once(['x', 'X', '×'])?;
    number(rows).zip(number(cols))
}

fn grid(source: Source, place: &str, rows: usize, cols: usize) -> Result<Grid, BadInput> {
    Grid::new(rows, cols).ok_or_else(|| match rows.min(cols) {
        0 => source.mistake(place, "a board needs at least one row and one column"),
        _ => source.mistake(
            place,
            format!("this board is past the limit of {MOST_CELLS} cells (rows times columns)"),
        ),
    })
}

/// Reads rows of symbols. `symbol` gives the symbol that a character stands for, or says why there is none.
pub fn rectangle<'a>(
    source: Source,
    whole: &str,
    rows: impl Iterator<Item = &'a str>,
    symbol: impl Fn(char) -> Result<u8, String>,
) -> Result<(Grid, Vec<u8>), BadInput> {
    let (mut symbols, mut height, mut width) = (Vec::new(), 0, 0);
    for row in rows {
        let start = symbols.len();
        for (at, c) in row.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            symbols.push(symbol(c).map_err(|why| source.mistake(&row[at..at + c.len_utf8()], why))?);
        }
        let length = symbols.len() - start;
        if height > 0 && length != width {
            let message =
                format!("the board is ragged: row {} has {length} cells, but row 1 has {width}", height + 1);
            return Err(source.mistake(row, message));
        }
        (height, width) = (height + 1, length);
    }
    Ok((grid(source, whole, height, width)?, symbols))
}

/// The lines of a board. Only a file has comments: in a position, `//` is an empty row.
pub fn lines<'a>(source: Source, text: &'a str) -> Vec<&'a str> {
    if source.file.is_some() { files::lines(text).collect() } else { vec![text] }
}

/// Reads a board of the game `name`: `RxC`, which has no symbols, or rows of the `known` symbols that end at
/// `/`, `|` or the end of a line.
pub fn board(
    source: Source,
    text: &str,
    name: &str,
    known: &[u8],
) -> Result<(Grid, Option<Vec<u8>>), BadInput> {
    let lines = lines(source, text);
    if let [line] = lines[..]
        && let Some((rows, cols)) = size(line)
    {
        return Ok((grid(source, line, rows, cols)?, None));
    }
    if let Some(extra) = text.split_whitespace().nth(1).filter(|_| source.file.is_none()) {
        let mistake = source.mistake(extra, format!("{} follows the board", quoted(extra)));
        return Err(mistake.help("join rows with `/`, and games with ` + ` or ` - `"));
    }
    let symbol = |c: char| {
        let cases = [c, c.to_ascii_lowercase(), c.to_ascii_uppercase()].map(u8::try_from);
        cases.into_iter().flatten().find(|symbol| known.contains(symbol) || *symbol == b'_').ok_or_else(
            || {
                let (found, known) = (quoted(&c.to_string()), known.iter().map(|&s| char::from(s)).join(" "));
                format!("{found} is no symbol of {name}; a board is ROWSxCOLUMNS, or rows made of {known}")
            },
        )
    };
    let rows = lines.iter().flat_map(|line| line.strip_suffix('/').unwrap_or(line).split(['/', '|']));
    let (grid, symbols) = rectangle(source, lines.first().unwrap_or(&text), rows, symbol)?;
    Ok((grid, Some(symbols)))
}

/// Where a cell of a board is written.
pub fn cell<'a>(source: Source, text: &'a str, cell: u32) -> &'a str {
    let symbols = |line: &'a str| line.matches(|c: char| !c.is_whitespace() && c != '/' && c != '|');
    lines(source, text).into_iter().flat_map(symbols).nth(cell as usize).unwrap_or(text)
}
