//! **A placing game.** A move puts the mover's stone on a playable cell, and she wins by filling one of her sets.
//!
//! A cell is playable if it is empty, and is free or its support is filled. The players have the same playable cells, no
//! stone ever moves, and the result of being stuck does not depend on who is.

use super::lines::Stuck;
use super::placed::{Placed, PlacedRules, Test, holding};
use crate::meaning::board::Board;

pub struct Placing {
    pub blank: u8,
    /// Left's stone, and Right's.
    pub stones: [u8; 2],
    pub cells: Cells,
}

/// When a cell can be played.
#[derive(PartialEq, Eq)]
pub struct Cells {
    pub free: u128,
    /// The cells that are not free, and can be played once the cell at `distance` from them holds one of the `supports`.
    held: u128,
    distance: i32,
    supports: u16,
}

impl Placing {
    /// None if the rules are not those of a placing game.
    pub fn of(rules: &PlacedRules, blank: u8) -> Option<Placing> {
        let (left, cells) = moves(&rules.moves[0], blank)?;
        let (right, same) = moves(&rules.moves[1], blank)?;
        let stones = [left, right];
        let both = 1 << left | 1 << right;
        let are_supports = cells.held == 0 || cells.supports & (both | 1 << blank) == both;
        let are_sets = |player: usize| {
            rules.stages[player].iter().all(|stage| {
                let mut tests = stage.patterns.0.iter().flat_map(|shape| &shape.tests);
                stage.wins && tests.all(|test| test.class == 1 << stones[player])
            })
        };
        let has_result = matches!(rules.stuck, Stuck::Draws | Stuck::Favours(_)) && rules.ends.0.is_empty();
        let is_placing = cells == same && left != right && are_supports && are_sets(0) && are_sets(1);
        (is_placing && has_result).then_some(Placing { blank, stones, cells })
    }

    /// The held cells whose supports are among these.
    #[inline]
    pub fn above(&self, supports: u128) -> u128 {
        let Cells { held, distance, .. } = self.cells;
        held & if distance > 0 { supports >> distance } else { supports << -distance }
    }

    /// The cells that can support.
    #[inline]
    pub fn filled(&self, board: &Board) -> u128 {
        holding(board, self.cells.supports)
    }

    #[inline]
    pub fn playable(&self, board: &Board) -> u128 {
        board.holding(self.blank) & (self.cells.free | self.above(self.filled(board)))
    }
}

/// A player's stone, and when she may play it.
fn moves(placed: &Placed, blank: u8) -> Option<(u8, Cells)> {
    let mut stone = None;
    let mut free = 0;
    let mut distance = None;
    // For each code, the cells that can be played when their support holds it.
    let mut held_by = [0u128; 16];
    for shape in &placed.0 {
        let (played, support) = match shape.tests[..] {
            [played] => (played, None),
            [played, support @ Test { written: None, .. }]
            | [support @ Test { written: None, .. }, played] => (played, Some(support)),
            _ => return None,
        };
        // A cell that is rewritten to its only symbol counts as kept, so the stone is not the blank.
        if played.class != 1 << blank || *stone.get_or_insert(played.written?) != played.written? {
            return None;
        }
        let cells = shape.places << played.cell;
        let Some(support) = support else {
            free |= cells;
            continue;
        };
        let apart = support.cell as i32 - played.cell as i32;
        if *distance.get_or_insert(apart) != apart {
            return None;
        }
        for code in (0..16).filter(|code| support.class >> code & 1 == 1) {
            held_by[code] |= cells;
        }
    }
    let held = held_by.iter().fold(0, |all, cells| all | cells) & !free;
    let mut supports = 0;
    for (code, cells) in held_by.into_iter().enumerate().filter(|(_, cells)| cells & held != 0) {
        if cells & held != held {
            return None;
        }
        supports |= 1 << code;
    }
    Some((stone?, Cells { free, held, distance: distance.unwrap_or(0), supports }))
}
