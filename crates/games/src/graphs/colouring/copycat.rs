//! Winning Snort and Col by copying each move across the centre. The checker's lemma `copycat` says why it holds.
//!
//! Unlike a mirror strategy it needs no balance: the copier may have cells to spare, as after taking the centre.

use bouton_core::base::Limited;
use bouton_core::base::Player::{self, Left, Right};
use bouton_core::game::Term;
use bouton_core::proof::{Draft, Leaf, Reason};
use bouton_core::solver::{Effort, Engine, Proved, Solver, Step};
use bouton_core::state::{Board, Grid, cells, first_cells};

use super::Colouring;

pub struct ByCopying;

impl Engine for ByCopying {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        if solver.search.is_misere() {
            return Ok(Step::Pass);
        }
        Ok(verdict(sum).map_or(Step::Pass, Step::Proved))
    }
}

impl<const SHUNS_OTHER: bool> Colouring<SHUNS_OTHER> {
    /// Whether the player wins moving second by copying.
    fn copies(&self, board: &Board, player: Player) -> bool {
        let grid = board.grid;
        let near = self.0.space.near(board.grid);
        let [answers, threats] = [player, player.opponent()].map(|side| self.open_to(board, side));
        let maps: [fn(Grid, u128) -> u128; 5] = [
            Grid::half_turn,
            Grid::flip_rows,
            |grid, set| grid.half_turn(grid.flip_rows(set)),
            Grid::transpose,
            |grid, set| grid.half_turn(grid.transpose(set)),
        ];
        let serves = |map: &fn(Grid, u128) -> u128| {
            let each = |set| cells(set).map(|cell| (1u128 << cell, map(grid, 1 << cell)));
            map(grid, threats) & !answers == 0
                && each(threats)
                    .all(|(cell, image)| image != cell && !(SHUNS_OTHER && near(cell) & image != 0))
                && each(first_cells(grid.area())).all(|(cell, image)| map(grid, near(cell)) == near(image))
        };
        maps[..if grid == grid.transposed() { 5 } else { 3 }].iter().any(serves)
    }

    /// The same of a term, if it is of this game.
    fn copies_in(term: &Term, player: Player) -> Option<bool> {
        let (game, negated, board) = term.downcast::<Self>()?;
        Some(game.copies(board, player.swapped_if(negated)))
    }
}

fn copies(term: &Term, player: Player) -> Option<bool> {
    Colouring::<true>::copies_in(term, player).or_else(|| Colouring::<false>::copies_in(term, player))
}

/// The verdict, if Right wins by copying, or Left does after one move.
fn verdict(sum: &[Term]) -> Option<Proved> {
    let for_right: Vec<bool> = sum.iter().map(|term| copies(term, Right)).collect::<Option<_>>()?;
    if for_right.is_empty() {
        return None;
    }
    let mut chain = Draft::default();
    let wins = for_right.contains(&false);
    if wins {
        let is_balanced = |term: &Term| copies(term, Left) == Some(true);
        let unbalanced: Vec<usize> = (0..sum.len()).filter(|&term| !is_balanced(&sum[term])).collect();
        let opening = |term: usize| Some((term, sum[term].options(Left).ok()?.iter().position(is_balanced)?));
        let (term, index) = match unbalanced[..] {
            [] => (0..sum.len()).find_map(opening)?,
            [term] => opening(term)?,
            _ => return None,
        };
        chain.play(term, index);
    }
    chain.reason(Reason::Leaf(Leaf::Copycat));
    Some(Proved { wins, chain })
}
