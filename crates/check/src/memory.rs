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

/// Weighs a judge now and then. That looks at every step, so the gaps grow with the proof.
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
        self.next = tokens.step + tokens.step / 32 + 256;
        let bytes = judge.bytes_of_steps() + judge.values.bytes();
        let bytes = bytes + judge.games.bytes(self.limit.saturating_sub(bytes));
        if bytes > self.limit { tokens.give_up(io::Error::from(ErrorKind::OutOfMemory)) } else { Ok(()) }
    }
}
