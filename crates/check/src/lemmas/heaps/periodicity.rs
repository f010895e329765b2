//! **Periodicity** (normal play; Guy and Smith 1956). Let a move take at most k counters, and let G(n + p) = G(n)
//! for all n from s up to a bound. With t = max(s, 1), it then holds for all n ≥ s if that bound is
//!
//! - t + k, where no move splits a heap: from there on, each move from n or n + p leaves one heap of at least t.
//! - 2t + p + k, in an octal game: from there on, a split of n + p has a larger part of at least t + p, which is worth
//!   as much as that part less p; and a split of n has a larger part of at least t, which is worth that part plus p.
//! - 2t + 2p, in Grundy's game: the same, and if taking p off the larger part would make both a, then a ≥ t + p, and
//!   the parts a - p and a + p are worth as much.
//!
//! So by induction both heaps have moves to the same values. With t = 0 an empty part would count as a heap.
//!
//! The least period divides every other and holds from the same start. So p is least if no proper divisor is a
//! period of one whole round, and s is least if heap s - 1 does not repeat.

use std::ops::Range;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::claims::Period;
use crate::rules::states::heaps::Heaps;

/// Checks, from the values of the first heaps, that this is the least period and its least start.
pub fn check(rule: &Heaps, values: &[u16], Period { start, length }: Period, meter: &mut Meter) -> Checked {
    ensure!(length > 0 && start.max(length) < values.len(), "the period does not fit in the values");
    let t = start.max(1);
    let k = rule.takes.last().map_or(0, |take| take.0);
    let splits = rule.taking(4).next().is_some();
    let bound = match (splits, rule.unequal) {
        (false, _) => t + k,
        (true, false) => 2 * t + length + k,
        (true, true) => 2 * t + 2 * length,
    };
    ensure!(bound + length <= values.len(), "this period needs the values of {} heaps", bound + length);
    let repeats =
        |heaps: Range<usize>, by: usize| values[heaps.clone()] == values[heaps.start + by..heaps.end + by];
    ensure!(repeats(start..bound, length), "the values do not repeat so");
    ensure!(start == 0 || !repeats(start - 1..start, length), "the period starts earlier");
    for divisor in (1..=length / 2).filter(|&by| length.is_multiple_of(by)) {
        ensure!(!repeats(start..start + length - divisor, divisor), "a shorter period holds");
    }
    meter.work(bound + length)
}

/// The value of a heap, if the first values or their period give it.
pub fn value(values: &[u16], period: Option<Period>, heap: &BigUint) -> Option<u16> {
    if let Some(&value) = usize::try_from(heap).ok().and_then(|heap| values.get(heap)) {
        return Some(value);
    }
    let Period { start, length } = period?;
    Some(values[start + usize::try_from((heap - start) % length).ok()?])
}
