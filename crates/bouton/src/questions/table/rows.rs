//! A table of values, and its rows.

use std::cmp::Reverse;
use std::time::Duration;

use crate::position::Position;
use crate::proof::Proof;
use bouton_core::base::{Limited, Outcome};
use bouton_core::value::{Dyadic, Form, Style, Value, Writer};

/// The answer to [`Tabulate`](super::Tabulate): a row for each position.
///
/// One proof covers the value, the outcome, the mean and the temperature of every row, and that each form is canonical.
#[derive(Clone, Debug, Default)]
pub struct ValueTable {
    pub(super) lines: Vec<Line>,
    /// Each value once.
    pub(super) entries: Vec<Entry>,
    pub(crate) proof: Option<Proof>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The position as it was given, and as the proof states it.
    pub text: String,
    pub stated: String,
    pub position: Position,
    pub entry: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub form: Form,
    pub short: String,
    pub explicit: String,
    pub tex: String,
    pub outcome: Outcome,
    /// For each `Column`, the number and its text.
    pub numbers: [(Dyadic, String); 2],
}

/// A figure by which a [`ValueTable`] can be sorted.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Column {
    /// The mean.
    Mean,
    /// The temperature.
    Temperature,
}

/// A position of a [`ValueTable`], with its value.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) table: &'a ValueTable,
    pub(super) line: &'a Line,
    pub(super) entry: &'a Entry,
}

impl Entry {
    pub fn new(value: Value, outcome: Outcome, writer: &mut Writer) -> Limited<Entry> {
        let numbers = [writer.algebra.mast(value)?.0, writer.algebra.temperature(value)?];
        Ok(Entry {
            form: writer.form(value)?,
            short: writer.short(value, Style::Text)?,
            explicit: writer.explicit(value)?,
            tex: writer.short(value, Style::Tex)?,
            outcome,
            numbers: numbers.map(|number| (number, number.to_string())),
        })
    }

    /// All that it shows beside the value, in the words of a head.
    pub fn figures(&self) -> [String; 4] {
        let [(_, mean), (_, temperature)] = &self.numbers;
        [
            "canonical".into(),
            format!("outcome {}", self.outcome),
            format!("mean {mean}"),
            format!("temperature {temperature}"),
        ]
    }
}

impl ValueTable {
    /// The rows, in the order of the positions unless they have been sorted.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.lines.iter().map(|line| Row { table: self, line, entry: &self.entries[line.entry] })
    }

    /// Puts the highest first. Equal rows keep their order.
    pub fn sort_by(&mut self, column: Column) {
        self.lines.sort_by_cached_key(|line| Reverse(self.entries[line.entry].numbers[column as usize].0));
    }

    /// Keeps only the first rows. The proof is still about them all.
    pub fn truncate(&mut self, rows: usize) {
        self.lines.truncate(rows);
    }

    /// The checked proof. Without one, the table rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many positions were evaluated or searched.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long evaluating, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl<'a> Row<'a> {
    /// The position, as it was given.
    pub fn text(&self) -> &'a str {
        &self.line.text
    }

    /// The position.
    pub fn position(&self) -> &'a Position {
        &self.line.position
    }

    /// The value, in CGSuite's short notation.
    pub fn value(&self) -> &'a str {
        &self.entry.short
    }

    /// The outcome class.
    pub fn outcome(&self) -> Outcome {
        self.entry.outcome
    }

    /// The mean, such as `3/4`.
    pub fn mean(&self) -> &'a str {
        &self.entry.numbers[Column::Mean as usize].1
    }

    /// The temperature. That of a number with denominator d is -1/d.
    pub fn temperature(&self) -> &'a str {
        &self.entry.numbers[Column::Temperature as usize].1
    }

    /// The figure in a column, as near as floating point comes to it.
    pub fn decimal(&self, column: Column) -> f64 {
        self.entry.numbers[column as usize].0.approximate()
    }

    /// Whether the proof covers all of it. It does not if there is none, or if reading the position took an operation as
    /// given.
    pub fn is_checked(&self) -> bool {
        self.table.proof.is_some() && self.line.position.unchecked_operations().is_empty()
    }
}
