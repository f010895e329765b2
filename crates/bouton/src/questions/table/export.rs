//! A table of values as JSON, CSV and LaTeX.

use std::fmt::Write;

use serde::{Serialize, Serializer};

use super::rows::{Column, Entry, Row, ValueTable};
use crate::files::{Format, json};
use crate::picture::escape::csv_line;
use crate::picture::{Labels, Scene, Sketch};
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error, Outcome};
use bouton_core::value::Style;

/// TeX takes about a minute for so many pictures.
const MOST_TYPESET: usize = 1000;

const FIGURES: &[&str] = &["outcome", "temperature", "mean"];

#[derive(Serialize)]
struct RowJson<'a> {
    position: &'a str,
    value: &'a str,
    tex: &'a str,
    outcome: Outcome,
    mean: &'a str,
    temperature: &'a str,
    mean_decimal: f64,
    temperature_decimal: f64,
    checked: bool,
}

/// The fields of a `Valuation`.
#[derive(Serialize)]
struct AnswerJson<'a> {
    position: &'a str,
    value: &'a str,
    explicit: &'a str,
    tex: &'a str,
    outcome: Outcome,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
    temperature: &'a str,
    mean: &'a str,
    proved: &'a [&'a str],
    derived: &'a [&'a str],
    unchecked_operations: &'a [&'a str],
    #[serde(flatten)]
    work: WorkJson<'a>,
}

#[derive(Serialize)]
struct WorkJson<'a> {
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = RowJson {
            position: self.text(),
            value: self.value(),
            tex: &self.entry.tex,
            outcome: self.outcome(),
            mean: self.mean(),
            temperature: self.temperature(),
            mean_decimal: self.decimal(Column::Mean),
            temperature_decimal: self.decimal(Column::Temperature),
            checked: self.is_checked(),
        };
        json.serialize(serializer)
    }
}

impl Row<'_> {
    /// The JSON that its position has as a [`Valuation`](crate::questions::values::Valuation), but with the work and the
    /// proof of the whole table.
    pub fn to_valuation_json(&self) -> String {
        let [proved, derived] = if self.table.proof.is_some() { [FIGURES, &[]] } else { [&[], FIGURES] };
        json::text(&AnswerJson {
            position: self.text(),
            value: self.value(),
            explicit: &self.entry.explicit,
            tex: &self.entry.tex,
            outcome: self.outcome(),
            read: &self.position().readings,
            temperature: self.temperature(),
            mean: self.mean(),
            proved,
            derived,
            unchecked_operations: self.position().unchecked_operations(),
            work: self.table.work(),
        })
    }
}

impl Serialize for ValueTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct TableJson<'a, R> {
            #[serde(flatten)]
            work: WorkJson<'a>,
            rows: R,
        }
        TableJson { work: self.work(), rows: json::List(|| self.rows()) }.serialize(serializer)
    }
}

impl ValueTable {
    /// The kinds of file that it is written as.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::JsonLines, Format::Json, Format::Tikz, Format::Tex];

    fn work(&self) -> WorkJson<'_> {
        WorkJson { nodes: self.nodes, seconds: self.time.as_secs_f64(), proof: self.proof() }
    }

    /// The text of a file: CSV, JSON, or a LaTeX table with a picture of each position, alone or in a document.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        match format {
            Format::Csv => Ok(self.csv()),
            Format::JsonLines => Ok(self.rows().map(|row| json::text(&row) + "\n").collect()),
            Format::Json => {
                Ok(json::table(&self.work(), &self.rows().map(|row| json::text(&row)).collect::<Vec<_>>()))
            }
            Format::Tikz => self.latex(),
            Format::Tex => Ok(format!(
                "\\documentclass{{article}}\n\\usepackage{{amsmath,longtable,tikz}}\n\
                 \\begin{{document}}\n{}\\end{{document}}\n",
                self.latex()?
            )),
            _ => Err(BadInput::new("a table can be written only as CSV, JSON or LaTeX").into()),
        }
    }

    fn csv(&self) -> String {
        // The decimals need no guard against formulas, which would make text of the negative ones.
        let cells = |Entry { short, outcome, numbers: [mean, temperature], .. }: &Entry| {
            let exact = csv_line([short, &outcome.to_string(), &mean.1, &temperature.1]);
            format!("{},{},{}", exact.trim_end(), mean.0.approximate(), temperature.0.approximate())
        };
        let cells: Vec<String> = self.entries.iter().map(cells).collect();
        let mut text =
            "position,value,outcome,mean,temperature,mean_decimal,temperature_decimal,checked\n".to_string();
        for row in self.rows() {
            let checked = if row.is_checked() { ",true\n" } else { ",false\n" };
            text.extend([csv_line([row.text()]).trim_end(), ",", &cells[row.line.entry], checked]);
        }
        text
    }

    fn latex(&self) -> Result<String, Error> {
        if self.lines.len() > MOST_TYPESET {
            let count = self.lines.len();
            let mistake =
                BadInput::new(format!("the table has {count} rows, and LaTeX gets at most {MOST_TYPESET}"));
            return Err(mistake.help("keep the hottest, as with --sort temperature --top 100").into());
        }
        // With fixed widths, one run of LaTeX is enough.
        let mut text = String::from(
            "% It needs the packages amsmath, longtable and tikz.\n\
             \\begin{longtable}{p{.2\\linewidth}p{.38\\linewidth}p{.09\\linewidth}p{.17\\linewidth}}\n\\hline\n\
             \\centering position & value & mean & temperature \\\\\n\\hline\n\\endhead\n\\hline\n\\endfoot\n",
        );
        for row in self.rows() {
            let mut scene = Scene::new(bouton_core::base::abridged(row.text(), 64));
            Sketch::new(row.position()).draw(&mut scene, (0.0, 0.0));
            let picture = scene.with(Labels::new().coordinates(false)).render(Format::Tikz)?;
            let [mean, temperature] = row.entry.numbers.each_ref().map(|number| Style::Tex.number(number.0));
            let _ = writeln!(
                text,
                "\\parbox{{\\linewidth}}{{\\centering\n{picture}}} &\n\
                 \\parbox{{\\linewidth}}{{\\raggedright\\strut${}${}}} & ${mean}$ & ${temperature}$ \\\\",
                row.entry.tex,
                if row.is_checked() { "" } else { " (not checked)" },
            );
        }
        Ok(text + "\\end{longtable}\n")
    }
}
