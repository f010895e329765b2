//! The tuned engine for Domineering under normal play.
//!
//! It searches whole boards, and ends a line as soon as the winner has a packing of moves that outlasts the
//! loser (`packing.rs`), or a cut into strips whose values add up to a win (`cuts`). A network steers it (`learned`).

use std::collections::hash_map::Entry;

use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::{Game, Term};
use bouton_core::proof::{BoardFact, Draft};
use bouton_core::search::{Finding, PartId, Search};
use bouton_core::solver::{self, Effort, Solver, Step};
use bouton_core::state::{Board, Grid};
use foldhash::HashMap;

use super::engine::{Engine, Tables};
use super::frame::Cells;
use super::learned::positions_of;
use super::ruleset::{Ruleset, vertical_player};
use crate::boards::rewrite::Rewrite;

pub struct ByPackings;

struct Domineering {
    narrow: Engines<u64>,
    wide: Engines<u128>,
    budget: Budget,
}

/// One thread's engine for each ruleset and size of board met so far.
#[derive(Default)]
struct Engines<C>(HashMap<(Ruleset, Grid), Engine<C>>);

impl<C: Cells> Engines<C> {
    fn get(&mut self, grid: Grid, rules: Ruleset, budget: &Budget) -> Limited<&mut Engine<C>> {
        Ok(match self.0.entry((rules, grid)) {
            Entry::Occupied(engine) => engine.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Engine::new(grid, rules, Tables::new(grid, budget)?, budget))
            }
        })
    }

    fn share(&self, helper: &mut Self, budget: &Budget) {
        for (&(rules, grid), engine) in &self.0 {
            helper
                .0
                .entry((rules, grid))
                .or_insert_with(|| Engine::new(grid, rules, engine.tables.share(), budget));
        }
    }
}

impl solver::Tables for Domineering {
    fn new(budget: &Budget) -> Domineering {
        Domineering { narrow: Engines::default(), wide: Engines::default(), budget: budget.clone() }
    }

    fn share(&self, helper: &mut Solver) {
        let (helper, _) = helper.tables::<Domineering>();
        self.narrow.share(&mut helper.narrow, &self.budget);
        self.wide.share(&mut helper.wide, &self.budget);
    }
}

impl solver::Engine for ByPackings {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let Some((board, rules)) = suitable(&mut solver.search, sum)? else { return Ok(Step::Pass) };
        let finding = match effort {
            Effort::LookUp => decide(solver, &board, rules, false)?,
            Effort::Search => solver.search_together(&|solver| decide(solver, &board, rules, true))?,
        };
        Ok(Step::of(finding, Draft::default()))
    }

    fn cost(&self, solver: &mut Solver, sum: &[Term], after: &[Term]) -> Limited<Option<i64>> {
        let Some((board, rules)) = suitable(&mut solver.search, sum)? else { return Ok(None) };
        let Some((after, _)) = joined(after) else { return Ok(None) };
        let (engine, search, side) = wide_engine(solver, &board, rules)?;
        let view = engine.views.view(side, after.live());
        Ok(Some(engine.cost(search, view, (board.live() ^ after.live()).trailing_zeros())?))
    }

    fn expected_positions(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Option<f64>> {
        let Some((board, rules)) = suitable(&mut solver.search, sum)? else { return Ok(None) };
        let (engine, search, side) = wide_engine(solver, &board, rules)?;
        let estimate = engine.estimate(search, engine.views.view(side, board.live()))?;
        Ok(Some(positions_of(estimate)))
    }

    fn learn(&self, solver: &mut Solver, sum: &[Term], facts: &[BoardFact]) -> Limited<()> {
        let Some((board, rules)) = suitable(&mut solver.search, sum)? else { return Ok(()) };
        let (Domineering { narrow, wide, budget }, _) = solver.tables();
        let grid = board.grid.min(board.grid.transposed());
        let facts = facts.iter().filter(|fact| fact.ruleset == rules.place && fact.negated == rules.negated);
        if grid.area() <= u64::BITS {
            narrow.get(grid, rules, budget)?.learn(facts)
        } else {
            wide.get(grid, rules, budget)?.learn(facts)
        }
    }
}

