//! Which search a board gets, and which strips.
//!
//! The values of strips cost more with each cell of a region, and shorten the proof. So deeper strips and larger regions are allowed
//! only once the search has taken longer than their values will, and it then starts again with its table kept.

use std::sync::atomic::Ordering::Relaxed;

use bouton_core::base::Limit;
use bouton_core::search::Search;
use bouton_core::state::Grid;

use super::Engine;
use crate::boards::domineering::cuts::{Depth, Planner, WIDEST};
use crate::boards::domineering::frame::Cells;

/// Effort is counted in positions of the plain search. One of the guided search takes so many.
pub const GUIDED_COST: u64 = 8;

/// The effort that the search spends for each region that has been given a value, before larger ones are allowed.
const EFFORT_A_REGION: u64 = 32;

/// The effort between two looks at whether a new stage is due.
const REVIEW: u64 = 1000;

pub enum Stop {
    Limit(Limit),
    /// A new stage has begun, which may settle boards near the root.
    Restart,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

pub struct Stages {
    /// On a board that fits in one word the plain search is the quicker, and the network knows little of narrow ones.
    pub is_guided: bool,
    /// What this thread has spent, and what it will have at its next review.
    pub effort: u64,
    review_at: u64,
    /// For each side, the efforts from which the plain search uses strips of two and of three.
    deepens_at: [[u64; 2]; 2],
    /// The cells of a whole strip of three.
    last_size: u32,
}

impl Stages {
    pub fn new(grid: Grid) -> Stages {
        let is_guided = grid.area() > u64::BITS && grid.rows().min(grid.cols()) >= 7;
        // The cost of the values grows by a constant factor with each column.
        let deepens_at = [grid.cols(), grid.rows()].map(|cols| {
            let cost = |at_seven: f64, growth: f64| (at_seven * growth.powi(cols as i32 - 7)) as u64;
            if is_guided { [0, 0] } else { [cost(50.0, 4.5), cost(40_000.0, 40.0)] }
        });
        let last_size = 3 * grid.rows().max(grid.cols()).min(WIDEST as u32);
        Stages { is_guided, effort: 0, review_at: REVIEW, deepens_at, last_size }
    }

    /// The strips that the plain search may use for this side.
    #[inline]
    pub fn depth(&self, side: usize) -> Option<Depth> {
        match self.deepens_at[side].map(|effort| self.effort >= effort) {
            [_, true] => Some(Depth::Three),
            [true, _] => Some(Depth::Two),
            _ => None,
        }
    }
}

impl<C: Cells> Engine<C> {
    /// Counts positions searched, each of this cost.
    #[inline]
    pub(super) fn count(&mut self, search: &mut Search, positions: u64, cost: u64) -> Result<(), Stop> {
        search.worker.poll()?;
        self.meter.nodes(positions)?;
        self.stages.effort += positions * cost;
        if self.stages.effort < self.stages.review_at { Ok(()) } else { self.review(search) }
    }

    /// Allows larger regions if they are due here, or if another thread has allowed them.
    #[cold]
    fn review(&mut self, search: &Search) -> Result<(), Stop> {
        let Stages { effort, deepens_at, last_size, .. } = self.stages;
        self.stages.review_at = effort + REVIEW;
        let size = self.means.regions.size;
        let deep_at = deepens_at[0][1].min(deepens_at[1][1]);
        let is_due = size < last_size && effort >= deep_at.max(EFFORT_A_REGION * search.parts.work());
        let due = if is_due { size + 2 } else { size };
        let next = self.tables.size.fetch_max(due, Relaxed).max(due);
        if next == size {
            return Ok(());
        }
        self.allow(next);
        // The values that the new size needs take a while to be asked for.
        self.stages.review_at = effort + (effort - deep_at.min(effort)).clamp(4 * REVIEW, 400_000) / 4;
        Err(Stop::Restart)
    }

    /// Allows regions of so many cells.
    pub(super) fn allow(&mut self, size: u32) {
        self.means.allow(size);
        self.planners.iter_mut().flatten().for_each(Planner::forget);
    }
}
