//! A board as one player sees it: turned so that this player is the vertical one.

use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

use bouton_core::state::{Grid, first_cells};

/// A set of cells.
pub trait Cells: PrimInt + Hash + Default + Into<u128> + AsPrimitive<u64> + Send + Sync {
    fn truncate(set: u128) -> Self;

    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    /// Each cell, as a set, in reading order.
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let all = Some(self).filter(|all| !all.is_zero())?;
            self = all & (all - Self::one());
            Some(all ^ self)
        })
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }
}

impl Cells for u64 {
    fn truncate(set: u128) -> u64 {
        set as u64
    }
}

impl Cells for u128 {
    fn truncate(set: u128) -> u128 {
        set
    }
}

/// The geometry of a grid with at least two rows.
#[derive(Clone, Copy)]
pub struct Frame<C> {
    pub grid: Grid,
    pub rows: usize,
    pub cols: usize,
    /// All but the first column.
    inner: C,
}

impl<C: Cells> Frame<C> {
    pub fn new(grid: Grid) -> Self {
        let inner = C::truncate(first_cells(grid.area()) & !grid.left_edge());
        Frame { grid, rows: grid.rows() as usize, cols: grid.cols() as usize, inner }
    }

    /// The same frame, whose width the compiler then knows.
    #[inline(always)]
    pub fn of_width<const COLS: usize>(&self) -> Self {
        Frame { cols: COLS, ..*self }
    }

    /// The cells just above those of the set.
    pub fn up(&self, set: C) -> C {
        set >> self.cols
    }

    /// The cells just below, perhaps off the board.
    pub fn down(&self, set: C) -> C {
        set << self.cols
    }

    pub fn left(&self, set: C) -> C {
        (set & self.inner) >> 1
    }

    pub fn right(&self, set: C) -> C {
        set << 1 & self.inner
    }

    pub fn beside(&self, set: C) -> C {
        self.left(set) | self.right(set)
    }

    /// The vertical dominoes with these top cells.
    pub fn dominoes(&self, tops: C) -> C {
        tops | self.down(tops)
    }

    /// The top cells of the vertical moves.
    pub fn moves(&self, empty: C) -> C {
        empty & self.up(empty)
    }

    /// The top cells of the most vertical dominoes that fit in the set, each as high as it can lie.
    #[inline(always)]
    pub fn stack(&self, set: C) -> C {
        let mut open = self.moves(set);
        let mut tops = C::zero();
        while !open.is_zero() {
            // A fixed number of rounds is quicker than a test after each.
            for _ in 0..3 {
                let highest = open & !self.down(open);
                tops = tops | highest;
                open = open & !self.dominoes(highest);
            }
        }
        tops
    }

    /// How many horizontal dominoes fit in the set.
    pub fn room_across(&self, set: C) -> i32 {
        // Adding the start of a run carries through it, which picks out the runs that start on even cells.
        let open = set & self.left(set);
        let even = C::max_value() / C::truncate(3);
        let from_even = open & !(open + (open & !(open << 1) & even));
        (from_even & even | open & !from_even & !even).count()
    }

    pub fn row(&self, set: C, row: usize) -> u64 {
        (set >> (row * self.cols)).as_() & u64::MAX >> (64 - self.cols)
    }

    /// The set, flipped top to bottom, turned half round, and flipped left to right. Each undoes itself.
    pub fn images(&self, set: C) -> [C; 4] {
        let flipped = (0..self.rows)
            .fold(C::zero(), |image, row| self.down(image) | C::truncate(self.row(set, row).into()));
        let turn = |set: C| set.reverse_bits() >> (size_of::<C>() * 8 - self.rows * self.cols);
        [set, flipped, turn(set), turn(flipped)]
    }

    /// Where a cell lies in the opponent's frame.
    pub fn transposed_cell(&self, cell: C) -> C {
        let cell = cell.trailing_zeros();
        let cols = self.cols as u32;
        C::one() << ((cell % cols) as usize * self.rows + (cell / cols) as usize)
    }
}
