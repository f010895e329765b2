//! A dynamic programme over the rows, which finds the cut with the greatest total mean.

use bouton_core::base::Limited;
use bouton_core::search::Search;

use super::Cut;
use super::means::{Means, TOO_LARGE};
use super::regions::{PRECISION, Shape, WIDEST, shape};
use crate::boards::domineering::frame::{Cells, Frame};

/// The most ways to share out one row that are tried.
const WAYS: usize = 16;

/// Two blank rows lie above the board and two below.
const MARGIN: usize = 2;

/// The most rows in a strip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Two,
    Three,
}

#[derive(Clone, Copy)]
struct Row {
    cells: u64,
    ways: usize,
    /// For each way to share out the row, the cells that go down,
    down: [u64; WAYS],
    /// and the best total of the strips above them.
    above: [i32; WAYS],
}

const BLANK: Row = Row { cells: 0, ways: 1, down: [0; WAYS], above: [0; WAYS] };

impl Row {
    /// A run with no vertical move on one side has nothing to gain there.
    #[inline(always)]
    fn lay_out(&mut self, over: u64, under: u64) {
        self.ways = 1;
        let mut forced = 0;
        let mut free = [0; WAYS.ilog2() as usize];
        let mut rest = self.cells;
        while rest != 0 {
            let run = rest & !(rest + (rest & rest.wrapping_neg()));
            rest ^= run;
            let goes_down = if run & under != 0 { run } else { 0 };
            if goes_down != 0 && run & over != 0 && self.ways < WAYS {
                free[self.ways.ilog2() as usize] = run;
                self.ways *= 2;
            } else {
                forced |= goes_down;
            }
        }
        self.down[0] = forced;
        for (index, run) in free.into_iter().enumerate() {
            for way in 0..1 << index {
                self.down[(1 << index) + way] = self.down[way] | run;
            }
        }
    }

    #[inline(always)]
    fn tops(&self) -> &[Shape] {
        &self.down[..self.ways]
    }

    /// The cells that go up, if the row is shared out in this way.
    #[inline(always)]
    fn up(&self, way: usize) -> u64 {
        self.cells ^ self.down[way]
    }
}

/// The table of the dynamic programme for the board last planned.
pub struct Planner {
    depth: Depth,
    rows: Vec<Row>,
    /// How many rows of the table are up to date.
    planned: usize,
}

impl Planner {
    pub fn new<C>(depth: Depth, frame: &Frame<C>) -> Planner {
        Planner { depth, rows: vec![BLANK; frame.rows + 2 * MARGIN], planned: 0 }
    }

    /// To be called when larger regions are allowed.
    pub fn forget(&mut self) {
        self.planned = 0;
    }

    /// Whether strips of three may end in this row. One with a blank row is no better than one of two.
    #[inline(always)]
    fn is_deep(&self, bottom: usize) -> bool {
        self.depth == Depth::Three && self.rows[bottom - 2..=bottom].iter().all(|row| row.cells != 0)
    }

    /// The greatest total mean of a cut. The rows above the first change since the last board are kept. A board that is too wide
    /// for strips is taken row by row.
    pub fn plan<C: Cells>(
        &mut self,
        search: &mut Search,
        means: &mut Means,
        frame: &Frame<C>,
        empty: C,
    ) -> Limited<i32> {
        if frame.cols > WIDEST {
            return Ok(-frame.room_across(empty) << PRECISION);
        }
        let mut rest = empty;
        for (index, row) in self.rows[MARGIN..][..frame.rows].iter_mut().enumerate() {
            let cells = frame.row(rest, 0);
            rest = frame.up(rest);
            let kept = if cells == row.cells { usize::MAX } else { index.saturating_sub(1) };
            self.planned = self.planned.min(kept);
            row.cells = cells;
        }
        for index in MARGIN + self.planned..=MARGIN + frame.rows {
            let is_deep = self.is_deep(index);
            let [far, near, row, under] = &mut self.rows[index - 2..index + 2] else { unreachable!() };
            row.lay_out(near.cells, under.cells);
            for way in 0..row.ways {
                let up = row.up(way);
                let mut best = means.best(search, shape([0, up, 0]), near.tops(), &near.above)?;
                if is_deep {
                    best =
                        best.max(means.best(search, shape([0, near.cells, up]), far.tops(), &far.above)?);
                }
                row.above[way] = best;
            }
            self.planned += 1;
        }
        Ok(self.rows[MARGIN + frame.rows].above[0])
    }

    /// The cut that reaches the total of `plan`, unless the board is too wide or each cut has a region that is too large.
    pub fn cut<C: Cells>(
        &self,
        search: &mut Search,
        means: &mut Means,
        frame: &Frame<C>,
    ) -> Limited<Option<Cut<C>>> {
        let mut cut = Cut { down: C::zero(), middles: 0 };
        let mut index = MARGIN + frame.rows;
        let mut way = 0;
        if frame.cols > WIDEST {
            return Ok(None);
        }
        'rows: while index >= MARGIN {
            let row = &self.rows[index];
            if index < MARGIN + frame.rows {
                cut.down = cut.down | C::truncate(row.down[way].into()) << ((index - MARGIN) * frame.cols);
            }
            // Where a strip of three has no better mean, it still has more of the prover's moves.
            let deep = self.is_deep(index).then(|| (2, shape([0, self.rows[index - 1].cells, row.up(way)])));
            for (height, base) in deep.into_iter().chain([(1, shape([0, row.up(way), 0]))]) {
                let top = &self.rows[index - height];
                for earlier in 0..top.ways {
                    let mean = means.get(search, top.down[earlier] | base)?;
                    if mean != TOO_LARGE && top.above[earlier] + mean == row.above[way] {
                        if height == 2 {
                            cut.middles |= 1 << (index - 1 - MARGIN);
                        }
                        index -= height;
                        way = earlier;
                        continue 'rows;
                    }
                }
            }
            return Ok(None);
        }
        Ok(Some(cut))
    }
}
