//! Putting a solver's threads to work on one search.

use std::time::Duration;

use crate::board::Board;
use crate::crew::Crew;
use crate::error::{Limit, Limited};
use crate::limits::deep_thread;
use crate::position::Term;
use crate::search::Finding;
use crate::solver::Solver;

/// A search of fewer positions is not worth waking other threads for, and so gives the same answer every time.
const ALONE: u64 = 3000;

/// What to search, in terms that mean the same to every thread.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    Domineering(&'a Board),
    Sum(&'a [Term]),
}

impl Solver {
    /// Does the work unless it takes longer than this. Either way the tables keep all that was found.
    pub fn for_at_most<T>(
        &mut self,
        time: Duration,
        work: impl FnOnce(&mut Solver) -> Limited<T>,
    ) -> Limited<Option<T>> {
        let before = self.search.seat.pause_in(time);
        let result = work(self);
        self.search.seat.restore(before);
        if self.search.seat.was_stopped() { Ok(None) } else { result.map(Some) }
    }

    pub(crate) fn search_together(&mut self, job: Job) -> Limited<Option<Finding>> {
        if self.budget().threads() == 1 {
            return self.search_alone(job);
        }
        self.search.seat.pause_after(Some(ALONE));
        let finding = self.search_alone(job);
        self.search.seat.pause_after(None);
        if !self.search.seat.was_stopped() {
            return finding;
        }
        let (mut mates, crew) = (std::mem::take(&mut self.mates), Crew::new());
        while mates.len() + 1 < self.budget().threads() {
            mates.push(self.mate()?);
        }
        if let Job::Sum(_) = job {
            mates.iter_mut().try_for_each(|mate| self.search.share_table(&mut mate.search))?;
        }
        let finding = std::thread::scope(|scope| {
            // A thread that cannot be started is done without.
            let started = mates.iter_mut().filter_map(|mate| {
                mate.search.seat.join(Some(&crew));
                deep_thread().spawn_scoped(scope, move || mate.help(job)).ok()
            });
            let started: Vec<_> = started.collect();
            self.search.seat.join(Some(&crew));
            let finding = {
                let _dismissal = OnDrop(|| crew.dismiss());
                self.search_alone(job)
            };
            self.search.seat.join(None);
            let ended = started.into_iter().map(|mate| mate.join());
            let ended = ended.map(|ended| ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            // A limit that only a mate met says nothing of the answer, but leaves that mate's tables unfit.
            (finding, ended.collect::<Vec<_>>().iter().all(Result::is_ok))
        });
        if finding.1 {
            self.mates = mates;
        }
        finding.0
    }

    fn help(&mut self, job: Job) -> Result<(), Limit> {
        self.for_at_most(Duration::MAX, |mate| mate.search_alone(job)).map(drop)
    }

    fn search_alone(&mut self, job: Job) -> Limited<Option<Finding>> {
        match job {
            Job::Domineering(board) => self.domineering.decide(&mut self.search, board, true),
            Job::Sum(terms) => {
                let parts = self.search.parts.of_terms(terms)?;
                let normal = self.search.combine(Default::default(), parts)?;
                self.search.solve(&normal).map(Some)
            }
        }
    }
}

/// For stopping the mates however the leader's search ends.
pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
