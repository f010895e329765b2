//! The tuned engine for Domineering under normal play.
//!
//! It searches whole boards, and ends a line as soon as the winner has a packing of moves that outlasts the
//! loser (`packing.rs`), or a cut into strips whose values add up to a win (`cut.rs`, `strips.rs`).

mod cut;
mod engine;
mod frame;
mod leaves;
mod order;
mod packing;
mod record;
mod strips;
mod table;

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::board::{Board, Grid};
use crate::error::Limited;
use crate::limits::Budget;
use crate::position::Term;
use crate::search::{Finding, PartId, Search};
use engine::Engine;
use frame::Cells;
use table::Tables;

const NAME: &str = "domineering";

pub struct Domineering {
    narrow: Engines<u64>,
    wide: Engines<u128>,
    budget: Budget,
}

/// One thread's engine for each size of board met so far.
#[derive(Default)]
struct Engines<C>(HashMap<Grid, Engine<C>>);

impl<C: Cells> Engines<C> {
    fn get(&mut self, grid: Grid, rules: usize, budget: &Budget) -> Limited<&mut Engine<C>> {
        Ok(match self.0.entry(grid) {
            Entry::Occupied(engine) => engine.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Engine::new(grid, rules, Tables::new(grid, budget)?, budget))
            }
        })
    }

    fn share(&self, mate: &mut Self, budget: &Budget) {
        for (&grid, engine) in &self.0 {
            mate.0
                .entry(grid)
                .or_insert_with(|| Engine::new(grid, engine.rules, engine.tables.mate(), budget));
        }
    }
}

impl Domineering {
    pub fn new(budget: &Budget) -> Domineering {
        Domineering { narrow: Engines::default(), wide: Engines::default(), budget: budget.clone() }
    }

    /// Gives another thread an engine over each of this one's tables.
    pub fn share(&self, mate: &mut Domineering) {
        self.narrow.share(&mut mate.narrow, &self.budget);
        self.wide.share(&mut mate.wide, &self.budget);
    }

    /// The sum as one board on which Left is vertical, if it is all Domineering and the general search would
    /// not do better by values or by cancelling. `parts` are its regions.
    pub fn suits(&self, search: &Search, sum: &[Term], parts: &[PartId]) -> Option<Board> {
        let large: Vec<PartId> = parts.iter().copied().filter(|&part| !search.parts.is_small(part)).collect();
        let cancels = |index: usize| large[..index].contains(&large[index].negative());
        if !search.is_algebraic() || large.is_empty() || (0..large.len()).any(cancels) {
            return None;
        }
        joined(sum)
    }

    /// How late the engine tries the move from the first sum to the second, if the first suits it.
    pub fn cost(
        &mut self,
        search: &Search,
        [sum, after]: [&[Term]; 2],
        parts: &[PartId],
    ) -> Limited<Option<i64>> {
        let Some((board, after)) = self.suits(search, sum, parts).zip(joined(after)) else { return Ok(None) };
        let grid = board.grid.min(board.grid.transposed());
        let engine = self.wide.get(grid, search.parts.ruleset_index(NAME), &self.budget)?;
        let top = (board.live() ^ after.live()).trailing_zeros();
        Ok(Some(engine.cost(usize::from(grid != board.grid), board.live(), top)))
    }

    /// Whether Left wins moving first. Without `deep`, only what the table holds.
    pub fn decide(&mut self, search: &mut Search, board: &Board, deep: bool) -> Limited<Option<Finding>> {
        let grid = board.grid.min(board.grid.transposed());
        let (side, rules) = (usize::from(grid != board.grid), search.parts.ruleset_index(NAME));
        if grid.area() <= u64::BITS {
            self.narrow.get(grid, rules, &self.budget)?.decide(search, side, board.live(), deep)
        } else {
            self.wide.get(grid, rules, &self.budget)?.decide(search, side, board.live(), deep)
        }
    }
}

/// The sum as one board on which Left is vertical, if it is all Domineering and fits.
fn joined(sum: &[Term]) -> Option<Board> {
    let boards = sum.iter().map(|term| match term {
        Term::Board { rules, negated, board } if rules.name() == NAME => {
            Some(if *negated { board.transposed() } else { *board })
        }
        _ => None,
    });
    let boards: Vec<Board> = boards.collect::<Option<_>>()?;
    let turned: Vec<Board> = boards.iter().map(Board::transposed).collect();
    let layouts = [stack(&boards), stack(&turned).map(|board| board.transposed())];
    let joined = layouts.into_iter().flatten().min_by_key(|board| board.grid.area())?;
    Some(joined).filter(|board| board.grid.rows() > 1 && board.grid.cols() > 1)
}

/// The boards one above another, with a row of walls between them, if they fit.
fn stack(boards: &[Board]) -> Option<Board> {
    let rows: usize = boards.iter().map(|board| board.grid.rows() as usize + 1).sum();
    let cols = boards.iter().map(|board| board.grid.cols()).max()?;
    let (mut joined, mut top) = (Board::new(Grid::new(rows - 1, cols as usize)?), 0);
    for board in boards {
        (0..board.grid.rows())
            .for_each(|row| joined.toggle(board.grid.row(board.live(), row) << ((top + row) * cols), 1));
        top += board.grid.rows() + 1;
    }
    Some(joined)
}
