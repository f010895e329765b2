//! A rectangle of symbols.
//!
//! Cell (row, column) is bit `row * cols + column`. Each cell holds a code from 0 to 15, one bit in each
//! plane. Code 0 is a wall: it takes part in no move.

use super::description::Description;
use crate::error::Checked;
use crate::text;

pub const MOST_CELLS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Board {
    pub rows: u8,
    pub cols: u8,
    pub planes: [u128; 4],
}

/// Whether cells are joined to those beside them, and to those above and below them.
#[derive(Clone, Copy, Default)]
pub struct Joins {
    pub across: bool,
    pub down: bool,
}

/// The positions of the set bits, lowest first.
pub fn bits(mut set: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

/// The position of the set bit that has `count` others below it, found by halving.
pub fn nth_bit(set: u128, count: u32) -> u32 {
    let lower = (set as u64).count_ones();
    let is_low = count < lower;
    let base = if is_low { 0 } else { 64 };
    let word = if is_low { set as u64 } else { (set >> 64) as u64 };
    let count = if is_low { count } else { count - lower };
    let below = |at: u32| (word & ((1 << at) - 1)).count_ones();
    let mut at = 0;
    for half in [32, 16, 8, 4, 2, 1] {
        at += half * u32::from(below(at + half) <= count);
    }
    base + at
}

/// The lowest `count` bits, for a count from 1 to 128.
pub fn low(count: u32) -> u128 {
    u128::MAX >> (128 - count)
}

/// A shift that loses all 128 bits is allowed: it is the step to the next row of a 1 by 128 board.
pub fn forward(set: u128, by: u32) -> u128 {
    set.unbounded_shl(by)
}

pub fn back(set: u128, by: u32) -> u128 {
    set.unbounded_shr(by)
}

/// For each width, the first cell of every row.
const FIRST_COLUMN: [u128; MOST_CELLS + 1] = {
    let mut table = [0; MOST_CELLS + 1];
    let mut cols = 1;
    while cols <= MOST_CELLS {
        let mut cell = 0;
        while cell < MOST_CELLS {
            table[cols] |= 1 << cell;
            cell += cols;
        }
        cols += 1;
    }
    table
};

impl Board {
    pub fn walls(rows: usize, cols: usize) -> Checked<Board> {
        ensure!((1..=MOST_CELLS).contains(&rows.saturating_mul(cols)), "a board has 1 to {MOST_CELLS} cells");
        Ok(Board { rows: rows as u8, cols: cols as u8, planes: [0; 4] })
    }

    pub fn width(&self) -> u32 {
        self.cols.into()
    }

    pub fn cells(&self) -> u32 {
        u32::from(self.rows) * self.width()
    }

    pub fn all(&self) -> u128 {
        low(self.cells())
    }

    /// The cells of the first `rows` rows and `cols` columns.
    pub fn corner(&self, rows: u32, cols: u32) -> u128 {
        self.columns(cols) & low(rows * self.width())
    }

    /// The cells of the first `cols` columns, and perhaps some below the board.
    pub fn columns(&self, cols: u32) -> u128 {
        FIRST_COLUMN[usize::from(self.cols)].wrapping_mul(low(cols))
    }

    pub fn live(&self) -> u128 {
        self.planes.iter().fold(0, |live, plane| live | plane)
    }

    pub fn code(&self, cell: u32) -> u8 {
        (0..4).map(|plane| ((self.planes[plane] >> cell & 1) as u8) << plane).sum()
    }

    /// The cells that hold `code`, which is not 0.
    pub fn holding(&self, code: u8) -> u128 {
        (0..4).fold(!0, |set, plane| {
            set & if code >> plane & 1 == 1 { self.planes[plane] } else { !self.planes[plane] }
        })
    }

    pub fn put(&mut self, cells: u128, code: u8) {
        for (index, plane) in self.planes.iter_mut().enumerate() {
            *plane = if code >> index & 1 == 1 { *plane | cells } else { *plane & !cells };
        }
    }

    /// The board with walls everywhere but on `cells`.
    pub fn only(&self, cells: u128) -> Board {
        Board { planes: self.planes.map(|plane| plane & cells), ..*self }
    }

    /// The board with its first live cell, of which there must be one, moved up to the first row.
    pub fn raised(&self) -> Board {
        let above = self.live().trailing_zeros() / self.width() * self.width();
        Board { planes: self.planes.map(|plane| plane >> above), ..*self }
    }

    /// A small board with the number of its ruleset, whole, in 16 bytes.
    pub fn short_key(&self, rules: usize) -> Option<[u64; 2]> {
        let [a, b, c, d] = self.planes;
        let size = u64::from(self.rows) << 8 | u64::from(self.cols);
        ((a | b) >> 48 | c | d == 0 && rules >> 16 == 0)
            .then_some([a as u64 | size << 48, b as u64 | (rules as u64) << 48])
    }

    /// A board of a new size, each plane made from the old one.
    #[inline]
    fn remake(&self, rows: u32, cols: u32, make: impl Fn(u128) -> u128) -> Board {
        let plane = |index: usize| if self.planes[index] == 0 { 0 } else { make(self.planes[index]) };
        Board { rows: rows as u8, cols: cols as u8, planes: [plane(0), plane(1), plane(2), plane(3)] }
    }

    /// The smallest rectangle that holds every live cell, of which there must be one.
    pub fn cropped(&self) -> Board {
        let live = self.live();
        let width = self.width();
        let top = live.trailing_zeros() / width;
        let bottom = live.ilog2() / width;
        let columns = (top..bottom + 1).fold(0, |set, row| set | live >> (row * width)) & low(width);
        let left = columns.trailing_zeros();
        let cols = columns.ilog2() + 1 - columns.trailing_zeros();
        self.remake(bottom + 1 - top, cols, |plane| {
            if cols == width {
                return plane >> (top * width);
            }
            (top..bottom + 1)
                .fold(0, |new, row| new | (plane >> (row * width + left) & low(cols)) << ((row - top) * cols))
        })
    }

    pub fn transposed(&self) -> Board {
        let rows = u32::from(self.rows);
        let cols = self.width();
        self.remake(cols, rows, |plane| {
            if rows == 1 || cols == 1 {
                return plane;
            }
            // Each row, last first, is spread down the first column and pushes the others along.
            (0..rows).rev().fold(0, |new, row| {
                let mut line = (plane >> (row * cols) & low(cols)) as u64;
                let mut spread = new << 1;
                while line != 0 {
                    spread |= 1 << (line.trailing_zeros() * rows);
                    line &= line - 1;
                }
                spread
            })
        })
    }

    /// The rows in the opposite order.
    pub fn upside_down(&self) -> Board {
        let rows = u32::from(self.rows);
        let cols = self.width();
        self.remake(rows, cols, |plane| {
            (0..rows).fold(0, |new, row| forward(new, cols) | plane >> (row * cols) & low(cols))
        })
    }

    pub fn half_turned(&self) -> Board {
        self.remake(self.rows.into(), self.width(), |plane| plane.reverse_bits() >> (128 - self.cells()))
    }

    /// The board, upside down, from right to left, and both.
    pub fn flips(&self) -> [Board; 4] {
        let flipped = self.upside_down();
        [*self, flipped, flipped.half_turned(), self.half_turned()]
    }

    /// The board under each reflection: bit 2 of the index transposes, and then bit 0 flips the rows and bit 1 the
    /// columns.
    pub fn reflections(&self) -> [Board; 8] {
        let [a, b, c, d] = self.flips();
        let [e, f, g, h] = self.transposed().flips();
        [a, b, c, d, e, f, g, h]
    }

    pub fn cell_name(&self, cell: u32) -> String {
        text::cell_name((cell / self.width()) as usize, (cell % self.width()) as usize)
    }

    pub fn describe(&self, description: &mut Description) {
        description.number(self.cols.into());
        description.bytes(&(0..self.cells()).map(|cell| self.code(cell)).collect::<Vec<u8>>());
    }

    /// The connected classes of live cells, by their first cells.
    pub fn classes(&self, joins: Joins) -> impl Iterator<Item = u128> + use<> {
        let mut rest = self.live();
        let width = self.width();
        let joined_right = if joins.across { rest & (rest & !FIRST_COLUMN[width as usize]) >> 1 } else { 0 };
        let joined_up = if joins.down { rest & forward(rest, width) } else { 0 };
        std::iter::from_fn(move || {
            let mut class = rest & rest.wrapping_neg();
            let mut before = 0;
            while class != before {
                before = class;
                // A carry runs through all the cells that are joined on to the right.
                class |= (class & joined_right).wrapping_add(joined_right) ^ joined_right;
                if joined_up == 0 {
                    break;
                }
                class |= class >> 1 & joined_right;
                class |= forward(class, width) & joined_up | back(class & joined_up, width);
            }
            rest &= !class;
            (class != 0).then_some(class)
        })
    }
}
