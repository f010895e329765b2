//! How a move under rewrite rules is named, and where it lies on the board.

use bouton_core::diagram::Gesture;
use bouton_core::state::{Board, Grid};
use itertools::Itertools;

use super::planes::Planes;
use super::{Applied, Cell, Rewrite, Rule};

impl Rule {
    pub(super) fn changed_cells(&self, grid: Grid, anchor: u32) -> impl Iterator<Item = u32> {
        self.changes.iter().map(move |(cell, _)| anchor + cell.offset(grid))
    }

    fn written(&self) -> String {
        self.changes.iter().map(|&(_, symbol)| char::from(symbol)).collect()
    }
}

impl Rewrite {
    pub(super) fn rule(&self, played: &Applied) -> &Rule {
        &self.rules[played.player as usize][played.rule]
    }

    /// A move is named by the cells that it changes, the vacated ones first, so that it reads "from-to". Where that is
    /// ambiguous, what it writes follows.
    pub(super) fn name_of(&self, board: &Board, played: &Applied) -> String {
        let rule = self.rule(played);
        let cells: Vec<u32> = rule.changed_cells(board.grid, played.anchor).collect();
        if cells.is_empty() {
            return "pass".into();
        }
        let is_rival = |other: &Rule| {
            let Some(first) = other.changed_cells(board.grid, 0).next() else { return false };
            let Some(anchor) = cells[0].checked_sub(first) else { return false };
            other.changed_cells(board.grid, anchor).eq(cells.iter().copied())
                && other.written() != rule.written()
                && Planes::<u128, 4>::with(board, |planes| planes.matches(other)) >> anchor & 1 == 1
        };
        let place = cells.iter().map(|&cell| board.grid.cell_name(cell)).join("-");
        if self.rules[played.player as usize].iter().any(is_rival) {
            format!("{place}={}", rule.written())
        } else {
            place
        }
    }

    /// Cells that all change alike, as a domino's do, are filled. Otherwise a piece travels: from a cell whose piece
    /// turns up on another, outwards through the rest.
    pub(super) fn gesture_of(&self, grid: Grid, played: &Applied) -> Option<Gesture> {
        let changes = &self.rule(played).changes;
        let cells = || changes.iter().map(|&(cell, _)| cell);
        let spot = |cell: Cell| (played.anchor + cell.offset(grid)) as usize;
        let first = cells().next()?;
        if cells().all(|cell| cell.from == first.from && cell.to == first.to) {
            return Some(Gesture::place(cells().map(spot)));
        }
        let is_leaving =
            |cell: &Cell| cell.from != self.code(b'.') && cells().any(|other| other.to == cell.from);
        let start = cells().find(is_leaving).unwrap_or(first);
        let distance = |cell: &Cell| cell.row.abs_diff(start.row) + cell.col.abs_diff(start.col);
        Some(Gesture::travel(cells().sorted_by_key(distance).map(spot)))
    }
}
