//! Keeping the watchdog from cutting an answer short, and from counting the time that a slow reader takes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long the program has spent printing. It is locked while it does.
pub fn time_spent() -> MutexGuard<'static, Duration> {
    static SPENT: Mutex<Duration> = Mutex::new(Duration::ZERO);
    SPENT.lock().unwrap_or_else(PoisonError::into_inner)
}

static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

pub fn has_printed() -> bool {
    HAS_PRINTED.load(Relaxed)
}

/// Prints, with the clock stopped.
pub fn while_printing<T>(print: impl FnOnce() -> T) -> T {
    let mut spent = time_spent();
    let started = Instant::now();
    HAS_PRINTED.store(true, Relaxed);
    let result = print();
    *spent += started.elapsed();
    result
}
