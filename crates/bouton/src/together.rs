//! Putting a solver's threads to work on one search.

use std::time::Duration;

use crate::board::Board;
use crate::crew::Crew;
use crate::error::Limited;
use crate::position::Term;
use crate::search::Finding;
use crate::solver::Solver;
use crate::threads::spawn_deep;

/// A search that takes less work than so many positions is not worth waking other threads for, and so gives the same answer every time.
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
        mates.resize_with(self.budget().threads() - 1, || self.mate());
        mates.iter_mut().for_each(|mate| self.domineering.share(&mut mate.domineering));
        let finding = std::thread::scope(|scope| {
            // A thread that cannot be started is done without.
            let started = mates.iter_mut().filter_map(|mate| {
                mate.search.seat.join(Some(&crew));
                spawn_deep(scope, move || mate.help(job)).ok()
            });
            let started: Vec<_> = started.collect();
            self.search.seat.join(Some(&crew));
            let finding = {
                let _dismissal = OnDrop(|| crew.dismiss());
                self.search_alone(job)
            };
            self.search.seat.join(None);
            for mate in started {
                mate.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            finding
        });
        self.mates = mates;
        finding
    }

    /// A limit that only a mate meets says nothing of the answer.
    fn help(&mut self, job: Job) {
        let _ = self.for_at_most(Duration::MAX, |mate| mate.search_alone(job));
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
