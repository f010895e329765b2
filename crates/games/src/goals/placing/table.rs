//! What the search has found, under whole keys. The table grows while the memory allows, and after that the entries that
//! took the least work give way.

use bouton_core::base::store::SPREAD;
use bouton_core::base::{Budget, Limited, Meter};

use super::turn::{Aim, Key};
use crate::kit::Word;

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 1 << 8;
const GROWTH: usize = 4;

/// The table may take this part of the memory that is spare, which leaves room for the proof.
const SHARE: u64 = 2;

/// What is known of a turn. All false is an empty entry.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// For each aim: bit 0 of a byte says that it is known, and bit 1 that the mover gets it.
    known: [u8; 2],
    side: u8,
    /// The logarithm of the number of turns that were searched for it, plus 1.
    pub work: u8,
}

impl Entry {
    pub fn gets(self, aim: Aim) -> Option<bool> {
        let known = self.known[aim as usize];
        (known != 0).then_some(known & 2 != 0)
    }

    /// Winning is holding, and failing to hold is failing to win.
    fn learn(&mut self, aim: Aim, gets: bool) {
        let known = 1 | u8::from(gets) << 1;
        self.known[aim as usize] = known;
        if gets == (aim == Aim::Win) {
            self.known[aim.other() as usize] = known;
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<W> {
    keys: [[W; 2]; WAYS],
    entries: [Entry; WAYS],
}

pub struct Table<W> {
    buckets: Vec<Bucket<W>>,
    /// How many more new entries it takes before it tries to grow.
    room: usize,
    meter: Meter,
}

impl<W: Word> Table<W> {
    pub fn new(budget: &Budget) -> Limited<Table<W>> {
        let mut table = Table { buckets: Vec::new(), room: 0, meter: budget.meter() };
        table.resize(FIRST_BUCKETS)?;
        Ok(table)
    }

    fn resize(&mut self, count: usize) -> Limited<()> {
        self.meter.charge(count * size_of::<Bucket<W>>())?;
        let empty = Bucket { keys: [[W::zero(); 2]; WAYS], entries: Default::default() };
        let old = std::mem::replace(&mut self.buckets, vec![empty; count]);
        for bucket in &old {
            for (cells, entry) in
                bucket.keys.into_iter().zip(bucket.entries).filter(|(_, entry)| entry.work > 0)
            {
                *self.slot(Key { cells, side: entry.side }) = entry;
            }
        }
        self.meter.release(size_of_val(&old[..]));
        self.room = count * WAYS / 2;
        Ok(())
    }

    #[inline]
    fn place(&self, key: Key<W>) -> usize {
        let fold = |cells: W| cells.as_() as u64 ^ ((cells.as_() >> 64) as u64).wrapping_mul(SPREAD);
        let mixed = fold(key.cells[0]).wrapping_mul(SPREAD).rotate_left(29) ^ fold(key.cells[1]);
        (mixed.wrapping_mul(SPREAD) >> (u64::BITS - self.buckets.len().ilog2())) as usize
    }

    /// Starts to fetch a key's bucket, so that several look-ups wait for memory side by side.
    #[inline]
    pub fn expect(&self, key: Key<W>) {
        std::hint::black_box(self.buckets[self.place(key)].entries[0].work);
    }

    #[inline]
    pub fn get(&self, key: Key<W>) -> Entry {
        let bucket = &self.buckets[self.place(key)];
        bucket.find(key).map_or(Entry::default(), |way| bucket.entries[way])
    }

    /// The entry of a key, which is emptied for it if it was another's.
    #[inline]
    fn slot(&mut self, key: Key<W>) -> &mut Entry {
        let place = self.place(key);
        let bucket = &mut self.buckets[place];
        let way = bucket.find(key).unwrap_or_else(|| {
            let way = (0..WAYS).min_by_key(|&way| bucket.entries[way].work).unwrap_or(0);
            bucket.keys[way] = key.cells;
            bucket.entries[way] = Entry { side: key.side, ..Entry::default() };
            way
        });
        &mut bucket.entries[way]
    }

    #[inline]
    pub fn learn(&mut self, key: Key<W>, aim: Aim, gets: bool, turns: u64) -> Limited<()> {
        let entry = self.slot(key);
        entry.learn(aim, gets);
        entry.work = entry.work.max((turns + 1).ilog2() as u8 + 1);
        self.room -= 1;
        if self.room == 0 {
            self.grow()?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Limited<()> {
        let count = self.buckets.len();
        let fitting = self.meter.budget().spare_memory() / SHARE / size_of::<Bucket<W>>() as u64;
        self.room = count;
        match [GROWTH * count, 2 * count].into_iter().find(|&larger| larger as u64 <= fitting) {
            Some(larger) => self.resize(larger),
            None => Ok(()),
        }
    }
}

impl<W: Word> Bucket<W> {
    #[inline]
    fn find(&self, key: Key<W>) -> Option<usize> {
        (0..WAYS).find(|&way| self.keys[way] == key.cells && self.entries[way].side == key.side)
    }
}
