//! A cache of what small pieces of boards were found to be, as regions.

use foldhash::HashMap;

use super::board::Board;

const MOST_KEPT: usize = 28_000;

/// The cache may take this part of the memory.
const SHARE: usize = 8;

/// A region as its least image, with the sign that makes that the same game: 0 if either will do.
pub type Region = (Board, i8);

pub struct RegionCache {
    kept: HashMap<[u64; 2], Option<Region>>,
    most: usize,
}

impl RegionCache {
    pub fn within(memory: usize) -> RegionCache {
        let fitting = memory / SHARE / (2 * size_of::<([u64; 2], Option<Region>)>());
        RegionCache { kept: HashMap::default(), most: fitting.min(MOST_KEPT) }
    }

    /// What `find` gives for the board with this `short_key`.
    #[inline]
    pub fn get(&mut self, key: [u64; 2], find: impl FnOnce() -> Option<Region>) -> &Option<Region> {
        if self.kept.len() >= self.most {
            self.kept.clear();
        }
        self.kept.entry(key).or_insert_with(find)
    }
}
