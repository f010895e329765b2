//! What a game of patterns is before it has a size: its lines, its name, and how its boards are read.

use bouton_core::base::{BadInput, Source};
use bouton_core::diagram::Layout;
use bouton_core::game::{About, Term};
use bouton_core::state::{Board, Grid};
use itertools::Itertools;

use super::Patterns;
use super::placed::code;
use crate::boards::language::Lines;
use crate::kit::{Terms, board_or_file, rows};

/// The symbol at a row and a column of the board that a size stands for, or why it stands for none.
pub type Start = fn(Grid, u32, u32) -> Result<u8, &'static str>;

pub struct Setting {
    /// What a summand has before its board.
    pub opening: String,
    pub lines: Lines,
    /// Whether the checker must be told the lines.
    pub is_own: bool,
    pub about: About,
    pub start: Start,
    /// The only size, if there is one. Its opening board is then not written.
    pub only_size: Option<Grid>,
    /// A board has at least so many rows.
    pub fewest_rows: u32,
    /// The names of the cells, if they are not those of a grid.
    pub cells: Option<Layout>,
    /// Sets of cells that Left wins by filling with `x`, beside those of the lines.
    pub sets: Vec<u128>,
}

impl Setting {
    pub fn own(lines: &Lines) -> Setting {
        Setting {
            opening: lines.name.clone(),
            lines: lines.clone(),
            is_own: true,
            about: About::new(lines.name.trim_start_matches('@'), ""),
            start: |_, _, _| Ok(b'.'),
            only_size: None,
            fewest_rows: 1,
            cells: None,
            sets: Vec::new(),
        }
    }

    /// A game that the checker knows by its opening.
    pub fn built_in(opening: impl Into<String>, rules: &str, about: About) -> Setting {
        let lines = Lines::read(Source { file: None, text: rules }).expect("built-in rules are well formed");
        Setting { opening: opening.into(), is_own: false, about, ..Setting::own(&lines) }
    }

    pub(super) fn name(&self) -> &str {
        self.opening.split(' ').next().unwrap_or_default()
    }

    pub(super) fn start(&self, grid: Grid) -> Result<Board, &'static str> {
        let places = (0..grid.rows()).cartesian_product(0..grid.cols());
        let symbols: Vec<u8> = places.map(|(row, col)| (self.start)(grid, row, col)).try_collect()?;
        Ok(self.encode(grid, &symbols))
    }

    fn encode(&self, grid: Grid, symbols: &[u8]) -> Board {
        let live = self.lines.symbols();
        Board::from_codes(grid, symbols.iter().map(|&symbol| code(&live, symbol)))
    }

    /// Reads `RxC`, or rows.
    pub fn read_board(&self, source: Source, text: &str) -> Result<Board, BadInput> {
        let name = self.name().trim_start_matches('@');
        let known = self.lines.symbols().into_iter().chain(*b"#").unique().collect_vec();
        let (grid, symbols) = rows::board(source, text, name, &known)?;
        if let Some(only) = self.only_size.filter(|&only| only != grid) {
            return Err(
                source.mistake(text, format!("this game has a board of {}x{}", only.rows(), only.cols()))
            );
        }
        if grid.rows() < self.fewest_rows {
            return Err(
                source.mistake(text, format!("this game has a board of at least {} rows", self.fewest_rows))
            );
        }
        match symbols {
            Some(symbols) => Ok(self.encode(grid, &symbols)),
            None => self.start(grid).map_err(|why| source.mistake(text, why)),
        }
    }

    /// Reads a board or the name of a file that holds one, and makes the game for its size.
    pub fn read_terms(self, source: Source, text: &str) -> Terms {
        let board = match self.only_size {
            Some(grid) if text.is_empty() => self.start(grid).map_err(|why| source.mistake(text, why))?,
            _ => board_or_file(source, text, |source, text| self.read_board(source, text))?,
        };
        let game = Patterns::new(self, board.grid).map_err(|why| source.mistake(text, why))?;
        Ok(vec![Term::new(game, board)])
    }
}
