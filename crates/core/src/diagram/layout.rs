//! A small graph whose vertices or edges are the cells of a board.

/// The name of the vertex on which a graph stands, where its edges are the cells.
pub const GROUND: &str = "0";

/// A graph on which a game is played.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The names of the vertices.
    pub vertices: Vec<String>,
    /// The two ends of each edge.
    pub edges: Vec<[usize; 2]>,
    /// Whether the cells of the board are the edges, rather than the vertices.
    pub on_edges: bool,
}

impl Layout {
    /// The spots of the diagram that are cells.
    pub fn cell_spots(&self) -> std::ops::Range<usize> {
        let vertices = self.vertices.len();
        if self.on_edges { vertices..vertices + self.edges.len() } else { 0..vertices }
    }

    /// The name of a vertex, or of an edge by its ends. A second edge between them is `a-b#2`.
    pub fn cell_name(&self, cell: u32) -> String {
        let cell = cell as usize;
        if !self.on_edges {
            return self.vertices[cell].clone();
        }
        let [a, b] = self.edges[cell];
        let name = format!("{}-{}", self.vertices[a], self.vertices[b]);
        match self.edges[..cell].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count() {
            0 => name,
            earlier => format!("{name}#{}", earlier + 1),
        }
    }
}
