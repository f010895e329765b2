//! What a proof about a connection game states.
//!
//! A *connection* says: if a player has the cells `own`, and the opponent has none of the `carrier`, then she can
//! join two places by a path of her cells, whatever else the board holds and even if either player may pass. To join
//! her two sides is to win. (Where Right has no sides, such a connection just says that he wins.)

use super::set::Set;
use super::web::Places;
use crate::meaning::player::Player;

#[derive(Clone, Copy)]
pub struct Connection<S> {
    pub player: Player,
    pub first: bool,
    /// The two places together.
    pub ends: Places<S>,
    pub own: S,
    pub carrier: S,
}

impl<S: Set> Connection<S> {
    /// That the player wins with these cells.
    pub fn winning(player: Player, first: bool, own: S, carrier: S) -> Self {
        Connection { player, first, ends: Places::BOTH_SIDES, own, carrier }
    }

    /// The same with some more cells her own.
    pub fn with(self, cells: S) -> Self {
        Connection { own: self.own | cells, carrier: self.carrier & !cells, ..self }
    }

    /// Whether the opponent has none of these cells.
    pub fn spares(&self, cells: S) -> bool {
        cells.within(self.own | self.carrier)
    }
}
