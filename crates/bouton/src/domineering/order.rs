//! What the network is shown of a board and its moves.

use super::engine::{Engine, Turn};
use super::frame::{Cells, Frame};
use super::network::{OF_BOARD, REACH, Sight, WINDOW_COLS};
use super::packing::margin;
use super::strips::PRECISION;
use crate::error::Limited;
use crate::search::Search;

/// Means are shown in eighths.
const COARSER: u32 = PRECISION - 3;

fn input(count: i32) -> i16 {
    count.clamp(-32, 32) as i16
}

/// For the mover and the opponent: how many moves fit, how many fit where the other can never play, and the
/// margin of a packing.
#[inline(always)]
fn counts<C: Cells>(frames: &[Frame<C>; 2], boards: [C; 2]) -> [i32; 6] {
    let [ours, theirs] = [0, 1].map(|side| {
        let (frame, empty) = (&frames[side], boards[side]);
        [frame.room_across(empty), frame.room_across(empty & !frame.up(empty) & !frame.down(empty))]
    });
    [ours[0], theirs[0], ours[1], theirs[1], margin(&frames[0], boards[0]), margin(&frames[1], boards[1])]
}

impl<C: Cells> Engine<C> {
    /// Lists each move's top cell and sight in `self.sights`, and returns the inputs that describe the board.
    /// `mean` is the total of the mover's planner, which has just planned this board if it has strips.
    pub(super) fn survey(
        &mut self,
        search: &mut Search,
        turn: Turn<C>,
        mean: Option<i32>,
    ) -> Limited<[i16; OF_BOARD]> {
        let frames = [self.frames[turn.side], self.frames[1 - turn.side]];
        let (frame, before) = (&frames[0], counts(&frames, [turn.ours, turn.theirs]));
        if mean.is_some() {
            self.planner(turn.side).prepare(search)?;
        }
        self.sights.clear();
        let (mut lines, tops) = ([0u64; 2 * REACH + 2], frame.moves(turn.ours));
        for next_row in 0..frame.rows + REACH {
            lines.rotate_left(1);
            lines[2 * REACH + 1] =
                if next_row < frame.rows { frame.row(turn.ours, next_row) << REACH } else { 0 };
            let Some(row) = next_row.checked_sub(REACH + 1) else { continue };
            for col in frame.row(tops, row).each().map(|cell| cell.trailing_zeros() as usize) {
                let cell = row * frame.cols + col;
                let theirs = turn.theirs ^ C::truncate(3) << (col * frame.rows + row);
                let after = counts(&frames, [turn.ours ^ frame.dominoes(C::one() << cell), theirs]);
                let [a, b, c, d, e, f] = std::array::from_fn(|index| input(after[index] - before[index]));
                let cut = match mean {
                    Some(mean) => input((self.planner(turn.side).after(search, row, col)? - mean) >> COARSER),
                    None => 0,
                };
                // Strips pair off lines from an edge, so it matters whether those on each side are even or odd.
                let (below, beyond) = (frame.rows - 2 - row, frame.cols - 1 - col);
                let [g, h, i, j] = [!(row | below), row & below, !(col | beyond), col & beyond]
                    .map(|bits| (bits & 1) as i16);
                let window = lines.map(|line| (line >> col) as u8 % (1 << WINDOW_COLS));
                self.sights.push((cell as u8, Sight { window, inputs: [a, b, c, d, e, f, cut, g, h, i, j] }));
            }
        }
        let depth = self.planner(turn.side).strips.depth;
        let mean = mean.map_or(0, |mean| input((mean >> COARSER) + 8));
        Ok([
            1,
            input(turn.ours.count() - 40),
            input(before[4] + 6),
            mean,
            (depth == 0).into(),
            (depth == 3).into(),
        ])
    }
}
