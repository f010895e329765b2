//! The graphs that have names: `K4`, `K1_12`, `P5`, `C7` and `petersen`. Their vertices are 0, 1, 2 and so on.

use super::{Edge, Graph, graph6, names};
use bouton_core::base::{BadInput, Source};

const MOST_EDGES: usize = 2_000_000;

#[derive(Clone, Copy)]
pub enum Named {
    Complete(usize),
    Bipartite(usize, usize),
    Path(usize),
    Cycle(usize),
    Petersen,
}

fn number(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

impl Named {
    pub fn parse(text: &str) -> Option<Named> {
        if text.eq_ignore_ascii_case("petersen") {
            return Some(Named::Petersen);
        }
        match text.split_at_checked(1)? {
            ("K" | "k", sizes) => match sizes.split_once(['_', ',']) {
                Some((first, second)) => Some(Named::Bipartite(number(first)?, number(second)?)),
                None => number(sizes).map(Named::Complete),
            },
            ("P" | "p", size) => number(size).map(Named::Path),
            ("C" | "c", size) => number(size).map(Named::Cycle),
            _ => None,
        }
    }

    /// The numbers of vertices and of edges, if there is such a graph.
    fn size(self) -> Option<(usize, usize)> {
        match self {
            Named::Complete(n @ 1..) => Some((n, n.saturating_mul(n - 1) / 2)),
            Named::Bipartite(m @ 1.., n @ 1..) => Some((m.saturating_add(n), m.saturating_mul(n))),
            Named::Path(n @ 1..) => Some((n, n - 1)),
            Named::Cycle(n @ 3..) => Some((n, n)),
            Named::Petersen => Some((10, 15)),
            _ => None,
        }
    }

    fn edges(self) -> Vec<[usize; 2]> {
        match self {
            Named::Complete(n) => (0..n).flat_map(|a| (a + 1..n).map(move |b| [a, b])).collect(),
            Named::Bipartite(m, n) => (0..m).flat_map(|a| (m..m + n).map(move |b| [a, b])).collect(),
            Named::Path(n) => (1..n).map(|b| [b - 1, b]).collect(),
            Named::Cycle(n) => (0..n).map(|a| [a, (a + 1) % n]).collect(),
            Named::Petersen => {
                let rim = (0..5).map(|a| [a, (a + 1) % 5]);
                let spokes = (0..5).map(|a| [a, a + 5]);
                let star = (0..5).map(|a| [a + 5, (a + 2) % 5 + 5]);
                rim.chain(spokes).chain(star).collect()
            }
        }
    }

    pub fn read<'a>(self, graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
        let Some((vertices, edges)) = self.size() else {
            return Err(
                source.mistake(text, "a cycle has at least 3 vertices, and a graph or a side at least 1")
            );
        };
        if edges > MOST_EDGES {
            return Err(source.mistake(text, format!("a named graph has at most {MOST_EDGES} edges")));
        }
        graph6::add_numbered(graph, source, vertices)?;
        for ends in self.edges() {
            graph.add_edge(source, Edge { ends, directed: false, mark: None, text })?;
        }
        Ok(())
    }
}

/// Whether the text is one word such as `W5`, `cube` or `7`, which nobody means as a graph of one vertex. `a`, `v1` and
/// `0` are the usual names of vertices.
pub fn seems_named(text: &str) -> bool {
    let is_indexed = text.strip_prefix(|c: char| c.is_ascii_lowercase()).and_then(number).is_some();
    let is_letter = text.chars().count() == 1 && number(text).is_none();
    !text.is_empty() && names::is_plain(text) && !(is_indexed || is_letter || text == "0")
}
