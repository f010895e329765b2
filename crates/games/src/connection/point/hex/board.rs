//! A Hex board of any size.

use bouton_core::base::Player;
use bouton_core::state::{MOST_CELLS, column_name};

use crate::connection::point::set::{Set, Wide};
use crate::connection::point::web::{Stones, Web};

/// The most rows or columns of a board with more than 128 cells.
pub const LONGEST_SIDE: usize = 19;

/// Its cells are numbered in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct HexBoard {
    rows: usize,
    cols: usize,
    pub(super) stones: Stones<Wide>,
}

impl HexBoard {
    /// An empty board, or why there is none of this size.
    pub fn new(rows: usize, cols: usize) -> Result<HexBoard, String> {
        if rows.min(cols) == 0 {
            return Err("a board needs at least one row and one column".into());
        }
        if rows.saturating_mul(cols) > MOST_CELLS && rows.max(cols) > LONGEST_SIDE {
            return Err(format!(
                "this board is past the limit of {LONGEST_SIDE}x{LONGEST_SIDE}, or of {MOST_CELLS} cells if one side is longer"
            ));
        }
        Ok(HexBoard { rows, cols, stones: [Wide::NONE; 2] })
    }

    /// Its rows and its columns.
    pub fn size(&self) -> [usize; 2] {
        [self.rows, self.cols]
    }

    pub fn stones(&self) -> Stones<Wide> {
        self.stones
    }

    pub(super) fn web(&self) -> Web<Wide> {
        Web::hex(self.rows, self.cols)
    }

    pub fn cleared(&self) -> HexBoard {
        HexBoard { stones: [Wide::NONE; 2], ..*self }
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.rows * self.cols
    }

    pub fn owner(&self, cell: usize) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.stones[player as usize].has(cell))
    }

    /// The board with a stone on a cell, or with none.
    pub fn with(mut self, cell: usize, owner: Option<Player>) -> HexBoard {
        self.stones = self.stones.map(|set| set & !Wide::of(cell));
        if let Some(owner) = owner {
            self.stones[owner as usize] |= Wide::of(cell);
        }
        self
    }

    /// The board transposed and with its colours exchanged, if it is square.
    pub fn swapped(&self) -> Option<HexBoard> {
        let web = self.web();
        let [left, right] = self.stones.map(|set| web.transpose(set, self.rows == self.cols));
        (self.rows == self.cols).then_some(HexBoard { stones: [right, left], ..*self })
    }

    /// Who has joined her sides, if anybody has.
    pub fn winner(&self) -> Option<Player> {
        self.web().winner(self.stones).map(|winner| Player::BOTH[winner])
    }

    pub fn cell_at(&self, row: usize, col: usize) -> Option<usize> {
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub fn cell_name(&self, cell: usize) -> String {
        format!("{}{}", column_name((cell % self.cols) as u32), cell / self.cols + 1)
    }

    /// The cell with a name such as `c3`, in either case.
    pub fn cell_named(&self, name: &str) -> Option<usize> {
        let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
        let col = (0..self.cols).find(|&col| column_name(col as u32).eq_ignore_ascii_case(letters))?;
        self.cell_at(digits.parse::<usize>().ok()?.checked_sub(1)?, col)
    }

    pub(super) fn symbol(&self, cell: usize) -> char {
        self.owner(cell).map_or('.', |owner| ['x', 'o'][owner as usize])
    }

    /// As a position writes it, after the word `hex`.
    pub(super) fn spell(&self) -> String {
        if *self == self.cleared() {
            return format!("{}x{}", self.rows, self.cols);
        }
        let symbols: Vec<char> = self.cells().map(|cell| self.symbol(cell)).collect();
        symbols.chunks(self.cols).map(String::from_iter).collect::<Vec<_>>().join("/")
    }
}
