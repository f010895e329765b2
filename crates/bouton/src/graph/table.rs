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

/// Adds the rows: a lone vertex, or two ends and perhaps a mark. Under a heading, only a column of colours
/// gives marks, and others are passed over.
pub fn read<'a>(graph: &mut Graph<'a>, source: Source, lines: &[&'a str]) -> Result<(), BadInput> {
    let mut headings: Option<Vec<&str>> = None;
    for &line in lines.iter().filter(|line| !line.starts_with("sep=")) {
        let (row, attributes) = line.split_once('{').unwrap_or((line, ""));
        let mut cells: Vec<&str> = match [';', '\t', ','].into_iter().find(|&parting| row.contains(parting)) {
            Some(parting) => row.split(parting).map(unquoted).collect(),
            None => row.split_whitespace().map(unquoted).collect(),
        };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let plain = |cell: &str| cell.replace([' ', '_'], "").to_lowercase();
        let first = graph.vertices.is_empty() && headings.is_none();
        match cells[..] {
            [] => {}
            [from, to, ..] if first && HEADINGS.contains(&[&plain(from), &plain(to)]) => {
                headings = Some(cells)
            }
            [lone] => drop(graph.add_vertex(source, lone)?),
            [from, to, ref more @ ..] => {
                let mark = match (&headings, more) {
                    (Some(headings), _) => headings
                        .iter()
                        .zip(&cells)
                        .find(|(heading, _)| is_colour(heading))
                        .map(|(_, cell)| *cell),
                    (None, []) => None,
                    (None, [mark]) if mark.starts_with(char::is_alphabetic) => Some(*mark),
                    (None, [.., last]) => {
                        let message = format!("{} follows the two ends of an edge", quoted(last));
                        let help = "give one edge a row; head the file with `source,target` to pass over other columns";
                        return Err(source.mistake(last, message).help(help));
                    }
                };
                graph.add_edge(
                    source,
                    line,
                    [from, to],
                    mark.filter(|mark| !mark.is_empty()).or(colour(attributes)),
                )?;
            }
        }
    }
    Ok(())
}
