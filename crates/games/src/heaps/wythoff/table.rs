//! The nim values of Wythoff's game for small heaps.

use bouton_core::base::{Budget, Limited, Meter};
use bouton_core::game::Nimbers;
use bouton_core::proof::{Draft, Lemma, Log};
use bouton_core::state::Numbers;

use super::beatty::winning_option;

/// A table has at most so many cells, and heaps of at most this total.
pub const MOST_CELLS: usize = 1 << 22;
const LARGEST_TOTAL: usize = 10_000;

/// The table for the last heaps that were asked about, row by row.
pub struct Cells {
    heaps: [usize; 2],
    pub values: Vec<usize>,
    /// Whether a losing pair too is proved by its table.
    always: bool,
    meter: Meter,
}

impl Cells {
    pub fn new(budget: &Budget) -> Cells {
        Cells { heaps: [0; 2], values: vec![0], always: false, meter: budget.meter() }
    }

    /// A table that is made for a losing pair too.
    pub fn always(budget: &Budget) -> Cells {
        Cells { always: true, ..Cells::new(budget) }
    }

    fn is_plain(&self, state: &Numbers) -> bool {
        !self.always && winning_option(state).is_none()
    }

    /// Makes the table, unless it is too large.
    pub fn fill(&mut self, state: &Numbers) -> Limited<bool> {
        let [a, b] = [0, 1].map(|heap| usize::try_from(&state[heap]).unwrap_or(usize::MAX));
        if a.saturating_add(b) > LARGEST_TOTAL || (a + 1) * (b + 1) > MOST_CELLS {
            return Ok(false);
        }
        if self.heaps != [a, b] {
            self.meter = self.meter.budget().meter();
            let words = (a + b + a.min(b)) / 64 + 1;
            self.meter.charge(8 * ((a + 1) * (b + 1) + (a + 2 * b + 2) * words))?;
            let mut columns = vec![0u64; (b + 1) * words];
            let mut diagonals = vec![0u64; (a + b + 1) * words];
            (self.heaps, self.values) = ([a, b], Vec::with_capacity((a + 1) * (b + 1)));
            for x in 0..=a {
                self.meter.nodes(b as u64 + 1)?;
                let mut row = vec![0u64; words];
                for (column, diagonal) in
                    columns.chunks_mut(words).zip(diagonals[(a - x) * words..].chunks_mut(words))
                {
                    let free = |word: usize| !(row[word] | column[word] | diagonal[word]);
                    let word =
                        (0..words).find(|&word| free(word) != 0).expect("there are more bits than moves");
                    let bit = free(word).trailing_zeros() as usize;
                    [&mut row[..], column, diagonal].into_iter().for_each(|line| line[word] |= 1 << bit);
                    self.values.push(64 * word + bit);
                }
            }
        }
        Ok(true)
    }
}

impl Nimbers for Cells {
    fn nimber(&mut self, state: &Numbers) -> Limited<Option<u64>> {
        if self.is_plain(state) {
            return Ok(Some(0));
        }
        Ok(self.fill(state)?.then(|| self.values[self.values.len() - 1] as u64))
    }

    fn justify(&mut self, state: &Numbers, _: usize, step: &mut Draft, _: &mut Log) -> Limited<()> {
        match self.is_plain(state) {
            true => step.by_lemma(Lemma::Beatty, &[]),
            false => self.fill(state).map(|_| step.by_lemma(Lemma::WythoffTable, &self.values))?,
        };
        Ok(())
    }

    fn option_worth(&mut self, state: &Numbers, value: u64) -> Limited<Numbers> {
        self.fill(state)?;
        let [a, b] = self.heaps;
        let along = (0..a).map(|x| [x, b]).chain((0..b).map(|y| [a, y]));
        let mut options = along.chain((1..=a.min(b)).map(|count| [a - count, b - count]));
        let found = options.find(|[x, y]| self.values[x * (b + 1) + y] as u64 == value);
        Ok(found.expect("a move gives each smaller value").into_iter().collect())
    }
}
