//! A graph with no loops and no parallel edges.

/// A graph with more edges is neither tidied nor given room for its bowed edges. No planar one that is drawn has so many.
pub const MOST_TIDIED: usize = 1500;

#[derive(Clone, PartialEq)]
pub struct Graph {
    pub neighbours: Vec<Vec<usize>>,
    pub edges: Vec<[usize; 2]>,
}

impl Graph {
    pub fn new(count: usize, edges: &[[usize; 2]]) -> Graph {
        let mut graph = Graph { neighbours: vec![Vec::new(); count], edges: Vec::new() };
        for &[a, b] in edges {
            graph.join(a, b);
        }
        graph
    }

    pub fn count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn add_vertex(&mut self) -> usize {
        self.neighbours.push(Vec::new());
        self.count() - 1
    }

    /// Adds an edge, unless it is there or is a loop.
    pub fn join(&mut self, a: usize, b: usize) {
        if a != b && !self.neighbours[a].contains(&b) {
            self.neighbours[a].push(b);
            self.neighbours[b].push(a);
            self.edges.push([a, b]);
        }
    }

    /// Goes breadth first from a vertex through those not yet seen, and marks them. Each comes with the one from
    /// which it was reached, and the first with itself.
    pub fn explore(&self, from: usize, seen: &mut [bool]) -> Vec<[usize; 2]> {
        let mut order = vec![[from, from]];
        seen[from] = true;
        let mut done = 0;
        while let Some(&[here, _]) = order.get(done) {
            done += 1;
            for &next in &self.neighbours[here] {
                if !std::mem::replace(&mut seen[next], true) {
                    order.push([next, here]);
                }
            }
        }
        order
    }

    /// The number of edges between each two vertices, which is infinite if there is no path.
    pub fn distances(&self) -> Vec<Vec<f64>> {
        let from = |source: usize| {
            let mut distances = vec![f64::INFINITY; self.count()];
            distances[source] = -1.0;
            for [vertex, parent] in self.explore(source, &mut vec![false; self.count()]) {
                distances[vertex] = distances[parent] + 1.0;
            }
            distances
        };
        (0..self.count()).map(from).collect()
    }
}
