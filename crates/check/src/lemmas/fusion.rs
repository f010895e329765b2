//! **Fusion** (normal play; Berlekamp, Conway and Guy 1982, chapter 7). Green Hackenbush keeps its value when
//!
//! - the vertices of a cycle are fused into one, so that its edges become loops, each worth a single edge;
//! - a branch that hangs at one vertex is replaced by a stalk of the same value (the colon principle).
//!
//! The second holds because the second player wins the sum of the two graphs: she copies moves outside the branches,
//! and answers within them as she would if they stood on the ground. For the first, a smallest counterexample can
//! be reduced to one cycle through the ground with stalks on it; in its sum with the fused graph, an even cycle is
//! lost by parity, and an odd one has a winning cut that is found by halving the stalks again and again.
//!
//! Fusing every cycle leaves the tree of the bridges. So a vertex is worth the exclusive-or of 1 for each loop, and
//! of one more than the value of the far end for each bridge that leads on.

use crate::general::hackenbush::Tree;

pub fn nimber(edges: &[[usize; 2]], tree: &Tree) -> usize {
    // Each vertex points down the tree, towards the lowest one that it has been fused with.
    let mut fused: Vec<usize> = (0..tree.rank.len()).collect();
    let mut values = vec![0; fused.len()];
    for edge in (0..edges.len()).filter(|&edge| tree.stands[edge]) {
        let mut ends = edges[edge];
        if ends.iter().any(|&end| tree.below[end].is_some_and(|(_, by)| by == edge)) {
            continue;
        }
        values[ends[0]] ^= 1;
        loop {
            ends = ends.map(|end| lowest(&mut fused, end));
            ends.sort_unstable_by_key(|&end| tree.rank[end]);
            // Of two vertices, the one that was reached later is not on the other's way to the ground.
            let Some((below, _)) = tree.below[ends[1]].filter(|_| ends[0] != ends[1]) else { break };
            fused[ends[1]] = below;
        }
    }
    for &vertex in tree.order.iter().rev() {
        if let Some((below, _)) = tree.below[vertex] {
            values[below] ^= if fused[vertex] == vertex { values[vertex] + 1 } else { values[vertex] ^ 1 };
        }
    }
    values[0]
}

fn lowest(fused: &mut [usize], mut vertex: usize) -> usize {
    while fused[vertex] != vertex {
        fused[vertex] = fused[fused[vertex]];
        vertex = fused[vertex];
    }
    vertex
}
