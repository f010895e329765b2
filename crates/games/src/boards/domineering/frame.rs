//! A board as one player sees it: turned so that this player is the vertical one.

use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt};

use bouton_core::state::{Grid, first_cells, ones};

/// A set of cells.
pub trait Cells: PrimInt + Hash + Default + Into<u128> + AsPrimitive<u64> + Send + Sync {
    fn truncate(set: u128) -> Self;

    fn count(self) -> i32 {
        ones(self) as i32
    }

    /// Each cell, as a set, in reading order.
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let all = Some(self).filter(|all| !all.is_zero())?;
            self = all & (all - Self::one());
            Some(all ^ self)
        })
    }

    /// The number of each cell, in reading order.
    fn places(self) -> impl Iterator<Item = u32> {
        self.each().map(Self::trailing_zeros)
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
    #[inline(always)]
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
}

/// A board as the *prover* sees it: the player whose win is to be proved.
#[derive(Clone, Copy)]
pub struct View<C> {
    /// Her frame; the opponent's is the other.
    pub side: usize,
    /// The empty cells in her frame, and in the opponent's.
    pub ours: C,
    pub theirs: C,
}

impl<C> View<C> {
    /// The same board, with the other player as the prover.
    pub fn swapped(self) -> View<C> {
        View { side: 1 - self.side, ours: self.theirs, theirs: self.ours }
    }
}

/// Both players' frames of one grid.
pub struct Views<C> {
    pub frames: [Frame<C>; 2],
    /// For each side and cell, the same cell in the other frame.
    turned: [Vec<C>; 2],
}

impl<C: Cells> Views<C> {
    pub fn new(grid: Grid) -> Views<C> {
        let frames = [grid, grid.transposed()].map(Frame::new);
        let turned = frames.each_ref().map(|frame| {
            let cells = itertools::iproduct!(0..frame.rows, 0..frame.cols);
            cells.map(|(row, col)| C::one() << (col * frame.rows + row)).collect()
        });
        Views { frames, turned }
    }

    pub fn view(&self, side: usize, empty: u128) -> View<C> {
        View { side, ours: C::truncate(empty), theirs: C::truncate(self.frames[side].grid.transpose(empty)) }
    }

    /// Where a cell of one side's frame lies in the other.
    #[inline]
    pub fn turn(&self, side: usize, cell: C) -> C {
        self.turned[side][cell.trailing_zeros() as usize]
    }

    /// After the prover's move with this top cell.
    #[inline(always)]
    pub fn after_move(&self, view: View<C>, top: u32) -> View<C> {
        let turned = self.turned[view.side][top as usize];
        View {
            side: view.side,
            ours: view.ours ^ self.frames[view.side].dominoes(C::one() << top as usize),
            theirs: view.theirs ^ (turned | turned << 1),
        }
    }

    /// The left cells of the opponent's moves.
    pub fn replies(&self, view: View<C>) -> C {
        view.ours & self.frames[view.side].left(view.ours)
    }

    /// After the opponent's move with this left cell.
    #[inline]
    pub fn after_reply(&self, view: View<C>, left: C) -> View<C> {
        let turned = self.turn(view.side, left);
        View {
            side: view.side,
            ours: view.ours ^ (left | left << 1),
            theirs: view.theirs ^ self.frames[1 - view.side].dominoes(turned),
        }
    }

    /// How many dominoes the opponent has room for, and how many of them the prover can never take.
    #[inline(always)]
    pub fn room_against(&self, view: View<C>) -> [i32; 2] {
        let frame = &self.frames[view.side];
        let empty = view.ours;
        [frame.room_across(empty), frame.room_across(empty & !frame.up(empty) & !frame.down(empty))]
    }

    /// By how much the prover leads in those two counts together.
    #[inline(always)]
    pub fn lead(&self, view: View<C>) -> i32 {
        let [room, safe] = self.room_against(view.swapped());
        let [their_room, their_safe] = self.room_against(view);
        room + safe - their_room - their_safe
    }
}
