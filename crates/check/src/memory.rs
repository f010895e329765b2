//! A limit on the memory of a check. No verdict rests on this file: it only stops a check.

use std::io::{self, ErrorKind};

use foldhash::HashMap;

use crate::Checked;
use crate::kernel::Judge;
use crate::syntax::tokens::Tokens;

/// What the allocator keeps beside each block.
pub const OVERHEAD: usize = 16;

pub fn of_map<K, V>(map: &HashMap<K, V>) -> usize {
    map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1)
}

pub fn of_list<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>() + OVERHEAD
}

/// Weighs a judge now and then. That looks at every step, so the gaps grow with the proof and the room left.
pub struct Scales {
    limit: usize,
    next: u64,
}

impl Scales {
    pub fn new(limit: u64) -> Scales {
        let limit = limit.try_into().unwrap_or(usize::MAX);
        Scales { limit, next: if limit == usize::MAX { u64::MAX } else { 0 } }
    }

    #[inline]
    pub fn weigh(&mut self, judge: &mut Judge, tokens: &mut Tokens) -> Checked {
        if tokens.step < self.next {
            return Ok(());
        }
        let bytes = judge.bytes_of_steps() + judge.values.bytes();
        let bytes = bytes + judge.games.bytes(self.limit.saturating_sub(bytes));
        let slack = (self.limit / bytes.max(1)).min(64) as u64;
        self.next = tokens.step + tokens.step * slack / 32 + 256;
        if bytes > self.limit { tokens.give_up(io::Error::from(ErrorKind::OutOfMemory)) } else { Ok(()) }
    }
}
