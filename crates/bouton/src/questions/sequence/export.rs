//! A sequence as text and as files.

use std::fmt::Write;

use serde::{Serialize, Serializer};

use super::{HeapRule, Sequence, plot};
use crate::files::{Format, json};
use crate::picture::Labels;
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error};

/// A row of the table is the period if that is at most this long, and else so many heaps.
const WIDEST_ROW: usize = 400;
const PLAIN_ROW: usize = 20;

/// No file lists more heaps than this.
const MOST_LISTED: usize = 1 << 28;

impl Sequence {
    /// The kinds of file that [`Sequence::render`] writes.
    pub const FORMATS: &[Format] =
        &[Format::Csv, Format::BFile, Format::Json, Format::Svg, Format::Tikz, Format::Tex];

    /// The values in rows of one period, or of several short ones. It ends once a whole row lies in a proved period.
    pub fn table(&self) -> String {
        let length = self.period.map(|period| period.length).filter(|&length| length <= WIDEST_ROW);
        let row = length.map_or(PLAIN_ROW, |length| if length < 5 { length * (12 / length) } else { length });
        let whole = |period: super::Period| {
            (period.start + period.length).next_multiple_of(row).max(period.start.next_multiple_of(row) + row)
        };
        let shown = self
            .period
            .filter(|period| period.proved)
            .map_or(usize::MAX, whole)
            .min(self.to.saturating_add(1));
        let digits = |number: usize| number.to_string().len();
        let margin = digits(shown).max(4);
        let width = 1 + digits((self.largest().0 as usize).max(row.min(shown) - 1));
        let mut text = (0..row.min(shown))
            .fold(format!("{:>margin$} |", "heap"), |text, offset| format!("{text}{offset:width$}"));
        let _ = write!(text, "\n{}+{}", "-".repeat(margin + 1), "-".repeat(width * row.min(shown)));
        for (heap, value) in self.values().take(shown).enumerate() {
            if heap % row == 0 {
                let _ = write!(text, "\n{heap:margin$} |");
            }
            let _ = write!(text, "{value:width$}");
        }
        if shown <= self.to {
            let _ = write!(text, "\n{:>margin$} | and so on, by the period", "...");
        }
        text
    }

    /// The text of a file: the values as CSV, an OEIS b-file or JSON, or a scatter plot of them.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        self.render_with(format, Labels::new())
    }

    pub(crate) fn render_with(&self, format: Format, labels: Labels) -> Result<String, Error> {
        let lines = |heading: &str, between: char| {
            self.values().enumerate().fold(heading.to_string(), |mut text, (heap, value)| {
                let _ = writeln!(text, "{heap}{between}{value}");
                text
            })
        };
        match format {
            Format::Json => Ok(self.to_json()),
            _ if self.to > MOST_LISTED => {
                Err(BadInput::new(format!("a file holds at most {MOST_LISTED} heaps")).into())
            }
            Format::Csv => Ok(lines("heap,value\n", ',')),
            Format::BFile => Ok(lines("", ' ')),
            _ => plot::scatter(self).with(labels).render(format),
        }
    }

    /// The answer as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct SequenceJson<'a, Values> {
    rule: &'a str,
    to: usize,
    last: u32,
    largest: LargestJson,
    period: Option<PeriodJson>,
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Values>,
}

#[derive(Serialize)]
struct LargestJson {
    value: u32,
    heap: u64,
}

#[derive(Serialize)]
struct PeriodJson {
    start: u64,
    length: u64,
    proved: bool,
}

impl Serialize for Sequence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, heap) = self.largest();
        let period = |period: super::Period| PeriodJson {
            start: period.start(),
            length: period.length(),
            proved: period.is_proved(),
        };
        let json = SequenceJson {
            rule: &self.name,
            to: self.to,
            last: self.last(),
            largest: LargestJson { value, heap },
            period: self.period.map(period),
            seconds: self.time().as_secs_f64(),
            proof: self.proof(),
            matches: self.rule().filter(|_| self.is_listed).map(HeapRule::to_string),
            values: (!self.summary).then_some(json::List(|| self.values())),
        };
        json.serialize(serializer)
    }
}
