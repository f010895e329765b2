//! A half turn of a Hex board keeps its neighbours and exchanges each player's two sides. So it keeps who wins.

use crate::rules::connection::set::Set;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::Web;

pub fn turned<S: Set>(web: &Web<S>, goal: Connection<S>) -> Connection<S> {
    let image = |cells: S| cells.reversed(web.all.count());
    Connection { own: image(goal.own), carrier: image(goal.carrier), ..goal }
}
