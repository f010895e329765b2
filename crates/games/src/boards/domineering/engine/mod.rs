//! The search over whole boards.
//!
//! Each player has a frame in which she is vertical, and a board is kept in both. The engine says whether the player to move
//! wins, and gives a reason in the winner's frame. Its two searches, `plain` and `guided`, share their lemmas and their table.

mod guided;
mod leaves;
mod moves;
mod plain;
mod record;
mod stages;
mod table;

use std::sync::Arc;

use bouton_core::base::{Budget, Limited, Meter};
use bouton_core::proof::{BoardFact, Draft, Leaf, Reason};
use bouton_core::search::{Finding, Search};
use bouton_core::state::{Grid, MOST_CELLS};

use super::cuts::{Cut, Depth, Means, Planner, Regions};
use super::frame::{Cells, View, Views};
use super::learned::{Bands, Estimate, LOST, TRAINED, Weights};
use super::ruleset::Ruleset;
use guided::Reply;
use leaves::Miss;
pub use leaves::Sight;
pub use moves::Opening;
use moves::{Move, Square};
use plain::Verdict;
use stages::{GUIDED_COST, Stages, Stop};
pub use table::Tables;
use table::{Key, Known};

/// Why the prover wins: her move if it is her turn and she needs one, then perhaps a cut, then a reason.
#[derive(Clone, Copy)]
pub struct Why<C> {
    /// The top cell of the move.
    top: Option<u8>,
    cut: Option<Cut<C>>,
    reason: Reason,
}

impl<C> Why<C> {
    const PACKING: Self = Why { top: None, cut: None, reason: Reason::Leaf(Leaf::Packing) };

    fn by(reason: Reason) -> Self {
        Why { top: None, cut: None, reason }
    }

    fn by_cut(cut: Cut<C>, reason: Reason) -> Self {
        Why { top: None, cut: Some(cut), reason }
    }

    fn after(self, top: u32) -> Self {
        Why { top: Some(top as u8), ..self }
    }
}

/// The prover's win, or the estimate of its proof.
#[derive(Clone, Copy)]
pub enum Outlook<C> {
    Won(Why<C>),
    Open(Estimate),
}

pub struct Engine<C> {
    pub views: Views<C>,
    rules: Ruleset,
    weights: Arc<Weights>,
    squares: [Vec<Square<C>>; 2],
    /// For each prover, one for each depth. On a square board the provers share theirs, and `side_mask` is 0.
    planners: Vec<[Planner; 2]>,
    side_mask: usize,
    means: Means,
    bands: Bands,
    pub tables: Tables,
    /// For the boards on the current line: the replies that the guided search has open, the prover's moves after them, and
    /// the answer to every reply.
    replies: Vec<Reply<C>>,
    moves: Vec<Move>,
    answers: Vec<Why<C>>,
    draft: Draft,
    /// How many drafts have been opened.
    drafts: u32,
    stages: Stages,
    meter: Meter,
    /// For the plain search: its open moves by their ranks, and what has been tried against each move.
    ranks: Vec<i32>,
    misses: Vec<Option<Miss<C>>>,
    /// By the number of empty cells, the move that last led to a packing.
    killers: [C; MOST_CELLS / 2 + 1],
}

impl<C: Cells> Engine<C> {
    pub fn new(grid: Grid, rules: Ruleset, tables: Tables, budget: &Budget) -> Self {
        let views = Views::new(grid);
        let side_mask = usize::from(grid.rows() != grid.cols());
        let planners =
            |side: usize| [Depth::Two, Depth::Three].map(|depth| Planner::new(depth, &views.frames[side]));
        Engine {
            rules,
            weights: TRAINED.clone(),
            squares: views.frames.each_ref().map(Square::all),
            planners: (0..=side_mask).map(planners).collect(),
            side_mask,
            views,
            means: Means::new(Regions::new(rules, budget), budget),
            bands: Bands::new(),
            tables,
            replies: Vec::new(),
            moves: Vec::new(),
            answers: Vec::new(),
            draft: Draft::default(),
            drafts: 0,
            stages: Stages::new(grid),
            meter: budget.meter(),
            ranks: Vec::new(),
            misses: Vec::new(),
            killers: [C::zero(); _],
        }
    }

    /// For training: other weights, and a fixed limit on regions.
    pub fn set_up(&mut self, weights: Arc<Weights>, size: u32) {
        if !Arc::ptr_eq(&self.weights, &weights) {
            self.bands = Bands::new();
        }
        self.weights = weights;
        if size != self.means.regions.size {
            self.allow(size);
        }
        self.moves.clear();
    }

