//! Which move to try first.
//!
//! Counts decide: the moves that each player has room for, and those that the other can never take. Ties go to
//! fixed favourite squares. These make the winner follow one plan in all lines, so that lines meet again in the
//! table, which shrinks a proof more than finer judgement of each position does.

use super::frame::{Cells, Frame};

/// What one count is worth: more than any difference between squares nearby.
const COUNT: i32 = 128;

pub struct Order<C> {
    /// For each top cell of a move: how it is liked, and what the move covers in the opponent's frame.
    squares: Vec<(i32, C)>,
}

impl<C: Cells> Order<C> {
    pub fn new(frame: &Frame<C>) -> Self {
        let square = |(row, col): (usize, usize)| {
            // The favourites lie on a lattice, one column in from a side and flush with an end, outermost first.
            let inward = col.min(frame.cols - 1 - col) as i32;
            let along = row.min(frame.rows - 2 - row) as i32;
            let lattice = 50 * (inward % 2) + 24 * (1 - along % 2);
            let liking = lattice - 4 * inward - 2 * along - 20 * i32::from(inward == 0);
            (liking, C::truncate(3) << (col * frame.rows + row))
        };
        Order { squares: itertools::iproduct!(0..frame.rows - 1, 0..frame.cols).map(square).collect() }
    }

    /// What the move with this top cell covers in the opponent's frame.
    pub fn turned(&self, top: C) -> C {
        self.squares[top.trailing_zeros() as usize].1
    }

    /// How much the mover likes a move. `frames` and `boards` are hers and then her opponent's, after the move.
    #[inline]
    pub fn promise(&self, frames: [&Frame<C>; 2], boards: [C; 2], top: C) -> i32 {
        // Horizontal dominoes in one player's frame are the other player's moves.
        let moves = |frame: &Frame<C>, empty: C| {
            frame.room_across(empty) + frame.room_across(empty & !frame.up(empty) & !frame.down(empty))
        };
        COUNT * (moves(frames[1], boards[1]) - moves(frames[0], boards[0]))
            + self.squares[top.trailing_zeros() as usize].0
    }
}
