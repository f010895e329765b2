//! Reading boards.

use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::board::{Board, Grid};
use crate::error::{BadInput, Source};
use crate::rows;

impl Rewrite {
    /// The board that `RxC` means: chequered in Clobber, and otherwise empty.
    pub(super) fn opening(&self, grid: Grid) -> Board {
        let squares = if self.name == "clobber" { b"xo" } else { b".." };
        let places = (0..grid.rows()).cartesian_product(0..grid.cols());
        Board::from_codes(grid, places.map(|(row, col)| self.code(squares[(row + col) as usize % 2])))
    }

    /// Reads `RxC`, or rows that end at `/`, `|` or the end of a line.
    pub fn read_board(&self, source: Source, text: &str) -> Result<Board, BadInput> {
        let written = self.rules.iter().flatten().flat_map(|rule| &rule.to.symbols);
        let known = self.symbols.iter().chain(written).chain(b".#").copied().unique().collect_vec();
        Ok(match rows::board(source, text, self.name.trim_start_matches('@'), &known)? {
            (grid, Some(symbols)) => self.encode(&Pattern { grid, symbols }),
            (grid, None) => self.opening(grid),
        })
    }
}
