//! Tables of edges, one a row, as spreadsheets and networkx save them.

use super::Graph;
use crate::error::{BadInput, Source, quoted};

/// How the first two columns may be headed, less spaces, `_` and letter case.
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
    cell.trim().trim_matches(['"', '\'']).trim()
}

fn is_colour(heading: &str) -> bool {
    ["color", "colour"].iter().any(|known| heading.eq_ignore_ascii_case(known))
}

/// The colour among the attributes that networkx writes, such as `'weight': 2, 'color': 'red'}`.
fn colour(attributes: &str) -> Option<&str> {
    let mut pairs = attributes.split([',', '}']).filter_map(|pair| pair.split_once(':'));
    pairs.find(|(key, _)| is_colour(unquoted(key))).map(|(_, value)| unquoted(value))
}

/// The cells of a row, and the attributes in braces after them.
fn split(line: &str) -> (Vec<&str>, &str) {
    let (row, attributes) = line.split_once('{').unwrap_or((line, ""));
    let mut cells: Vec<&str> = match [';', '\t', ','].into_iter().find(|&parting| row.contains(parting)) {
        Some(parting) => row.split(parting).map(unquoted).collect(),
        None => row.split_whitespace().map(unquoted).collect(),
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    (cells, attributes)
}

/// Whether the first row names the columns.
pub fn is_headed(lines: &[&str]) -> bool {
    let plain = |cell: &str| cell.replace([' ', '_'], "").to_lowercase();
    let cells = lines.first().map(|line| split(line).0).unwrap_or_default();
    matches!(cells[..], [from, to, ..] if HEADINGS.contains(&[&plain(from), &plain(to)]))
}

/// Adds the rows: a lone vertex, or two ends and perhaps a mark. Under a heading, only a column of colours
/// gives marks, and others are passed over.
pub fn read<'a>(graph: &mut Graph<'a>, source: Source, lines: &[&'a str]) -> Result<(), BadInput> {
    let colours = is_headed(lines).then(|| split(lines[0]).0.into_iter().position(is_colour));
    for &line in &lines[usize::from(colours.is_some())..] {
        let (cells, attributes) = split(line);
        let mark = match (colours, &cells[..]) {
            (_, []) => continue,
            (_, [lone]) => {
                graph.add_vertex(source, lone)?;
                continue;
            }
            (Some(column), _) => column.and_then(|column| cells.get(column).copied()),
            (None, [_, _]) => None,
            (None, [_, _, mark]) if mark.starts_with(char::is_alphabetic) => Some(*mark),
            (None, [.., last]) => {
                let help =
                    "give one edge a row; head the file with `source,target` to pass over other columns";
                return Err(source
                    .mistake(last, format!("{} follows the two ends of an edge", quoted(last)))
                    .help(help));
            }
        };
        let mark = mark.filter(|mark| !mark.is_empty()).or(colour(attributes));
        graph.add_edge(source, line, [cells[0], cells[1]], mark)?;
    }
    Ok(())
}
