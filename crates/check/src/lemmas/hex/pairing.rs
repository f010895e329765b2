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

use crate::error::Checked;
use crate::meaning::player::Player;
use crate::rules::connection::set::Set;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::Web;

pub fn check<S: Set>(web: &Web<S>, goal: Connection<S>) -> Checked {
    let cols = web.width;
    let rows = web.all.count() / cols;
    let is_left = goal.player == Player::Left;
    let between_her_sides = if is_left { rows } else { cols };
    ensure!(
        between_her_sides < rows.max(cols),
        "pairing needs a Hex board on which the winner's sides are the closer"
    );
    let cell = |r: u32, c: u32| S::of(if is_left { r * cols + c } else { c * cols + r });
    let n = between_her_sides;
    for r in 0..n {
        for c in 0..n - r {
            let pair = cell(r, c) | cell(n - 1 - c, n - r);
            ensure!(pair.meets(goal.own) || goal.spares(pair), "a pair is broken");
        }
    }
    Ok(())
}
