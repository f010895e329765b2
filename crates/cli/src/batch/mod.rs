//! Positions one a line on standard input, and their answers one a line in the same order.

mod groups;
mod input;
mod table;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use bouton::{Batch, Error, Finding, Proof};
use serde_json::{Value, json};

use crate::output::{Failure, count, note, written};
use crate::parallel::in_order;
use crate::work::Work;
use crate::{overwrite, printing, watchdog};
use groups::Group;
use input::{Line, around_graph, holds_graph6};
pub use table::TableFlags;

/// How much of a failed line its object repeats.
const ECHOED: usize = 1000;

/// Whether the words of a position stand for standard input: `-`, or none at all. So do words that take their graph
/// from there, if it holds graph6.
pub fn is_asked_for(words: &[String]) -> bool {
    words.is_empty() || words == ["-"] || around_graph(words).is_some() && holds_graph6()
}

fn missing() -> Failure {
    Failure::Input("no position: give one, as in `domineering 4x4`, or one a line on standard input".into())
}

fn refuse_terminal(words: &[String]) -> Result<(), Failure> {
    if words.is_empty() && io::stdin().is_terminal() { Err(missing()) } else { Ok(()) }
}

/// Answers every line.
pub fn run<F: Finding>(
    words: &[String],
    work: &Work,
    answer: impl Fn(&Batch, &str) -> Result<F, Error> + Send + Sync + 'static,
) -> Result<(), Failure> {
    refuse_terminal(words)?;
    run_groups(input::positions(words).map(groups::alone), words, work, answer)
}

/// The same where the answer is the plain value, so that many small boards can share a proof that is not kept.
pub fn run_values<F: Finding>(
    words: &[String],
    work: &Work,
    answer: impl Fn(&Batch, &str) -> Result<F, Error> + Send + Sync + 'static,
) -> Result<(), Failure> {
    if work.proof_file().is_some() {
        return run(words, work, answer);
    }
    refuse_terminal(words)?;
    run_groups(groups::groups(input::positions(words)), words, work, answer)
}

fn run_groups<F: Finding>(
    groups: impl Iterator<Item = Group> + Send + 'static,
    words: &[String],
    work: &Work,
    answer: impl Fn(&Batch, &str) -> Result<F, Error> + Send + Sync + 'static,
) -> Result<(), Failure> {
    watchdog::print_json();
    let batch = work.batch();
    let folder = work.proof_folder()?;
    let results = in_order(groups, work.threads(), move |(lines, question): Group| -> Vec<_> {
        let alone = |Line { number, input, position }| {
            let result = position.map_err(Failure::Input).and_then(|text| {
                let found = answer(&batch, &text)?;
                keep(folder.as_ref(), number, found.proof())?;
                Ok(found.to_json())
            });
            (number, result.map_err(|failure| (input, failure)))
        };
        match question.map(|question| batch.tabulate(&question)) {
            Some(Ok(table)) => lines
                .iter()
                .zip(table.rows())
                .map(|(line, row)| (line.number, Ok(row.to_valuation_json())))
                .collect(),
            Some(Err(rejected @ Error::Rejected(_))) => {
                let failed =
                    |line: Line| (line.number, Err((line.input, Failure::Rejected(rejected.to_string()))));
                lines.into_iter().map(failed).collect()
            }
            // A limit holds for each line, so one that stops a group is tried on its lines one by one.
            _ => lines.into_iter().map(alone).collect(),
        }
    });
    let mut total = 0;
    let mut statuses = [0; 4];
    for (number, result) in results.flatten() {
        total += 1;
        let object = result.unwrap_or_else(|(line, failure)| {
            let (status, text, mut object) = failure.parts();
            note(&format!("line {number}: {text}"));
            statuses[usize::from(status)] += 1;
            object["input"] =
                line.map_or(Value::Null, |line| json!(line.chars().take(ECHOED).collect::<String>()));
            object.to_string()
        });
        let printed =
            printing::while_printing(|| writeln!(io::stdout(), "{{\"line\":{number},{}", &object[1..]));
        if printed.is_err() {
            return written(printed);
        }
    }
    if total == 0 && words.is_empty() {
        return Err(missing());
    }
    let Some(status) = statuses.iter().position(|&lines| lines > 0) else { return Ok(()) };
    note(&format!("{} of {} had no answer", statuses.iter().sum::<u64>(), count(total, "line")));
    Err(Failure::Reported(status as u8))
}

/// Writes a proof under its number, if there is a folder for it.
pub fn keep(folder: Option<&(PathBuf, &str)>, number: u64, proof: Option<&Proof>) -> Result<(), Error> {
    let Some(((folder, ending), proof)) = folder.zip(proof) else { return Ok(()) };
    overwrite::write_proof(&folder.join(format!("{number}.{ending}")), proof.bytes())
}
