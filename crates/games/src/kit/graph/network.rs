//! A graph as a game keeps it, and as a proof names it.

use bouton_core::base::{BadInput, Source};
use bouton_core::diagram::Network;

use super::Graph;

const LONGEST_TEXT: usize = 500 << 20;

impl Graph<'_> {
    /// The network, and its number for each vertex of the graph.
    pub fn network(&self, source: Source) -> Result<(Network, Vec<u32>), BadInput> {
        let mut text = String::new();
        let mut names = Vec::new();
        let mut numbers = vec![u32::MAX; self.vertices.len()];
        let mut write = |vertex: usize, then: &str, again: bool| {
            let name = self.name(vertex);
            let is_new = numbers[vertex] == u32::MAX;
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
        let mut edges = Vec::with_capacity(self.edges.len());
        for edge in &self.edges {
            let from = write(edge.ends[0], if edge.directed { "->" } else { "-" }, true)?;
            edges.push([from, write(edge.ends[1], ",", true)?]);
        }
        (0..self.vertices.len()).try_for_each(|vertex| write(vertex, ",", false).map(drop))?;
        text.pop();
        let directed = self.edges.iter().map(|edge| edge.directed).collect();
        Ok((Network { text, names, edges, directed }, numbers))
    }
}
