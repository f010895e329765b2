//! **Pairing**, after Shannon. On a Hex board with n rows and more columns, pair each cell (r, c) that has
//! r + c < n with (n - 1 - c, n - r), counting from 0. If each pair holds a cell of Left's or is empty, she wins
//! moving second. With rows and columns exchanged, the same holds for Right.
//!
//! # Proof
//!
//! She answers a move in an empty pair with its other cell, so when the board is full she has a cell of each pair.
//! By `crossing` it is enough that Right then has no chain from column 0 to column n. Suppose that P is one, with no
//! cell twice, that ends as soon as it reaches column n. Let Q be the partners of its cells, in order: all Left's.
//!
//! The pairs match the triangle r + c < n with the rest of the first n + 1 columns, and keep neighbours within a
//! triangle. Column 0 goes to the bottom row, and column n to the top row. So Q runs from the bottom to the top, by
//! steps between neighbours, except where P changes triangle.
//!
//! Along the border lie the pairs a(r) = (r, n - 1 - r) and b(r) = (r, n - r), and the only steps across it join
//! a(r) to b(r) or to b(r + 1). P takes none of the first kind, since one of those cells is Left's. Where it goes
//! from a(r) to b(r + 1), Q jumps from b(r) to a(r + 1). These are the two diagonals of a rhombus, and the jump
//! crosses no other edge of the board. Draw it in, so that Q is a curve. The board is a plane graph and P and Q
//! share no cell, so they cross at the jumps and nowhere else.
//!
//! There P heads down the board and Q leftwards across it, or both are reversed; either way Q crosses from P's left
//! hand to its right. But a curve from the bottom to the top must cross one from the first column to the last once
//! more from its right hand to its left than the other way. So there is no P.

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
