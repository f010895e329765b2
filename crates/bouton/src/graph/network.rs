//! A graph that a game keeps, numbered as the checker will number it.

use super::Graph;
use crate::error::{BadInput, Source};

/// Rules longer than this are written once in a proof, and named by a tag elsewhere.
const LONGEST_LABEL: usize = 2000;
const LONGEST_TEXT: usize = 500 << 20;

#[derive(Debug)]
pub struct Network {
    /// The edges and then the lone vertices, as in `a-b,b->c,d`.
    pub text: String,
    /// Where the text first names each vertex. The vertices are numbered in that order.
    names: Vec<[u32; 2]>,
    pub edges: Vec<[u32; 2]>,
    pub directed: Vec<bool>,
}

impl Network {
    /// The network, and its number for each vertex of the graph.
    pub fn new(source: Source, graph: &Graph) -> Result<(Network, Vec<u32>), BadInput> {
        let (mut text, mut names, mut numbers) =
            (String::new(), Vec::new(), vec![u32::MAX; graph.vertices.len()]);
        let mut write = |vertex: usize, then: &str, again: bool| {
            let (name, is_new) = (graph.name(vertex), numbers[vertex] == u32::MAX);
            if text.len() + name.len() > LONGEST_TEXT {
                let message = format!("as a list, this graph passes the limit of {} MiB", LONGEST_TEXT >> 20);
                return Err(source.mistake(name, message));
            }
            if is_new {
                numbers[vertex] = names.len() as u32;
                names.push([text.len() as u32, name.len() as u32]);
            }
            if is_new || again {
                text.extend([name, then]);
            }
            Ok(numbers[vertex])
        };
        let mut edges = Vec::with_capacity(graph.edges.len());
        for edge in &graph.edges {
            let from = write(edge.ends[0], if edge.directed { "->" } else { "-" }, true)?;
            edges.push([from, write(edge.ends[1], ",", true)?]);
        }
        (0..graph.vertices.len()).try_for_each(|vertex| write(vertex, ",", false).map(drop))?;
        text.pop();
        let directed = graph.edges.iter().map(|edge| edge.directed).collect();
        Ok((Network { text, names, edges, directed }, numbers))
    }

    pub fn vertices(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, vertex: u32) -> &str {
        let [start, length] = self.names[vertex as usize];
        &self.text[start as usize..][..length as usize]
    }

    /// The vertex with this name, or else the only one that differs from it in letter case alone.
    pub fn find(&self, name: &str) -> Option<u32> {
        let all = || 0..self.vertices() as u32;
        let mut alike = all().filter(|&vertex| self.name(vertex).eq_ignore_ascii_case(name));
        all()
            .find(|&vertex| self.name(vertex) == name)
            .or_else(|| alike.next().filter(|_| alike.next().is_none()))
    }

    /// The label of a game on this graph: see `General::label`.
    pub fn label(&self, game: &str, clause: &str) -> String {
        if self.text.len() <= LONGEST_LABEL {
            return format!("{game} {}{clause}", self.text);
        }
        crate::general::tagged(game, self.text.bytes().chain(clause.bytes()))
    }

    /// The line of a proof's head that defines that label.
    pub fn definition(&self, label: &str, clause: &str) -> String {
        if label.contains('@') {
            format!("ruleset {label} {}{clause}\n", self.text)
        } else {
            format!("ruleset {label}\n")
        }
    }
}
