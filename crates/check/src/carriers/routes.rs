//! The most routes that share no empty cell and have no cell of Right's.
//!
//! If N such routes are given, and N empty cells that together lie on every route, then there are N and no more,
//! since each route needs one of those cells to itself. By Menger's theorem such a witness always exists.

use crate::Checked;
use crate::games::{EMPTY, PIECE};
use crate::kernel::{Judge, terms::Term};
use crate::syntax::head::Claim;

impl Judge<'_> {
    /// Proves the next claim. The empty cells of each board are those of a route, and of the last, the cut.
    pub fn routes_step(&mut self, boards: &[Term]) -> Checked {
        let (game, opening) = self.point_game().ok_or("only a point game has routes")?;
        let Some(&Claim::Routes(count)) = self.head.claims.get(self.proved.len()) else {
            return Err("the next claim is no count of routes".into());
        };
        let empty = |term: &Term| if let Term::Board { board, .. } = term { board.holding(EMPTY) } else { 0 };
        let (web, left, mut free) = (game.web(&opening), opening.holding(PIECE[0]), opening.holding(EMPTY));
        let (cut, routes) =
            boards.split_last().map(|(cut, routes)| (empty(cut), routes)).ok_or("the cut is missing")?;
        ensure!(
            routes.len() == count && cut.count_ones() as usize == count,
            "the routes or the cut do not number {count}"
        );
        ensure!(
            cut & !free == 0 && !web.has_route(left | free & !cut),
            "the cut is no set of empty cells on every route"
        );
        for cells in routes.iter().map(empty) {
            ensure!(cells & !free == 0, "a route has a cell that is not empty, or is on another route");
            ensure!(web.has_route(left | cells), "a route does not join the ends");
            free &= !cells;
        }
        self.proved.push(None);
        Ok(())
    }
}
