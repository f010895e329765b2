//! A quotient as text and as JSON.

use std::fmt;

use bouton_core::base::{abridged, counted};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::quotient::Quotient;
use crate::files::json;
use crate::proof::Proof;
use crate::questions::finding::Finding;

const WIDTH: usize = 100;
const MARGIN: usize = 12;

/// A table of heaps has so many columns, unless the period is no longer than twice that.
const COLUMNS: usize = 10;

/// The text lists no more relations, elements or components, and no more rows of heaps.
const MOST_LISTED: usize = 300;
const MOST_ROWS: usize = 50;

/// A labelled list, in lines that fit the width.
fn paragraph(label: &str, items: Vec<String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let last = (more > 0).then(|| format!("and {more} more"));
    let mut lines = vec![format!("{label:MARGIN$}")];
    let mut items = items.into_iter().take(MOST_LISTED).chain(last).peekable();
    if items.peek().is_none() {
        lines[0].push_str("none");
    }
    while let Some(item) = items.next() {
        let used = lines.last().map_or(0, |line| line.chars().count());
        if used > MARGIN && used + item.chars().count() >= WIDTH {
            lines.push(" ".repeat(MARGIN));
        }
        let comma = if items.peek().is_some() { ", " } else { "" };
        lines.last_mut().expect("there is a first line").extend([item.as_str(), comma]);
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}

impl Quotient {
    fn word(&self, element: impl Into<usize>) -> &str {
        &self.elements()[element.into()]
    }

    fn component(&self, number: usize) -> String {
        self.components().map_or(format!("heap {number}"), |names| abridged(&names[number], 60))
    }

    /// What it is the quotient of: `all heaps`, `heaps 0 to 33`, or a count of summands.
    pub fn extent(&self) -> String {
        let summands = || counted(self.images.len(), "summand", "summands");
        match (self.period, self.to(), self.limit) {
            (Some(_), ..) => "all heaps".into(),
            (None, Some(to), _) => format!("heaps 0 to {to}"),
            (None, None, None) => format!("the {} that play reaches", summands()),
            (None, None, Some(_)) => format!("the first {} that play reaches", summands()),
        }
    }

    fn heap_table(&self) -> String {
        let length = self.period.map(|period| period.length).filter(|&length| length <= 2 * COLUMNS);
        let columns = length.map_or(COLUMNS, |length| length * (COLUMNS / length).max(1));
        let end = self
            .period
            .map_or(self.images.len(), |period| (period.start + period.length).next_multiple_of(columns));
        let shown = end.min(MOST_ROWS * columns);
        let words: Vec<&str> =
            (0..shown as u64).filter_map(|heap| Some(self.word(self.image(heap)?))).collect();
        let columns = columns.min(shown);
        let widths: Vec<usize> = (0..columns)
            .map(|column| {
                words[column..].iter().step_by(columns).map(|word| word.len()).max().unwrap_or(0).max(2)
            })
            .collect();
        let row = |label: &dyn fmt::Display, cells: &[&str]| {
            let cells = cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).join("  ");
            format!("{label:>4} | {cells}")
        };
        let offsets: Vec<String> = (0..columns).map(|offset| offset.to_string()).collect();
        let heading = row(&"heap", &offsets.iter().map(String::as_str).collect_vec());
        let mut lines = vec![heading.clone(), format!("-----+{}", "-".repeat(heading.len() - 6))];
        lines.extend(words.chunks(columns).enumerate().map(|(index, cells)| row(&(index * columns), cells)));
        if shown < end {
            lines.push(" ... | the rest are in the JSON".into());
        } else if self.period.is_some() {
            lines.push(" ... | and so on, by the period".into());
        }
        lines.join("\n")
    }

    fn component_table(&self) -> String {
        let shown = &self.images[..self.images.len().min(MOST_LISTED)];
        let width = shown.iter().map(|&image| self.word(image).len()).max().unwrap_or(0).max(5);
        let mut lines = vec![format!("{:>width$} | summand", "image")];
        for (number, &image) in shown.iter().enumerate() {
            lines.push(format!("{:>width$} | {}", self.word(image), self.component(number)));
        }
        if shown.len() < self.images.len() {
            lines.push(format!("{:>width$} | the rest are in the JSON", "..."));
        }
        lines.join("\n")
    }
}

/// The order, the presentation, the P-portion and the images. Long lists are cut short.
impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: the misère quotient of {}\n", abridged(&self.name, 200), self.extent())?;
        let losing = self.p_portion();
        writeln!(f, "Order {}, with {} in the P-portion.", self.order(), losing.len())?;
        if let Some(period) = self.period {
            writeln!(f, "Period {} from heap {}: proved for all heaps.", period.length, period.start)?;
        }
        let generators =
            self.generators().map(|(name, number)| format!("{name} = {}", self.component(number)));
        writeln!(f, "\n{}", paragraph("generators", generators.collect()))?;
        let relations = self.relations().map(|(word, least)| format!("{word} = {least}"));
        writeln!(f, "{}", paragraph("relations", relations.collect()))?;
        let losing = losing.into_iter().map(|element| self.word(element).into());
        writeln!(f, "{}\n", paragraph("P-portion", losing.collect()))?;
        f.write_str(&if self.components.is_some() { self.component_table() } else { self.heap_table() })
    }
}

impl Finding for Quotient {
    fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct PeriodJson {
    start: usize,
    length: usize,
    proved: bool,
}

#[derive(Serialize)]
struct GeneratorJson<'a> {
    name: &'a str,
    component: usize,
    products: &'a [u16],
}

#[derive(Serialize)]
struct QuotientJson<'a> {
    game: &'a str,
    extent: String,
    to: Option<u64>,
    order: usize,
    p_portion: usize,
    period: Option<PeriodJson>,
    generators: Vec<GeneratorJson<'a>>,
    relations: Vec<(&'a str, &'a str)>,
    elements: &'a [String],
    losing: Vec<&'a str>,
    components: Option<&'a [String]>,
    images: Vec<&'a str>,
    unknown: bool,
    reason: Option<String>,
    unchecked_operations: &'a [&'a str],
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
}

impl Serialize for Quotient {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let losing: Vec<&str> = self.p_portion().into_iter().map(|element| self.word(element)).collect();
        let generators = self.generators().zip(&self.generators);
        let json = QuotientJson {
            game: &self.name,
            extent: self.extent(),
            to: self.to(),
            order: self.order(),
            p_portion: losing.len(),
            period: self.period.map(|it| PeriodJson {
                start: it.start,
                length: it.length,
                proved: it.proved,
            }),
            generators: generators
                .map(|((name, component), (_, products))| GeneratorJson { name, component, products })
                .collect(),
            relations: self.relations().collect(),
            elements: self.elements(),
            losing,
            components: self.components(),
            images: self.images.iter().map(|&image| self.word(image)).collect(),
            unknown: self.limit.is_some(),
            reason: self.limit.map(|limit| limit.to_string()),
            unchecked_operations: self.unchecked_operations(),
            seconds: self.time().as_secs_f64(),
            proof: self.proof(),
            read: self.position.as_ref().map_or(&[], |position| &position.readings),
        };
        json.serialize(serializer)
    }
}
