//! The lines of standard input.

use std::io::{self, BufRead, Read};

use bouton::{Graph6Stream, Position};

const LONGEST_LINE: u64 = 1 << 24;

/// The text before and after the word `@-`.
pub fn around_graph(words: &[String]) -> Option<(String, String)> {
    let text = crate::arguments::joined(words) + " ";
    text.split_once(" @- ").map(|(before, after)| (before.into(), after.into()))
}

/// Looks at the first line of standard input, and leaves it there.
pub fn holds_graph6() -> bool {
    let mut input = io::stdin().lock();
    let text = String::from_utf8_lossy(input.fill_buf().unwrap_or_default());
    text.lines().map(bare).find(|line| !line.is_empty()).is_some_and(Position::is_graph6)
}

pub struct Line {
    pub number: u64,
    /// What stands on it, if it could be read.
    pub input: Option<String>,
    /// The position that it stands for, or why there is none.
    pub position: Result<String, String>,
}

/// The position of each line. If the words take their graph from standard input, each line is a graph to put in them.
pub fn positions(words: &[String]) -> impl Iterator<Item = Line> + Send + use<> {
    let around = around_graph(words);
    let mut graphs = Graph6Stream::default();
    lines().map(move |(number, line)| {
        let input = line.clone().ok();
        let Some((before, after)) = &around else { return Line { number, input, position: line } };
        // What follows a line that is lost does not continue the graph before it.
        let code =
            graphs.complete(input.as_deref().unwrap_or_default()).map_err(|mistake| mistake.to_string());
        let position = line.and(code).map(|code| format!("{before} graph6:{code} {after}"));
        Line { number, input, position }
    })
}

/// The numbered lines that hold something, without comments and the quotes that a spreadsheet adds.
fn lines() -> impl Iterator<Item = (u64, Result<String, String>)> + Send {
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
