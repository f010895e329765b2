//! The best cut of a board into strips.
//!
//! The vertical player gives up her moves between strips. Each horizontal run goes whole to the strip above it
//! or to the strip below, so her opponent loses no move; or a whole row is the middle of a strip of three. A
//! dynamic programme over the rows finds the cut with the greatest total mean.

use super::frame::{Cells, Frame};
use super::strips::{Shape, Strips};
use bouton_core::base::Limited;
use bouton_core::search::Search;

/// The most ways to share out one row that are tried.
const WAYS: usize = 16;

#[derive(Clone, Copy)]
pub struct Cut<C> {
    /// The cells that open a strip with the row below them.
    pub down: C,
    /// One bit for each row that is the middle of a strip.
    pub middles: u64,
}

impl<C: Cells> Cut<C> {
    /// Each strip that has cells, with the row of its top counted from 1: row 0 is above the board.
    pub fn strips(&self, frame: &Frame<C>, empty: C) -> impl Iterator<Item = (usize, Shape)> {
        let row = move |set, index: usize| {
            if (1..=frame.rows).contains(&index) { frame.row(set, index - 1) } else { 0 }
        };
        let middle = move |index: usize| self.middles >> index & 1 == 1;
        let strip = move |top: usize| {
            let third = if middle(top) { row(empty & !self.down, top + 2) << (2 * frame.cols) } else { 0 };
            (top, row(empty & self.down, top) | row(empty & !self.down, top + 1) << frame.cols | third)
        };
        (0..=frame.rows)
            .filter(move |&top| top == 0 || !middle(top - 1))
            .map(strip)
            .filter(|&(_, shape)| shape != 0)
    }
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
    fn lay_out(&mut self, over: u64, cells: u64, under: u64) {
        (self.cells, self.ways, self.down[0]) = (cells, 1, 0);
        let mut rest = cells;
        while rest != 0 {
            let run = rest & !rest.wrapping_add(rest & rest.wrapping_neg());
            rest ^= run;
            if run & under != 0 && (run & over == 0 || self.ways == WAYS) {
                self.down[..self.ways].iter_mut().for_each(|down| *down |= run);
            } else if run & under != 0 {
                (0..self.ways).for_each(|way| self.down[self.ways + way] = self.down[way] | run);
                self.ways *= 2;
            }
        }
    }
}

/// Two blank rows lie above the board and two below.
const MARGIN: usize = 2;

/// The table of the dynamic programme for the board last planned.
pub struct Planner {
    pub strips: Strips,
    cols: usize,
    rows: Vec<Row>,
    /// How many rows of the table are up to date, and the depth of the strips that they were made for.
    planned: (usize, usize),
}

/// The means of the strips from the ways of one row to the ways of a lower one.
struct Links<'a> {
    strips: &'a mut Strips,
    search: &'a mut Search,
    cols: usize,
}

impl Links<'_> {
    /// The shape of a strip less its top row. `middle` is the row between, if there is one.
    fn base(&self, middle: Option<u64>, bottom: &Row, way: usize) -> Shape {
        let up = bottom.cells ^ bottom.down[way];
        middle.map_or(up, |middle| middle | up << self.cols) << self.cols
    }

    /// The best total of a strip on `base` and all above it.
    #[inline]
    fn best(&mut self, top: &Row, base: Shape) -> Limited<i32> {
        self.strips.best(self.search, base, &top.down[..top.ways], &top.above)
    }

    fn descend(&mut self, far: &Row, near: &Row, row: &mut Row) -> Limited<()> {
        for way in 0..row.ways {
            row.above[way] = self.best(near, self.base(None, row, way))?;
            if self.strips.depth == 3 && near.cells != 0 {
                row.above[way] = row.above[way].max(self.best(far, self.base(Some(near.cells), row, way))?);
            }
        }
        Ok(())
    }
}

impl Planner {
    pub fn new<C>(frame: &Frame<C>, strips: Strips) -> Planner {
        Planner { strips, cols: frame.cols, rows: vec![BLANK; frame.rows + 2 * MARGIN], planned: (0, 0) }
    }

    /// The greatest total mean of a cut. The rows above the first change since the last board are kept.
    pub fn plan<C: Cells>(&mut self, search: &mut Search, frame: &Frame<C>, empty: C) -> Limited<i32> {
        let mut kept = if self.planned.1 == self.strips.depth { self.planned.0 } else { 0 };
        for row in 0..frame.rows {
            let cells = frame.row(empty, row);
            if std::mem::replace(&mut self.rows[MARGIN + row].cells, cells) != cells {
                kept = kept.min(row.saturating_sub(1));
            }
        }
        self.planned = (kept, self.strips.depth);
        let mut links = Links { strips: &mut self.strips, search, cols: self.cols };
        for index in MARGIN + kept..=MARGIN + frame.rows {
            let [far, near, row, under] = &mut self.rows[index - 2..index + 2] else { unreachable!() };
            row.lay_out(near.cells, row.cells, under.cells);
            links.descend(far, near, row)?;
            self.planned.0 += 1;
        }
        Ok(self.rows[MARGIN + frame.rows].above[0])
    }

    /// The cut that reaches the total of `plan`.
    pub fn cut<C: Cells>(&mut self, search: &mut Search, frame: &Frame<C>) -> Limited<Cut<C>> {
        let links = Links { strips: &mut self.strips, search, cols: self.cols };
        let mut cut = Cut { down: C::zero(), middles: 0 };
        let mut index = MARGIN + frame.rows;
        let mut way = 0;
        'rows: while index >= MARGIN {
            let row = &self.rows[index];
            let near = &self.rows[index - 1];
            if index < MARGIN + frame.rows {
                cut.down = cut.down | C::truncate(row.down[way].into()) << ((index - MARGIN) * frame.cols);
            }
            for (height, middle) in [(1, None), (2, Some(near.cells))] {
                let top = &self.rows[index - height];
                let base = links.base(middle, row, way);
                for earlier in 0..top.ways {
                    if top.above[earlier] + links.strips.mean(links.search, top.down[earlier] | base)?
                        == row.above[way]
                    {
                        cut.middles |= middle.map_or(0, |_| 1 << (index - 1 - MARGIN));
                        (index, way) = (index - height, earlier);
                        continue 'rows;
                    }
                }
            }
            unreachable!("each total of the plan comes from a strip");
        }
        Ok(cut)
    }
}
