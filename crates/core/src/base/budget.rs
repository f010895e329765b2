//! The meters that hold work to its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::error::{Limit, Limited};
use super::platform::Instant;
use super::threads;

/// The longest line of play that a search follows.
pub const LONGEST_LINE: usize = 100_000;

/// A handle on running work.
#[derive(Clone, Default, Debug)]
pub struct Progress(Arc<Gauges>);

#[derive(Default, Debug)]
struct Gauges {
    nodes: AtomicU64,
    memory: AtomicU64,
    checked: AtomicU64,
    to_check: AtomicU64,
    parts: Mutex<Option<(u64, f64)>>,
    cancelled: AtomicBool,
}

impl Progress {
    /// How many positions have been searched.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// How many bytes the tables and the proof take.
    pub fn memory(&self) -> u64 {
        self.0.memory.load(Relaxed)
    }

    /// The share of the proof that has been checked, once checking has begun.
    pub fn checked(&self) -> Option<f64> {
        let total = self.0.to_check.load(Relaxed);
        (total > 0).then(|| self.0.checked.load(Relaxed) as f64 / total as f64)
    }

    /// In a solve in parts: how many are done, and a rough guess at their share of the work.
    pub fn parts(&self) -> Option<(u64, f64)> {
        *self.0.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the work end soon, with the answer unknown.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }
}

/// The limits of one piece of work, and what all its meters have used.
#[derive(Clone)]
pub struct Budget(Arc<Account>);

struct Account {
    created: Instant,
    /// Nanoseconds from then until the present piece of work began.
    restarted: AtomicU64,
    timeout: Option<Duration>,
    memory: u64,
    threads: usize,
    verifies: bool,
    used: Arc<AtomicU64>,
    nodes: AtomicU64,
    /// The nodes that each meter has counted since it last settled.
    unsettled: Mutex<Vec<Weak<AtomicU64>>>,
    progress: Progress,
}

impl Budget {
    pub(super) fn new(
        timeout: Option<Duration>,
        memory: u64,
        threads: usize,
        verifies: bool,
        used: Arc<AtomicU64>,
        progress: Progress,
    ) -> Budget {
        Budget(Arc::new(Account {
            created: Instant::now(),
            restarted: AtomicU64::new(0),
            timeout,
            memory,
            threads,
            verifies,
            used,
            nodes: AtomicU64::new(0),
            unsettled: Mutex::default(),
            progress,
        }))
    }

    pub fn meter(&self) -> Meter {
        let nodes = Arc::default();
        let mut unsettled = self.unsettled();
        unsettled.retain(|meter| meter.strong_count() > 0);
        unsettled.push(Arc::downgrade(&nodes));
        Meter {
            budget: self.clone(),
            held: 0,
            bytes: 0,
            nodes,
            ticks: FIRST_STRIDE,
            stride: FIRST_STRIDE,
            timed: Instant::now(),
        }
    }

    fn unsettled(&self) -> MutexGuard<'_, Vec<Weak<AtomicU64>>> {
        self.0.unsettled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets the clock and the count of nodes back, for new work on the same tables.
    pub fn restart(&self) {
        self.0.restarted.store(self.0.created.elapsed().as_nanos() as u64, Relaxed);
        self.0.nodes.store(0, Relaxed);
        self.unsettled().iter().filter_map(Weak::upgrade).for_each(|nodes| nodes.store(0, Relaxed));
    }

