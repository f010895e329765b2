//! The limits on the time and the memory of a check. No verdict rests on this file: it can only end a check.
//!
//! Whatever grows, or works for long, has a [`Meter`]. It adds up what its owner holds and does, and now and then
//! reports to the [`Budget`] that all threads share.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use foldhash::HashMap;

use crate::error::{Checked, Limit};

/// What the allocator keeps beside each block.
pub const OVERHEAD: usize = 16;
/// How many times a text may be in memory at once, on its way to a report.
pub const COPIES: usize = 4;

/// Work is counted in bytes handled. A meter reports after so many, and counts so many for one small piece of work.
const BETWEEN_REPORTS: usize = 1 << 16;
const TICK: usize = 1 << 8;

/// A web page has no clock that the standard library can read.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Copy, Debug)]
pub enum Time {
    Unlimited,
    Fixed(Duration),
    /// A minute from the first byte, and ten seconds more for each MiB that has been read.
    ByLength,
}

#[derive(Clone)]
pub struct Limits {
    pub time: Time,
    pub memory: usize,
    pub stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Limits {
    pub const NONE: Limits = Limits { time: Time::Unlimited, memory: usize::MAX, stop: None };
}

#[derive(Clone)]
pub struct Budget(Arc<Shared>);

struct Shared {
    limits: Limits,
    started: OnceLock<Instant>,
    held: AtomicUsize,
    bytes_read: AtomicU64,
    is_lifted: AtomicBool,
    was_shared: AtomicBool,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        let started = OnceLock::new();
        if HAS_CLOCK && matches!(limits.time, Time::Fixed(_)) {
            started.get_or_init(Instant::now);
        }
        Budget(Arc::new(Shared {
            limits: limits.clone(),
            started,
            held: AtomicUsize::new(0),
            bytes_read: AtomicU64::new(0),
            is_lifted: AtomicBool::new(false),
            was_shared: AtomicBool::new(false),
        }))
    }

    pub fn unlimited() -> Budget {
        Budget::new(&Limits::NONE)
    }

    pub fn meter(&self) -> Meter {
        Meter { budget: self.clone(), bytes: 0, reported: 0, work: 0 }
    }

    pub fn memory(&self) -> usize {
        self.0.limits.memory
    }

    pub fn note_read(&self, bytes: usize) {
        if HAS_CLOCK && matches!(self.0.limits.time, Time::ByLength) {
            self.0.started.get_or_init(Instant::now);
        }
        self.0.bytes_read.fetch_add(bytes as u64, Relaxed);
    }

    /// Notes that several threads are drawing on the memory.
    pub fn note_shared(&self) {
        self.0.was_shared.store(true, Relaxed);
    }

    pub fn was_shared(&self) -> bool {
        self.0.was_shared.load(Relaxed)
    }

    /// Ends the limit on time and the caller's say, for what is kept after the check.
    pub fn lift(&self) {
        self.0.is_lifted.store(true, Relaxed);
    }

    pub fn in_time(&self) -> Checked {
        let Shared { limits, started, bytes_read, is_lifted, .. } = &*self.0;
        if is_lifted.load(Relaxed) {
            return Ok(());
        }
        if limits.stop.as_ref().is_some_and(|stop| stop()) {
            return Err(Limit::Stopped.into());
        }
        let allowed = match limits.time {
            Time::Unlimited => return Ok(()),
            Time::Fixed(time) => time,
            Time::ByLength => Duration::from_secs(60 + ((10 * bytes_read.load(Relaxed)) >> 20)),
        };
        match started.get() {
            Some(started) if started.elapsed() >= allowed => Err(Limit::Time.into()),
            _ => Ok(()),
        }
    }
}

/// One owner's share of a budget. What it holds is given back when it is dropped.
pub struct Meter {
    budget: Budget,
    bytes: usize,
    reported: usize,
    work: usize,
}

impl Meter {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Counts a piece of work on so many bytes, and says whether it is time to report.
    #[inline]
    pub fn is_due(&mut self, bytes: usize) -> bool {
        self.work = self.work.saturating_add(bytes | TICK);
        self.work >= BETWEEN_REPORTS
    }

    /// Counts a piece of work on so many bytes.
    #[inline]
    pub fn work(&mut self, bytes: usize) -> Checked {
        if self.is_due(bytes) { self.hold(self.bytes) } else { Ok(()) }
    }

    /// Counts so many more bytes as held.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Checked {
        self.bytes = self.bytes.saturating_add(bytes);
        self.work(bytes)
    }

    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Adds an item to a list, and counts the room by which the list grows before it is taken.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Checked {
        if list.len() == list.capacity() {
            self.charge(list.capacity().max(4) * size_of::<T>())?;
        }
        list.push(item);
        Ok(())
    }

    /// Counts a text that is kept for a report, with the copies that printing makes of it.
    pub fn keep(&mut self, text: String) -> Checked<String> {
        self.charge(text.len().saturating_mul(COPIES).saturating_add(size_of::<String>() + OVERHEAD))?;
        Ok(text)
    }

    /// Reports that the owner holds so many bytes in all, and fails if a limit has been reached.
    #[cold]
    pub fn hold(&mut self, bytes: usize) -> Checked {
        let change = bytes.wrapping_sub(self.reported);
        let total = self.budget.0.held.fetch_add(change, Relaxed).wrapping_add(change);
        self.bytes = bytes;
        self.reported = bytes;
        self.work = 0;
        if total.max(bytes) > self.budget.memory() {
            return Err(Limit::Memory.into());
        }
        self.budget.in_time()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.budget.0.held.fetch_sub(self.reported, Relaxed);
    }
}

/// The bytes of a map. A large one that is about to grow counts with the table that it will be copied to.
pub fn of_map<K, V>(map: &HashMap<K, V>) -> usize {
    let table = map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1);
    let is_about_to_grow = map.len() > 1 << 16 && map.capacity() - map.len() < 1 << 10;
    if is_about_to_grow { table.saturating_mul(3) } else { table }
}

pub fn of_list<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>() + OVERHEAD
}
