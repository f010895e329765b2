//! Decision diagrams that are only walked and rebuilt. The Boolean algebra of labels is in `hoa/labels.rs`.

use std::hash::Hash;

use foldhash::HashMap;

use bouton_core::base::hashed;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Node<L> {
    Leaf(L),
    Test { variable: u32, low: u32, high: u32 },
}

/// Each node is held once, after its children.
#[derive(Debug)]
pub struct Diagrams<L> {
    pub nodes: Vec<Node<L>>,
    numbers: HashMap<Node<L>, u32>,
}

impl<L: Copy + Eq + Hash> Diagrams<L> {
    pub const BYTES_A_NODE: usize = 2 * size_of::<Node<L>>() + hashed::<(Node<L>, u32)>();

    pub fn new() -> Self {
        Diagrams { nodes: Vec::new(), numbers: HashMap::default() }
    }

    pub fn get(&self, node: u32) -> Node<L> {
        self.nodes[node as usize]
    }

    pub fn add(&mut self, node: Node<L>) -> u32 {
        if let Node::Test { low, high, .. } = node
            && low == high
        {
            return low;
        }
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }
}

/// Walks in one set of diagrams. Each costs only what it visits.
pub struct Walker<'a, L> {
    pub diagrams: &'a Diagrams<L>,
    /// The last walk that met each node.
    met: Vec<u64>,
    walk: u64,
    /// What a caller has made of each node.
    pub images: Vec<u32>,
}

impl<'a, L: Copy + Eq + Hash> Walker<'a, L> {
    pub fn new(diagrams: &'a Diagrams<L>) -> Self {
        let count = diagrams.nodes.len();
        Walker { diagrams, met: vec![0; count], walk: 0, images: vec![0; count] }
    }

    /// The nodes that tests of the variables before `end` lead to from the root. Children come first.
    pub fn down_to(&mut self, root: u32, end: u32) -> Vec<u32> {
        self.walk += 1;
        let mut found = vec![root];
        let mut done = 0;
        while let Some(&node) = found.get(done) {
            if let Node::Test { variable, low, high } = self.diagrams.get(node)
                && variable < end
            {
                for child in [low, high] {
                    if std::mem::replace(&mut self.met[child as usize], self.walk) != self.walk {
                        found.push(child);
                    }
                }
            }
            done += 1;
        }
        found.sort_unstable();
        found
    }

    pub fn below(&mut self, root: u32) -> Vec<u32> {
        self.down_to(root, u32::MAX)
    }

    pub fn leaves(&mut self, root: u32) -> Vec<L> {
        let leaf = |node: u32| if let Node::Leaf(leaf) = self.diagrams.get(node) { Some(leaf) } else { None };
        self.below(root).into_iter().filter_map(leaf).collect()
    }

    /// The variables that are true, in order, on the first path from the root to a goal, by tests of those before `end`. There
    /// must be such a path.
    pub fn path(&mut self, root: u32, end: u32, is_goal: impl Fn(u32) -> bool) -> Vec<u32> {
        self.walk += 1;
        let mut path = self.path_back(root, end, &is_goal).expect("a goal is below the root");
        path.reverse();
        path
    }

    fn path_back(&mut self, node: u32, end: u32, is_goal: &dyn Fn(u32) -> bool) -> Option<Vec<u32>> {
        if std::mem::replace(&mut self.met[node as usize], self.walk) == self.walk {
            return None;
        }
        match self.diagrams.get(node) {
            Node::Test { variable, low, high } if variable < end => {
                self.path_back(low, end, is_goal).or_else(|| {
                    let mut path = self.path_back(high, end, is_goal)?;
                    path.push(variable);
                    Some(path)
                })
            }
            _ => is_goal(node).then(Vec::new),
        }
    }

    /// The same diagram with other leaves, among other diagrams.
    pub fn copy(&mut self, root: u32, into: &mut Diagrams<L>, image: impl Fn(L) -> L) -> u32 {
        for node in self.below(root) {
            self.images[node as usize] = into.add(match self.diagrams.get(node) {
                Node::Leaf(leaf) => Node::Leaf(image(leaf)),
                Node::Test { variable, low, high } => {
                    Node::Test { variable, low: self.images[low as usize], high: self.images[high as usize] }
                }
            });
        }
        self.images[root as usize]
    }
}
