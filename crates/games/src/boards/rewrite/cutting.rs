//! Winning by straight cuts into pieces that mirror each other, at once or after one move.
//!
//! The winner gives up her moves across lines that her opponent can never cross (the checker's lemma `cut`), and then
//! answers each move with its image (`mirror`). So Right wins Domineering on m rows and 2m columns: two squares cancel,
//! and so do the two that his move across their seam in the top row leaves.

use bouton_core::base::{Limited, Player};
use bouton_core::game::{Game, Term};
use bouton_core::proof::{Draft, Leaf, Reason};
use bouton_core::solver::{Choice, Effort, Engine, Mirrored, Moves, Proved, Solver, Step};
use bouton_core::state::{Board, Grid, first_cells};

use super::Rewrite;
use crate::kit::{self, components};

pub struct ByCutting;

impl Engine for ByCutting {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let Some(term) = lone_board(solver, sum) else { return Ok(Step::Pass) };
        let mut chain = Draft::default();
        let opponents = Cuts::of(&term.negative()).and_then(|cuts| cuts.mirroring(&term.negative()));
        let wins = opponents.is_none();
        let colours = if let Some(colours) = opponents {
            colours
        } else if effort == Effort::Search
            && let Some((choice, colours)) = opening(term)?
        {
            chain.play(choice.term, choice.index);
            colours
        } else {
            return Ok(Step::Pass);
        };
        if is_small(solver, sum)? {
            return Ok(Step::Pass);
        }
        chain.cut(&colours).reason(Reason::Leaf(Leaf::Mirror));
        Ok(Step::Proved(Proved { wins, chain }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some(term) = lone_board(solver, sum) else { return Ok(Moves::Pass) };
        Ok(match opening(term)? {
            Some((choice, _)) if !is_small(solver, sum)? => Moves::Among(vec![choice]),
            _ => Moves::Pass,
        })
    }
}

/// The one term of a sum, if both lemmas reach it.
fn lone_board<'a>(solver: &Solver, sum: &'a [Term]) -> Option<&'a Term> {
    let [term] = sum else { return None };
    (solver.search.is_algebraic() && term.downcast::<Rewrite>().is_some()).then_some(term)
}

/// Whether values decide the sum. They serve later questions too, which a cut does not.
fn is_small(solver: &mut Solver, sum: &[Term]) -> Limited<bool> {
    let parts = &mut solver.search.parts;
    Ok(parts.of_terms(sum)?.into_iter().all(|part| parts.is_small(part)))
}

/// A move of Left's after which she can cut and mirror, with the colours of that cut.
fn opening(term: &Term) -> Limited<Option<(Choice, Vec<u8>)>> {
    let Some(cuts) = Cuts::of(term) else { return Ok(None) };
    for (index, option) in term.options(Player::Left)?.into_iter().enumerate() {
        if let Some(colours) = cuts.mirroring(&option) {
            return Ok(Some((Choice { term: 0, index, option }, colours)));
        }
    }
    Ok(None)
}

/// The straight cuts that Left may make in the terms of one game, sign and size.
struct Cuts {
    /// The steps from a cell to those that one of Right's patterns can cover with it.
    joins: Vec<kit::Step>,
    /// For each cut, the cells of its first colour. The others have the second.
    sides: Vec<u128>,
}

impl Cuts {
    /// None if Right's patterns cross every line.
    fn of(term: &Term) -> Option<Cuts> {
        let (game, negated, board) = term.downcast::<Rewrite>()?;
        let grid = board.grid;
        let rules = &game.rules[Player::Right.swapped_if(negated) as usize];
        let joins_rows = rules.iter().any(|rule| rule.from.grid.rows() > 1);
        let joins_cols = rules.iter().any(|rule| rule.from.grid.cols() > 1);
        let [up, down, left, right] = kit::Step::straight(grid);
        let mut cuts = Cuts { joins: Vec::new(), sides: Vec::new() };
        if joins_rows {
            cuts.joins.extend([up, down]);
        } else {
            cuts.add_bands(grid.rows(), |count| first_cells(count * grid.cols()));
        }
        if joins_cols {
            cuts.joins.extend([left, right]);
        } else {
            cuts.add_bands(grid.cols(), |count| first_columns(grid, count));
        }
        (!cuts.sides.is_empty()).then_some(cuts)
    }

    /// Adds each cut in two, and each into more bands of one width. `first` gives the cells of the first so many lines.
    fn add_bands(&mut self, lines: u32, first: impl Fn(u32) -> u128) {
        for width in 1..lines {
            self.sides.push(first(width));
            if lines.is_multiple_of(width) && lines > 2 * width {
                let starts = (0..lines).step_by(2 * width as usize);
                self.sides.push(starts.map(|start| first(start + width) ^ first(start)).sum());
            }
        }
    }

    /// The colours of a cut after which Left, moving second, can mirror every move.
    fn mirroring(&self, term: &Term) -> Option<Vec<u8>> {
        let (game, negated, board) = term.downcast::<Rewrite>()?;
        let winner = Player::Left.swapped_if(negated);
        // What mirrors itself gives the players equally many moves, and a cut takes only hers.
        let his_moves = game.mobility(board, winner.opponent());
        if game.mobility(board, winner) <= his_moves {
            return None;
        }
        let side = self.sides.iter().find(|&&side| {
            let pieces = [side, !side].map(|cells| board.convert(board.grid, |plane| plane & cells));
            let her_moves: u64 = pieces.iter().map(|piece| game.mobility(piece, winner)).sum();
            her_moves == his_moves && Mirrored::of(&pieces.map(|piece| term.in_state(piece))).is_whole()
        })?;
        Some(self.colours(board, *side))
    }

    /// A colour for each class of cells that Right's patterns join.
    fn colours(&self, board: &Board, side: u128) -> Vec<u8> {
        let live = board.live();
        let joined = |set| self.joins.iter().fold(0, |near, step| near | step.take(set)) & live;
        components(live, joined).map(|class| u8::from(class & side == 0)).collect()
    }
}

fn first_columns(grid: Grid, count: u32) -> u128 {
    grid.left_edge() * first_cells(count)
}
