//! nauty's one-line codes: graph6, sparse6 and digraph6. The vertices are named 0, 1, 2 and so on.

mod incremental;

use std::sync::OnceLock;

use super::{Edge, Graph};
use bouton_core::base::{BadInput, Source, quoted};
pub use incremental::Graph6Stream;

const DIGITS: usize = 7;
const MOST_VERTICES: u64 = 10u64.pow(DIGITS as u32);

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// The name of a vertex. A code spells no names, so they are kept here: for each length, all its numerals.
fn name(vertex: usize) -> &'static str {
    static NUMERALS: [OnceLock<String>; DIGITS] = [const { OnceLock::new() }; DIGITS];
    let length = vertex.max(1).ilog10() as usize + 1;
    let all = || (0..10usize.pow(length as u32)).map(|number| format!("{number:0length$}")).collect();
    &NUMERALS[length - 1].get_or_init(all)[vertex * length..][..length]
}

/// The number of vertices, and the characters that follow it.
fn size(code: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match code {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => code.split_at_checked(1)?,
    };
    Some((digits.iter().fold(0, |size, &digit| size << 6 | u64::from(digit - b'?')), rest))
}

/// The kind (`:`, `;`, `&` or nothing), and what follows it.
fn kind_and_code(line: &str) -> (&str, &str) {
    let line = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line);
    line.split_at(usize::from(line.starts_with([':', ';', '&'])))
}

fn refuse_strays(source: Source, code: &str) -> Result<(), BadInput> {
    let Some((at, stray)) = code.char_indices().find(|(_, c)| !('?'..='~').contains(c)) else {
        return Ok(());
    };
    let stray = &code[at..at + stray.len_utf8()];
    Err(source.mistake(stray, format!("{} cannot occur in graph6", quoted(stray))))
}

/// The kind, the number of vertices and the characters that give the edges, of a code that stands alone.
fn parts<'a>(source: Source, line: &'a str) -> Result<(&'a str, usize, &'a [u8]), BadInput> {
    let (kind, code) = kind_and_code(line);
    refuse_strays(source, code)?;
    if kind == ";" {
        return Err(source.mistake(line, "incremental sparse6 must follow a graph in graph6 or sparse6"));
    }
    let (count, data) =
        size(code.as_bytes()).ok_or_else(|| source.mistake(line, "this graph6 is cut off"))?;
    if count > MOST_VERTICES {
        return Err(source.mistake(line, format!("this graph passes the limit of {MOST_VERTICES} vertices")));
    }
    let needed = (if kind == "&" { count * count } else { count * count.saturating_sub(1) / 2 }).div_ceil(6);
    if kind != ":" && data.len() as u64 != needed {
        let found = data.len();
        let message = format!("graph6 for {count} vertices has {needed} characters of edges, not {found}");
        return Err(source.mistake(line, message));
    }
    Ok((kind, count as usize, data))
}

/// Whether a line is a code, rather than the start of a graph in another form.
pub fn is_code(line: &str) -> bool {
    let source = Source { file: None, text: "" };
    HEADERS.iter().any(|header| line.starts_with(header)) || is_increment(line) || parts(source, line).is_ok()
}

fn is_increment(line: &str) -> bool {
    line.strip_prefix(';').is_some_and(|code| refuse_strays(Source { file: None, text: "" }, code).is_ok())
}

/// The code, if the text is `graph6:CODE` or a file of codes, which must hold only one.
pub fn find<'a>(source: Source, text: &'a str) -> Result<Option<&'a str>, BadInput> {
    let Some(file) = source.file else {
        let (word, code) = text.split_once(':').unwrap_or_default();
        return Ok(word.eq_ignore_ascii_case("graph6").then_some(code.trim()));
    };
    let mut lines = super::lines(text).filter(|line| !HEADERS.contains(line));
    let named = crate::kit::opener::has_ending(file, &[".g6", ".s6", ".d6", ".graph6"]);
    if !named && !text.trim_start().starts_with(">>") && !lines.clone().all(is_code) {
        return Ok(None);
    }
    match (lines.next(), lines.next()) {
        (_, Some(second)) => {
            if !is_increment(second) {
                parts(source, second)?;
            }
            let help = "to solve each graph, write `@-` for the file and send it to standard input";
            Err(source.mistake(second, "the file holds more than one graph").help(help))
        }
        (only, None) => Ok(only),
    }
}

/// Adds the vertices 0, 1, 2 and so on to an empty graph.
pub fn add_numbered(graph: &mut Graph, source: Source, count: usize) -> Result<(), BadInput> {
    graph.most_numerals = count;
    (0..count).map(name).try_for_each(|name| graph.add_written(source, name, name.into()).map(drop))
}

pub fn read<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
    let (kind, count, data) = parts(source, text)?;
    add_numbered(graph, source, count)?;
    each_edge(kind, count, data, |ends| {
        graph.add_edge(source, Edge { ends, directed: kind == "&", mark: None, text })
    })
}

/// In an undirected graph the earlier end comes first.
fn each_edge(
    kind: &str,
    count: usize,
    data: &[u8],
    mut add: impl FnMut([usize; 2]) -> Result<(), BadInput>,
) -> Result<(), BadInput> {
    let mut bits =
        data.iter().flat_map(|byte| (0..6).rev().map(move |bit| usize::from(byte - b'?') >> bit & 1));
    match kind {
        ":" => {
            // Each record says whether to go on to the next vertex, and then names a neighbour or a later vertex.
            let width = count.next_power_of_two().ilog2();
            let mut here = 0;
            while let Some(onward) = bits.next() {
                let Some(other) = (0..width).try_fold(0, |value, _| Some(value << 1 | bits.next()?)) else {
                    break;
                };
                here += onward;
                if other > here {
                    here = other;
                } else if here < count {
                    add([other, here])?;
                }
            }
            Ok(())
        }
        "&" => {
            let pairs = (0..count).flat_map(|from| (0..count).map(move |to| [from, to]));
            pairs.zip(bits).filter(|&(_, bit)| bit == 1).try_for_each(|(ends, _)| add(ends))
        }
        _ => {
            let pairs = (0..count).flat_map(|to| (0..to).map(move |from| [from, to]));
            pairs.zip(bits).filter(|&(_, bit)| bit == 1).try_for_each(|(ends, _)| add(ends))
        }
    }
}
