//! The value of a green graph by fusion and the colon principle, and a cut to any smaller value.
//!
//! A *knot* is a class of vertices that no single cut parts. Fusion makes each knot one vertex, and leaves the tree
//! of the bridges. The checker's lemma `fusion` says why.

use foldhash::HashMap;
use itertools::Itertools;

use super::Bush;
use bouton_core::base::{Budget, Limited, Meter};

const NONE: u32 = u32::MAX;

/// About the most bytes that the work takes for each edge.
const BYTES_AN_EDGE: usize = 96;

/// A vertex that stands. They are numbered in the order of a depth-first search from the ground.
#[derive(Clone, Copy)]
pub struct Node {
    /// The node below it in the tree of the search, and the edge to there.
    pub below: u32,
    pub edge: u32,
    /// The lowest node of its knot.
    pub knot: u32,
    /// What all above it in the tree is worth, after fusion.
    pub value: u32,
}

pub struct Fused {
    pub nodes: Vec<Node>,
    /// The edges outside the tree, each with its two nodes, the higher first.
    pub chords: Vec<(u32, [u32; 2])>,
    _memory: Option<Meter>,
}

impl Fused {
    /// The cuts are sorted.
    pub fn new(bush: &Bush, cuts: &[usize], budget: &Budget) -> Limited<Fused> {
        let mut meter = budget.meter();
        meter.charge(BYTES_AN_EDGE * bush.edges.len()).and_then(|()| budget.in_time())?;
        Ok(Fused { _memory: Some(meter), ..Fused::uncounted(bush, cuts) })
    }

    /// The same, where there is no budget to charge.
    pub fn uncounted(bush: &Bush, cuts: &[usize]) -> Fused {
        // Until the search ends, `knot` is the lowest node that a chord reaches from above.
        let mut nodes = vec![Node { below: NONE, edge: NONE, knot: 0, value: 0 }];
        let mut chords = Vec::new();
        let mut numbers = vec![NONE; bush.first.len() - 1];
        let mut path = vec![(0, bush.ways(bush.ground).iter())];
        let mut met = vec![false; bush.edges.len()];
        cuts.iter().for_each(|&edge| met[edge] = true);
        numbers[bush.ground as usize] = 0;
        while let Some((here, ways)) = path.last_mut() {
            let here = *here;
            let Some(&[far, edge]) =
                ways.find(|[_, edge]| !std::mem::replace(&mut met[*edge as usize], true))
            else {
                let Node { below, knot, value, .. } = nodes[here as usize];
                if let Some(below) = nodes.get_mut(below as usize) {
                    below.knot = below.knot.min(knot);
                    below.value ^= if knot == here { value + 1 } else { value ^ 1 };
                }
                path.pop();
                continue;
            };
            let there = numbers[far as usize];
            let next = nodes.len() as u32;
            if there == NONE {
                numbers[far as usize] = next;
                nodes.push(Node { below: here, edge, knot: next, value: 0 });
                path.push((next, bush.ways(far).iter()));
            } else {
                let node = &mut nodes[here as usize];
                (node.knot, node.value) = (node.knot.min(there), node.value ^ 1);
                chords.push((edge, [here, there]));
            }
        }
        (0..nodes.len()).for_each(|node| nodes[node].knot = nodes[nodes[node].knot as usize].knot);
        Fused { nodes, chords, _memory: None }
    }

    pub fn nimber(&self) -> u32 {
        self.nodes[0].value
    }

    /// For each edge of a graph with none cut, how many edges its cut takes away.
    pub fn losses(&self) -> Vec<u32> {
        let mut losses = vec![1; self.nodes.len() - 1 + self.chords.len()];
        let mut above = vec![0; self.nodes.len()];
        for &(_, [high, _]) in &self.chords {
            above[high as usize] += 1;
        }
        for (number, node) in self.nodes.iter().enumerate().skip(1).rev() {
            above[node.below as usize] += above[number] + 1;
            if node.knot as usize == number {
                losses[node.edge as usize] += above[number];
            }
        }
        losses
    }

    /// The nodes at the top of bridges, rising, with their numbers.
    fn bridges(&self) -> impl Iterator<Item = (u32, &Node)> {
        (0..).zip(&self.nodes).skip(1).filter(|(number, node)| node.knot == *number)
    }

