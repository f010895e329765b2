//! **The bound of Erdős and Selfridge.** In a placing game every empty cell is playable. Let a live set of Right's with n
//! empty cells weigh 2^-n. If Left is to move and they weigh less than 1 in all, he never fills a set.
//!
//! Call the weight of the live sets through an empty cell its *load*. She takes a cell with the greatest load, which lowers the
//! total by that load and raises no load. His move then doubles the sets through his cell, and so raises the total by its
//! load, which is no greater. So the total is below 1 at each of her turns, and a filled set would weigh 1. Empty cells stay
//! playable, so she is stuck only when he is. If he is to move, his first move adds at most the greatest load.
//!
//! Each move fills a cell, so play ends: with a set of Left's filled, or with somebody stuck. Weights are rounded up, which
//! only makes the test harder to pass.

use super::field::Field;
use crate::error::Checked;
use crate::meaning::board::{MOST_CELLS, bits};
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal};

/// The weight 1.
const ONE: u128 = 1 << 64;

pub fn check(games: &mut Games, goal: &Goal) -> Checked {
    let field = Field::of(games, &goal.sum)?;
    ensure!(field.placing.playable(&field.board) == field.empty, "some empty cell is not playable");
    ensure!(field.is_being_stuck_enough(goal), "blocking every set is not enough");
    let mut total = 0;
    let mut loads = [0; MOST_CELLS];
    for set in field.sets_within(Player::Right, field.empty | field.stones(Player::Right)) {
        games.meter.work(MOST_CELLS)?;
        let weight = ONE >> (set & field.empty).count_ones().min(64);
        total += weight;
        for cell in bits(set & field.empty) {
            loads[cell as usize] += weight;
        }
    }
    if !goal.first {
        total += loads.into_iter().max().unwrap_or(0);
    }
    ensure!(total < ONE, "the opponent's sets weigh too much");
    Ok(())
}
