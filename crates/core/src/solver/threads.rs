//! Putting a solver's threads to work on one search.

use std::time::Duration;

use super::solve::Solver;
use crate::base::{Limited, OnDrop, Workers, spawn_deep};
use crate::search::Finding;

/// A search that takes less work than so many positions is not worth waking other threads for, and so gives the same
/// answer every time.
const ALONE: u64 = 3000;

/// A search that every thread's solver can run.
type Job<'a> = &'a (dyn Fn(&mut Solver) -> Limited<Option<Finding>> + Sync);

impl Solver {
    /// Does the work unless it takes longer than this. Either way the tables keep all that was found.
    pub fn for_at_most<T>(
        &mut self,
        time: Duration,
        work: impl FnOnce(&mut Solver) -> Limited<T>,
    ) -> Limited<Option<T>> {
        let before = self.search.worker.pause_in(time);
        let result = work(self);
        self.search.worker.restore(before);
        if self.search.worker.was_stopped() { Ok(None) } else { result.map(Some) }
    }

    /// Runs a search on all threads, over the tables that they share.
    pub fn search_together(&mut self, job: Job) -> Limited<Option<Finding>> {
        if self.budget().threads() == 1 {
            return job(self);
        }
        self.search.worker.pause_after(Some(ALONE));
        let finding = job(self);
        self.search.worker.pause_after(None);
        if !self.search.worker.was_stopped() {
            return finding;
        }
        let mut helpers = std::mem::take(&mut self.helpers);
        helpers.resize_with(self.budget().threads() - 1, || self.share());
        for helper in &mut helpers {
            self.tables.iter().for_each(|tables| tables.share(helper));
        }
        let workers = Workers::new();
        let finding = std::thread::scope(|scope| {
            // A thread that cannot be started is done without, and a limit that only a helper meets says nothing.
            let started = helpers.iter_mut().filter_map(|helper| {
                helper.search.worker.join(Some(&workers));
                spawn_deep(scope, move || helper.for_at_most(Duration::MAX, job)).ok()
            });
            let started: Vec<_> = started.collect();
            self.search.worker.join(Some(&workers));
            let finding = {
                let _dismissal = OnDrop(|| workers.dismiss());
                job(self)
            };
            self.search.worker.join(None);
            for helper in started {
                let _ = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            finding
        });
        self.helpers = helpers;
        finding
    }
}
