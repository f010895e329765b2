//! The value after each single cut, in time n log n for them all.
//!
//! A cut changes what one knot is worth: a bridge takes its share away, and the ring of any other edge falls into two
//! arms. The change then runs down to the ground, by an exclusive-or and an added 1 at each bridge. A `Descent` holds any
//! number of such steps as one function. The checker's `single_cuts` says why.

use super::fusion::{Fused, scattered};

/// A function made of exclusive-ors and additions, modulo a power of two.
///
/// Each bit of the result is that of the argument and of `mask`, turned over or not according to the result's lower bits.
struct Descent {
    bits: u32,
    mask: u32,
    /// For bit b and the lower bits r, at 2^b + r.
    turned: Vec<bool>,
}

impl Descent {
    /// The identity, with room for numbers up to `largest`.
    fn new(largest: usize) -> Descent {
        let size = (largest + 1).next_power_of_two();
        Descent { bits: size.ilog2(), mask: 0, turned: vec![false; size] }
    }

    fn at(&self, argument: u32) -> u32 {
        let mut result = 0;
        for bit in 0..self.bits {
            let turn = u32::from(self.turned[(1 << bit | result) as usize]) << bit;
            result |= (argument ^ self.mask ^ turn) & 1 << bit;
        }
        result
    }

    /// From now on the argument is taken as `((argument ^ before) + step) ^ after`, for a step of 1 or -1.
    fn prepend(&mut self, before: u32, step: i32, after: u32) {
        self.mask ^= after;
        let carried = self.at(if step == 1 { 0 } else { u32::MAX });
        for bit in 0..self.bits {
            self.turned[(1 << bit) | (carried as usize % (1 << bit))] ^= true;
        }
        self.mask ^= before;
    }

    /// The share of an arm through none of the beads, through one, and so on. It leaves the function as it was.
    fn arms(&mut self, beads: &[u32]) -> Vec<u32> {
        let mut shares = vec![self.at(0)];
        for &bead in beads {
            self.prepend(bead, 1, 0);
            shares.push(self.at(0));
        }
        for &bead in beads.iter().rev() {
            self.prepend(0, -1, bead);
        }
        shares
    }
}

/// An edge of a ring. Sorted, the edges of each ring lie together, in order from the ground.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    /// Stands for the set of cycles that the edge lies on.
    cycles: u128,
    is_chord: bool,
    node: u32,
    edge: u32,
    /// What all beyond it in the tree is worth.
    beyond: u32,
}

fn links(fused: &Fused) -> Vec<Link> {
    let mut marks = vec![0; fused.nodes.len()];
    let mut links = Vec::new();
    for &(edge, [high, low]) in &fused.chords {
        let cycles = scattered(edge);
        marks[high as usize] ^= cycles;
        marks[low as usize] ^= cycles;
        links.push(Link { cycles, is_chord: true, node: high, edge, beyond: 0 });
    }
    for (number, node) in fused.nodes.iter().enumerate().rev() {
        if node.knot as usize != number {
            let cycles = marks[number];
            marks[node.below as usize] ^= cycles;
            links.push(Link {
                cycles,
                is_chord: false,
                node: number as u32,
                edge: node.edge,
                beyond: node.value,
            });
        }
    }
    links.sort_unstable();
    links
}

/// The values by edge, in a graph with none cut.
pub fn values(fused: &Fused) -> Vec<u32> {
    let nodes = &fused.nodes;
    let edges = nodes.len() - 1 + fused.chords.len();
    let mut descent = Descent::new(edges);

    // For each node, the edges whose cut changes the worth of its knot, and the bits that change.
    let mut changes = vec![Vec::new(); nodes.len()];
    for (number, node) in nodes.iter().enumerate().skip(1) {
        if node.knot as usize == number {
            changes[node.below as usize].push((node.edge, node.value + 1));
        }
    }
    for ring in links(fused).chunk_by(|a, b| a.cycles == b.cycles) {
        let mut beads: Vec<u32> = ring.windows(2).map(|pair| pair[0].beyond ^ pair[1].beyond ^ 1).collect();
        let whole = beads.iter().fold(ring.len() as u32 % 2, |sum, bead| sum ^ bead);
        let outward = descent.arms(&beads);
        beads.reverse();
        let homeward = descent.arms(&beads);
        for (place, link) in ring.iter().enumerate() {
            changes[link.node as usize]
                .push((link.edge, whole ^ outward[place] ^ homeward[beads.len() - place]));
        }
    }

    // From here on `descent` takes a change at the end of `path` to the change at the ground.
    let mut values = vec![0; edges];
    let mut path = vec![0];
    for (number, node) in nodes.iter().enumerate() {
        if number > 0 {
            while let Some(left) = path.pop_if(|last| *last != node.below as usize) {
                if nodes[left].knot as usize == left {
                    descent.prepend(nodes[left].value + 1, -1, nodes[left].value);
                }
            }
            path.push(number);
            if node.knot as usize == number {
                descent.prepend(node.value, 1, node.value + 1);
            }
        }
        for &(edge, change) in &changes[number] {
            values[edge as usize] = fused.nimber() ^ descent.at(change);
        }
    }
    values
}
