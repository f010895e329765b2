//! **Crossing.** On a full Hex board, Left has no route exactly if Right has a chain from the first column to the last.
//!
//! Two such paths would cross, and in a triangulation of the plane they can do so only in a common cell. If Left
//! has no route, follow the border of the cells that she joins to the top: on its other side runs a chain of Right's.
//! (Gale, "The game of Hex and the Brouwer fixed-point theorem".) So Right has connections just as Left has, and
//! transposing a square board exchanges the players.

use crate::error::Checked;
use crate::rules::connection::set::Set;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::Web;

pub fn transposed<S: Set>(web: &Web<S>, goal: Connection<S>) -> Checked<Connection<S>> {
    let width = web.width;
    ensure!(web.all.count() == width * width, "only a square board can be transposed");
    let image = |cells: S| S::of_all(cells.cells().map(|cell| cell % width * width + cell / width));
    Ok(Connection {
        player: goal.player.opponent(),
        own: image(goal.own),
        carrier: image(goal.carrier),
        ..goal
    })
}
