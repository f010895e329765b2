//! **Pairing**, after Shannon. On a Hex board with n rows and more columns, pair each cell (r, c) that has
//! r + c < n with (n - 1 - c, n - r), counting from 0. Left wins if she gets a cell of each pair, which she can, moving
//! second, if each pair holds a cell of hers or is empty. With rows and columns exchanged, the same holds for Right.
//!
//! The pairs reflect one triangle onto another, one step along their border. A chain of Right's starts in the first
//! triangle, and each piece of it there is reflected as a piece of Left's in the second, the first of them starting
//! from the bottom row. Where the chain crosses the border Left has the cell beside it, so it can cross only downwards,
//! into the part that her pieces have fenced off. It never reaches column n, and so by `crossing` Left wins.

use super::Lemma;
use crate::Checked;
use crate::carriers::Connection;
use crate::games::point::Web;
use crate::kernel::{Judge, Player};

impl Judge<'_> {
    pub fn won_by_pairing(&self, web: &Web, goal: Connection) -> Checked {
        self.allow(Lemma::Pairing)?;
        let (rows, cols) = (web.all.count_ones() / web.width, web.width);
        let (near, far, [down, along]) =
            if goal.player == Player::Left { (rows, cols, [cols, 1]) } else { (cols, rows, [1, cols]) };
        ensure!(
            web.is_hex() && near < far,
            "pairing needs a Hex board on which the winner's sides are the closer"
        );
        let cell = |row: u32, col: u32| 1u128 << (row * down + col * along);
        for (row, col) in (0..near).flat_map(|row| (0..near - row).map(move |col| (row, col))) {
            let pair = cell(row, col) | cell(near - 1 - col, near - row);
            ensure!(pair & goal.own != 0 || goal.spares(pair), "a pair is broken");
        }
        Ok(())
    }
}
