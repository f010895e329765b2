//! Heaps as rows of counters, which are the spots.

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::json;

use super::panel::{Gesture, Panel};
use crate::general::Piles;
use crate::picture::abridged;
use crate::position::Term;

/// A larger heap is shown by its size alone.
pub const MOST_COUNTERS: usize = 40;
pub const MOST_HEAPS: usize = 24;

pub fn sizes(summand: &[Term]) -> Option<Vec<BigUint>> {
    match &summand[0] {
        Term::Heap(_) => Some(summand.iter().filter_map(Term::heap).cloned().collect()),
        Term::General { rules, state, .. } => rules.piles().map(|_| state.to_vec()),
        _ => None,
    }
}

fn small(size: &BigUint) -> Option<usize> {
    size.try_into().ok().filter(|&size| size <= MOST_COUNTERS)
}

/// The spots of each heap.
pub fn spots(sizes: &[BigUint]) -> Vec<std::ops::Range<usize>> {
    let counts = sizes.iter().map(|size| small(size).unwrap_or(0));
    counts.scan(0, |next, count| Some(std::mem::replace(next, *next + count)..*next)).collect()
}

pub fn panel(sizes: &[BigUint]) -> Panel {
    if sizes.len() > MOST_HEAPS {
        return Panel::text(&sizes.iter().join(" "));
    }
    let spots = spots(sizes);
    let heap = |(size, spots): (&BigUint, &std::ops::Range<usize>)| json!({ "size": abridged(&size.to_string(), 24), "counters": spots.len() });
    let shape = json!({ "kind": "heaps", "heaps": sizes.iter().zip(&spots).map(heap).collect_vec() });
    Panel::new(shape, vec!["counter".into(); spots.last().map_or(0, |last| last.end)], Vec::new())
}

/// The move that leaves `option` of term number `term` of the summand.
pub fn gesture(summand: &[Term], term: usize, option: &Term) -> Option<Gesture> {
    let (before, after) = (sizes(summand)?, sizes(std::slice::from_ref(option))?);
    let spots = spots(&before);
    let tail = |heap: usize, left: &BigUint| {
        small(&before[heap]).zip(small(left)).map(|(_, left)| spots[heap].clone().skip(left).collect_vec())
    };
    let Term::General { rules, .. } = option else {
        let covers = tail(term, &after[0])?;
        return Some(Gesture { form: "take", ways: vec![vec![covers[0]]], covers });
    };
    if rules.piles() == Some(Piles::Fixed) {
        let changed = (0..before.len()).filter(|&heap| before[heap] != after[heap]);
        let tails: Vec<_> = changed.map(|heap| tail(heap, &after[heap])).collect::<Option<_>>()?;
        let [first, last] = [tails.first()?[0], tails.last()?[0]];
        return Some(Gesture { form: "take", covers: tails.concat(), ways: both_ways(first, last) });
    }
    let [old, new] =
        [&before, &after].map(|heaps| heaps.iter().filter(|heap| heap.bits() > 0).sorted().rev());
    let changes = old.merge_join_by(new, |a, b| b.cmp(a)).collect_vec();
    let heap = changes.iter().find_map(|change| change.clone().just_left())?;
    let mut parts: Vec<usize> =
        changes.iter().filter_map(|change| change.clone().just_right()).map(small).collect::<Option<_>>()?;
    parts.resize(2, 0);
    let taken = small(heap)?.checked_sub(parts[0] + parts[1])?;
    // The same move can be made in each heap of this size, and from either end.
    let starts = (0..before.len()).filter(|&other| before[other] == *heap);
    let starts = starts.flat_map(|heap| parts.iter().map(|part| spots[heap].start + part).collect_vec());
    let starts = starts.unique().collect_vec();
    Some(match taken {
        0 => Gesture {
            form: "split",
            covers: vec![starts[0]],
            ways: starts.iter().map(|&at| vec![at]).collect(),
        },
        _ => Gesture {
            form: "take",
            covers: (starts[0]..starts[0] + taken).collect(),
            ways: starts.iter().flat_map(|&first| both_ways(first, first + taken - 1)).collect(),
        },
    })
}

/// One clicks the two ends of what is taken, which may be one counter twice.
fn both_ways(first: usize, last: usize) -> Vec<Vec<usize>> {
    [vec![first, last], vec![last, first]].into_iter().dedup().collect()
}
