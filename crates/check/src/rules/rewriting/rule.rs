//! One rewrite rule: a rectangle of live cells, and what it becomes.

use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::symbols::Symbols;

pub struct Rule {
    pub from: Board,
    pub to: Board,
    /// Each bit of the pattern's codes.
    tests: Vec<Bit>,
    /// Each bit that the rule changes.
    flips: Vec<Bit>,
    /// The right-hand side as written, without its slashes.
    spelt: Vec<u8>,
}

/// One plane of one cell of the pattern.
struct Bit {
    row: u32,
    col: u32,
    plane: u8,
    is_set: bool,
}

impl Bit {
    fn plane(&self) -> usize {
        usize::from(self.plane % 4)
    }

    /// How far it lies from the pattern's top left cell, on a board on which the pattern fits.
    fn offset(&self, board: &Board) -> u32 {
        self.row.wrapping_mul(board.width()).wrapping_add(self.col)
    }
}

impl Rule {
    pub fn read(symbols: &Symbols, from: &str, to: &str) -> Checked<Rule> {
        let spelt = to.bytes().filter(|&symbol| symbol != b'/').collect();
        let from = symbols.board(from)?;
        let to = symbols.board(to)?;
        ensure!(from.rows == to.rows && from.cols == to.cols, "the sides of a rule differ in shape");
        let mut rule = Rule { from, to, tests: Vec::new(), flips: Vec::new(), spelt };
        for plane in 0..symbols.planes() {
            let bit = |cell: u32| Bit {
                row: cell / from.width(),
                col: cell % from.width(),
                plane: plane as u8,
                is_set: from.planes[plane] >> cell & 1 == 1,
            };
            rule.tests.extend((0..from.cells()).map(bit));
            rule.flips.extend(bits(from.planes[plane] ^ to.planes[plane]).map(bit));
        }
        Ok(rule)
    }

    /// Where the top left cell of the pattern can lie.
    #[inline]
    pub fn places(&self, board: &Board) -> u128 {
        if board.rows < self.from.rows || board.cols < self.from.cols {
            return 0;
        }
        // Below the board there are walls, which no pattern matches.
        let mut places = board.columns(board.width() - self.from.width() + 1);
        for test in &self.tests {
            let plane = board.planes[test.plane()];
            let passing = if test.is_set { plane } else { !plane };
            places &= passing >> test.offset(board);
        }
        places
    }

    /// Plays the rule at one of its places.
    #[inline]
    pub fn apply(&self, board: &mut Board, at: u32) {
        for flip in &self.flips {
            board.planes[flip.plane()] ^= 1 << (at + flip.offset(board));
        }
    }

    /// The names of the cells that change, those that become `.` first, and the symbols that are written there.
    pub fn changes(&self, board: &Board, at: u32) -> (String, String) {
        let width = self.from.width();
        let mut changed: Vec<u32> =
            (0..self.from.cells()).filter(|&i| self.from.code(i) != self.to.code(i)).collect();
        changed.sort_by_key(|&i| self.spelt[i as usize] != b'.');
        let name = |&i: &u32| board.cell_name(at + i / width * board.width() + i % width);
        let cells: Vec<String> = changed.iter().map(name).collect();
        let symbols = changed.iter().map(|&i| char::from(self.spelt[i as usize])).collect();
        (cells.join("-"), symbols)
    }
}
