//! What a move does to some heaps, and which counters it takes.

use bouton_core::diagram::{Gesture, Motion, counters, heap_spots};
use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::kit::piles::from_either_end;

/// The heaps that are gone after a move, and those that are new, each from the largest.
pub fn changes<'a>(before: &'a [BigUint], after: &'a [BigUint]) -> [Vec<&'a BigUint>; 2] {
    let [old, new] = [before, after].map(|heaps| heaps.iter().filter(|heap| !heap.is_zero()).sorted().rev());
    let mut gone = Vec::new();
    let mut added = Vec::new();
    for change in old.merge_join_by(new, |a, b| b.cmp(a)) {
        match change {
            EitherOrBoth::Left(heap) => gone.push(heap),
            EitherOrBoth::Right(heap) => added.push(heap),
            EitherOrBoth::Both(..) => {}
        }
    }
    [gone, added]
}

pub fn gesture(before: &[BigUint], after: &[BigUint]) -> Option<Gesture> {
    let [gone, added] = changes(before, after);
    let heap = *gone.first()?;
    let mut parts: Vec<usize> = added.into_iter().map(counters).collect::<Option<_>>()?;
    parts.resize(2, 0);
    let taken = counters(heap)?.checked_sub(parts[0] + parts[1])?;
    // The same move can be made in each heap of this size, and from either end.
    let mut starts = Vec::new();
    for (_, spots) in before.iter().zip(heap_spots(before)).filter(|(other, _)| *other == heap) {
        starts.extend(parts.iter().map(|part| spots.start + part).dedup());
    }
    if taken == 0 {
        let ways = starts.iter().map(|&at| vec![at]).collect();
        return Some(Gesture { motion: Motion::Split, covers: vec![starts[0]], ways });
    }
    let ways = starts.iter().flat_map(|&first| from_either_end(first, first + taken - 1)).collect();
    Some(Gesture { motion: Motion::Take, covers: (starts[0]..starts[0] + taken).collect(), ways })
}
