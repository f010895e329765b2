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
use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::meaning::claims::Period;
use crate::rules::states::heaps::Heaps;

/// With more values than this, `Rows` would take too much room, and each heap is checked by all its moves.
const WIDEST: usize = 1 << 12;

/// So many splits are compared at once, without a branch.
const RUN: usize = 32;

/// The nim values of a heap game's first heaps, all checked.
pub struct Sequence {
    pub values: Vec<u16>,
    /// Their period, once that is proved.
    pub period: Option<Period>,
    mask: usize,
    /// The heaps whose values are not common, rising.
    rare: Vec<usize>,
    /// A power of two above every value.
    width: usize,
    rows: Rows,
    /// For the values and the rows, and for the moves that the rows keep.
    tables: Meter,
    moves: Meter,
}

/// The values of the first heaps, and what is needed to check the last of them.
struct Listed<'a> {
    rule: &'a Heaps,
    /// The numbers that may be taken with a split, rising.
    splits: &'a [usize],
    values: &'a [u16],
    rare: &'a [usize],
    width: usize,
}

impl Sequence {
    pub fn new(budget: &Budget) -> Sequence {
        Sequence {
            values: Vec::new(),
            period: None,
            mask: 0,
            rare: Vec::new(),
            width: 0,
            rows: Rows::default(),
            tables: budget.meter(),
            moves: budget.meter(),
        }
    }

    /// Adds the values of the next heaps, and checks each from those before it.
    pub fn extend(&mut self, rule: &Heaps, mask: usize, claimed: &[usize]) -> Checked {
        let start = self.values.len();
        for &value in claimed {
            self.values.push(value.try_into().map_err(|_| "a nim value passes 65535")?);
            self.width = self.width.max((value + 1).next_power_of_two());
        }
        let end = self.values.len();
        let splits: Vec<usize> = rule.taking(4).collect();
        let least_split = splits.first().copied();
        let has_one_parity = splits.iter().all(|taken| Some(taken % 2) == least_split.map(|k| k % 2));
        ensure!(mask.is_multiple_of(2) || has_one_parity, "this game allows no odd mask");
        let Some(k) = least_split.filter(|_| self.width <= WIDEST) else {
            self.tables.hold(2 * self.values.capacity())?;
            let listed = Listed { rule, splits: &splits, values: &self.values, rare: &[], width: self.width };
            return listed.check_by_all_moves(start..end, &mut self.tables);
        };

        let is_rare = |&heap: &usize| {
            ((2 * usize::from(self.values[heap]) + (heap + k) % 2) & mask).count_ones().is_multiple_of(2)
        };
        let sorted = if std::mem::replace(&mut self.mask, mask) == mask { start.max(1) } else { 1 };
        self.rare.truncate(self.rare.partition_point(|&heap| heap < sorted));
        self.rare.extend((sorted..end).filter(is_rare));
        let lists = 2 * self.values.capacity() + 8 * self.rare.capacity();
        self.tables.hold(lists.saturating_add(Rows::bytes_for(end, end - start, self.width)))?;

        // From here on, every number may be taken, and leaves something.
        let large = (rule.takes.last().map_or(0, |take| take.0) + 1).clamp(start, end);
        let listed =
            Listed { rule, splits: &splits, values: &self.values, rare: &self.rare, width: self.width };
        listed.check_by_all_moves(start..large, &mut self.tables)?;
        listed.check_own_values(large..end, &mut self.tables)?;
        self.rows.add(&self.values, start, self.width);
        self.rows.check(&self.values, large, &mut self.moves, |heap, value| listed.find_cut(heap, value))
    }
}

