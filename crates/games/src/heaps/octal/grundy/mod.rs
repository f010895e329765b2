//! The nim values of a heap game, heap by heap, by the sparse space of Berlekamp, Conway and Guy.
//!
//! A mask sorts heaps into common and rare by their values, so that two common parts never make a common value.
//! The least common value that no move gives thus follows from the few splits that have a rare part. It is the
//! heap's value unless a smaller rare one is missing too, which hardly ever happens. So a long run of heaps is
//! first guessed to be common, and `Cover` then looks for all their rare values at once.

mod cover;

use super::rule::{HeapRule, NONE, ONE, TWO};
use cover::Cover;

/// How many heaps are guessed side by side.
const LANES: usize = 8;

/// So many heaps after a rare one are worked out singly. A guess is as long as the run of common heaps before it.
const SHORTEST_GUESS: usize = 256;
const LONGEST_GUESS: usize = 1 << 16;

/// With more values than this, `Cover` would take too much room.
const WIDEST_GUESSED: usize = 1 << 11;

/// A move that is open to every large heap n, and gives the value of heap n - `back`, exclusive-or `value`.
#[derive(Clone, Copy)]
pub struct Cut {
    pub back: u32,
    pub value: u16,
}

/// A nim value would pass 16 bits, or a heap 32.
#[derive(Debug)]
pub struct Overflow;

pub struct Grundy {
    pub rule: HeapRule,
    pub values: Vec<u16>,
    /// The numbers that may be taken with a split.
    pub(super) splits: Vec<usize>,
    /// A power of two above every value.
    pub(super) width: usize,
    /// As the checker's lemma `sparse-space` has it. With 0, every heap is rare and `rare` is not kept.
    pub mask: usize,
    rare: Vec<u32>,
    /// The mask is chosen again when more heaps than this are rare.
    review: usize,
    /// The last heap that a guess would have got wrong.
    surprise: usize,
    seen: Vec<bool>,
    /// For each value, the lanes of a guess that have a move to it. All 0 between guesses.
    marks: Vec<[u8; LANES]>,
    cover: Cover,
}

impl Grundy {
    pub fn new(rule: HeapRule) -> Grundy {
        let splits = rule.takes.iter().filter(|take| take.1 & TWO != 0).map(|take| take.0).collect();
        let (values, rare, seen, marks, cover) = Default::default();
        Grundy {
            rule,
            values,
            splits,
            width: LANES,
            mask: 0,
            rare,
            review: 64,
            surprise: 0,
            seen,
            marks,
            cover,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.rare[..]) + self.cover.bytes()
    }

    pub(super) fn is_common(&self, heap: usize, value: usize) -> bool {
        let parity = (heap + self.splits.first().unwrap_or(&0)) % 2;
        ((2 * value + parity) & self.mask).count_ones() % 2 == 1
    }

    /// Adds at least one heap, and stops short of `end` if that is more than a moment's work.
    pub fn advance(&mut self, end: usize) -> Result<(), Overflow> {
        let start = self.values.len();
        let calm = (start - self.surprise).saturating_sub(self.rule.most_taken());
        let affordable = (1 << 27) / (1 + self.rare.len() + self.rule.takes.len());
        let length = calm.min(end - start).min(LONGEST_GUESS).min(affordable) / LANES * LANES;
        if u32::try_from(start + length + 1).is_err() {
            return Err(Overflow);
        }
        if self.mask != 0 && self.width <= WIDEST_GUESSED && length >= SHORTEST_GUESS {
            self.guess(start + length);
            let mut cover = std::mem::take(&mut self.cover);
            self.values.truncate(cover.first_gap(self, start));
            self.cover = cover;
            if self.values.len() == start + length {
                return Ok(());
            }
        }
        self.add_heap()
    }

