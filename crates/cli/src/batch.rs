//! Positions one a line on standard input, and their answers one a line in the same order.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;

use bouton::{Batch, Error, Finding, Position, Proof};
use serde_json::{Value, json};

use crate::output::{Failure, count, note, written};
use crate::parallel::in_order;
use crate::work::Work;
use crate::{overwrite, printing, watchdog};

const LONGEST_LINE: u64 = 1 << 24;

/// How much of a failed line its object repeats.
const ECHOED: usize = 1000;

/// Whether the words of a position stand for standard input: `-`, or none at all. So do words that take their graph
/// from there, if it holds graph6.
pub fn is_asked_for(words: &[String]) -> bool {
    words.is_empty() || words == ["-"] || around_graph(words).is_some() && holds_graph6()
}

/// The text before and after the word `@-`.
fn around_graph(words: &[String]) -> Option<(String, String)> {
    let text = crate::arguments::joined(words) + " ";
    text.split_once(" @- ").map(|(before, after)| (before.into(), after.into()))
}

/// Looks at the first line of standard input, and leaves it there.
fn holds_graph6() -> bool {
    let mut input = io::stdin().lock();
    let text = String::from_utf8_lossy(input.fill_buf().unwrap_or_default());
    text.lines().map(bare).find(|line| !line.is_empty()).is_some_and(Position::is_graph6)
}

/// Answers every line.
pub fn run<F: Finding>(
    words: &[String],
    work: &Work,
    answer: impl Fn(&Batch, &str) -> Result<F, Error> + Send + Sync + 'static,
) -> Result<(), Failure> {
    let missing = || {
        Failure::Input(
            "no position: give one, as in `domineering 4x4`, or one a line on standard input".into(),
        )
    };
    if words.is_empty() && io::stdin().is_terminal() {
        return Err(missing());
    }
    watchdog::print_json();
    let batch = work.batch();
    let folder = work.proof_folder()?;
    let around = around_graph(words);
    let results = in_order(lines(), work.threads(), move |(number, line): Line| {
        let result = line.as_deref().map_err(|why| Failure::Input(why.clone())).and_then(|text| {
            let whole = around.as_ref().map(|(before, after)| format!("{before} graph6:{text} {after}"));
            let found = answer(&batch, whole.as_deref().unwrap_or(text))?;
            keep(folder.as_ref(), number, found.proof())?;
            Ok(found.to_json())
        });
        (number, result.map_err(|failure| (line.ok(), failure)))
    });
    let mut total = 0;
    let mut statuses = [0; 4];
    for (number, result) in results {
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

/// The number of a line, and its position or why it cannot be read.
type Line = (u64, Result<String, String>);

/// The lines that hold something, without comments and the quotes that a spreadsheet adds.
fn lines() -> impl Iterator<Item = Line> + Send {
    let mut input = None;
    let mut failed = false;
    let chunks = std::iter::from_fn(move || {
        // Opening reads the first bytes, so it waits until a worker asks.
        let input: &mut Box<dyn BufRead + Send> = input.get_or_insert_with(decoded);
        let chunk = (!failed).then(|| chunk(input))?;
        failed = chunk.is_err();
        chunk.unwrap_or_else(|error| Some(Err(format!("cannot read standard input: {error}"))))
    });
    let lines = chunks.flat_map(|chunk| match chunk {
        Ok(text) => text.split('\r').map(|line| Ok(bare(line).into())).collect(),
        failure => vec![failure],
    });
    (1..).zip(lines).filter(|(_, line)| !line.as_ref().is_ok_and(String::is_empty))
}

fn bare(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.starts_with('#') || line.starts_with("//") {
        return "";
    }
    let line = line.split_once(" // ").map_or(line, |(position, _)| position.trim_end());
    line.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(line)
}

/// Standard input as UTF-8. PowerShell saves text as UTF-16, with a byte order mark.
fn decoded() -> Box<dyn BufRead + Send> {
    // The decoder waits for three bytes, which a first line such as `*` does not have.
    let mut input = io::BufReader::new(io::stdin());
    if !matches!(input.fill_buf(), Ok([0xfe | 0xff, ..])) {
        return Box::new(input);
    }
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
    Box::new(io::BufReader::new(decoder))
}

/// The text up to the next line feed; none at the end of the input.
fn chunk(input: &mut dyn BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|byte| *byte == b'\n').is_none() && bytes.len() as u64 == LONGEST_LINE {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("the line passes the limit of {} MiB", LONGEST_LINE >> 20))));
    }
    bytes.pop_if(|byte| *byte == b'\r');
    Ok(Some(Ok(String::from_utf8_lossy(&bytes).into())))
}