impl Listed<'_> {
    /// The definition.
    fn check_by_all_moves(&self, heaps: Range<usize>, meter: &mut Meter) -> Checked {
        let values = self.values;
        let mut given = vec![false; self.width + 1];
        for heap in heaps {
            given.fill(false);
            let mut tried = given.len();
            for &(taken, digit) in self.rule.takes.iter().take_while(|take| take.0 <= heap) {
                let rest = heap - taken;
                let leaves_one_or_none = if rest == 0 { 1 } else { 2 };
                if digit & leaves_one_or_none != 0 {
                    given[usize::from(values[rest])] = true;
                }
                tried += 1;
                if digit & 4 != 0 {
                    meter.work(rest)?;
                    let largest = if self.rule.unequal { rest.saturating_sub(1) / 2 } else { rest / 2 };
                    for part in 1..=largest {
                        given[usize::from(values[part] ^ values[rest - part])] = true;
                    }
                }
            }
            meter.work(tried)?;
            let least = given.iter().position(|given| !given);
            ensure!(least == Some(values[heap].into()), "heap {heap} is not worth {}", values[heap]);
        }
        Ok(())
    }

    /// Checks that no move gives one of these heaps its own value.
    fn check_own_values(&self, heaps: Range<usize>, meter: &mut Meter) -> Checked {
        for taken in self.rule.taking(2) {
            meter.work(heaps.len())?;
            self.check_one_move(heaps.clone(), taken, 0)?;
        }
        for &taken in self.splits {
            for &part in self.rare {
                meter.work(heaps.len())?;
                let first = heaps.start.max(taken + part + 1);
                let barred = if self.rule.unequal { taken + 2 * part } else { heaps.end };
                self.check_one_move(first..barred.min(heaps.end), taken + part, self.values[part])?;
                self.check_one_move(first.max(barred + 1)..heaps.end, taken + part, self.values[part])?;
            }
        }
        for &heap in self.rare.iter().filter(|heap| heaps.contains(heap)) {
            meter.work(heap)?;
            ensure!(
                self.find_split(heap, self.values[heap]).is_none(),
                "heap {heap} has a move to its own value"
            );
        }
        Ok(())
    }

    /// The same for the one move that leaves heap n - back, and beside it something of this value.
    fn check_one_move(&self, heaps: Range<usize>, back: usize, value: u16) -> Checked {
        if heaps.is_empty() {
            return Ok(());
        }
        let own = &self.values[heaps.clone()];
        let repeats =
            || own.iter().zip(&self.values[heaps.start - back..]).map(|(own, part)| own ^ part == value);
        // A fold has no early exit, so that many heaps are compared at once.
        if repeats().fold(false, |any, repeat| any | repeat) {
            let heap = heaps.start + repeats().take_while(|repeat| !repeat).count();
            reject!("heap {heap} has a move to its own value");
        }
        Ok(())
    }

    /// A move that gives this value, of a heap from which every number may be taken.
    fn find_cut(&self, heap: usize, value: u16) -> Option<Cut> {
        let whole = self.rule.taking(2).find(|taken| self.values[heap - taken] == value);
        whole.map(|back| Cut { back, value: 0 }).or_else(|| self.find_split(heap, value))
    }

    /// A split that gives this value, with its smaller part fixed.
    fn find_split(&self, heap: usize, value: u16) -> Option<Cut> {
        let mut first = 1;
        while 2 * first <= heap {
            for &taken in self.splits.iter().take_while(|&taken| taken + 2 * first <= heap) {
                // The two ends of this are the parts of a split, and so on inwards.
                let parts = &self.values[first..=heap - taken - first];
                if let Some((small, large)) = parts.first_chunk::<RUN>().zip(parts.last_chunk::<RUN>())
                    && !(0..RUN).fold(false, |any, at| any | (small[at] ^ large[RUN - 1 - at] == value))
                {
                    continue;
                }
                let pairs = RUN.min((parts.len() + usize::from(!self.rule.unequal)) / 2);
                if let Some(at) = (0..pairs).find(|&at| parts[at] ^ parts[parts.len() - 1 - at] == value) {
                    return Some(Cut { back: taken + first + at, value: parts[at] });
                }
            }
            first += RUN;
        }
        None
    }
}
