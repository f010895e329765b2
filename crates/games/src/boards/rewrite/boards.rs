//! Reading boards.

use std::sync::Arc;

use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::kit::{board_or_file, files, rows};
use bouton_core::base::{BadInput, Source};
use bouton_core::game::Term;
use bouton_core::state::{Board, Grid};

impl Rewrite {
    /// The board that `RxC` means, if it means any.
    pub(super) fn opening_board(&self, grid: Grid) -> Option<Board> {
        let squares = self.style.squares?;
        let places = (0..grid.rows()).cartesian_product(0..grid.cols());
        Some(Board::from_codes(grid, places.map(|(row, col)| self.code(squares[(row + col) as usize % 2]))))
    }

    /// Reads a board, or the name of a file that holds one.
    pub fn read_term(self: &Arc<Self>, source: Source, text: &str) -> Result<Term, BadInput> {
        let is_row = self.has_symbol(b'@') && text.strip_prefix('@').is_some_and(|path| !files::exists(path));
        let read = |source: Source, text: &str| self.read_board(source, text);
        let board = if is_row { read(source, text)? } else { board_or_file(source, text, read)? };
        self.refuse_wildcard(source, text, &board)?;
        Ok(Term::shared(self.clone(), board))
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
                self.opening_board(grid).ok_or_else(|| rows::needs_pieces(source, text, name, "TT..FF"))
            }
        }
    }

    /// Refuses a start from which no `?` can appear, under rules that ask for one: they took it to mean "any".
    fn refuse_wildcard(&self, source: Source, text: &str, board: &Board) -> Result<(), BadInput> {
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
