//! A guess at how much larger a proof is after one move than after another, from tables of the cells around the move.

use super::Estimate;
use crate::boards::domineering::frame::{Cells, View, Views};

pub const TABLES: usize = 6;

const WINDOW: usize = 1 << 12;
const COLUMNS: usize = 4 * WINDOW;
const GAINS: usize = COLUMNS + (1 << 8);
pub const COUNT: usize = GAINS + (1 << 8);

/// A weight of 1 takes this much from an estimate.
pub const GRAIN: Estimate = 2;

/// Gives each move's top cell, and its place in each table.
#[inline(always)]
pub fn each_move<C: Cells>(views: &Views<C>, view: View<C>, mut visit: impl FnMut(u32, [usize; TABLES])) {
    let frame = &views.frames[view.side];
    let turned = &views.frames[1 - view.side];
    let row = |index: usize| if index < frame.rows { frame.row(view.ours, index) } else { 0 };
    let lead = views.lead(view);
    let stage = (view.ours.count() as usize / 8).min(15);
    let mut rows = [0, 0, row(0), row(1)];
    for y in 0..frame.rows - 1 {
        rows = [rows[1], rows[2], rows[3], row(y + 2)];
        for x in (rows[1] & rows[2]).places() {
            let top = (y * frame.cols) as u32 + x;
            // Seven cells of each row, with the move in the middle.
            let [over, upper, lower, under] = rows.map(|row| row << 3 >> x & 0x7f);
            let lanes = over | upper << 16 | lower << 32 | under << 48;
            let three_columns = |from: u32| {
                let gathered =
                    (lanes >> from & 0x7_0007_0007_0007).wrapping_mul(1 << 48 | 1 << 35 | 1 << 22 | 1 << 9);
                (gathered >> 48) as usize % WINDOW
            };
            let beside = |row: u64| (row & 7 | row >> 4 << 3) as usize;
            let column = (turned.row(view.theirs, x as usize) << 3 >> y) as usize & 0xff;
            let gain = (views.lead(views.after_move(view, top)) - lead + 6).clamp(0, 15) as usize;
            visit(
                top,
                [
                    three_columns(1),
                    WINDOW + three_columns(2),
                    2 * WINDOW + three_columns(3),
                    3 * WINDOW + (beside(upper) | beside(lower) << 6),
                    COLUMNS + column,
                    GAINS + 16 * stage + gain,
                ],
            );
        }
    }
}

pub struct Policy(Vec<i8>);

impl Policy {
    pub fn read(bytes: &[u8]) -> Policy {
        Policy(bytes.iter().map(|&byte| byte as i8).collect())
    }

    /// Gives each move's top cell and its handicap, of which only the differences have a meaning.
    #[inline(always)]
    pub fn each_handicap<C: Cells>(
        &self,
        views: &Views<C>,
        view: View<C>,
        mut visit: impl FnMut(u32, Estimate),
    ) {
        each_move(views, view, |top, places| {
            let merit: Estimate = places.into_iter().map(|place| Estimate::from(self.0[place])).sum();
            visit(top, -GRAIN * merit);
        });
    }
}
