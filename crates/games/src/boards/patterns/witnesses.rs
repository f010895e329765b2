//! Finding the symmetries of placed patterns, and weights that show that play ends.

use bouton_core::base::Player;
use bouton_core::state::{Board, Grid, cells};
use itertools::Itertools;

use super::placed::{Placed, PlacedRules, Test};
use crate::boards::language::Stuck;
use crate::boards::rewrite::{Symmetry, Weights};

/// Each round of the search for weights adds so many moves that the last weights did not serve. There are so many rounds.
const MOVES_A_ROUND: usize = 16;
const ROUNDS: usize = 64;

pub fn symmetries(rules: &PlacedRules, symbols: usize, grid: Grid) -> Vec<Symmetry> {
    Symmetry::group(symbols, |symmetry| {
        let keeps_size = symmetry.reflection < 4 || grid.rows() == grid.cols();
        let keeps_stuck = !(symmetry.negates && matches!(rules.stuck, Stuck::Favours(_)));
        keeps_size && keeps_stuck && keeps_rules(symmetry, rules, grid)
    })
}

fn keeps_rules(symmetry: &Symmetry, rules: &PlacedRules, grid: Grid) -> bool {
    let recoloured = |code: u8| symmetry.codes[usize::from(code)];
    let image = |test: Test| Test {
        cell: symmetry.apply(&Board { grid, planes: [1 << test.cell, 0, 0, 0] }).live().trailing_zeros(),
        class: test.codes().map(|code| 1 << recoloured(code)).sum(),
        written: test.written.map(recoloured),
    };
    let leads = |from: &Placed, to: &Placed| {
        from.0
            .iter()
            .all(|shape| cells(shape.places).all(|place| to.contains(shape.at(place).map(image).collect())))
    };
    let keeps_player = |player: Player| {
        let own = player as usize;
        let target = player.swapped_if(symmetry.negates) as usize;
        let mut stages = rules.stages[own].iter().zip(&rules.stages[target]);
        leads(&rules.moves[own], &rules.moves[target])
            && rules.stages[own].len() == rules.stages[target].len()
            && stages.all(|(from, to)| from.wins == to.wins && leads(&from.patterns, &to.patterns))
    };
    Player::BOTH.into_iter().all(keeps_player) && leads(&rules.ends, &rules.ends)
}

/// There is a constraint for each place of a move and each choice from its classes, so they are added as they are needed.
pub fn weights(rules: &PlacedRules, symbols: usize, grid: Grid) -> Option<Weights> {
    let mut weights = Weights::zero(symbols);
    let mut changes = Vec::new();
    for _ in 0..ROUNDS {
        let shapes = rules.moves.iter().flat_map(|moves| &moves.0);
        let unserved = shapes.filter_map(|shape| {
            let each =
                cells(shape.places).map(|place| worst_change(shape.at(place), &weights, symbols, grid));
            each.max_by_key(|change| weights.of_change(change))
                .filter(|change| weights.of_change(change) >= 0)
        });
        let unserved = unserved.unique().take(MOVES_A_ROUND).collect_vec();
        if unserved.is_empty() {
            return Some(weights);
        }
        changes.extend(unserved);
        weights = Weights::lowered_by(&changes, symbols)?;
    }
    None
}

/// What a move does to the total, as factors of the weights, if each cell that it rewrites holds its lightest symbol.
fn worst_change(
    tests: impl Iterator<Item = Test>,
    weights: &Weights,
    symbols: usize,
    grid: Grid,
) -> Vec<i64> {
    let mut factors = vec![0; 3 * symbols];
    for test in tests {
        let Some(written) = test.written else { continue };
        let place = [1, test.cell / grid.cols(), test.cell % grid.cols()].map(i64::from);
        let lightest = test.codes().min_by_key(|&code| weights.of_symbol(code, place)).unwrap_or(written);
        for (index, factor) in place.into_iter().enumerate() {
            factors[3 * usize::from(written - 1) + index] += factor;
            factors[3 * usize::from(lightest - 1) + index] -= factor;
        }
    }
    factors
}
