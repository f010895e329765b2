//! **Sparse space** (normal play; Sprague 1935, Grundy 1939; Berlekamp, Conway and Guy 1982). A heap equals the Nim
//! heap whose size is the least value that no move gives, where two heaps give the exclusive-or of their values.
//! So a value is right if moves give all smaller ones, and none gives it.
//!
//! A mask spares most of the second half. Let k be the least number that is taken with a split, and call a value v
//! *common* at heap n if 2v + (n + k) mod 2 has an odd number of bits within the mask. The mask may be odd only if
//! all numbers that are taken with a split have the parity of k. Then the bits of the two parts of a split, within
//! the mask, add up to those of what they give; so two common parts give a value that is not common. To see that no
//! move gives a common value, it is thus enough to try the splits that have a part which is not common.

use std::ops::Range;

use super::smaller_values::{Cut, Rows};
use crate::Checked;
use crate::general::heaps::Heaps;

/// With more values than this, `Rows` would take too much room, and each heap is checked by all its moves.
const WIDEST: usize = 1 << 12;

/// So many splits are compared at once, without a branch.
const RUN: usize = 32;

/// The nim values of a heap game's first heaps, all checked.
#[derive(Default)]
pub struct Sequence {
    pub values: Vec<u16>,
    /// The least start and length of its period, once that is proved.
    pub period: Option<[usize; 2]>,
    mask: usize,
    /// The heaps whose values are not common, rising.
    rare: Vec<usize>,
    /// A power of two above every value.
    width: usize,
    rows: Rows,
}

impl Sequence {
    /// Adds the values of the next heaps, and checks each from those before it.
    pub fn extend(&mut self, rule: &Heaps, mask: usize, claimed: &[usize]) -> Checked {
        let (start, most_taken) = (self.values.len(), rule.takes.last().map_or(0, |take| take.0));
        for &value in claimed {
            self.values.push(value.try_into().map_err(|_| "a nim value passes 65535")?);
            self.width = self.width.max((value + 1).next_power_of_two());
        }
        let (k, end) = (rule.taking(4).next(), self.values.len());
        ensure!(
            mask.is_multiple_of(2) || rule.taking(4).all(|other| k.is_some_and(|k| k % 2 == other % 2)),
            "this game allows no odd mask"
        );
        let Some(k) = k.filter(|_| self.width <= WIDEST) else {
            return (start..end).try_for_each(|heap| self.check_by_all_moves(rule, heap));
        };
        let is_rare = |&heap: &usize| {
            ((2 * usize::from(self.values[heap]) + (heap + k) % 2) & mask).count_ones().is_multiple_of(2)
        };
        let sorted = if std::mem::replace(&mut self.mask, mask) == mask { start.max(1) } else { 1 };
        self.rare.truncate(self.rare.partition_point(|&heap| heap < sorted));
        self.rare.extend((sorted..end).filter(is_rare));
        // From here on, every number may be taken, and leaves something.
        let large = (most_taken + 1).clamp(start, end);
        (start..large).try_for_each(|heap| self.check_by_all_moves(rule, heap))?;
        self.check_own_values(rule, large..end)?;
        let mut rows = std::mem::take(&mut self.rows);
        rows.add(&self.values, start, self.width);
        let checked = rows.check(&self.values, large, |heap, value| self.find_cut(rule, heap, value));
        self.rows = rows;
        checked
    }

    /// The definition.
    fn check_by_all_moves(&self, rule: &Heaps, heap: usize) -> Checked {
        let (values, mut given) = (&self.values, vec![false; self.width + 1]);
        for &(taken, digit) in rule.takes.iter().take_while(|take| take.0 <= heap) {
            let rest = heap - taken;
            if digit & if rest == 0 { 1 } else { 2 } != 0 {
                given[usize::from(values[rest])] = true;
            }
            let parts =
                (1..=rest / 2).take_while(|part| digit & 4 != 0 && !(rule.unequal && 2 * part == rest));
            parts.for_each(|part| given[usize::from(values[part] ^ values[rest - part])] = true);
        }
        let least = given.iter().position(|given| !given);
        ensure!(least == Some(values[heap].into()), "heap {heap} is not worth {}", values[heap]);
        Ok(())
    }

    /// Checks that no move gives one of these heaps its own value.
    fn check_own_values(&self, rule: &Heaps, heaps: Range<usize>) -> Checked {
        let values = &self.values;
        let refuse = |heap: Option<usize>| {
            heap.map_or(Ok(()), |heap| Err(format!("heap {heap} has a move to its own value")))
        };
        // The move that leaves heap n - back, and beside it something of this value.
        let try_cut = |heaps: Range<usize>, back: usize, value: u16| {
            let own = values.get(heaps.clone()).unwrap_or_default();
            let repeats =
                || own.iter().zip(&values[heaps.start - back..]).map(|(own, part)| own ^ part == value);
            let any = !own.is_empty() && repeats().fold(false, |any, repeat| any | repeat);
            refuse(any.then(|| heaps.start + repeats().take_while(|repeat| !repeat).count()))
        };
        rule.taking(2).try_for_each(|taken| try_cut(heaps.clone(), taken, 0))?;
        for (taken, &part) in rule.taking(4).flat_map(|taken| self.rare.iter().map(move |part| (taken, part)))
        {
            let first = heaps.start.max(taken + part + 1);
            let barred = if rule.unequal { taken + 2 * part } else { heaps.end };
            try_cut(first..barred.min(heaps.end), taken + part, values[part])?;
            try_cut(first.max(barred + 1)..heaps.end, taken + part, values[part])?;
        }
        let mut rare = self.rare.iter().copied().filter(|heap| heaps.contains(heap));
        refuse(rare.find(|&heap| self.find_split(rule, heap, values[heap]).is_some()))
    }

    /// A move that gives this value, of a heap from which every number may be taken.
    fn find_cut(&self, rule: &Heaps, heap: usize, value: u16) -> Option<Cut> {
        let whole = rule.taking(2).find(|taken| self.values[heap - taken] == value);
        whole.map(|back| Cut { back, value: 0 }).or_else(|| self.find_split(rule, heap, value))
    }

    /// A split that gives this value, with its smaller part fixed.
    fn find_split(&self, rule: &Heaps, heap: usize, value: u16) -> Option<Cut> {
        (1..=heap / 2).step_by(RUN).find_map(|first| {
            rule.taking(4).take_while(|taken| taken + 2 * first <= heap).find_map(|taken| {
                // The two ends of this are the parts of a split, and so on inwards.
                let parts = &self.values[first..=heap - taken - first];
                if let Some((small, large)) = parts.first_chunk::<RUN>().zip(parts.last_chunk::<RUN>())
                    && !(0..RUN).fold(false, |any, at| any | (small[at] ^ large[RUN - 1 - at] == value))
                {
                    return None;
                }
                let pairs = RUN.min((parts.len() + usize::from(!rule.unequal)) / 2);
                let at = (0..pairs).find(|&at| parts[at] ^ parts[parts.len() - 1 - at] == value)?;
                Some(Cut { back: taken + first + at, value: parts[at] })
            })
        })
    }
}
