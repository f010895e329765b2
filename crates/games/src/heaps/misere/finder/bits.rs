//! Sets of small numbers.

#[derive(Clone, Debug)]
pub struct Bits(Vec<u64>);

impl Bits {
    /// The empty set, with room for the numbers below `end`.
    pub fn new(end: usize) -> Bits {
        Bits(vec![0; end.div_ceil(64)])
    }

    #[inline]
    pub fn has(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn add(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub fn add_all(&mut self, others: &Bits) {
        for (word, other) in self.0.iter_mut().zip(&others.0) {
            *word |= other;
        }
    }

    pub fn least_shared(&self, others: &Bits) -> Option<usize> {
        let shared = self.0.iter().zip(&others.0).map(|(word, other)| word & other);
        let (index, word) = shared.enumerate().find(|&(_, word)| word != 0)?;
        Some(64 * index + word.trailing_zeros() as usize)
    }
}
