//! Tables with no heading that also read as something else. Each is refused, with the words that choose.

use super::cells::Row;
use super::columns;
use crate::kit::graph::Graph;
use bouton_core::base::{BadInput, Source};

const IF_AN_EDGE: &str = "if it is an edge, put the headings `source` and `target` in a row above it";

/// How many rows from the top may be a title or a matrix.
pub const ROWS_KEPT: usize = 2000;

/// `rows` are the first of the `count` rows that made the graph.
pub fn check(source: Source, graph: &Graph, rows: &[Row], count: usize) -> Result<(), BadInput> {
    let Some(first) = rows.first().filter(|first| first.attributes.is_none()) else { return Ok(()) };
    if is_matrix(rows) || is_matrix(&rows[1..]) && first.cells.len() == 1 {
        let mistake = source.mistake(first.text, "this looks like an adjacency matrix, which is not read");
        return Err(mistake.help("give one edge a row, under the headings `source` and `target`"));
    }
    if let Some(late) = rows.iter().take(10).find(|row| is_lone_heading(graph, row)) {
        return Err(late_heading(source, late));
    }
    if count > 1 && are_counts(graph, first, count - 1) {
        let mistake = source
            .mistake(first.text, "this row could be the counts of vertices and edges, or part of the graph");
        return Err(mistake.help(format!("if it holds counts, remove it or start it with `#`; {IF_AN_EDGE}")));
    }
    let has_words = first.cells.iter().take(2).all(|cell| cell.text.contains(char::is_alphabetic));
    if has_words && graph.edges.len() > 1 && graph.edges[0].mark.is_none() && is_apart(graph, first) {
        let mistake =
            source.mistake(first.text, "this row could be a heading, or an edge that touches no other");
        return Err(
            mistake.help(format!("if it is a heading, name the ends `source` and `target`; {IF_AN_EDGE}"))
        );
    }
    Ok(())
}

pub fn late_heading(source: Source, row: &Row) -> BadInput {
    let mistake = source.mistake(row.text, "the headings must be the first row");
    mistake.help("remove the rows above, or start them with `#`")
}

/// Whether the row is an edge between two vertices that no other edge touches.
fn is_apart(graph: &Graph, row: &Row) -> bool {
    let Some(edge) = graph.edges.iter().take(10).find(|edge| std::ptr::eq(edge.text, row.text)) else {
        return false;
    };
    let touching = graph.edges.iter().filter(|other| other.ends.iter().any(|end| edge.ends.contains(end)));
    edge.ends[0] != edge.ends[1] && touching.count() == 1
}

fn is_lone_heading(graph: &Graph, row: &Row) -> bool {
    columns(row).is_some() && is_apart(graph, row)
}

/// Whether the rows are a square of `0` and `1`. Two by two is also a pair of edges, which is far likelier.
fn is_matrix(rows: &[Row]) -> bool {
    let digits = |row: &Row| row.cells.iter().map(|cell| cell.text).collect::<String>();
    let fits = |row: &Row| {
        let digits = digits(row);
        digits.len() == rows.len() && digits.bytes().all(|digit| matches!(digit, b'0' | b'1'))
    };
    match rows {
        [] | [_] => false,
        [first, _] if first.cells.len() == 2 => false,
        _ => rows.iter().all(fits),
    }
}

/// Whether the first row is `N`, `M` or `N M`, for the vertices numbered up to N and the M rows that follow.
fn are_counts(graph: &Graph, first: &Row, rows: usize) -> bool {
    let numbers: Option<Vec<usize>> = first.cells.iter().map(|cell| cell.text.parse().ok()).collect();
    let all_within = |count: usize| {
        let within = |&end: &usize| graph.vertices[end].parse().is_ok_and(|number: usize| number <= count);
        let later = graph.edges.iter().filter(|edge| !std::ptr::eq(edge.text, first.text));
        later.flat_map(|edge| &edge.ends).all(within)
    };
    // Vertices that have words for names cannot be numbered by the first row, so it must count them.
    let counts_words = |count: usize| {
        let later = &graph.vertices[first.cells.len().min(graph.vertices.len())..];
        count > 0 && later.len() == count && later.iter().all(|name| name.parse::<usize>().is_err())
    };
    match numbers.as_deref() {
        Some(&[count]) => {
            !graph.edges.is_empty() && (count == rows || all_within(count) || counts_words(count))
        }
        Some(&[vertices, edges]) => edges == rows && (all_within(vertices) || counts_words(vertices)),
        _ => false,
    }
}