    fn add_heap(&mut self) -> Result<(), Overflow> {
        let heap = self.values.len();
        let values = &self.values[..];
        let seen = &mut self.seen;
        seen.clear();
        seen.resize(self.width, false);
        for &(taken, digit) in self.rule.takes.iter().take_while(|take| take.0 <= heap) {
            let rest = heap - taken;
            if digit & if rest == 0 { NONE } else { ONE } != 0 {
                seen[usize::from(values[rest])] = true;
            }
            if digit & TWO != 0 && rest > 1 && self.mask == 0 {
                let pairs = values[1..=self.rule.splits_of(rest)].iter().zip(values[..rest].iter().rev());
                pairs.for_each(|(small, large)| seen[usize::from(small ^ large)] = true);
            } else if digit & TWO != 0 {
                let parts = self.rare.iter().map(|&part| part as usize).take_while(|&part| part < rest);
                for part in parts.filter(|part| !(self.rule.unequal && 2 * part == rest)) {
                    seen[usize::from(values[part] ^ values[rest - part])] = true;
                }
            }
        }
        let missing = |&value: &usize| {
            !self.seen[value]
                && (self.mask == 0
                    || self.is_common(heap, value)
                    || self.find_split(heap, value as u16).is_none())
        };
        let value = (0..self.width).find(missing).unwrap_or(self.width);
        self.values.push(value.try_into().map_err(|_| Overflow)?);
        self.width <<= usize::from(value == self.width);
        if !self.is_common(heap, value) {
            self.surprise = heap;
            self.rare.extend((self.mask != 0).then_some(heap as u32));
            if !self.splits.is_empty() && self.review < if self.mask == 0 { heap } else { self.rare.len() } {
                self.choose_mask();
            }
        }
        Ok(())
    }

    /// A split that gives this value, among those with the smallest parts.
    pub(super) fn find_split(&self, heap: usize, value: u16) -> Option<Cut> {
        self.find_split_in(heap, value, 1..heap / 2 + 1)
    }

    /// The same, with a smaller part in about this range.
    pub(super) fn find_split_in(
        &self,
        heap: usize,
        value: u16,
        parts: std::ops::Range<usize>,
    ) -> Option<Cut> {
        const RUN: usize = 32;
        let values = &self.values[..];
        for first in parts.step_by(RUN) {
            for &taken in self.splits.iter().take_while(|&&taken| taken + 2 * first <= heap) {
                let rest = heap - taken;
                let end = (first + RUN).min(self.rule.splits_of(rest) + 1);
                let small = &values[first..end];
                let large = &values[rest + 1 - end..=rest - first];
                // Without an early exit, a whole run is compared in a few vector instructions.
                if let (Some(small), Some(large)) = (small.first_chunk::<RUN>(), large.first_chunk::<RUN>())
                    && !(0..RUN).fold(false, |found, at| found | (small[at] ^ large[RUN - 1 - at] == value))
                {
                    continue;
                }
                if let Some(part) = (first..end).find(|&part| values[part] ^ values[rest - part] == value) {
                    return Some(Cut { back: (taken + part) as u32, value: values[part] });
                }
            }
        }
        None
    }

    /// The moves that leave one heap.
    pub(super) fn whole_cuts(&self) -> impl Iterator<Item = Cut> {
        self.rule
            .takes
            .iter()
            .filter(|take| take.1 & ONE != 0)
            .map(|take| Cut { back: take.0 as u32, value: 0 })
    }

