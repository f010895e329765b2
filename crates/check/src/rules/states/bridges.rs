//! The bridges of a graph, and what lies on either side of each. Directions and repeated edges are ignored.
//!
//! Take a spanning forest by depth-first search, and give the vertices places in the order in which it reaches them.
//! A subtree then has a run of places, that of its root v first. An edge that leaves the subtree leads to an ancestor
//! of v, since the search does not leave a vertex that has an unreached neighbour; and ancestors have lower places. So
//! if no vertex of the subtree has a neighbour placed lower than v, but for v's own parent, then the edge from v to
//! its parent is the only one between the subtree and the rest of the graph.

use std::ops::Range;

use super::network::Network;

pub struct Bridges {
    /// For each vertex, the places of its subtree.
    runs: Vec<Range<usize>>,
    /// For each vertex, its parent if a bridge leads there.
    parents: Vec<Option<usize>>,
}

/// About the most that finding the bridges takes.
pub fn bytes_for(network: &Network) -> usize {
    network.names.len().saturating_mul(128).saturating_add(network.edges.len().saturating_mul(64))
}

impl Bridges {
    pub fn new(network: &Network) -> Bridges {
        let count = network.names.len();
        let mut neighbours = vec![Vec::new(); count];
        for &[a, b] in &network.edges {
            neighbours[a as usize].push(b as usize);
            neighbours[b as usize].push(a as usize);
        }
        let mut runs = vec![0..0; count];
        let mut order = Vec::new();
        let mut open: Vec<_> = (0..count).map(|root| (root, None)).collect();
        while let Some((vertex, parent)) = open.pop() {
            if runs[vertex].is_empty() {
                runs[vertex] = order.len()..order.len() + 1;
                order.push((vertex, parent));
                open.extend(neighbours[vertex].iter().map(|&next| (next, Some(vertex))));
            }
        }
        let mut parents = vec![None; count];
        let mut lowest = vec![usize::MAX; count];
        for &(vertex, parent) in order.iter().rev() {
            let Some(parent) = parent else { continue };
            for &next in neighbours[vertex].iter().filter(|&&next| next != parent) {
                lowest[vertex] = lowest[vertex].min(runs[next].start);
            }
            if lowest[vertex] >= runs[vertex].start {
                parents[vertex] = Some(parent);
            }
            lowest[parent] = lowest[parent].min(lowest[vertex]);
            runs[parent].end = runs[parent].end.max(runs[vertex].end);
        }
        Bridges { runs, parents }
    }

    /// The places of some vertices, rising.
    pub fn places(&self, vertices: &[usize]) -> Vec<usize> {
        let mut places: Vec<usize> = vertices.iter().map(|&vertex| self.runs[vertex].start).collect();
        places.sort_unstable();
        places
    }

    /// Whether the edge is a bridge that has all these places on the side of `from`.
    pub fn leads_away(&self, from: usize, to: usize, places: &[usize]) -> bool {
        let before = |end: usize| places.partition_point(|&place| place < end);
        let under = |vertex: usize| before(self.runs[vertex].end) - before(self.runs[vertex].start);
        if self.parents[to] == Some(from) {
            under(to) == 0
        } else {
            self.parents[from] == Some(to) && under(from) == places.len()
        }
    }
}
