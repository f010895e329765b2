//! Which steps a thread argues.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How many steps make a run. Steps that lie together need the same sums and regions.
const RUN: u64 = 128;

/// Each run of steps belongs to the thread that is the first to reach it.
pub struct Share<'a> {
    /// How many runs have been reached by any thread, if there are several.
    reached: Option<&'a AtomicU64>,
    /// The first thread also takes all that is not shared out, and makes the report.
    pub is_first: bool,
    steps: u64,
    has_run: bool,
}

impl<'a> Share<'a> {
    pub fn whole() -> Share<'a> {
        Share { reached: None, is_first: true, steps: 0, has_run: false }
    }

    pub fn among_several(reached: &'a AtomicU64, is_first: bool) -> Share<'a> {
        Share { reached: Some(reached), is_first, steps: 0, has_run: false }
    }

    /// Whether the next step of the file is this thread's. It must be asked once for each.
    #[inline]
    pub fn has_next(&mut self) -> bool {
        if self.steps.is_multiple_of(RUN) {
            let run = self.steps / RUN;
            self.has_run = self.reached.is_none_or(|reached| reached.fetch_max(run + 1, Relaxed) <= run);
        }
        self.steps += 1;
        self.has_run
    }
}
