//! The table that the threads of the general search share.
//!
//! Each thread numbers its parts in its own way, so here a sum is spelt out: regions by their cells, and other
//! parts by numbers that the threads agree on. Spelling is dear, so a filter of hashes first rules out most sums.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::parts::Game;
use super::{PartId, Parts};
use crate::Player;
use crate::crew::{Shared, shared};
use crate::error::Limited;
use crate::limits::{Budget, Meter, hashed};
use crate::proof::StepId;
use crate::value::Value;

type Key = SmallVec<[u8; 24]>;

struct Store {
    /// Whether the mover wins, and the step that shows who does.
    solved: Shared<Key, (bool, StepId)>,
    numbers: Shared<String, u32>,
    count: AtomicU32,
    filter: Vec<AtomicU64>,
}

/// One thread's door to the table.
pub struct Common {
    store: Arc<Store>,
    /// For each part, the hash of a region or the number of anything else; 0 until it is needed.
    tags: Vec<u32>,
    values: HashMap<Value, u32>,
    meter: Meter,
}

impl Common {
    pub fn new(budget: &Budget) -> Limited<Common> {
        let (words, mut meter) = ((budget.spare_memory() as usize >> 9).clamp(1, 1 << 19), budget.meter());
        let words = 1 << words.ilog2();
        meter.charge(words * size_of::<u64>())?;
        let (filter, threads) = ((0..words).map(|_| AtomicU64::new(0)).collect(), budget.threads());
        let store = Store { solved: shared(threads), numbers: shared(1), count: AtomicU32::new(1), filter };
        Ok(Common { store: Arc::new(store), tags: Vec::new(), values: HashMap::default(), meter })
    }

    /// A door for another thread.
    pub fn another(&self) -> Common {
        let meter = self.meter.budget().meter();
        Common { store: self.store.clone(), tags: Vec::new(), values: HashMap::default(), meter }
    }

    fn number(&mut self, spelt: String) -> Limited<u32> {
        self.meter.charge(spelt.len() + hashed::<(String, u32)>())?;
        Ok(*self.store.numbers.entry(spelt).or_insert_with(|| self.store.count.fetch_add(1, Relaxed)))
    }

    fn value_number(&mut self, parts: &mut Parts, value: Value) -> Limited<u32> {
        if let Some(&number) = self.values.get(&value) {
            return Ok(number);
        }
        let spelt = if let Some(atom) = parts.algebra.as_atom(value) {
            format!("value {atom}")
        } else {
            let mut sides = [Vec::new(), Vec::new()];
            for (numbers, player) in sides.iter_mut().zip(Player::BOTH) {
                for option in parts.algebra.options(value, player)? {
                    numbers.push(self.value_number(parts, option)?);
                }
                numbers.sort_unstable();
            }
            format!("options {sides:?}")
        };
        let number = self.number(spelt)?;
        self.values.insert(value, number);
        Ok(number)
    }

    #[inline(never)]
    fn new_tag(&mut self, parts: &mut Parts, part: PartId) -> Limited<u32> {
        let tag = match parts[part].game {
            Game::Region { board, rules, negated } => {
                FixedState::default().hash_one((&parts.boards[board as usize], rules, negated)) as u32
            }
            Game::Value(value) => self.value_number(parts, value)?,
            Game::Literal(form) => self.number(format!("form {}", parts.forms[form as usize]))?,
            Game::General { state, rules, negated } => {
                self.number(format!("state {rules} {negated} {:?}", parts.states[state as usize]))?
            }
        };
        if part.index() >= self.tags.len() {
            let length = (part.index() + 1).next_multiple_of(1 << 12);
            self.meter.charge((length - self.tags.len()) * size_of::<u32>())?;
            self.tags.resize(length, 0);
        }
        self.tags[part.index()] = tag;
        Ok(tag)
    }

    /// The same for every thread, whatever the order of the parts.
    pub fn hash(&mut self, parts: &mut Parts, sum: &[PartId]) -> Limited<u64> {
        sum.iter().try_fold(0u64, |hash, &part| {
            let tag = match self.tags.get(part.index()) {
                Some(&tag @ 1..) => tag,
                _ => self.new_tag(parts, part)?,
            };
            Ok(hash.wrapping_add(FixedState::default().hash_one(tag)))
        })
    }

    /// The sum spelt out. Its parts have their tags.
    fn key(&self, parts: &Parts, sum: &[PartId]) -> Key {
        let (mut sum, mut key) = (super::Sum::from_slice(sum), Key::new());
        sum.sort_unstable_by_key(|part| self.tags[part.index()]);
        for part in sum {
            let Game::Region { board, rules, negated } = parts[part].game else {
                key.push(0);
                key.extend_from_slice(&self.tags[part.index()].to_le_bytes());
                continue;
            };
            let (board, [low, high]) = (&parts.boards[board as usize], rules.to_le_bytes());
            key.extend_from_slice(&[board.grid.rows() as u8, board.grid.cols() as u8]);
            key.extend_from_slice(&[low, high << 1 | u8::from(negated)]);
            for plane in &board.planes[..parts.rulesets[usize::from(rules)].planes()] {
                key.extend_from_slice(&plane.to_le_bytes()[..board.grid.area().div_ceil(8) as usize]);
            }
        }
        key
    }

    /// The word of the filter for a hash, and its bits there.
    fn sieve(&self, hash: u64) -> (&AtomicU64, u64) {
        let word = &self.store.filter[hash as usize & (self.store.filter.len() - 1)];
        (word, 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63))
    }

    pub fn get(&mut self, parts: &mut Parts, sum: &[PartId]) -> Limited<Option<(bool, StepId)>> {
        let hash = self.hash(parts, sum)?;
        let (word, bits) = self.sieve(hash);
        if word.load(Relaxed) & bits != bits {
            return Ok(None);
        }
        Ok(self.store.solved.get(&self.key(parts, sum)).map(|entry| *entry))
    }

    pub fn insert(&mut self, parts: &mut Parts, sum: &[PartId], solved: (bool, StepId)) -> Limited<()> {
        let (hash, key) = (self.hash(parts, sum)?, self.key(parts, sum));
        self.meter
            .charge(hashed::<(Key, (bool, StepId))>() + if key.spilled() { key.capacity() } else { 0 })?;
        self.store.solved.insert(key, solved);
        let (word, bits) = self.sieve(hash);
        word.fetch_or(bits, Relaxed);
        Ok(())
    }
}
