//! Nim, solved by the nim-sum.

use num_bigint::BigUint;

/// The exclusive-or of some heaps, and how many of them hold two or more.
pub struct NimSum {
    pub total: BigUint,
    large: usize,
}

impl NimSum {
    /// The nim-sum, if every item is a heap.
    pub fn of<'a>(heaps: impl IntoIterator<Item = Option<&'a BigUint>>) -> Option<NimSum> {
        let mut sum = NimSum { total: BigUint::ZERO, large: 0 };
        for heap in heaps {
            sum.total ^= heap?;
            sum.large += usize::from(heap?.bits() >= 2);
        }
        Some(sum)
    }

    /// Under misère play the rule is turned round once only heaps of one are left.
    pub fn mover_wins(&self, misere: bool) -> bool {
        (self.total.bits() > 0) != (misere && self.large == 0)
    }

    /// The size to which one of the heaps can be cut to win, if any.
    pub fn winning_size(&self, heap: &BigUint, misere: bool) -> Option<BigUint> {
        let others_are_small = self.large == usize::from(heap.bits() >= 2);
        let size = &self.total ^ heap ^ BigUint::from(misere && others_are_small);
        (size < *heap).then_some(size)
    }
}