    pub fn elapsed(&self) -> Duration {
        self.0.created.elapsed().saturating_sub(Duration::from_nanos(self.0.restarted.load(Relaxed)))
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.0.timeout.map(|timeout| timeout.saturating_sub(self.elapsed()))
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u64 {
        let unsettled: u64 =
            self.unsettled().iter().filter_map(Weak::upgrade).map(|nodes| nodes.load(Relaxed)).sum();
        self.0.nodes.load(Relaxed) + unsettled
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.0.timeout
    }

    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// Whether proofs go to the verified checker too.
    pub fn verifies(&self) -> bool {
        self.0.verifies
    }

    /// The limit on memory with room for what is only estimated: a quarter more, and 64 MiB.
    pub fn memory_ceiling(&self) -> u64 {
        self.0.memory.saturating_add(self.0.memory / 4).saturating_add(64 << 20)
    }

    pub fn spare_memory(&self) -> u64 {
        self.0.memory.saturating_sub(self.0.used.load(Relaxed))
    }

    /// Whether more than half the memory is taken.
    pub fn is_crowded(&self) -> bool {
        self.spare_memory() < self.0.memory / 2
    }

    pub fn in_time(&self) -> Limited<()> {
        if self.0.progress.0.cancelled.load(Relaxed) {
            return Err(Limit::Cancelled);
        }
        if self.0.timeout.is_some_and(|timeout| self.elapsed() >= timeout) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub fn report_parts(&self, done: u64, share: f64) {
        *self.0.progress.0.parts.lock().unwrap_or_else(PoisonError::into_inner) = Some((done, share));
    }

    pub fn report_checked(&self, checked: usize, total: usize) {
        self.0.progress.0.checked.store(checked as u64, Relaxed);
        self.0.progress.0.to_check.store(total as u64, Relaxed);
    }
}

/// Counts the work and the memory of one table, and settles with the budget in batches. Dropping it gives the
/// memory back.
pub struct Meter {
    budget: Budget,
    held: u64,
    bytes: u64,
    /// Only this meter writes it while work goes on, so counting needs no locked instruction.
    nodes: Arc<AtomicU64>,
    /// How many ticks are left until the clock is read, of how many, and when it last was.
    ticks: u32,
    stride: u32,
    timed: Instant,
}

/// A tick may take nanoseconds on a small board and a second on a large graph. So the ticks between two readings of
/// the clock are as many as last took about `PAUSE`, up to `LONGEST_STRIDE`.
const FIRST_STRIDE: u32 = 8;
const LONGEST_STRIDE: u32 = 256;
const PAUSE: Duration = Duration::from_millis(20);

/// The bytes to charge for an entry of a hash table, which may be half empty and doubles as it grows.
pub const fn hashed<Entry>() -> usize {
    3 * (size_of::<Entry>() + 1)
}

impl Meter {
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Counts a position searched.
    #[inline]
    pub fn node(&mut self) -> Limited<()> {
        self.nodes.store(self.nodes.load(Relaxed) + 1, Relaxed);
        self.tick()
    }

    /// Counts many at once.
    #[inline]
    pub fn nodes(&mut self, count: u64) -> Limited<()> {
        self.nodes.store(self.nodes.load(Relaxed) + count, Relaxed);
        self.tick()
    }

    /// Marks a small piece of work, so that the clock is read now and then.
    #[inline]
    pub fn tick(&mut self) -> Limited<()> {
        self.ticks -= 1;
        if self.ticks == 0 { self.end_stride() } else { Ok(()) }
    }

    /// Counts memory that is about to be taken.
    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Limited<()> {
        self.bytes += bytes as u64;
        if self.bytes >= 1 << 14 { self.settle() } else { Ok(()) }
    }

    /// Gives back memory that was charged.
    pub fn release(&mut self, bytes: usize) {
        self.transfer();
        self.held -= bytes as u64;
        self.budget.0.used.fetch_sub(bytes as u64, Relaxed);
    }

    fn transfer(&mut self) -> u64 {
        let account = &self.budget.0;
        let nodes = self.nodes.load(Relaxed);
        let used = account.used.fetch_add(self.bytes, Relaxed) + self.bytes;
        account.nodes.fetch_add(nodes, Relaxed);
        account.progress.0.nodes.fetch_add(nodes, Relaxed);
        account.progress.0.memory.store(used, Relaxed);
        self.held += self.bytes;
        self.nodes.store(0, Relaxed);
        self.bytes = 0;
        used
    }

    #[cold]
    fn end_stride(&mut self) -> Limited<()> {
        let now = Instant::now();
        let taken = now.duration_since(self.timed).as_micros().max(1);
        let fitting = u128::from(self.stride) * PAUSE.as_micros() / taken;
        self.stride = fitting.clamp(1, LONGEST_STRIDE.into()) as u32;
        self.ticks = self.stride;
        self.timed = now;
        self.settle()
    }

    #[cold]
    fn settle(&mut self) -> Limited<()> {
        let stack = threads::stack_in_use();
        if self.transfer() + stack as u64 > self.budget.0.memory {
            return Err(Limit::Memory);
        }
        if threads::is_nearly_full(stack) {
            return Err(Limit::Depth);
        }
        self.budget.in_time()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.transfer();
        self.budget.0.used.fetch_sub(self.held, Relaxed);
    }
}
