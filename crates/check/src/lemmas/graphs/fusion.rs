//! **Fusion** (normal play; Berlekamp, Conway and Guy 1982, chapter 7). In a graph of green Hackenbush, fuse the
//! vertices of every cycle, which leaves a tree of bridges with loops on it. Let a vertex be worth the exclusive-or
//! of 1 for each loop and, for each bridge that leads on, of one more than what its far end is worth. Then the nim
//! value of the graph is f, the worth of the ground.
//!
//! # Proof
//!
//! By induction on the edges it is enough that no cut keeps f, and that some cut gives each smaller number.
//!
//! *No cut keeps f.* It has the parity of the number of edges that stand, which falls by 1 when an edge of a cycle
//! is cut. Cutting a bridge changes its share from a positive number to 0, and each step from there to the ground
//! (add 1; take an exclusive-or) is one-to-one.
//!
//! *Some cut gives each t < f.* Let H be the m edges that are fused into the ground, and s the exclusive-or of the
//! shares of the bridges that leave H. Each share can be lowered at will: to 0 by cutting the bridge, and otherwise
//! by induction. If some share has the highest bit in which t and f differ, lower that one, as in Nim. If none has,
//! that bit is the lowest, m is odd, and t = s. So we need an edge of H whose cut gives s.
//!
//! Call two edges of H alike if every cycle through one passes through the other. Since m is odd, some class has
//! an odd number k of edges. They form a ring whose k nodes are pieces of H without bridges, and cutting one of them
//! makes bridges of just the others. Give each node its worth as a weight. The pieces have m - k edges, an even
//! number, so the exclusive-or of all weights is s. This remains:
//!
//! *In an odd ring through the ground, some cut gives the exclusive-or of the weights.* For k = 1 that is plain.
//! Otherwise label the edges A or B, going round from the ground, and change the label at each node of even weight.
//! One label, say A, is on an odd number of edges. Cut an A, and follow either arm down from the cut. The cut edge
//! has the share 0, and each edge below has x = 1 + (b xor y), where b is the weight above it and y the share above
//! that. So x is even just on the edges A, and x/2 = (b/2 xor y/2) + 1 there, and (b/2 xor y/2) on the edges B. The
//! halves are thus the shares in the ring with the edges B contracted and all weights halved. That ring is odd, and
//! has less weight or else fewer edges. By induction one of its cuts makes every bit right but the lowest; and the
//! lowest is right after any cut, since k - 1 edges are left, an even number.

use crate::rules::states::green::Tree;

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
