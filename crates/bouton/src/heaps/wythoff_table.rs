//! The nim values of Wythoff's game for small heaps.

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::{plot, sequence::prove_value, wythoff};
use crate::error::{BadInput, Error, Limited};
use crate::general::{Nimbers, State};
use crate::limits::{Budget, Meter};
use crate::proof::{Draft, Head, Log};
use crate::{Format, Position, Proof, Settings};

/// A table has at most so many cells, and heaps of at most this total.
const MOST_CELLS: usize = 1 << 22;
const LARGEST_TOTAL: usize = 10_000;

/// The table for the last heaps that were asked about, row by row.
pub(super) struct Cells {
    heaps: [usize; 2],
    values: Vec<usize>,
    /// Whether a losing pair too is proved by its table.
    always: bool,
    meter: Meter,
}

impl Cells {
    pub fn new(budget: &Budget) -> Cells {
        Cells { heaps: [0; 2], values: vec![0], always: false, meter: budget.meter() }
    }

    fn is_plain(&self, state: &State) -> bool {
        !self.always && wythoff::winning_option(state).is_none()
    }

    /// Makes the table, unless it is too large.
    fn fill(&mut self, state: &State) -> Limited<bool> {
        let [a, b] = [0, 1].map(|heap| usize::try_from(&state[heap]).unwrap_or(usize::MAX));
        if a.saturating_add(b) > LARGEST_TOTAL || (a + 1) * (b + 1) > MOST_CELLS {
            return Ok(false);
        }
        if self.heaps != [a, b] {
            self.meter = self.meter.budget().meter();
            let words = (a + b + a.min(b)) / 64 + 1;
            self.meter.charge(8 * ((a + 1) * (b + 1) + (a + 2 * b + 2) * words))?;
            let (mut columns, mut diagonals) = (vec![0u64; (b + 1) * words], vec![0u64; (a + b + 1) * words]);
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
    fn nimber(&mut self, state: &State) -> Limited<Option<u64>> {
        if self.is_plain(state) {
            return Ok(Some(0));
        }
        Ok(self.fill(state)?.then(|| self.values[self.values.len() - 1] as u64))
    }

    fn justify(&mut self, state: &State, _: usize, step: &mut Draft, _: &mut Log) -> Limited<()> {
        match self.is_plain(state) {
            true => step.by_lemma("beatty", &[]),
            false => self.fill(state).map(|_| step.by_lemma("wythoff-table", &self.values))?,
        };
        Ok(())
    }

    fn option_worth(&mut self, state: &State, value: u64) -> Limited<State> {
        self.fill(state)?;
        let [a, b] = self.heaps;
        let along = (0..a).map(|x| [x, b]).chain((0..b).map(|y| [a, y]));
        let mut options = along.chain((1..=a.min(b)).map(|count| [a - count, b - count]));
        let found = options.find(|[x, y]| self.values[x * (b + 1) + y] as u64 == value);
        Ok(found.expect("a move gives each smaller value").into_iter().collect())
    }
}

/// The nim values of Wythoff's game for all pairs of heaps up to some size.
///
/// ```
/// let table = bouton::WythoffTable::find(10, &bouton::Settings::new())?;
/// assert_eq!((table.value(3, 5), table.value(3, 4)), (Some(0), Some(2)));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WythoffTable {
    pub(super) side: usize,
    pub(super) values: Vec<usize>,
    proof: Option<Proof>,
    time: Duration,
}

impl WythoffTable {
    /// The kinds of file that [`WythoffTable::render`] writes.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Json, Format::Svg, Format::Tikz, Format::Tex];

    /// Finds the table for the heaps up to `to` and, unless the settings say otherwise, has the proof checked.
    pub fn find(to: u64, settings: &Settings) -> Result<WythoffTable, Error> {
        settings.run(|budget| {
            let (mut cells, state) =
                (Cells { always: true, ..Cells::new(budget) }, State::from_iter([to; 2]));
            if !cells.fill(&state)? {
                let mistake = format!("Wythoff's table goes up to heaps of {}", MOST_CELLS.isqrt() - 1);
                return Err(BadInput::new(mistake)
                    .help("`solve wythoff A B` takes heaps of any size")
                    .into());
            }
            let prove = |format| {
                let position = Position::new(vec![wythoff::term(state)]);
                let (mut head, mut log) = (Head::new(&position, false), Log::new(true, budget));
                prove_value(&mut cells, &position.terms[0], Draft::default(), &mut head, &mut log)?;
                Proof::check(log.finish(&head)?, format, budget)
            };
            let proof = settings.proof.map(prove).transpose()?;
            if let Some(proof) = &proof {
                proof.confirm_nimbers(cells.values.last().map(|&value| value as u64))?;
            }
            Ok(WythoffTable { side: to as usize + 1, values: cells.values, proof, time: budget.elapsed() })
        })
    }

    /// The value of two heaps, if they are in the table.
    pub fn value(&self, first: u64, second: u64) -> Option<u32> {
        (first.max(second) < self.side as u64)
            .then(|| self.values[first as usize * self.side + second as usize] as u32)
    }

    /// The checked proof, which covers every value.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How long finding the values, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The values, with a row for each size of the first heap.
    pub fn table(&self) -> String {
        let width = 1 + self.values.iter().max().map_or(1, |largest| largest.to_string().len());
        let line = |cells: &[usize]| cells.iter().map(|cell| format!("{cell:width$}")).join("");
        let rows =
            self.values.chunks(self.side).enumerate().map(|(heap, row)| format!("{heap:4} |{}", line(row)));
        let heading = line(&(0..self.side).collect_vec());
        format!("heap |{heading}\n-----+{}\n{}", "-".repeat(heading.len()), rows.format("\n"))
    }

    /// The text of a file: the values as CSV or JSON, or a map of them.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let line = |(cell, value)| format!("{},{},{value}\n", cell / self.side, cell % self.side);
        match format {
            Format::Json => Ok(self.to_json(false)),
            Format::Csv => Ok(["first,second,value\n".into()]
                .into_iter()
                .chain(self.values.iter().enumerate().map(line))
                .collect()),
            _ => plot::map(self).render(format),
        }
    }

    /// The answer as one JSON object; in a `summary`, without the values.
    pub fn to_json(&self, summary: bool) -> String {
        let object = json!({
            "rule": "wythoff",
            "to": self.side - 1,
            "last": self.values.last(),
            "period": null,
            "seconds": self.time.as_secs_f64(),
            "proof": self.proof().map(Proof::json),
        });
        let text = object.to_string();
        let rows = self.values.chunks(self.side).map(|row| format!("[{}]", row.iter().format(",")));
        if summary {
            text
        } else {
            format!("{},\"values\":[{}]}}", &text[..text.len() - 1], rows.format(","))
        }
    }
}
