//! The witness that play ends.
//!
//! A symbol in row r and column c weighs a + b r + d c, and a wall nothing. If every move lowers the total
//! weight by at least 1, play ends on every board. The change that a rule makes is linear in its place, so it
//! is negative everywhere if it is at the four corners of the largest board.

use super::rule::Rule;
use crate::error::Checked;
use crate::meaning::board::{Board, MOST_CELLS, bits};
use crate::meaning::symbols::Symbols;
use crate::text::decimal;

/// a, b and d for each code.
pub struct Weights([[i64; 3]; 16]);

fn integer(text: &str) -> Option<i64> {
    let integer = match text.strip_prefix('-') {
        Some(digits) => -decimal::<i64>(digits)?,
        None => decimal(text)?,
    };
    i32::try_from(integer).is_ok().then_some(integer)
}

impl Weights {
    /// Reads `a,b,d` for each live symbol.
    pub fn read(text: &str, symbols: &Symbols) -> Checked<Weights> {
        ensure!(text.split(' ').count() == symbols.live.len(), "each symbol needs one weight");
        let mut weights = Weights([[0; 3]; 16]);
        for (weight, text) in weights.0[1..].iter_mut().zip(text.split(' ')) {
            let parts: Option<Vec<i64>> = text.splitn(4, ',').map(integer).collect();
            *weight =
                parts.and_then(|parts| parts.try_into().ok()).ok_or("a weight is three 32-bit integers")?;
        }
        Ok(weights)
    }

    /// Reads weights, and verifies that every rewrite rule lowers them.
    pub fn verified(text: &str, symbols: &Symbols, rules: &[Vec<Rule>; 2]) -> Checked<Weights> {
        let weights = Weights::read(text, symbols)?;
        let far = MOST_CELLS as u32 - 1;
        for rule in rules.iter().flatten() {
            for (top, left) in [(0, 0), (0, far), (far, 0), (far, far)] {
                let total = |side: &Board| -> i64 {
                    let weigh = |i| weights.of(side.code(i), top + i / side.width(), left + i % side.width());
                    (0..side.cells()).map(weigh).sum()
                };
                ensure!(total(&rule.to) < total(&rule.from), "a rule does not lower the weight");
            }
        }
        Ok(weights)
    }

    pub fn of(&self, code: u8, row: u32, col: u32) -> i64 {
        let [a, b, d] = self.0[usize::from(code)];
        a + b * i64::from(row) + d * i64::from(col)
    }

    /// A bound on the number of moves that can be made on the board: its weight above the lightest board.
    pub fn longest_play(&self, board: &Board) -> u64 {
        let excess = |cell: u32| {
            let weigh = |code| self.of(code, cell / board.width(), cell % board.width());
            let lightest = (0..16).map(weigh).min().unwrap_or(0);
            weigh(board.code(cell)).abs_diff(lightest)
        };
        bits(board.live()).map(excess).sum()
    }
}
