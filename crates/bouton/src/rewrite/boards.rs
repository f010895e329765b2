//! Reading boards and patterns.

use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::board::{Board, Grid, MOST_CELLS};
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
pub(super) fn pattern<'a>(
    source: Source,
    whole: &str,
    rows: impl Iterator<Item = &'a str>,
    symbol: impl Fn(char) -> Result<u8, String>,
) -> Result<Pattern, BadInput> {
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
    Ok(Pattern { grid: grid(source, whole, height, width)?, symbols })
}

impl Rewrite {
    /// The board that `RxC` means: chequered in Clobber, and otherwise empty.
    pub(super) fn opening(&self, grid: Grid) -> Board {
        let squares = if self.name == "clobber" { b"xo" } else { b".." };
        let places = (0..grid.rows()).cartesian_product(0..grid.cols());
        Board::from_codes(grid, places.map(|(row, col)| self.code(squares[(row + col) as usize % 2])))
    }

    /// Reads `RxC`, or rows that end at `/`, `|` or the end of a line.
    pub fn read_board(&self, source: Source, text: &str) -> Result<Board, BadInput> {
        // Only a file has comments: in a position, `//` is an empty row.
        let lines = if source.file.is_some() { files::lines(text).collect() } else { vec![text] };
        if let [line] = lines[..]
            && let Some((rows, cols)) = size(line)
        {
            return Ok(self.opening(grid(source, line, rows, cols)?));
        }
        let written = self.rules.iter().flatten().flat_map(|rule| &rule.to.symbols);
        let known = self.symbols.iter().chain(written).chain(b".#").copied().unique().collect_vec();
        let symbol = |c: char| {
            let cases = [c, c.to_ascii_lowercase(), c.to_ascii_uppercase()].map(u8::try_from);
            cases.into_iter().flatten().find(|symbol| known.contains(symbol) || *symbol == b'_').ok_or_else(
                || {
                    let known = known.iter().map(|&symbol| char::from(symbol)).join(" ");
                    let name = self.name.trim_start_matches('@');
                    format!(
                        "{} is no symbol of {name}; a board is ROWSxCOLUMNS, or rows made of {known}",
                        quoted(&c.to_string())
                    )
                },
            )
        };
        let rows = lines.iter().flat_map(|line| line.split(['/', '|']));
        Ok(self.encode(&pattern(source, lines.first().unwrap_or(&text), rows, symbol)?))
    }
}
