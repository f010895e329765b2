//! The most routes that share no empty cell and have no cell of Right's.
//!
//! If N such routes are given, and N empty cells that together lie on every route, then there are N and no more,
//! since each route needs one of those cells to itself. By Menger's theorem such a witness always exists.

use crate::error::Checked;
use crate::meaning::board::Board;
use crate::rules::cells::graph::{EMPTY, PIECE};
use crate::rules::connection::web::Web;

/// The empty cells of each board are those of a route, and of the last, the cut.
pub fn check(web: &Web<u128>, opening: &Board, count: usize, boards: &[&Board]) -> Checked {
    let (cut, routes) = boards.split_last().ok_or("the cut is missing")?;
    let cut = cut.holding(EMPTY);
    let left = opening.holding(PIECE[0]);
    let mut free = opening.holding(EMPTY);
    ensure!(
        routes.len() == count && cut.count_ones() as usize == count,
        "the routes or the cut do not number {count}"
    );
    ensure!(
        cut & !free == 0 && !web.has_route(left | free & !cut),
        "the cut is no set of empty cells on every route"
    );
    for cells in routes.iter().map(|route| route.holding(EMPTY)) {
        ensure!(cells & !free == 0, "a route has a cell that is not empty, or is on another route");
        ensure!(web.has_route(left | cells), "a route does not join the ends");
        free &= !cells;
    }
    Ok(())
}
