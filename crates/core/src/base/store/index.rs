//! A set of 64-bit entries, each placed by its highest bits.
//!
//! When the slots grow crowded, one thread copies the entries into twice as many while the others work on. From then on
//! an empty old slot is *frozen* rather than filled, and a probe that ends at a frozen slot goes on in the new ones. So
//! an entry is either found among the old slots or can never come to be there, and no two threads add the same.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::base::{Budget, Limit, Limited, Meter};

const EMPTY: u64 = 0;
const FROZEN: u64 = u64::MAX;

const FIRST_BITS: u32 = 7;
const PAGE: usize = 4096;

/// A thread reports its entries when they fill this share of the slots, so sixteen threads cannot overfill them.
const UNREPORTED: usize = 128;

/// No entry may be all zeros or all ones.
pub struct Index {
    slots: Arc<Slots>,
    count: Arc<AtomicUsize>,
    unreported: usize,
}

struct Slots {
    slots: Box<[AtomicU64]>,
    bits: u32,
    next: OnceLock<Arc<Slots>>,
    /// Whether all the entries are in the next slots too.
    copied: AtomicBool,
    /// Whoever makes the next slots holds it.
    meter: Mutex<Meter>,
}

impl Slots {
    fn new(bits: u32, budget: &Budget) -> Limited<Slots> {
        let count = 1usize.checked_shl(bits).filter(|_| bits <= 32);
        let mut meter = budget.meter();
        let count = count.ok_or(Limit::Memory)?;
        meter.charge(count.saturating_mul(size_of::<u64>()))?;
        let (next, copied) = Default::default();
        Ok(Slots { slots: super::zeros(count)?, bits, next, copied, meter: Mutex::new(meter) })
    }

    /// Writes to each page of memory. One that is read first is mapped twice, and that interrupts the other threads.
    fn claim_pages(&self) {
        for slot in self.slots.iter().step_by(PAGE / size_of::<u64>()) {
            let _ = slot.compare_exchange(EMPTY, EMPTY, Relaxed, Relaxed);
        }
    }

    #[inline]
    fn home(&self, entry: u64) -> usize {
        (entry >> (64 - self.bits)) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    fn insert(mut self: &Self, entry: u64, same: impl Fn(u64) -> bool) -> u64 {
        let mut place = self.home(entry);
        loop {
            let mut found = self.slots[place].load(Acquire);
            if found == EMPTY {
                let new = self.next.get().map_or(entry, |_| FROZEN);
                found = self.slots[place].compare_exchange(EMPTY, new, AcqRel, Acquire).err().unwrap_or(new);
            }
            if found == FROZEN {
                self = self.next.get().expect("slots are frozen only once there are new ones");
                place = self.home(entry);
            } else if found == entry || same(found) {
                return found;
            } else {
                place = self.after(place);
            }
        }
    }

    /// Makes the next slots and fills them, unless another thread has made them.
    fn grow(&self) -> Limited<()> {
        let meter = self.meter.lock().unwrap_or_else(PoisonError::into_inner);
        if self.next.get().is_some() {
            return Ok(());
        }
        let next = Arc::new(Slots::new(self.bits + 1, meter.budget())?);
        let next = self.next.get_or_init(|| next);
        drop(meter);
        next.claim_pages();
        for slot in &self.slots {
            let mut entry = slot.load(Acquire);
            if entry == EMPTY {
                entry = slot.compare_exchange(EMPTY, FROZEN, AcqRel, Acquire).err().unwrap_or(FROZEN);
            }
            if entry != FROZEN {
                next.insert(entry, |_| false);
            }
        }
        self.copied.store(true, Release);
        Ok(())
    }

    /// The same for slots that no other thread sees, which is several times quicker.
    fn grow_alone(&mut self) -> Limited<()> {
        let meter = self.meter.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut next = Slots::new(self.bits + 1, meter.budget())?;
        next.claim_pages();
        for entry in self.slots.iter_mut().map(|slot| *slot.get_mut()).filter(|&entry| entry != EMPTY) {
            let mut place = next.home(entry);
            while *next.slots[place].get_mut() != EMPTY {
                place = next.after(place);
            }
            *next.slots[place].get_mut() = entry;
        }
        *self = next;
        Ok(())
    }
}

impl Index {
    pub fn new(budget: &Budget) -> Limited<Index> {
        Ok(Index { slots: Arc::new(Slots::new(FIRST_BITS, budget)?), count: Arc::default(), unreported: 0 })
    }

    pub fn share(&self) -> Index {
        Index { slots: self.slots.clone(), count: self.count.clone(), unreported: 0 }
    }

    #[inline]
    pub fn expect(&self, hash: u64) {
        std::hint::black_box(self.slots.slots[self.slots.home(hash)].load(Relaxed));
    }

    /// The entry that `same` accepts, among those whose upper half is that of `hash`.
    #[inline]
    pub fn find(&self, hash: u64, same: impl Fn(u64) -> bool) -> Option<u64> {
        let mut slots = &*self.slots;
        let mut place = self.slots.home(hash);
        loop {
            match slots.slots[place].load(Acquire) {
                EMPTY => return None,
                FROZEN => {
                    slots = slots.next.get()?;
                    place = slots.home(hash);
                }
                entry if same(entry) => return Some(entry),
                _ => place = slots.after(place),
            }
        }
    }

    /// Adds an entry, unless `same` accepts one that is there. Returns the one that is held.
    #[inline]
    pub fn insert(&mut self, entry: u64, same: impl Fn(u64) -> bool) -> Limited<u64> {
        if self.unreported * UNREPORTED >= self.slots.slots.len() || self.slots.copied.load(Relaxed) {
            self.report()?;
        }
        self.unreported += 1;
        Ok(self.slots.insert(entry, same))
    }

    /// Adds this thread's entries to the count, and keeps the slots under five eighths full.
    #[cold]
    fn report(&mut self) -> Limited<()> {
        while let Some(next) = self.slots.next.get().filter(|_| self.slots.copied.load(Acquire)) {
            self.slots = next.clone();
        }
        let count = self.count.load(Relaxed) + self.unreported;
        let is_crowded = |slots: &Slots| count > slots.slots.len() / 8 * 5;
        if let Some(slots) =
            Arc::get_mut(&mut self.slots).filter(|slots| slots.next.get().is_none() && is_crowded(slots))
        {
            slots.grow_alone()?;
        }
        let newest = std::iter::successors(Some(&self.slots), |slots| slots.next.get()).last();
        newest.filter(|slots| is_crowded(slots)).map_or(Ok(()), |slots| slots.grow())?;
        self.count.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        Ok(())
    }
}
