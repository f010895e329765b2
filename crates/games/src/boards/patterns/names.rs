//! The order of the moves under patterns, their names, and where they lie. All go by the board that a move leaves.

use std::cmp::Ordering;

use bouton_core::base::Player;
use bouton_core::diagram::Gesture;
use bouton_core::state::{Board, cells};
use itertools::Itertools;

use super::Patterns;

/// A move of a player's, by the board that it leaves.
#[derive(Clone, Copy)]
pub struct Change {
    pub player: Player,
    pub after: Board,
}

fn differing(one: &Board, other: &Board) -> u128 {
    one.planes.iter().zip(other.planes).fold(0, |set, (one, other)| set | one ^ other)
}

impl Patterns {
    /// What each of a player's moves leaves, in order.
    pub(super) fn listed(&self, board: &Board, player: Player) -> Vec<Board> {
        if self.winner_by_line(board, player).is_some() || self.rules.ends.matches(board) {
            return Vec::new();
        }
        let mut options = self.rules.moves[player as usize].applied(board).collect_vec();
        options.sort_unstable_by(|one, other| {
            let Some(cell) = cells(differing(one, other)).next() else { return Ordering::Equal };
            let rank = |option: &Board| (option.get(cell) == board.get(cell), option.get(cell));
            rank(one).cmp(&rank(other))
        });
        options.dedup();
        options
    }

    /// The cells that a move changes, the vacated ones first.
    fn changed(&self, board: &Board, after: &Board) -> Vec<u32> {
        cells(differing(board, after)).sorted_by_key(|&cell| after.get(cell) != self.code(b'.')).collect()
    }

    pub(super) fn name_of(&self, board: &Board, &Change { player, ref after }: &Change) -> String {
        let changed = self.changed(board, after);
        if changed.is_empty() {
            return "pass".into();
        }
        let name = |&cell: &u32| match &self.setting.cells {
            Some(layout) => layout.cell_name(cell),
            None => self.grid.cell_name(cell),
        };
        let place = changed.iter().map(name).join("-");
        let mut others = self.rules.moves[player as usize].applied(board).filter(|other| other != after);
        if others.any(|other| self.changed(board, &other) == changed) {
            let written: String =
                changed.iter().map(|&cell| char::from(self.symbol(after.get(cell)))).collect();
            format!("{place}={written}")
        } else {
            place
        }
    }

    /// Cells that all become the same are filled. Otherwise a piece travels: from a cell whose piece turns up on another,
    /// outwards through the rest.
    pub(super) fn gesture_of(&self, board: &Board, after: &Board) -> Option<Gesture> {
        let changed = self.changed(board, after);
        let spots = |cells: Vec<u32>| cells.into_iter().map(|cell| cell as usize);
        let first = *changed.first()?;
        if changed.iter().all(|&cell| after.get(cell) == after.get(first)) {
            return Some(Gesture::place(spots(changed)));
        }
        let is_leaving = |&cell: &u32| {
            board.get(cell) != self.code(b'.')
                && changed.iter().any(|&other| after.get(other) == board.get(cell))
        };
        let start = changed.iter().copied().find(is_leaving).unwrap_or(first);
        let cols = self.grid.cols();
        let distance =
            |&cell: &u32| (cell / cols).abs_diff(start / cols) + (cell % cols).abs_diff(start % cols);
        Some(Gesture::travel(spots(changed.iter().copied().sorted_by_key(distance).collect())))
    }
}
