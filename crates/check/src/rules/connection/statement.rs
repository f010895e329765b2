//! What a proof about a connection game states.
//!
//! A *connection* says: if a player has the cells `own`, and the opponent has none of the `carrier`, then she can
//! join two places by a path of her cells, whatever else the board holds and even if either player may pass. To join
//! her two sides is to win. (Where Right has no sides, such a connection just says that he wins.)

use super::web::Places;
use crate::meaning::board::Board;
use crate::meaning::player::Player;
use crate::rules::cells::graph::{EMPTY, PIECE};

#[derive(Clone, Copy)]
pub struct Connection {
    pub player: Player,
    pub first: bool,
    /// The two places together.
    pub ends: Places,
    pub own: u128,
    pub carrier: u128,
}

impl Connection {
    /// That the player wins on the board, with nothing but her cells and the empty ones.
    pub fn winning(player: Player, board: &Board, first: bool) -> Connection {
        let own = board.holding(PIECE[player as usize]);
        Connection { player, first, ends: Places::BOTH_SIDES, own, carrier: board.holding(EMPTY) }
    }

    /// The same with some more cells her own.
    pub fn with(self, cells: u128) -> Connection {
        Connection { own: self.own | cells, carrier: self.carrier & !cells, ..self }
    }

    /// Whether the opponent has none of these cells.
    pub fn spares(&self, cells: u128) -> bool {
        cells & !(self.own | self.carrier) == 0
    }
}
