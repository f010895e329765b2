//! Reading boards.

use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::board::{Board, Grid};
use crate::error::{BadInput, Source};
use crate::rows;

impl Rewrite {
    /// The board that `RxC` means: chequered in Clobber, and otherwise empty. Toads and Frogs has none.
    pub(super) fn opening(&self, grid: Grid) -> Option<Board> {
        let squares = match self.name.as_str() {
            "clobber" => b"xo",
            "toads" => return None,
            _ => b"..",
        };
        let places = (0..grid.rows()).cartesian_product(0..grid.cols());
        Some(Board::from_codes(grid, places.map(|(row, col)| self.code(squares[(row + col) as usize % 2]))))
    }

    /// Reads `RxC`, or rows that end at `/`, `|` or the end of a line.
    pub fn read_board(&self, source: Source, text: &str) -> Result<Board, BadInput> {
        let name = self.name.trim_start_matches('@');
        let written = self.rules.iter().flatten().flat_map(|rule| &rule.to.symbols);
        let mut known = self.symbols.iter().chain(written).chain(b".#").copied().unique().collect_vec();
        // `spell` writes `_` for a wall under these rules alone. Elsewhere it is a slip for `.`.
        if self.has_symbol(b'#') || self.symbols.iter().any(u8::is_ascii_digit) {
            known.push(b'_');
        }
        match rows::board(source, text, name, &known)? {
            (grid, Some(symbols)) => Ok(self.encode(&Pattern { grid, symbols })),
            (grid, None) => {
                self.opening(grid).ok_or_else(|| rows::needs_pieces(source, text, name, "TT..FF"))
            }
        }
    }

    /// Refuses a start from which no `?` can appear, under rules that ask for one: they took it to mean "any".
    pub fn refuse_wildcard(&self, source: Source, text: &str, board: &Board) -> Result<(), BadInput> {
        let asks = |pattern: &Pattern| pattern.symbols.contains(&b'?');
        let mut rules = self.rules.iter().flatten();
        let Some(rule) = rules.clone().find(|rule| asks(&rule.from)) else { return Ok(()) };
        if board.with_code(self.code(b'?')) != 0 || rules.any(|rule| !asks(&rule.from) && asks(&rule.to)) {
            return Ok(());
        }
        let rule = format!("{} -> {}", rule.from.spell(), rule.to.spell());
        let message = format!(
            "the rule `{rule}` can never apply: `?` is a symbol, not \"any\", and this board has none"
        );
        Err(source
            .mistake(text, message)
            .help("write a rule for each symbol that may stand there; if `?` is a piece, rename it"))
    }
}
