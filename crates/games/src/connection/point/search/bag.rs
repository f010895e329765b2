//! A few carriers between two places, in arrays that a processor scans without a branch.

use crate::connection::point::set::Set;

/// The connections of one kind between two places. None has a carrier that holds another's.
#[derive(Clone, Copy)]
pub struct Bag<S, const ROOM: usize> {
    len: usize,
    /// The cells that are in all the carriers.
    pub common: S,
    /// Past `len` they hold every cell, so that a look at all of them needs no branch.
    carriers: [S; ROOM],
    ids: [u32; ROOM],
}

impl<S: Set, const ROOM: usize> Bag<S, ROOM> {
    pub fn new() -> Self {
        Bag { len: 0, common: !S::NONE, carriers: [!S::NONE; ROOM], ids: [0; ROOM] }
    }

    pub fn clear(&mut self) {
        (self.len, self.common, self.carriers) = (0, !S::NONE, [!S::NONE; ROOM]);
    }

    pub fn carriers(&self) -> &[S] {
        &self.carriers[..self.len]
    }

    pub fn iter(&self) -> impl Iterator<Item = (S, u32)> {
        self.carriers().iter().copied().zip(self.ids.iter().copied())
    }

    #[inline]
    pub fn covers(&self, carrier: S) -> bool {
        // Only single words are compared many at a time.
        if size_of::<S>() > size_of::<u64>() {
            return self.carriers().iter().any(|known| known.within(carrier));
        }
        self.carriers.iter().fold(false, |covers, known| covers | known.within(carrier))
    }

    /// Adds a carrier that it does not cover, unless it is full and the carrier replaces none.
    #[inline]
    pub fn add(&mut self, carrier: S, id: u32) -> bool {
        let mut kept = self.len;
        if self.carriers().iter().any(|&known| carrier.within(known)) {
            kept = 0;
            for index in 0..self.len {
                let known = std::mem::replace(&mut self.carriers[index], !S::NONE);
                if !carrier.within(known) {
                    (self.carriers[kept], self.ids[kept], kept) = (known, self.ids[index], kept + 1);
                }
            }
        } else if kept == ROOM {
            return false;
        }
        (self.carriers[kept], self.ids[kept], self.len) = (carrier, id, kept + 1);
        self.common &= carrier;
        true
    }
}