    /// An edge whose cut leaves this value, which is less than the graph's.
    pub fn cut_worth(&self, mut value: u32) -> usize {
        // As in Nim, the move is in a branch that has the highest bit of the change. It comes later than its knot.
        let mut knot = 0;
        for (number, node) in self.bridges() {
            let wanted = (node.value + 1) ^ self.nodes[knot as usize].value ^ value;
            if self.nodes[node.below as usize].knot == knot && wanted <= node.value {
                if wanted == 0 {
                    return node.edge as usize;
                }
                (knot, value) = (number, wanted - 1);
            }
        }
        // No branch has it, so only the parity of the knot's own edges is to change, and their number is odd.
        odd_cut(self.odd_ring(knot)) as usize
    }

    /// An odd number of a knot's edges that form a ring: cutting any one makes bridges of just the others. They are
    /// in order from the knot's lowest node, each with the exclusive-or of what stands on the ring before it.
    fn odd_ring(&self, knot: u32) -> Vec<(u32, u32)> {
        let inside = |node: u32| self.nodes[node as usize].knot == knot;
        // Two edges share a ring if they lie on the same cycles, which scattered marks on the chords show.
        let mut marks = vec![0; self.nodes.len()];
        let mut edges = Vec::new();
        for &(edge, ends) in self.chords.iter().filter(|chord| inside(chord.1[0])) {
            ends.iter().for_each(|&end| marks[end as usize] ^= scattered(edge));
            edges.push((scattered(edge), edge, ends));
        }
        for number in (knot + 1..self.nodes.len() as u32).rev().filter(|&number| inside(number)) {
            let Node { below, edge, .. } = self.nodes[number as usize];
            let mark = marks[number as usize];
            marks[below as usize] ^= mark;
            edges.push((mark, edge, [number, below]));
        }
        edges.sort_unstable_by_key(|edge| edge.0);
        let ring =
            edges.chunk_by(|a, b| a.0 == b.0).find(|ring| ring.len() % 2 == 1).expect("the total is odd");
        // Without the ring, the knot falls into beads, each of which is fused.
        let mut beads = crate::kit::graph::Classes::new(self.nodes.len());
        let others = || edges.iter().filter(|edge| edge.0 != ring[0].0).map(|edge| edge.2);
        for ends in others() {
            beads.join(ends);
        }
        let mut values = vec![0; self.nodes.len()];
        others().for_each(|[end, _]| values[beads.find(end) as usize] ^= 1);
        self.bridges().for_each(|(_, node)| values[beads.find(node.below) as usize] ^= node.value + 1);
        let mut ways = HashMap::<u32, Vec<(u32, u32)>>::default();
        for &(_, edge, ends) in ring {
            let [a, b] = ends.map(|end| beads.find(end));
            [(a, b), (b, a)]
                .into_iter()
                .for_each(|(from, to)| ways.entry(from).or_default().push((edge, to)));
        }
        let mut bead = beads.find(knot);
        let mut last = NONE;
        let mut passed = 0;
        let step = |_| {
            passed ^= values[bead as usize];
            (last, bead) = *ways[&bead].iter().find(|way| way.0 != last).expect("a ring leads on");
            (last, passed)
        };
        ring.iter().map(step).collect_vec()
    }
}

/// The edge of an odd ring whose cut leaves two arms that are worth just what stands on them.
///
/// Going down an arm, each edge adds 1, which carries exactly at the edges whose place and lowest bit of what has
/// been passed add up as at the cut. So the higher bits see only those edges; an odd number of them is kept.
fn odd_cut(mut ring: Vec<(u32, u32)>) -> u32 {
    while ring.len() > 1 {
        let mut halves = [Vec::new(), Vec::new()];
        (0..).zip(ring).for_each(|(place, (edge, passed))| {
            halves[(place ^ passed) as usize % 2].push((edge, passed / 2))
        });
        ring = std::mem::take(&mut halves[halves[1].len() % 2]);
    }
    ring[0].0
}

/// 128 bits that look random, by two rounds of SplitMix64.
pub fn scattered(edge: u32) -> u128 {
    let mix = |seed: u64| {
        let seed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let seed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let seed = (seed ^ seed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(seed ^ seed >> 31)
    };
    mix(2 * u64::from(edge) + 1) << 64 | mix(2 * u64::from(edge) + 2)
}
