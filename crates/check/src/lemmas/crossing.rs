//! **Crossing.** On a full Hex board, Left has no route exactly if Right has a chain from the first column to the last.
//!
//! Two such paths would cross, and in a triangulation of the plane they can do so only in a common cell. If Left
//! has no route, follow the border of the cells that she joins to the top: on its other side runs a chain of Right's.
//! (Gale, "The game of Hex and the Brouwer fixed-point theorem".) So Right has connections just as Left has, and
//! transposing a square board exchanges the players.

use super::Lemma;
use crate::Checked;
use crate::carriers::Connection;
use crate::games::point::Web;
use crate::kernel::{Judge, Player, board::bits};

impl Judge<'_> {
    pub fn has_chains(&self, web: &Web, player: Player) -> Checked {
        if player == Player::Left {
            return Ok(());
        }
        ensure!(web.is_hex(), "Right has chains only on a Hex board");
        self.allow(Lemma::Crossing)
    }

    pub fn transposed(&self, web: &Web, goal: Connection) -> Checked<Connection> {
        self.has_chains(web, Player::Right)?;
        let width = web.width;
        ensure!(web.all.count_ones() == width * width, "only a square board can be transposed");
        let image = |cells: u128| {
            bits(cells).fold(0, |image, cell| image | 1 << (cell % width * width + cell / width))
        };
        Ok(Connection {
            player: goal.player.opponent(),
            own: image(goal.own),
            carrier: image(goal.carrier),
            ..goal
        })
    }
}
