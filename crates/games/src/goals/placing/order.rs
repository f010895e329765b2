//! The order in which the search tries the moves of a placing game.

use super::frame::Frame;
use super::turn::Turn;
use crate::kit::Word;

/// What a live set through a move's cell counts, by the number of cells that it lacks: her own, and her opponent's.
const WEIGHTS: [[i32; 8]; 2] = [[0, 0, 16, 8, 4, 2, 1, 1], [0, 0, 12, 6, 3, 2, 1, 1]];

/// How good a move looks.
#[inline]
pub fn promise<W: Word>(frame: &Frame<W>, turn: &Turn<W>, cell: W, _: &Turn<W>) -> i32 {
    let mut promise = 0;
    for (side, player) in [turn.mover, turn.mover.opponent()].into_iter().enumerate() {
        for &set in &frame.through[player as usize][cell.trailing_zeros() as usize] {
            let lacking = (set & turn.empty).count_ones().min(7) as usize;
            promise += WEIGHTS[side][lacking] * i32::from((set & turn.stones[1 - side]).is_zero());
        }
    }
    promise
}
