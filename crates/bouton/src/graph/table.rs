//! Tables of edges, one a row, as spreadsheets and networkx save them.

use smallvec::SmallVec;

use super::{Dialect, Edge, Graph};
use crate::error::{BadInput, Source, quoted};

/// How the columns of the two ends may be headed, less spaces, `_` and letter case.
const HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["start", "end"],
    ["tail", "head"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];

pub fn unquoted(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() => cell,
        _ => cell.trim().trim_matches(['"', '\'']).trim(),
    }
}

/// The mark among the attributes that networkx writes, such as `'weight': 2, 'color': 'red'}`.
fn mark_among(dialect: Dialect, attributes: &str) -> Option<&str> {
    let mut pairs = attributes.split([',', '}']).filter_map(|pair| pair.split_once(':'));
    pairs.find(|(key, _)| dialect.is_mark(unquoted(key))).map(|(_, value)| unquoted(value))
}

/// The cells of a row, and the attributes in braces after them.
fn split(line: &str) -> (SmallVec<[&str; 4]>, &str) {
    let (row, attributes) = line.split_once('{').unwrap_or((line, ""));
    let mut cells: SmallVec<_> = match [';', '\t', ','].into_iter().find(|&parting| row.contains(parting)) {
        Some(parting) => row.split(parting).map(unquoted).collect(),
        None => row.split_whitespace().map(unquoted).collect(),
    };
    while cells.last() == Some(&"") {
        cells.pop();
    }
    (cells, attributes)
}

/// The two names of a row that holds nothing else, as nearly all rows of a large file do.
fn plain(line: &str) -> Option<[&str; 2]> {
    let line = line.strip_suffix(" {}").unwrap_or(line);
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let at = line.bytes().position(|byte| !in_name(byte))?;
    let to = line[at..].strip_prefix([' ', '\t', ',', ';'])?;
    (at > 0 && !to.is_empty() && to.bytes().all(in_name)).then_some([&line[..at], to])
}

/// The columns of the two ends, if this row names the columns.
fn columns(line: &str) -> Option<[usize; 2]> {
    let plain = |cell: &str| cell.replace([' ', '_'], "").to_lowercase();
    let cells = split(line).0;
    let column = |heading| cells.iter().position(|cell| plain(cell) == heading);
    HEADINGS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]))
}

pub fn is_heading(line: &str) -> bool {
    line.len() < 10_000 && columns(line).is_some()
}

/// Adds the rows: a lone vertex, or two ends and perhaps a mark. Under a heading, only a column of marks gives
/// marks, and others are passed over.
pub fn read<'a>(
    graph: &mut Graph<'a>,
    source: Source,
    lines: impl Iterator<Item = &'a str>,
) -> Result<(), BadInput> {
    let (mut lines, dialect) = (lines.peekable(), graph.dialect);
    let heading = lines.next_if(|line| is_heading(line));
    let ends = heading.and_then(columns).unwrap_or([0, 1]);
    let marks = heading.map(|line| split(line).0.into_iter().position(|name| dialect.is_mark(name)));
    let add = |graph: &mut Graph<'a>, text, [from, to]: [&'a str; 2], mark| {
        let ends = [graph.add_vertex(source, from)?, graph.add_vertex(source, to)?];
        graph.add_edge(source, Edge { ends, directed: false, mark, text })
    };
    for line in lines {
        if let Some(names) = plain(line).filter(|_| ends == [0, 1]) {
            add(graph, line, names, None)?;
            continue;
        }
        let (row, attributes) = split(line);
        let mut cells = row.clone();
        if heading.is_some() {
            cells = ends.iter().map(|&end| row.get(end).copied().unwrap_or(&line[line.len()..])).collect();
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        }
        let mark = match (marks, &cells[..]) {
            (_, []) => continue,
            (_, [lone]) => {
                graph.add_vertex(source, lone)?;
                continue;
            }
            (Some(column), _) => column.and_then(|column| row.get(column).copied()),
            (None, [_, _]) => None,
            (None, [_, _, mark]) if mark.starts_with(char::is_alphabetic) => Some(*mark),
            // With its point, a weight cannot be taken for a further neighbour.
            (None, [_, _, weight]) if weight.contains('.') && weight.parse::<f64>().is_ok() => None,
            (None, [.., last]) => {
                let help =
                    "give one edge a row; head the file with `source,target` to pass over other columns";
                return Err(source
                    .mistake(last, format!("{} follows the two ends of an edge", quoted(last)))
                    .help(help));
            }
        };
        let mark = mark.filter(|mark| !mark.is_empty()).or(mark_among(dialect, attributes));
        add(graph, line, [cells[0], cells[1]], mark)?;
    }
    // An early edge between two headings, which no other edge touches, is a heading under a title.
    let touching = |ends: [usize; 2]| {
        graph.edges.iter().filter(move |edge| edge.ends.iter().any(|end| ends.contains(end)))
    };
    match graph.edges.iter().take(5).find(|edge| is_heading(edge.text) && touching(edge.ends).count() == 1) {
        Some(late) if heading.is_none() => Err(source
            .mistake(late.text, "the headings must be the first row")
            .help("remove the rows above, or start them with `#`")),
        _ => Ok(()),
    }
}
