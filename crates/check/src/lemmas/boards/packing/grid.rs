//! Sets of cells of a Domineering board. A vertical domino is named by its top cell, and a block by its top left.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr, Sub};

use crate::meaning::board::Board;

/// A set of cells, in a word of 64 bits where that is enough.
pub trait Cells:
    Copy
    + Eq
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The same cells, which must fit.
    fn narrowed(cells: u128) -> Self;

    fn any(self) -> bool {
        self != 0.into()
    }

    fn within(self, other: Self) -> bool {
        !(self & !other).any()
    }

    fn count(self) -> u32 {
        self.into().count_ones()
    }
}

impl Cells for u64 {
    fn narrowed(cells: u128) -> u64 {
        cells as u64
    }
}

impl Cells for u128 {
    fn narrowed(cells: u128) -> u128 {
        cells
    }
}

pub struct Areas<C> {
    pub safe: C,
    pub blocks: C,
    pub others: C,
}

/// The cells above safe dominoes, and those below, that are their shifts.
pub struct Shifts<C> {
    pub above: C,
    pub below: C,
}

pub struct Grid<C> {
    pub empty: C,
    pub exposed: C,
    past_first_column: C,
    /// The width less 1. A row may be as long as the word, and no one shift can be.
    stride: u32,
}

impl<C: Cells> Grid<C> {
    #[inline(always)]
    pub fn of(board: &Board) -> Grid<C> {
        let empty = C::narrowed(board.live());
        let past_first_column = C::narrowed(board.all() & !board.columns(1));
        let grid = Grid { empty, exposed: empty, past_first_column, stride: board.width() - 1 };
        Grid { exposed: empty & grid.beside(empty), ..grid }
    }

    pub fn left(&self, set: C) -> C {
        (set & self.past_first_column) >> 1
    }

    pub fn right(&self, set: C) -> C {
        set << 1 & self.past_first_column
    }

    pub fn up(&self, set: C) -> C {
        set >> self.stride >> 1
    }

    pub fn down(&self, set: C) -> C {
        set << self.stride << 1
    }

    pub fn beside(&self, set: C) -> C {
        self.left(set) | self.right(set)
    }

    /// The vertical dominoes that lie within the set.
    pub fn tops(&self, set: C) -> C {
        set & self.up(set)
    }

    /// The vertical dominoes that have a cell in the set.
    pub fn meeting(&self, set: C) -> C {
        set | self.up(set)
    }

    /// The cells of these vertical dominoes.
    pub fn dominoes(&self, tops: C) -> C {
        tops | self.down(tops)
    }

    /// The left cell of each pair of empty cells side by side.
    pub fn pairs(&self) -> C {
        self.empty & self.left(self.empty)
    }

    /// The blocks with no empty cell along their left side, or none along their right.
    pub fn walled_blocks(&self) -> C {
        !self.meeting(self.right(self.empty)) | !self.meeting(self.left(self.left(self.empty)))
    }
}
