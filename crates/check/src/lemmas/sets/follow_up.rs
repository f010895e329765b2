//! **Follow-up.** In a placing game Right is to move, and Left has an answer to every cell that he can ever play: the
//! other cell of a pair, or the *upper* cell that a *lower* one supports. Then she gets every upper cell that is played.
//!
//! The cells are dealt in rounds. The pairs come first. In each later round the lower cells are the empty ones that are
//! playable if all that were dealt before are filled, and each has its own upper cell. An upper cell that fills a set of
//! Left's, with the stones that she has at the start, is *final*, and does not count as filled.
//!
//! Let her only answer. Before each of his moves, as long as play goes on, each pair is empty or holds a stone of each
//! player, each lower cell is empty with its upper one or holds his stone with hers above it, no final cell is filled, and
//! no other cell has changed. For he can play only a lower or a paired cell: an upper one is not free and its support is
//! empty; and a cell that was never dealt is not playable even if all dealt cells but the final ones are filled, or there
//! would have been another round. Her answer is legal, since the other cell of a pair was playable at the start, and an upper
//! cell is held by the cell that he has just filled. If it is final, she has won.
//!
//! So his stones stay within those that he has, the lower cells, and one cell of each pair, and he fills no set. She is
//! never stuck. If he is, every dealt cell is filled, by induction on the rounds, and so she has every upper cell. If those
//! and her stones hold one of her sets, she has therefore won before. Otherwise the result is that of being stuck.

use super::field::Field;
use super::pairs::Pairs;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal};

pub fn check(games: &mut Games, goal: &Goal, witness: &[usize]) -> Checked {
    let field = Field::of(games, &goal.sum)?;
    ensure!(!goal.first, "a follow-up answers the opponent, who must move first");
    let pairs = Pairs::verified(&field, witness)?;
    let placing = field.placing;
    let completing = completing(&field);
    let mut filled = placing.filled(&field.board) | pairs.cells;
    let mut undealt = field.empty & !pairs.cells;
    let mut hers = field.stones(Player::Left);
    let mut his = field.stones(Player::Right) | pairs.cells;
    loop {
        let lower = undealt & (placing.cells.free | placing.above(filled));
        if lower == 0 {
            break;
        }
        undealt &= !lower;
        let upper = undealt & placing.above(lower);
        ensure!(upper.count_ones() == lower.count_ones(), "the opponent has a move with no answer");
        undealt &= !upper;
        filled |= lower | upper & !completing;
        his |= lower;
        hers |= upper;
    }
    pairs.block(&field, his, &mut games.meter)?;
    let is_enough = field.is_being_stuck_enough(goal) || field.has_set_within(Player::Left, hers);
    ensure!(is_enough, "the follow-up fills no set, and blocking every set is not enough");
    Ok(())
}

/// The empty cells with which Left would fill a set.
fn completing(field: &Field) -> u128 {
    let stones = field.stones(Player::Left);
    let mut cells = 0;
    for shape in field.sets(Player::Left) {
        let mut lack_one = 0;
        let mut lack_two = 0;
        for test in &shape.tests {
            let lacking = !(stones >> test.cell);
            lack_two |= lack_one & lacking;
            lack_one |= lacking;
        }
        cells |= shape.cover(shape.places & !lack_two);
    }
    cells & field.empty
}
