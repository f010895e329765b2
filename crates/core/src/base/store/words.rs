//! Runs of words that never move.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::base::{Budget, Limit, Limited, Meter};

/// The most words that a thread sets aside at a time, unless one run needs more.
const BLOCK: usize = 1 << 12;

/// A word that may name a run: whoever reads it also sees what was written before it.
pub trait Word {
    fn get(&self) -> u32;
    fn set(&self, word: u32);
}

impl Word for AtomicU32 {
    #[inline]
    fn get(&self) -> u32 {
        self.load(Acquire)
    }

    #[inline]
    fn set(&self, word: u32) {
        self.store(word, Release);
    }
}

/// Each run starts at a multiple of `ALIGN`, from `FIRST` on and below 2^31.
pub struct Words<const ALIGN: usize = 1> {
    segments: Arc<Segments>,
    /// The places that this thread has set aside.
    free: Range<usize>,
}

struct Segments {
    /// Segment k has the places from 2^k to 2^(k + 1).
    segments: [OnceLock<Box<[AtomicU32]>>; 32],
    /// The first place that no thread has set aside.
    end: Mutex<(usize, Meter)>,
}

impl<const ALIGN: usize> Words<ALIGN> {
    pub const FIRST: u32 = 1 << 8;

    pub fn new(budget: &Budget) -> Self {
        let end = Mutex::new((Self::FIRST as usize, budget.meter()));
        Words { segments: Arc::new(Segments { segments: Default::default(), end }), free: 0..0 }
    }

    pub fn share(&self) -> Self {
        Words { segments: self.segments.clone(), free: 0..0 }
    }

    /// The words from a place in a run to the end of its segment.
    #[inline]
    pub fn from(&self, place: u32) -> &[AtomicU32] {
        let segment = (place | 1).ilog2();
        let words = self.segments.segments[segment as usize].get().expect("the place was taken");
        &words[(place ^ 1 << segment) as usize..]
    }

    /// A new run of zeros, and its place.
    #[inline]
    pub fn take(&mut self, length: usize) -> Limited<(u32, &[AtomicU32])> {
        let room = length.max(1).next_multiple_of(ALIGN);
        if self.free.len() < room {
            self.free = self.set_aside(room)?;
        }
        let place = self.free.start as u32;
        self.free.start += room;
        Ok((place, &self.from(place)[..length]))
    }

    /// Keeps a run, and returns its place.
    pub fn keep(&mut self, run: &[u32]) -> Limited<u32> {
        let (place, words) = self.take(run.len())?;
        words.iter().zip(run).for_each(|(word, &new)| word.set(new));
        Ok(place)
    }

    #[cold]
    fn set_aside(&self, room: usize) -> Limited<Range<usize>> {
        let (end, meter) = &mut *self.segments.end.lock().unwrap_or_else(PoisonError::into_inner);
        let mut start = *end;
        while start.ilog2() < 31 && start + room > 2 << start.ilog2() {
            start = 2 << start.ilog2();
        }
        if start + room.max(BLOCK) >= 1 << 31 {
            return Err(Limit::Memory);
        }
        let segment = start.ilog2() as usize;
        let block = start..(start + room.max(BLOCK)).min(2 << segment);
        meter.charge(block.len() * size_of::<u32>())?;
        if self.segments.segments[segment].get().is_none() {
            let words = super::zeros(1 << segment)?;
            self.segments.segments[segment].get_or_init(|| words);
        }
        *end = block.end;
        Ok(block)
    }
}
