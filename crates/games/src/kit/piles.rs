//! What the games on heaps share.

use bouton_core::diagram::{counters, heap_spots};
use num_bigint::BigUint;

/// The spots of the counters that go when a heap is cut down to a size, if its counters are shown.
pub fn taken_spots(heaps: &[BigUint], heap: usize, left: &BigUint) -> Option<Vec<usize>> {
    counters(&heaps[heap])?;
    Some(heap_spots(heaps).swap_remove(heap).skip(counters(left)?).collect())
}

/// One clicks the two ends of what is taken, in either order. They may be one counter.
pub fn from_either_end(first: usize, last: usize) -> Vec<Vec<usize>> {
    let mut ways = vec![vec![first, last], vec![last, first]];
    ways.dedup();
    ways
}
