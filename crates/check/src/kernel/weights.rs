//! The witness that play ends.
//!
//! A symbol in row r and column c weighs a + b r + d c, and a wall nothing. If every move lowers the total
//! weight by at least 1, play ends on every board. The change that a rule makes is linear in its place, so it
//! is negative everywhere if it is at the four corners of the largest board.

use super::board::{Board, MOST_CELLS};
use super::rules::Rewrite;
use crate::Checked;

fn weigh([a, b, d]: [i64; 3], row: u32, col: u32) -> i64 {
    a + b * i64::from(row) + d * i64::from(col)
}

impl Rewrite {
    /// Verifies and sets the weights, written as `a,b,d` for each symbol.
    pub fn set_weights(&mut self, text: &str) -> Checked {
        let mut weights = [[0; 3]; 16];
        ensure!(text.split(' ').count() == self.symbols.live.len(), "each symbol needs one weight");
        for (weight, text) in weights[1..].iter_mut().zip(text.split(' ')) {
            let parts: Option<Vec<i64>> =
                text.split(',').map(|n| n.parse::<i32>().ok().map(i64::from)).collect();
            *weight =
                parts.and_then(|parts| parts.try_into().ok()).ok_or("a weight is three 32-bit integers")?;
        }
        let far = MOST_CELLS as u32 - 1;
        for rule in self.rules.iter().flatten() {
            for (top, left) in [(0, 0), (0, far), (far, 0), (far, far)] {
                let total = |side: &Board| -> i64 {
                    let weight = |cell| weights[usize::from(side.code(cell))];
                    (0..side.cells())
                        .map(|i| weigh(weight(i), top + i / side.width(), left + i % side.width()))
                        .sum()
                };
                ensure!(total(&rule.to) < total(&rule.from), "a rule does not lower the weight");
            }
        }
        self.weights = Some(weights);
        Ok(())
    }

    /// A bound on the number of moves that can be made on the board: its weight above the lightest board.
    pub fn longest_play(&self, board: &Board) -> Option<u64> {
        let weights = self.weights?;
        let excess = |cell: u32| {
            let here = weights.map(|weight| weigh(weight, cell / board.width(), cell % board.width()));
            here[usize::from(board.code(cell))].abs_diff(here.into_iter().fold(0, i64::min))
        };
        Some(super::board::bits(board.live()).map(excess).sum())
    }
}
