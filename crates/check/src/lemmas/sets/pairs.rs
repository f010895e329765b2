//! **Pairs.** In a placing game Right is to move. Some playable cells are paired off, and every live set of his holds a
//! whole pair. Then he never fills a set.
//!
//! Whenever he takes a cell of a pair of which she has none, Left takes the other, and otherwise she makes any move. The
//! other is empty, since she has answered each of his earlier moves. It is playable, since it was at the start and no stone
//! ever leaves a support. So he never has both cells of a pair. A set that is not live holds a cell that is never his.
//!
//! Each move fills a cell, so play ends. It ends with a set of Left's filled, or with somebody stuck, and the result of
//! that is the same for both.

use super::field::Field;
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal};

/// Pairs of different playable cells.
pub struct Pairs<'a> {
    list: &'a [[usize; 2]],
    pub cells: u128,
}

impl<'a> Pairs<'a> {
    pub fn verified(field: &Field, witness: &'a [usize]) -> Checked<Pairs<'a>> {
        let (list, []) = witness.as_chunks() else { reject!("a cell has no partner") };
        let playable = field.placing.playable(&field.board);
        let mut cells = 0;
        for &cell in witness {
            let is_playable = cell < 128 && (playable & !cells) >> cell & 1 == 1;
            ensure!(is_playable, "cell {cell} is not playable, or is paired twice");
            cells |= 1 << cell;
        }
        Ok(Pairs { list, cells })
    }

    /// Checks that every set of Right's within `reach` holds a whole pair.
    pub fn block(&self, field: &Field, reach: u128, meter: &mut Meter) -> Checked {
        for set in field.sets_within(Player::Right, reach) {
            meter.work(size_of_val(self.list))?;
            let is_blocked = self.list.iter().any(|&[one, other]| set >> one & set >> other & 1 == 1);
            ensure!(is_blocked, "a set of the opponent's holds no pair");
        }
        Ok(())
    }
}

pub fn check(games: &mut Games, goal: &Goal, witness: &[usize]) -> Checked {
    let field = Field::of(games, &goal.sum)?;
    ensure!(!goal.first, "pairs answer the opponent, who must move first");
    ensure!(field.is_being_stuck_enough(goal), "blocking every set is not enough");
    Pairs::verified(&field, witness)?.block(
        &field,
        field.empty | field.stones(Player::Right),
        &mut games.meter,
    )
}
