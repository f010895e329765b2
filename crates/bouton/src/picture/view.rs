//! How much a picture shows.

use super::Labels;

/// How much of a strategy to draw, and which labels any picture has.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) depth: Option<usize>,
    pub(crate) shared: bool,
    pub(crate) max_nodes: u64,
    pub(crate) max_leaves: u64,
    pub(crate) labels: Labels,
}

impl View {
    /// No picture has more nodes than this, whatever the view allows.
    pub(crate) const MOST_NODES: u64 = 100_000;

    /// The whole tree, if it has at most 400 nodes and 8 leaves.
    pub fn new() -> View {
        View { depth: None, shared: false, max_nodes: 400, max_leaves: 8, labels: Labels::new() }
    }

    /// Cuts the picture after this many moves.
    pub fn depth(self, moves: usize) -> View {
        View { depth: Some(moves), ..self }
    }

    /// Draws each row of the table once, however many lines lead to it. Only the limit on nodes then applies.
    pub fn shared(self, shared: bool) -> View {
        View { shared, ..self }
    }

    /// The most nodes to draw, up to 100,000.
    pub fn max_nodes(self, nodes: u64) -> View {
        View { max_nodes: nodes.min(View::MOST_NODES), ..self }
    }

    /// The most leaves to draw side by side.
    pub fn max_leaves(self, leaves: u64) -> View {
        View { max_leaves: leaves, ..self }
    }

    /// Leaves some labels out of SVG and TikZ.
    pub fn labels(self, labels: Labels) -> View {
        View { labels, ..self }
    }
}

impl Default for View {
    fn default() -> View {
        View::new()
    }
}
