//! The nim values of Wythoff's game for small heaps.

use std::time::Duration;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{plot, prove_value};
use crate::files::{Format, json};
use crate::picture::Labels;
use crate::position::Position;
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error, Settings};
use bouton_core::proof::{Draft, Log};
use bouton_core::state::Numbers;
use bouton_games::heaps::wythoff::{self, Cells, MOST_CELLS};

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
    summary: bool,
    proof: Option<Proof>,
    time: Duration,
}

impl WythoffTable {
    /// The kinds of file that [`WythoffTable::render`] writes.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Json, Format::Svg, Format::Tikz, Format::Tex];

    /// Finds the table for the heaps up to `to` and, unless the settings say otherwise, has the proof checked.
    pub fn find(to: u64, settings: &Settings) -> Result<WythoffTable, Error> {
        settings.run(|budget| {
            let mut cells = Cells::always(budget);
            let state = Numbers::from_iter([to; 2]);
            if !cells.fill(&state)? {
                let mistake = format!("Wythoff's table goes up to heaps of {}", MOST_CELLS.isqrt() - 1);
                return Err(BadInput::new(mistake)
                    .help("`solve wythoff A B` takes heaps of any size")
                    .into());
            }
            let prove = |format| {
                let position = Position::of_terms(vec![wythoff::term(state)]);
                let mut head = position.head(false);
                let mut log = Log::new(true, budget);
                prove_value(&mut cells, &position.terms[0], Draft::default(), &mut head, &mut log)?;
                Proof::check(log.finish(&head)?, &[], format, budget)
            };
            let proof = settings.proof.map(prove).transpose()?;
            if let Some(proof) = &proof {
                proof.confirm_nimbers(cells.values.last().map(|&value| value as u64))?;
            }
            Ok(WythoffTable {
                side: to as usize + 1,
                values: cells.values,
                summary: false,
                proof,
                time: budget.elapsed(),
            })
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
        self.render_with(format, Labels::new())
    }

    pub(crate) fn render_with(&self, format: Format, labels: Labels) -> Result<String, Error> {
        let line = |(cell, value)| format!("{},{},{value}\n", cell / self.side, cell % self.side);
        match format {
            Format::Json => Ok(self.to_json(false)),
            Format::Csv => Ok(["first,second,value\n".into()]
                .into_iter()
                .chain(self.values.iter().enumerate().map(line))
                .collect()),
            _ => plot::map(self).with(labels).render(format),
        }
    }

    /// The answer as one JSON object; in a `summary`, without the values.
    pub fn to_json(&self, summary: bool) -> String {
        json::text(&self.json(summary))
    }

    /// Leaves the values out when it is serialized.
    pub fn summary(self, summary: bool) -> Self {
        WythoffTable { summary, ..self }
    }

    fn json(&self, summary: bool) -> TableJson<'_> {
        TableJson {
            rule: "wythoff",
            to: self.side - 1,
            last: self.values.last(),
            period: (),
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
            values: (!summary).then(|| self.values.chunks(self.side).collect()),
        }
    }
}

#[derive(Serialize)]
struct TableJson<'a> {
    rule: &'a str,
    to: usize,
    last: Option<&'a usize>,
    period: (),
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<&'a [usize]>>,
}

impl Serialize for WythoffTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(self.summary).serialize(serializer)
    }
}
