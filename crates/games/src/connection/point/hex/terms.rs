//! A Hex board as a term: a point game if it fits in 128 cells, and else a state.

use bouton_core::game::Term;
use bouton_core::state::{Board, Grid};

use super::board::HexBoard;
use super::large::LargeHex;
use crate::connection::point::game::{PointGame, stones};
use crate::connection::point::set::Set;
use crate::connection::point::web::state_of;
use crate::kit::{EMPTY, piece};

impl HexBoard {
    /// The board of a term, if it is a game of Hex.
    pub fn of(term: &Term) -> Option<HexBoard> {
        if let Some((game, _, state)) = term.downcast::<LargeHex>() {
            return Some(game.board(state));
        }
        let (game, _, board) = term.downcast::<PointGame>()?;
        let lattice = game.web.hex.as_ref()?;
        let mut found = HexBoard::new(lattice.rows, lattice.cols).ok()?;
        found.stones = stones(board).map(Set::widened);
        Some(found)
    }

    pub fn term(&self) -> Term {
        let [rows, cols] = self.size();
        let Some(grid) = Grid::new(rows, cols) else {
            return Term::new(LargeHex::new(self.cleared()), state_of(self.stones));
        };
        let codes = self.cells().map(|cell| self.owner(cell).map_or(EMPTY, piece));
        Term::new(PointGame::hex(grid), Board::from_codes(grid, codes))
    }
}
