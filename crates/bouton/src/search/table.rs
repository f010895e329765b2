//! The table of solved sums. Keys are whole sums, so a hit is exact.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::PartId;
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Meter, hashed};
use crate::proof::StepId;

#[derive(Clone, Copy)]
pub enum Entry {
    /// The sum is being searched.
    Open,
    /// Its search was stopped.
    Abandoned,
    Solved {
        wins: bool,
        step: StepId,
    },
}

pub struct Table {
    /// Half of each key's hash, and its slot.
    index: HashTable<(u32, u32)>,
    /// For each slot, where its key ends in `keys`.
    slots: Vec<(u32, Entry)>,
    keys: Vec<PartId>,
    meter: Meter,
}

/// A hash in 32 bits, which tables keep so that growing never reads the keys.
pub fn short_hash(key: impl std::hash::Hash) -> u32 {
    (FixedState::default().hash_one(key) >> 32) as u32
}

pub fn long_hash(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

impl Table {
    pub fn new(budget: &Budget) -> Table {
        Table {
            index: HashTable::new(),
            slots: vec![(0, Entry::Open)],
            keys: Vec::new(),
            meter: budget.meter(),
        }
    }

    fn slot(&self, sum: &[PartId]) -> Option<usize> {
        let hash = short_hash(sum);
        let key = |slot: usize| &self.keys[self.slots[slot - 1].0 as usize..self.slots[slot].0 as usize];
        let found = self
            .index
            .find(long_hash(hash), |&(its_hash, slot)| its_hash == hash && key(slot as usize) == sum);
        found.map(|&(_, slot)| slot as usize)
    }

    pub fn get(&self, sum: &[PartId]) -> Option<Entry> {
        self.slot(sum).map(|slot| self.slots[slot].1)
    }

    /// Opens the entry of an unsolved sum and returns its slot, unless it is open already.
    pub fn open(&mut self, sum: &[PartId]) -> Limited<Option<usize>> {
        if let Some(slot) = self.slot(sum) {
            let before = std::mem::replace(&mut self.slots[slot].1, Entry::Open);
            return Ok(matches!(before, Entry::Abandoned).then_some(slot));
        }
        self.meter.charge(hashed::<(u32, u32)>() + size_of::<(u32, Entry)>() + size_of_val(sum))?;
        self.keys.extend(sum);
        let (hash, slot) = (short_hash(sum), self.slots.len());
        self.slots.push((u32::try_from(self.keys.len()).map_err(|_| Limit::Memory)?, Entry::Open));
        self.index.insert_unique(long_hash(hash), (hash, slot as u32), |entry| long_hash(entry.0));
        Ok(Some(slot))
    }

    pub fn close(&mut self, slot: usize, entry: Entry) {
        self.slots[slot].1 = entry;
    }
}