    fn key(&self, view: View<C>) -> Key<C> {
        let [a, b, c, d] = self.views.frames[view.side].images(view.ours);
        Key { side: view.side, cells: a.min(b).min(c.min(d)) }
    }

    /// Whether the player of this side wins moving first. Without `deep`, only what the table holds.
    pub fn decide(
        &mut self,
        search: &mut Search,
        side: usize,
        empty: u128,
        deep: bool,
    ) -> Limited<Option<Finding>> {
        let mover = self.views.view(side, empty);
        let Some((wins, mut why)) =
            (if deep { Some(self.solve(search, mover)?) } else { self.recall(mover) })
        else {
            return Ok(None);
        };
        let prover = if wins { mover } else { mover.swapped() };
        if wins {
            // The caller will look for the winning move, so leave it in the table.
            let (top, rest) = self.split_move(search, mover, why)?;
            let after = self.views.after_move(mover, top);
            let step = self.record(search, after, false, rest)?;
            self.tables.remember(self.key(after), self.means.regions.size, Known::Proved(step))?;
            why = Why::by(Reason::Step(step)).after(top);
        }
        Ok(Some(Finding { wins, reason: Reason::Step(self.record(search, prover, wins, why)?) }))
    }

    fn recall(&self, mover: View<C>) -> Option<Verdict<C>> {
        if let Some(why) = self.recall_proof(mover.swapped()) {
            return Some((false, why));
        }
        let mut tops = self.views.frames[mover.side].moves(mover.ours).places();
        tops.find_map(|top| Some((true, self.recall_proof(self.views.after_move(mover, top))?.after(top))))
    }

    /// The prover's move, and why she wins after it. A win by a cut names no move, but one within a strip keeps the win.
    fn split_move(&mut self, search: &mut Search, view: View<C>, why: Why<C>) -> Limited<(u32, Why<C>)> {
        if let Some(top) = why.top {
            return Ok((top.into(), Why { top: None, ..why }));
        }
        let cut = why.cut.expect("a win moving first has a move or a cut");
        for top in self.views.frames[view.side].moves(view.ours).places() {
            if let Some(reason) =
                self.pieces(search, self.views.after_move(view, top), cut)?.solve(search, false)?
            {
                return Ok((top, Why { reason, ..why }));
            }
        }
        unreachable!("a sum that is won moving first has a winning move")
    }

    fn solve(&mut self, search: &mut Search, mover: View<C>) -> Limited<Verdict<C>> {
        if let Some(known) = self.recall(mover) {
            return Ok(known);
        }
        self.meter.node()?;
        loop {
            self.moves.clear();
            self.replies.clear();
            self.answers.clear();
            self.ranks.clear();
            self.misses.clear();
            let verdict = match self.stages.is_guided {
                true => self.search_guided(search, mover),
                false => self.search_plainly(search, mover, true),
            };
            match verdict {
                Ok(verdict) => return Ok(verdict),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Restart) => {}
            }
        }
    }

    /// The estimate of the proof that the prover wins moving second.
    fn estimate_second(&mut self, search: &mut Search, view: View<C>) -> Limited<Estimate> {
        match self.judge(search, view)? {
            Outlook::Won(_) => Ok(0),
            Outlook::Open(estimate) => Ok(estimate),
        }
    }

    /// How late the search tries the move with this top cell, which leaves this board.
    pub fn cost(&mut self, search: &mut Search, after: View<C>, top: u32) -> Limited<i64> {
        let dislike = self.squares[after.side][top as usize].bias();
        Ok(match self.stages.is_guided {
            true => self.estimate_second(search, after)? + i32::from(dislike),
            false => self.rank(after, top),
        }
        .into())
    }

    /// The estimate of the proof of whichever player has the smaller.
    pub fn estimate(&mut self, search: &mut Search, mover: View<C>) -> Limited<Estimate> {
        self.moves.clear();
        match self.open(search, mover)? {
            Opening::Won(_) => Ok(0),
            Opening::Open(_, first) => {
                Ok(first.min(self.estimate_second(search, mover.swapped())?).min(LOST - 1))
            }
        }
    }

    /// Takes up the steps of an earlier search that are about boards of this size. They count as its effort.
    pub fn learn<'a>(&mut self, facts: impl Iterator<Item = &'a BoardFact>) -> Limited<()> {
        for fact in facts {
            let Some(side) = self.views.frames.iter().position(|frame| frame.grid == fact.grid) else {
                continue;
            };
            let view = self.views.view(side, fact.cells);
            self.stages.effort += GUIDED_COST * self.views.replies(view).count() as u64;
            self.tables.remember(self.key(view), 0, Known::Proved(fact.step))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
