//! Several threads on one search (the scheme ABDADA of Jean-Christophe Weill).
//!
//! Every thread searches the same position in the same order, over one table and one log. Where all moves are
//! expected to fail, a thread puts off each move that another is in, and comes back to it last. So the threads
//! drift apart to different moves, and meet again to finish the hardest.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::base::{Instant, Limit, Limited};

/// The shared tables allow for no more.
pub const MOST_THREADS: usize = 16;

const MARKS: usize = 1 << 15;

/// A mark counts the threads that are in a position, and above that how often one solved it under the others.
const OVERTAKEN: u64 = 1 << 16;

/// Who is where. Positions are told apart by a hash, since a mix-up only costs a little time.
pub struct Workers {
    marks: Vec<AtomicU64>,
    /// Grows whenever some thread may have cause to turn back.
    news: AtomicU64,
    dismissed: AtomicBool,
}

impl Workers {
    pub fn new() -> Arc<Workers> {
        let marks = (0..MARKS).map(|_| AtomicU64::new(0)).collect();
        Arc::new(Workers { marks, news: AtomicU64::new(0), dismissed: AtomicBool::new(false) })
    }

    /// Makes every thread turn back to the root and stop.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }
}

/// One thread's place in a search. A search that it stops unwinds with its tables whole.
#[derive(Default)]
pub struct Worker {
    workers: Option<Arc<Workers>>,
    /// The mark of each position of the current line, and its count of overtakings on entry.
    line: Vec<(usize, u64)>,
    news: u64,
    /// While the search unwinds, the length of the line at which it goes on.
    resume_at: Option<usize>,
    pause_at: Option<Instant>,
    /// The count of positions at which the search stops.
    last_poll: Option<u64>,
    stopped: bool,
    polls: u64,
    /// The work on regions and values so far, in about the time of a position. It counts towards `pause_after`.
    pub other_work: u64,
}

impl Worker {
    pub fn join(&mut self, workers: Option<&Arc<Workers>>) {
        (self.workers, self.news) = (workers.cloned(), 0);
    }

    pub fn has_company(&self) -> bool {
        self.workers.is_some()
    }

    /// Stops the search after this long, unless it is to stop sooner. Returns what `restore` needs.
    pub fn pause_in(&mut self, time: Duration) -> Option<Instant> {
        let before = self.pause_at;
        self.pause_at = before.into_iter().chain(Instant::now().checked_add(time)).min();
        before
    }

    pub fn restore(&mut self, pause_at: Option<Instant>) {
        self.pause_at = pause_at;
    }

    /// Stops the search after about so many more positions, or no longer does.
    pub fn pause_after(&mut self, positions: Option<u64>) {
        self.last_poll = positions.map(|positions| self.polls + self.other_work + positions);
    }

    /// Whether the last failure was this worker's doing, and so left the tables fit for use. It says so once.
    pub fn was_stopped(&mut self) -> bool {
        std::mem::take(&mut self.stopped)
    }

    /// Called at each position. It fails if the search should unwind.
    #[inline]
    pub fn poll(&mut self) -> Limited<()> {
        self.polls += 1;
        let is_news = self.workers.as_ref().is_some_and(|workers| workers.news.load(Relaxed) != self.news);
        if is_news || self.polls.is_multiple_of(16) { self.look_up() } else { Ok(()) }
    }

    fn look_up(&mut self) -> Limited<()> {
        let paused = self.polls.is_multiple_of(64) && self.pause_at.is_some_and(|at| Instant::now() >= at);
        let spent = self.last_poll.is_some_and(|last| self.polls + self.other_work >= last);
        if paused || spent || self.workers.as_ref().is_some_and(|workers| workers.dismissed.load(Relaxed)) {
            self.stopped = true;
            return Err(Limit::Time);
        }
        let Some(workers) = &self.workers else { return Ok(()) };
        if std::mem::replace(&mut self.news, workers.news.load(Relaxed)) != self.news {
            let overtaken =
                |&(mark, seen): &(usize, u64)| workers.marks[mark].load(Relaxed) / OVERTAKEN != seen;
            self.resume_at = self.line.iter().position(overtaken);
        }
        self.resume_at.map_or(Ok(()), |_| Err(Limit::Cancelled))
    }

    /// Steps into a position, unless it can wait and another thread is in it.
    pub fn enter(&mut self, hash: u64, can_wait: bool) -> bool {
        let Some(workers) = &self.workers else { return true };
        let mark = hash as usize % MARKS;
        if can_wait && !workers.marks[mark].load(Relaxed).is_multiple_of(OVERTAKEN) {
            return false;
        }
        self.line.push((mark, workers.marks[mark].fetch_add(1, Relaxed) / OVERTAKEN));
        true
    }

    /// Steps out of a position, which is now in the table if `stored`. Returns whether an unwinding ends here:
    /// another thread has solved the position, so it should be looked up again.
    pub fn leave(&mut self, stored: bool) -> bool {
        let (Some(workers), Some((mark, seen))) = (&self.workers, self.line.pop()) else { return false };
        let before = workers.marks[mark].fetch_sub(1, Relaxed);
        if stored && before % OVERTAKEN > 1 && before / OVERTAKEN == seen {
            workers.marks[mark].fetch_add(OVERTAKEN, Relaxed);
            workers.news.fetch_add(1, Relaxed);
        }
        self.resume_at.take_if(|length| *length == self.line.len()).is_some()
    }
}

/// For stopping the other threads however the leader's search ends.
pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
