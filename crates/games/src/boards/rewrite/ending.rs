//! Finding weights that show that play ends.
//!
//! Each symbol weighs a + b·row + d·column, and every rule must lower the total wherever it is played. That
//! is a linear programme, with one constraint for each rule at each corner of the largest board. Rules with
//! no solution may let play repeat, and are searched without sums or values.

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::Rewrite;
use bouton_core::state::{Board, MOST_CELLS, cells};

/// a, b and d for each symbol in turn.
#[derive(Debug)]
pub struct Weights(Vec<i32>);

impl Weights {
    pub fn zero(symbols: usize) -> Weights {
        Weights(vec![0; 3 * symbols])
    }

    /// What a change does to the total.
    pub fn of_change(&self, factors: &[i64]) -> i64 {
        dot(&self.0, factors)
    }

    /// The weight of a code at 1, its row and its column.
    pub fn of_symbol(&self, code: u8, place: [i64; 3]) -> i64 {
        dot(&self.0[3 * usize::from(code - 1)..], &place)
    }

    pub fn describe(&self) -> String {
        self.0.chunks(3).map(|weight| weight.iter().join(",")).join(" ")
    }

    /// The weight of the board above that of the lightest board with its walls.
    pub fn longest_play(&self, board: &Board) -> u64 {
        let slack = |cell: u32| {
            let place = [1, cell / board.grid.cols(), cell % board.grid.cols()].map(i64::from);
            let mut here = self.0.chunks(3).map(|weight| dot(weight, &place));
            let lightest = here.clone().min().unwrap_or(0).min(0);
            (here.nth(usize::from(board.get(cell)) - 1).unwrap_or(0) - lightest) as u64
        };
        cells(board.live()).map(slack).sum()
    }
}

fn dot(weights: &[i32], factors: &[i64]) -> i64 {
    weights.iter().zip(factors).map(|(&weight, factor)| i64::from(weight) * factor).sum()
}

/// The change in total weight made by each rule at each corner, as factors of the weights.
fn changes(game: &Rewrite) -> Vec<Vec<i64>> {
    let corners = [0, MOST_CELLS as u32 - 1];
    let placed = itertools::iproduct!(game.rules.iter().flatten(), corners, corners);
    let change = placed.map(|(rule, top, left)| {
        let mut factors = vec![0; 3 * (game.symbols.len() + 1)];
        for cell in &rule.cells {
            for (index, factor) in [1, top + cell.row, left + cell.col].map(i64::from).into_iter().enumerate()
            {
                factors[3 * usize::from(cell.to) + index] += factor;
                factors[3 * usize::from(cell.from) + index] -= factor;
            }
        }
        factors.split_off(3)
    });
    change.unique().collect()
}

pub fn find(game: &Rewrite) -> Option<Weights> {
    Weights::lowered_by(&changes(game), game.symbols.len())
}

impl Weights {
    /// Small weights of so many symbols under which each change lowers the total. A change is a factor for each weight.
    pub fn lowered_by(changes: &[Vec<i64>], symbols: usize) -> Option<Weights> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        // A weight is the difference of two variables, so that their sum measures its size. Slopes cost most.
        let mut size = |index| {
            [(); 2].map(|()| problem.add_var(if index % 3 == 0 { 1.0 } else { 1000.0 }, (0.0, f64::INFINITY)))
        };
        let halves = (0..3 * symbols).map(&mut size).collect_vec();
        for change in changes {
            let terms = halves.iter().zip(change).filter(|(_, factor)| **factor != 0);
            let terms =
                terms.flat_map(|(&[plus, minus], &factor)| [(plus, factor as f64), (minus, -factor as f64)]);
            problem.add_constraint(terms.collect_vec(), ComparisonOp::Le, -1.0);
        }
        let solution = problem.solve().ok()?;
        let rounded = |scale: f64| {
            halves
                .iter()
                .map(|&[plus, minus]| ((solution[plus] - solution[minus]) * scale).round() as i32)
                .collect_vec()
        };
        let lowers = |weights: &Vec<i32>| changes.iter().all(|change| dot(weights, change) < 0);
        (0..24).map(|power| rounded(f64::from(1 << power))).find(lowers).map(Weights)
    }
}
