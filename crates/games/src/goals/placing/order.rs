//! The order in which the search tries the moves of a placing game. No verdict rests on it.
//!
//! The weights were fitted to the number of turns searched in Connect Four on six boards of at most 30 cells.

use super::frame::Frame;
use super::turn::Turn;
use crate::kit::Word;
use bouton_core::state::ones;

/// What a live set through the move's cell counts, by the number of cells that it lacks: her own, and her opponent's.
const SETS: [[i32; 8]; 2] = [[0, 0, 16, 8, 4, 2, 1, 1], [0, 0, 12, 10, 6, 2, 1, 1]];

/// A new threat that cannot be played yet: on a cell that she would get by following up, and on any other.
const GOOD_THREAT: i32 = 40;
const OTHER_THREAT: i32 = 4;
/// A move that forces the reply.
const FORCING: i32 = 20;
/// A move that lets her opponent block an old threat of hers.
const WASTING: i32 = -30;
/// A move on a cell that she would get by following up.
const FOLLOWING: i32 = 12;

/// How good a move looks.
#[inline]
pub fn promise<W: Word>(frame: &Frame<W>, turn: &Turn<W>, after: &Turn<W>) -> i32 {
    let cell = turn.empty ^ after.empty;
    let mut promise = 0;
    for (side, player) in [turn.mover, after.mover].into_iter().enumerate() {
        if (turn.live[side] & cell).is_zero() {
            continue;
        }
        for &set in &frame.through[player as usize][cell.trailing_zeros() as usize] {
            let lacking = ones(set & turn.empty).min(7) as usize;
            promise += SETS[side][lacking] * i32::from((set & turn.stones[1 - side]).is_zero());
        }
    }
    if frame.is_free { promise } else { promise + by_supports(frame, turn, after) }
}

#[inline]
fn by_supports<W: Word>(frame: &Frame<W>, turn: &Turn<W>, after: &Turn<W>) -> i32 {
    let count = |cells: W| ones(cells) as i32;
    let hers = if ones(after.empty).is_multiple_of(2) { frame.from_top } else { !frame.from_top };
    let new = after.threats[1] & !turn.threats[0] & !after.playable;
    GOOD_THREAT * count(new & hers)
        + OTHER_THREAT * count(new & !hers)
        + FORCING * count(after.threats[1] & after.playable).min(1)
        + WASTING * count(turn.threats[0] & after.playable)
        + FOLLOWING * count((turn.empty ^ after.empty) & hers)
}