/// An engine that can hold any board of this one's size, and the side on which Left is.
fn wide_engine<'a>(
    solver: &'a mut Solver,
    board: &Board,
    rules: Ruleset,
) -> Limited<(&'a mut Engine<u128>, &'a mut Search, usize)> {
    let grid = board.grid.min(board.grid.transposed());
    let (engines, search) = solver.tables::<Domineering>();
    Ok((engines.wide.get(grid, rules, &engines.budget)?, search, usize::from(grid != board.grid)))
}

/// The sum as one board, and its rules, unless the general search would do better by values or
/// by cancelling.
fn suitable(search: &mut Search, sum: &[Term]) -> Limited<Option<(Board, Ruleset)>> {
    let Some((board, vertical)) = joined(sum).filter(|_| search.is_algebraic()) else { return Ok(None) };
    let parts = search.parts.of_terms(sum)?;
    let large: Vec<PartId> = parts.into_iter().filter(|&part| !search.parts.is_small(part)).collect();
    let cancels = |index: usize| large[..index].contains(&large[index].negative());
    if large.is_empty() || (0..large.len()).any(cancels) {
        return Ok(None);
    }
    let negated = vertical == Player::Right;
    Ok(sum[0].rules().map(|rules| (board, Ruleset { place: search.parts.place(rules), negated })))
}

/// Whether Left wins moving first. Without `deep`, only what the table holds.
fn decide(solver: &mut Solver, board: &Board, rules: Ruleset, deep: bool) -> Limited<Option<Finding>> {
    let (Domineering { narrow, wide, budget }, search) = solver.tables();
    let grid = board.grid.min(board.grid.transposed());
    let side = usize::from(grid != board.grid);
    if grid.area() <= u64::BITS {
        narrow.get(grid, rules, budget)?.decide(search, side, board.live(), deep)
    } else {
        wide.get(grid, rules, budget)?.decide(search, side, board.live(), deep)
    }
}

/// The sum as one board on which Left is vertical, and the vertical player of its rules, if it is all under one
/// ruleset of Domineering and fits.
fn joined(sum: &[Term]) -> Option<(Board, Player)> {
    let (rules, ..) = sum.first()?.downcast::<Rewrite>()?;
    let vertical = vertical_player(rules)?;
    let boards = sum.iter().map(|term| {
        let (_, negated, board) =
            term.downcast::<Rewrite>().filter(|(game, ..)| game.name() == rules.name())?;
        Some(if vertical.swapped_if(negated) == Player::Left { *board } else { board.transposed() })
    });
    let boards: Vec<Board> = boards.collect::<Option<_>>()?;
    let turned: Vec<Board> = boards.iter().map(Board::transposed).collect();
    let layouts = [stack(&boards), stack(&turned).map(|board| board.transposed())];
    let joined = layouts.into_iter().flatten().min_by_key(|board| board.grid.area())?;
    (joined.grid.rows() > 1 && joined.grid.cols() > 1).then_some((joined, vertical))
}

/// The boards one above another, with a row of walls between them, if they fit.
fn stack(boards: &[Board]) -> Option<Board> {
    let rows: usize = boards.iter().map(|board| board.grid.rows() as usize + 1).sum();
    let cols = boards.iter().map(|board| board.grid.cols()).max()?;
    let mut joined = Board::new(Grid::new(rows - 1, cols as usize)?);
    let mut top = 0;
    for board in boards {
        (0..board.grid.rows())
            .for_each(|row| joined.toggle(board.grid.row(board.live(), row) << ((top + row) * cols), 1));
        top += board.grid.rows() + 1;
    }
    Some(joined)
}
