//! The list `a-b,b->c:red,d`, inline or over the lines of a file.

use itertools::Itertools;

use super::table::{self, unquoted};
use super::{Edge, Graph, lines, names};
use crate::kit::opener;
use bouton_core::base::{BadInput, Source, quoted};

const PARTINGS: [char; 3] = [',', ';', '\t'];

fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split(PARTINGS).map(unquoted)
}

/// Whether a line holds an edge or a mark as a list writes them. After two ends, a table has signs in weights and marks.
fn is_listed(line: &str) -> bool {
    let line = line.split('{').next().unwrap_or_default();
    let mut words =
        line.split(PARTINGS).flat_map(|item| item.split_whitespace().pad_using(1, |_| "")).enumerate();
    words.any(|(column, word)| {
        let word = unquoted(word);
        let is_mark = ["blue-only", "red-only"].iter().any(|mark| mark.eq_ignore_ascii_case(word));
        word.contains(['-', ':']) && (column < 2 || !is_mark && word.parse::<f64>().is_err())
    })
}

/// Whether a file is a list rather than a table.
pub fn is_list(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'-' || byte == b':')
        && !lines(text).take(10).any(table::opens_table)
        && lines(text).any(is_listed)
}

pub fn read_file<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
    // `Saint-Denis,Paris` is an edge and a lone vertex in a list, but one edge in a table.
    let is_pair = |line: &str| items(line).take(2).filter(|item| !item.is_empty()).count() == 2;
    let has_bare_name = |line: &&str| items(line).take(2).any(|item| !item.contains(['-', ':']));
    let is_sheet = source.file.is_some_and(|file| opener::has_ending(file, &[".csv", ".tsv"]));
    if (is_sheet || lines(text).nth(1).is_some())
        && lines(text).all(is_pair)
        && lines(text).map(|line| items(line).count()).all_equal()
        && let Some(line) = lines(text).find(has_bare_name)
    {
        let mistake = source.mistake(line, "this file could be a table of edges, or a list such as `a-b,c`");
        return Err(mistake.help("head a table with `source,target`, or give a list one item a line"));
    }
    for item in lines(text).flat_map(items).filter(|item| !item.is_empty()) {
        add_item(graph, source, item)?;
    }
    Ok(())
}

pub fn read_inline<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
    text.split(',').try_for_each(|item| add_item(graph, source, item.trim()))
}

fn split(text: &str, at: u8) -> Option<(&str, &str)> {
    text.bytes().position(|byte| byte == at).map(|at| (&text[..at], &text[at + 1..]))
}

fn add_item<'a>(graph: &mut Graph<'a>, source: Source, item: &'a str) -> Result<(), BadInput> {
    let (ends, mark) = split(item, b':').map_or((item, None), |(ends, mark)| (ends, Some(mark.trim())));
    let Some((from, rest)) = split(ends, b'-') else {
        let vertex = add_vertex(graph, source, ends.trim())?;
        graph.marks.extend(mark.map(|mark| (vertex, mark)));
        return Ok(());
    };
    // `a-to-b` is `a->b` for a shell, which takes `>` for itself.
    let head = rest.strip_prefix('>').or_else(|| rest.strip_prefix("to-"));
    let to = head.unwrap_or(rest);
    if split(to, b'-').is_some() {
        let mistake = source.mistake(item, "an edge is two names with one `-` between them");
        return Err(mistake.help("part edges with commas: `a-b,b-c`"));
    }
    if rest.is_empty() && source.file.is_none() {
        let mistake = source.mistake(rest, "the name of a vertex is missing");
        return Err(
            mistake.help("a shell takes an unquoted `>` for itself: write a directed edge as `a-to-b`")
        );
    }
    let ends = [add_vertex(graph, source, from.trim())?, add_vertex(graph, source, to.trim())?];
    graph.add_edge(source, Edge { ends, directed: head.is_some(), mark, text: item })
}

/// In a list, any other sign in a name is likelier a slip than part of it.
fn add_vertex<'a>(graph: &mut Graph<'a>, source: Source, name: &'a str) -> Result<usize, BadInput> {
    if !names::is_plain(name) && !name.contains('\u{fffd}') {
        let mistake = source.mistake(name, format!("{} is no name for a vertex", quoted(name)));
        return Err(mistake.help(
            "a name is letters, digits and `_` in a list such as `a-b,b-c,d`; a table headed `source,target` takes others",
        ));
    }
    graph.add_written(source, name, name.into())
}
