//! Keys and movers, numbered in the order in which they are met.
//!
//! A census spends its time waiting for this table, and most of its memory on it. A slot is therefore one word,
//! which `warm` can fetch ahead for many keys at once; a general hash table offers neither.
//!
//! ```text
//! | the mover | as much of the hash as there is room for | the turn + 1, in log2(slots) bits |     0 is empty
//! ```

use std::hash::BuildHasher;
use std::hint::black_box;
use std::ops::BitXor;

use foldhash::quality::FixedState;

use super::Turn;
use bouton_core::base::{Limit, Limited, Meter, Player};

const MOVER_BIT: u32 = 31;

pub struct Store {
    width: usize,
    words: Vec<u32>,
    movers: Vec<Player>,
    slots: Vec<u32>,
}

pub fn hash(key: &[u32], mover: Player) -> u64 {
    FixedState::with_seed(mover as u64).hash_one(key)
}

impl Store {
    pub fn new(width: usize) -> Store {
        Store { width, words: Vec::new(), movers: Vec::new(), slots: vec![0; 64] }
    }

    pub fn len(&self) -> Turn {
        self.movers.len() as Turn
    }

    pub fn key(&self, turn: Turn) -> &[u32] {
        &self.words[turn as usize * self.width..][..self.width]
    }

    pub fn mover(&self, turn: Turn) -> Player {
        self.movers[turn as usize]
    }

    /// Reads the slots of some hashes and then their keys, with no branch between, so that the cache misses overlap.
    pub fn warm(&self, hashes: impl Iterator<Item = u64> + Clone) {
        let mask = self.slots.len() - 1;
        let slots = hashes.map(|hash| self.slots[hash as usize & mask] as usize);
        black_box(slots.clone().fold(0, BitXor::bitxor));
        let words = slots.filter_map(|slot| self.words.get((slot & mask).saturating_sub(1) * self.width));
        black_box(words.fold(0, BitXor::bitxor));
    }

    /// The turn that `is_it` accepts, or else the empty slot where it belongs and the high bits to put there.
    fn probe(&self, hash: u64, mover: Player, is_it: impl Fn(Turn) -> bool) -> Result<Turn, (usize, u32)> {
        let mask = (self.slots.len() - 1) as u32;
        let tag = ((mover as u32) << MOVER_BIT | (hash >> 33) as u32) & !mask;
        let mut place = hash as u32 & mask;
        loop {
            match self.slots[place as usize] {
                0 => return Err((place as usize, tag)),
                slot if slot & !mask == tag && is_it((slot & mask) - 1) => return Ok((slot & mask) - 1),
                _ => place = (place + 1) & mask,
            }
        }
    }

    /// The number of a turn, which is added if it is new. Whole keys are compared, so a hit is exact.
    pub fn turn(&mut self, key: &[u32], mover: Player, hash: u64, meter: &mut Meter) -> Limited<Turn> {
        meter.tick()?;
        let (place, tag) = match self.probe(hash, mover, |turn| self.key(turn).iter().eq(key)) {
            Ok(turn) => return Ok(turn),
            Err(empty) => empty,
        };
        meter.charge(size_of_val(key) + size_of::<Player>())?;
        self.words.extend(key);
        self.movers.push(mover);
        self.slots[place] = tag | self.len();
        if self.movers.len() > self.slots.len() / 4 * 3 {
            self.grow(meter)?;
        }
        Ok(self.len() - 1)
    }

    /// Doubles the slots. They are refilled from the keys, so the old and the new are never held together.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Limited<()> {
        let count =
            Some(2 * self.slots.len()).filter(|count| count.ilog2() <= MOVER_BIT).ok_or(Limit::Memory)?;
        meter.charge(size_of_val(&self.slots[..]))?;
        self.slots.clear();
        self.slots.resize(count, 0);
        for turn in 0..self.len() {
            meter.tick()?;
            let mover = self.mover(turn);
            if let Err((place, tag)) = self.probe(hash(self.key(turn), mover), mover, |_| false) {
                self.slots[place] = tag | (turn + 1);
            }
        }
        Ok(())
    }
}
