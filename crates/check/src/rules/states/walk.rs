//! A depth-first search of a green graph with no edge cut, which shows at once what any one cut brings down.
//!
//! The edges that stand get places from 1, in the order in which the search meets them; place 0 is the ground. An edge
//! that reaches a new vertex is a *tree edge*, and its place stands for that vertex too. Any other is a *chord*, and is a
//! leaf above the vertex at which it was met. The search leaves a vertex only when it has met all the edges there, so a
//! chord leads back to that vertex or to one on its way to the ground. The subtree of an edge has a run of places, the
//! edge's own first.
//!
//! A chord *covers* the edges of the cycle that it closes: those whose subtree holds the chord, but not the vertex that
//! it leads back to. These chords are the only other ways out of the subtree. So if none covers an edge, it is a
//! bridge, and its cut brings down just its subtree. Any other cut takes only its own edge.

pub struct Node {
    pub edge: usize,
    /// The place of the vertex at which it was met.
    pub below: usize,
    /// The place after its subtree.
    pub end: usize,
    /// Over the chords that cover it: their number, the sum of their places, and that of the places that they lead
    /// back to. A line is too short for these to overflow.
    pub cover: [i64; 3],
}

impl Node {
    pub fn is_bridge(&self) -> bool {
        self.cover[0] == 0
    }
}

pub struct Walk {
    /// By place.
    pub nodes: Vec<Node>,
    /// For each edge.
    places: Vec<Option<usize>>,
    /// For each place, the least edge before it, and the least from there on; `usize::MAX` if there is none.
    least: Vec<[usize; 2]>,
}

impl Walk {
    /// `halves` gives the half edges at a vertex. Half 2e + i is end i of edge e.
    pub fn new<'a>(edges: &[[usize; 2]], vertices: usize, halves: impl Fn(usize) -> &'a [usize]) -> Walk {
        let mut nodes = vec![Node { edge: usize::MAX, below: 0, end: 1, cover: [0; 3] }];
        let mut places = vec![None; edges.len()];
        let mut reached = vec![None; vertices];
        reached[0] = Some(0);
        let mut open: Vec<_> = halves(0).iter().map(|&half| (0, half)).collect();
        while let Some((below, half)) = open.pop() {
            if places[half / 2].is_some() {
                continue;
            }
            let place = nodes.len();
            places[half / 2] = Some(place);
            nodes.push(Node { edge: half / 2, below, end: place + 1, cover: [0; 3] });
            let far = edges.as_flattened()[half ^ 1];
            if let Some(back) = reached[far] {
                // In a sum over a subtree these two cancel, unless the chord leads out of it.
                for (index, amount) in [1, place as i64, back as i64].into_iter().enumerate() {
                    nodes[place].cover[index] += amount;
                    nodes[back].cover[index] -= amount;
                }
            } else {
                reached[far] = Some(place);
                open.extend(halves(far).iter().map(|&half| (place, half)));
            }
        }
        let mut least = vec![[usize::MAX; 2]; nodes.len() + 1];
        for place in (1..nodes.len()).rev() {
            let Node { edge, below, end, cover } = nodes[place];
            nodes[below].end = nodes[below].end.max(end);
            for (sum, amount) in nodes[below].cover.iter_mut().zip(cover) {
                *sum += amount;
            }
            least[place][1] = least[place + 1][1].min(edge);
        }
        for (place, node) in nodes.iter().enumerate() {
            least[place + 1][0] = least[place][0].min(node.edge);
        }
        Walk { nodes, places, least }
    }

    /// The places that a cut takes away.
    fn lost(&self, cut: usize) -> std::ops::Range<usize> {
        match self.places[cut] {
            Some(place) if self.nodes[place].is_bridge() => place..self.nodes[place].end,
            Some(place) => place..place + 1,
            None => 1..1,
        }
    }

    pub fn stands_after(&self, cut: usize, edge: usize) -> bool {
        self.places[edge].is_some_and(|place| !self.lost(cut).contains(&place))
    }

    /// The edges that stand after a cut, in order. The first takes no time to find.
    pub fn standing_after(&self, cut: usize) -> impl Iterator<Item = usize> {
        let lost = self.lost(cut);
        let first = self.least[lost.start][0].min(self.least[lost.end][1]);
        (first..self.places.len()).filter(move |&edge| self.stands_after(cut, edge))
    }
}
