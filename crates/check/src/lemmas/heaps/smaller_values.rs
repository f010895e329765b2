//! Half of the lemma `sparse-space`: each heap has a move to every value below its own.
//!
//! A move that takes some counters, and perhaps splits off a smaller part, is open to all larger heaps too. At heap n
//! it leaves n - back and that part. So if a row of bits says which heaps have a value, the row shifted by `back`
//! says at which heaps the move gives that value, exclusive-or the part's. A move is looked for only when none of
//! those found for earlier heaps will do.

use crate::budget::Meter;
use crate::error::Checked;

/// The heaps that are checked together, as words and as bits.
const WORDS: usize = 16;
const TILE: usize = 64 * WORDS;

/// The rows reach at least so many heaps back.
const REACH: usize = 1 << 16;

/// How many moves that reach further are tried before a new one is looked for.
const SPARE: usize = 64;

#[derive(Clone, Copy)]
pub struct Cut {
    pub back: usize,
    /// The value of the part that is split off, or 0.
    pub value: u16,
}

#[derive(Default)]
pub struct Rows {
    /// For each value, the heaps that have it, from `base` on.
    rows: Vec<Vec<u64>>,
    base: usize,
    /// For each value, the moves that have given it: those within reach, and the others.
    cuts: Vec<[Vec<Cut>; 2]>,
}

impl Rows {
    /// Enters the heaps from `start` on.
    pub fn add(&mut self, values: &[u16], start: usize, width: usize) {
        let dropped = (start - self.base).saturating_sub(REACH) / REACH * REACH;
        self.base += dropped;
        self.cuts.resize(width, Default::default());
        self.rows.resize(width, Vec::new());
        for row in &mut self.rows {
            row.drain(..row.len().min(dropped / 64));
            row.resize((values.len() - self.base) / 64 + WORDS + 1, 0);
        }
        for (bit, &value) in (start - self.base..).zip(&values[start..]) {
            self.rows[usize::from(value)][bit / 64] |= 1 << (bit % 64);
        }
    }

    /// About how many bytes the rows take with so many heaps, of which so many are new, and so many values.
    pub fn bytes_for(heaps: usize, new: usize, width: usize) -> usize {
        let row = heaps.min(2 * REACH + new) / 8 + 8 * WORDS;
        width.saturating_mul(row)
    }

    /// Checks the heaps from `start` on. `find` gives a move of a heap to a value, if there is one.
    pub fn check(
        &mut self,
        values: &[u16],
        start: usize,
        meter: &mut Meter,
        find: impl Fn(usize, u16) -> Option<Cut>,
    ) -> Checked {
        let tiles = (start..values.len()).step_by(TILE);
        let mut above: Vec<(usize, [u64; WORDS])> = tiles.map(|first| (first, [0; WORDS])).collect();
        for (value, [cuts, spare]) in self.cuts.iter_mut().enumerate().rev() {
            for (first, above) in &mut above {
                // The heaps of the tile that are worth more than the value, and are not yet seen to have a move to it.
                let first = *first;
                let mut open = *above;
                for (above, own) in above.iter_mut().zip(tile(&self.rows[value], first - self.base)) {
                    *above |= own;
                }
                meter.work(cuts.len())?;
                let strike = |open, cuts: &[Cut]| strike(&self.rows, first - self.base, value, open, cuts);
                open = strike(open, cuts);
                while let Some(word) = open.iter().position(|&word| word != 0) {
                    let heap = first + 64 * word + open[word].trailing_zeros() as usize;
                    open[word] &= open[word] - 1;
                    let gives = |cut: &Cut| usize::from(values[heap - cut.back] ^ cut.value) == value;
                    if !spare.iter().rev().take(SPARE).any(gives) {
                        meter.work(heap)?;
                        let cut = find(heap, value as u16)
                            .ok_or_else(|| format!("heap {heap} has no move to the value {value}"))?;
                        if cut.back <= REACH.min(first) {
                            open = strike(open, &[cut]);
                            meter.push(cuts, cut)?;
                        } else {
                            meter.push(spare, cut)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Takes out of the tile that starts at this bit the heaps at which a cut gives the value.
fn strike(rows: &[Vec<u64>], bit: usize, value: usize, mut open: [u64; WORDS], cuts: &[Cut]) -> [u64; WORDS] {
    for some in cuts.chunks(4) {
        if open.iter().fold(0, |any, word| any | word) == 0 {
            break;
        }
        for cut in some {
            let given = tile(&rows[value ^ usize::from(cut.value)], bit - cut.back);
            for at in 0..WORDS {
                open[at] &= !given[at];
            }
        }
    }
    open
}

/// The bits of a row from this one on.
#[inline(always)]
fn tile(row: &[u64], bit: usize) -> [u64; WORDS] {
    let words = &row[bit / 64..][..=WORDS];
    let mut tile = [0; WORDS];
    for at in 0..WORDS {
        tile[at] = words[at] >> (bit % 64) | words[at + 1] << 1 << (63 - bit % 64);
    }
    tile
}
