//! Tables that all the threads of a search share.
//!
//! They only grow, and a look-up takes no lock and writes nothing, which is why they are not a library's: a lock for
//! each look-up costs more than the second thread gains. Each thread has its own handle, made by `share`. The memory is
//! charged to the budget until the last handle goes.

mod index;
mod signed;
mod words;

use std::sync::atomic::AtomicU32;

use crate::base::{Budget, Limit, Limited};
pub use index::Index;
pub use signed::Signed;
pub use words::{Word, Words};

/// An odd number with no pattern: 2^64 over the golden ratio.
pub const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Records of `FIELDS` words, each held once under a key of any length. A record's number is where it starts, which is a
/// multiple of `ALIGN`. The length of its key and the key follow its fields.
pub struct Records<const FIELDS: usize, const ALIGN: usize = 1> {
    pub words: Words<ALIGN>,
    /// Half of each key's hash, above the number of its record.
    index: Index,
}

#[inline]
pub fn hash(key: &[impl Copy + Into<u32>]) -> u64 {
    let mix = |hash: u64, word: u32| (hash.rotate_left(32) ^ u64::from(word)).wrapping_mul(SPREAD);
    mix(key.iter().fold(SPREAD, |hash, &word| mix(hash, word.into())), 0) >> 32 << 32
}

impl<const FIELDS: usize, const ALIGN: usize> Records<FIELDS, ALIGN> {
    pub fn new(budget: &Budget) -> Limited<Self> {
        Ok(Records { words: Words::new(budget), index: Index::new(budget)? })
    }

    pub fn share(&self) -> Self {
        Records { words: self.words.share(), index: self.index.share() }
    }

    #[inline]
    pub fn fields(&self, record: u32) -> &[AtomicU32; FIELDS] {
        self.words.from(record).first_chunk().expect("a record lies within one segment")
    }

    #[inline]
    pub fn key(&self, record: u32) -> &[AtomicU32] {
        Self::key_in(&self.words, record)
    }

    #[inline]
    fn key_in(words: &Words<ALIGN>, record: u32) -> &[AtomicU32] {
        let words = &words.from(record)[FIELDS..];
        &words[1..][..words[0].get() as usize]
    }

    #[inline]
    fn holds(words: &Words<ALIGN>, entry: u64, hash: u64, key: &[impl Copy + Into<u32>]) -> bool {
        (entry ^ hash) >> 32 == 0 && {
            let held = Self::key_in(words, entry as u32);
            held.len() == key.len() && held.iter().zip(key).all(|(held, &word)| held.get() == word.into())
        }
    }

    /// Starts to fetch what `find` will read first, so that several look-ups wait for memory side by side.
    #[inline]
    pub fn expect(&self, key: &[impl Copy + Into<u32>]) {
        self.index.expect(hash(key));
    }

    #[inline]
    pub fn find(&self, key: &[impl Copy + Into<u32>]) -> Option<u32> {
        let hash = hash(key);
        self.index.find(hash, |entry| Self::holds(&self.words, entry, hash, key)).map(|entry| entry as u32)
    }

    /// Adds a record, unless another thread has just added one under this key. Returns the one that is held.
    pub fn add(&mut self, key: &[impl Copy + Into<u32>], fields: [u32; FIELDS]) -> Limited<u32> {
        let (record, words) = self.words.take(FIELDS + 1 + key.len())?;
        let (head, tail) = words.split_at(FIELDS + 1);
        head.iter().zip(fields).for_each(|(word, field)| word.set(field));
        head[FIELDS].set(key.len() as u32);
        tail.iter().zip(key).for_each(|(word, &part)| word.set(part.into()));
        let hash = hash(key);
        let same = |entry| Self::holds(&self.words, entry, hash, key);
        self.index.insert(hash | u64::from(record), same).map(|entry| entry as u32)
    }
}

/// Zeros, which take no memory until they are written.
fn zeros<T: bytemuck::Zeroable>(count: usize) -> Limited<Box<[T]>> {
    bytemuck::try_zeroed_slice_box(count).map_err(|()| Limit::Memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Settings;

    /// The index grows many times while the threads race for the same keys.
    #[test]
    fn threads_agree_on_every_record() {
        let budget = Settings::new().budget(Default::default());
        let records = Records::<1, 4>::new(&budget).unwrap();
        let spare = 4 << 30;
        let key = |number: u32| vec![number; 1 + number as usize % 3];
        let work = |mut records: Records<1, 4>, stride: u32| {
            let mut found = vec![0; 100_003];
            for number in (0..100_003).map(|step| step * stride % 100_003) {
                let record = records
                    .find(&key(number))
                    .unwrap_or_else(|| records.add(&key(number), [number]).unwrap());
                assert_eq!(records.fields(record)[0].get(), number);
                found[number as usize] = record;
            }
            found
        };
        let found: Vec<Vec<u32>> = std::thread::scope(|scope| {
            let threads = [1, 1, 7, 7, 1901].map(|stride| (records.share(), stride));
            let threads = threads.map(|(helper, stride)| scope.spawn(move || work(helper, stride)));
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        assert!(found.iter().all(|its| *its == found[0]));
        assert!(
            (0..)
                .zip(&found[0])
                .all(|(number, &record)| records.find(&key(number)) == Some(record) && record % 4 == 0)
        );
        assert_eq!(records.find(&[100_003u32]), None);
        assert!(budget.spare_memory() < spare - 100_003 * 24);
        drop(records);
        assert_eq!(budget.spare_memory(), spare);
    }

    #[test]
    fn a_full_store_fails_and_keeps_what_it_has() {
        let budget = Settings::new().memory(1 << 20).budget(Default::default());
        let mut records = Records::<0>::new(&budget).unwrap();
        let held = (0u32..).take_while(|&number| records.add(&[number], []).is_ok()).count() as u32;
        assert!((10_000..100_000).contains(&held), "{held}");
        assert_eq!(records.add(&vec![0u32; 1 << 20], []), Err(Limit::Memory));
        assert!((0..held).all(|number| records.find(&[number]).is_some()));
    }
}
