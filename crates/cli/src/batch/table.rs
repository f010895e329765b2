//! A batch of values as one table, with one proof.

use std::path::PathBuf;

use bouton::{Column, Finding, Format, Tabulate, ValueTable};

use super::input;
use crate::files::{Files, wrote};
use crate::output::{Failure, count, note, print, time};
use crate::work::Work;

#[derive(clap::Args)]
#[command(next_help_heading = "A table of the lines of standard input, with one proof")]
pub struct TableFlags {
    /// Write it as .csv, .jsonl or .json, or with pictures as .tikz (a table to \input) or .tex (a document); may be
    /// repeated
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print it in this form [default: jsonl, unless it is written to a file]
    #[arg(long, value_parser = ["csv", "jsonl", "json", "tikz", "tex"])]
    format: Option<String>,
    /// Put the highest first
    #[arg(long, value_name = "FIGURE", value_parser = ["temperature", "mean"])]
    sort: Option<String>,
    /// Keep only the first rows
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

impl TableFlags {
    pub fn is_asked_for(&self) -> bool {
        !self.output.is_empty() || self.format.is_some() || self.sort.is_some() || self.top.is_some()
    }

    pub fn run(&self, words: &[String], work: &Work, json: bool) -> Result<(), Failure> {
        super::refuse_terminal(words)?;
        work.start();
        let files = Files::open::<ValueTable>(&self.output)?;
        let (question, inputs) = read(words)?;
        work.protect(&inputs, &self.output)?;
        let mut table = work.find(|settings| question.run(settings))?;
        if let Some(figure) = &self.sort {
            table.sort_by(if figure == "mean" { Column::Mean } else { Column::Temperature });
        }
        table.truncate(self.top.unwrap_or(usize::MAX));
        files.write_with(|format| table.render(format), wrote)?;
        match self.format.as_deref() {
            None if json => print(&table.to_json())?,
            None if !self.output.is_empty() => {}
            ending => {
                let format =
                    Format::of_file(format!("table.{}", ending.unwrap_or("jsonl")), ValueTable::FORMATS)?;
                table.render(format)?.strip_suffix('\n').map(print).transpose()?;
            }
        }
        let values = count(question.len() as u64, "value");
        note(&format!("{}\nFound {values}; {} in all.", work.describe(table.proof()), time(table.time())));
        Ok(())
    }
}

/// The question about all lines, and the files that they name.
fn read(words: &[String]) -> Result<(Tabulate, Vec<PathBuf>), Failure> {
    let mut question = Tabulate::new();
    let mut inputs = Vec::new();
    for line in input::positions(words) {
        let refused = |why: String| Failure::Input(format!("line {}: {why}", line.number));
        match question.read(line.position.clone().map_err(refused)?.trim_end()) {
            Ok(files) => inputs.extend(files),
            Err(bouton::Error::Input(mistake)) => return Err(refused(mistake.to_string())),
            Err(other) => return Err(other.into()),
        }
    }
    if question.is_empty() {
        return Err(super::missing());
    }
    Ok((question, inputs))
}
