//! A half turn of a Hex board keeps its neighbours and exchanges each player's two sides. So it keeps who wins.

use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::Web;

pub fn turned(web: &Web, goal: Connection) -> Connection {
    let image = |cells: u128| cells.reverse_bits() >> web.all.leading_zeros();
    Connection { own: image(goal.own), carrier: image(goal.carrier), ..goal }
}