    /// Takes the mask under which the fewest heaps are rare. A Walsh transform counts them for all masks at once.
    fn choose_mask(&mut self) {
        let count = self.values.len();
        let first = self.splits[0];
        let mut excess = vec![0i64; 2 * self.width];
        (1..count).for_each(|heap| excess[2 * usize::from(self.values[heap]) + (heap + first) % 2] += 1);
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|low| low & half == 0) {
                (excess[low], excess[low + half]) =
                    (excess[low] + excess[low + half], excess[low] - excess[low + half]);
            }
        }
        // In Grundy's game a guess counts the equal split too, which is harmless only while 0 is rare.
        let by_parity = !self.rule.unequal && self.splits.iter().all(|taken| taken % 2 == first % 2);
        let best = (0..excess.len()).step_by(if by_parity { 1 } else { 2 }).min_by_key(|&mask| excess[mask]);
        self.mask = best.filter(|&mask| -4 * excess[mask] > count as i64).unwrap_or(0);
        let rare =
            (1..count).filter(|&heap| self.mask != 0 && !self.is_common(heap, self.values[heap].into()));
        self.rare = rare.map(|heap| heap as u32).collect();
        self.review = 8 + if self.mask == 0 { count } else { self.rare.len() } * 5 / 4;
        self.surprise = count;
    }

    /// Gives each heap below `end` the least common value that no move gives, while there is one.
    fn guess(&mut self, end: usize) {
        // The splits with a far part are marked for the least number taken. Taking more gives the same to later heaps.
        let least = self.splits[0];
        let (mut near, mut far) = (Vec::from_iter(self.whole_cuts()), Vec::new());
        for &part in &self.rare {
            let cut = |&taken: &usize| Cut { back: part + taken as u32, value: self.values[part as usize] };
            if part as usize + least < LANES {
                near.extend(self.splits.iter().map(cut))
            } else {
                far.push(cut(&least))
            }
        }
        // A word holds eight values for each lane: bit 8 × lane + j stands for the value 8 × word + j.
        let start = self.values.len();
        let is_rare = |word: usize, bit: &usize| !self.is_common(start + bit / 8, 8 * word + bit % 8);
        let rare: Vec<u64> = (0..self.width / 8)
            .map(|word| (0..64).filter(|bit| is_rare(word, bit)).map(|bit| 1 << bit).sum())
            .collect();
        self.marks.resize(1 << 16, [0; LANES]);
        let mut barred = rare.clone();
        let marks = &mut self.marks;
        let marks = marks.first_chunk_mut().expect("it is that long");
        let words = rare.len();
        let lags = Vec::from_iter(self.splits.iter().map(|taken| taken - least));
        let kept = lags[lags.len() - 1] / LANES + 1;
        // What those splits give these heaps, and then each of the `kept` batches before them.
        let mut marked = vec![0u64; (kept + 1) * words];
        self.values.resize(end, 0);
        let values = &mut self.values[..];
        for first in (start - kept * LANES..end).step_by(LANES) {
            mark(marks, &values[..first], &far);
            marked.copy_within(..kept * words, words);
            for (word, marks) in marked[..words].iter_mut().zip(marks.as_chunks_mut::<8>().0) {
                *word = (0..8).fold(0, |word, j| word | u64::from_le_bytes(marks[j]) << j);
                *marks = [[0; LANES]; 8];
            }
            if first < start {
                continue;
            }
            barred.copy_from_slice(&rare);
            for lag in &lags {
                let (later, earlier) = marked[lag / LANES * words..].split_at(words);
                let shift = 8 * (lag % LANES);
                for ((word, later), earlier) in barred.iter_mut().zip(later).zip(earlier) {
                    *word |= later << shift | earlier >> 1 >> (63 - shift);
                }
            }
            for (lane, heap) in (first..first + LANES).enumerate() {
                for cut in &near {
                    let value = usize::from(values[heap - cut.back as usize] ^ cut.value);
                    barred[value / 8] |= 1 << (8 * lane + value % 8);
                }
                let byte = |word: u64| (word >> (8 * lane)) as u8;
                let Some(word) = barred.iter().position(|&word| byte(word) != u8::MAX) else {
                    return self.values.truncate(heap);
                };
                values[heap] = 8 * word as u16 + byte(barred[word]).trailing_ones() as u16;
            }
        }
    }
}

/// Marks what each cut gives for each of the heaps that follow `values`.
#[inline(never)]
fn mark(marks: &mut [[u8; LANES]; 1 << 16], values: &[u16], cuts: &[Cut]) {
    for cut in cuts {
        let parts = &values[values.len() - cut.back as usize..][..LANES];
        // Four values to a word, since taking them out of a vector register one by one is slower.
        let value = u64::from(cut.value) * 0x0001_0001_0001_0001;
        for (half, four) in parts.as_chunks::<4>().0.iter().enumerate() {
            let given = four.iter().rev().fold(0, |word, &part| word << 16 | u64::from(part)) ^ value;
            (0..4).for_each(|lane| marks[usize::from((given >> (16 * lane)) as u16)][4 * half + lane] = 1);
        }
    }
}
