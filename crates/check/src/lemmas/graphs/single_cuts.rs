//! What [fusion](super::fusion) gives after each single cut of a green graph, for all of them in time n log n.
//!
//! # Proof
//!
//! The words are those of the [walk](crate::rules::states::walk). Let the *worth* w of a place be the exclusive-or of
//! the shares of the edges met there. A bridge has the share w + 1, and any other edge w xor 1, which counts it as a
//! loop and passes on all that is fused with it. By fusion the graph is worth what the ground is.
//!
//! *Rings.* Call the edges with one and the same cover, not empty, a ring. They lie on the cycle of any chord of the
//! cover, so the tree has them one above another: e(1) to e(k), in the order of their places. Without the ring, what
//! lies above e(i) but not above e(i + 1) has no other way out, since a chord from it would cover one of the two and not
//! the other. This *bead* is worth b(i) = w(e(i)) xor w(e(i + 1)) xor 1. The chords of the cover lead from e(k) or above
//! back to below e(1), or e(k) is that chord, so the ring starts and ends in one more bead.
//!
//! Every cycle is a sum of the chords' cycles. So two edges have the same cycles just if they have the same cover, and
//! cutting e(i) makes bridges of just the rest of its ring. The first bead is then no longer fused with the other beads
//! and k loops. It bears instead two arms, through b(1) to b(i - 1) and through b(k - 1) down to b(i). An arm through no
//! bead has the share 0, and one through b and then the rest has 1 + (b xor the share of the rest).
//!
//! *Three sums tell covers apart.* Take two edges whose covers have the same size, not 0. If neither is above the other,
//! the chords of one all have lower places than those of the other, and the sums of these differ. If one is, a chord
//! that covers only the upper leads back to the lower's place or a later one, and a chord that covers only the lower to an
//! earlier one. There are as many of each kind, so the last sums differ unless there are none.
//!
//! *Down to the ground.* So any cut changes the worth of what is fused with the vertex below it by some exclusive-or d:
//! by its share, if it is a bridge. An edge that is no bridge passes d on, and a bridge of worth w passes on
//! (w + 1) xor ((w xor d) + 1).
//!
//! *Chains.* Arms and ways to the ground are thus chains of exclusive-ors and added ones. No worth exceeds the number
//! of edges, so we may work modulo a larger power of two. A chain F is held by its inverse G: bit i of G(y) is bit i of y,
//! xor that of a mask, xor a flag for the i lowest bits of y. Putting "xor c" before F puts it after G, and changes the
//! mask. Putting "add 1" before F takes 1 from G(y). That turns over bit i just if the i lowest bits of G(y) are 0, which
//! is when y agrees with F(0) in those bits. So one flag changes for each i. "Take 1" is the same with F(-1).

use crate::rules::states::walk::Walk;

struct Chain {
    mask: usize,
    /// The flag for bit i and the lower bits y is at 2^i + y. Their number is the modulus.
    flags: Vec<bool>,
}

impl Chain {
    /// The value of each bit: 1, 2, 4 and so on.
    fn bits(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.flags.len().ilog2()).map(|index| 1 << index)
    }

    fn apply(&self, x: usize) -> usize {
        let mut y = 0;
        for bit in self.bits() {
            if ((x ^ self.mask) & bit != 0) != self.flags[bit + y] {
                y += bit;
            }
        }
        y
    }

    fn flip_along(&mut self, y: usize) {
        for bit in self.bits() {
            self.flags[bit + y % bit] ^= true;
        }
    }

    /// Puts the step from x to `outer ^ (1 + (inner ^ x))` before the chain.
    fn push(&mut self, outer: usize, inner: usize) {
        self.mask ^= outer;
        self.flip_along(self.apply(0));
        self.mask ^= inner;
    }

    /// Takes that step off again.
    fn pop(&mut self, outer: usize, inner: usize) {
        self.mask ^= inner;
        self.flip_along(self.apply(usize::MAX));
        self.mask ^= outer;
    }

    /// The shares of the arms through the first 0, 1, 2, ... beads. The chain is empty before and after.
    fn arms(&mut self, beads: &[usize]) -> Vec<usize> {
        let mut shares = vec![0];
        for &bead in beads {
            self.push(0, bead);
            shares.push(self.apply(0));
        }
        for &bead in beads.iter().rev() {
            self.pop(0, bead);
        }
        shares
    }
}

/// For each of the edges, the nim value when it alone is cut.
pub fn nimbers(edges: usize, walk: &Walk) -> Vec<usize> {
    let nodes = &walk.nodes;
    let mut chain = Chain { mask: 0, flags: vec![false; (edges + 1).next_power_of_two()] };
    let mut worths = vec![0; nodes.len()];
    for (place, node) in nodes.iter().enumerate().skip(1).rev() {
        worths[node.below] ^= if node.is_bridge() { worths[place] + 1 } else { worths[place] ^ 1 };
    }

    // For each place, the change d that its cut makes. This is right for the bridges, and the rings follow.
    let mut changes: Vec<usize> = worths.iter().map(|worth| worth + 1).collect();
    let mut covered: Vec<usize> = (1..nodes.len()).filter(|&place| !nodes[place].is_bridge()).collect();
    covered.sort_unstable_by_key(|&place| (nodes[place].cover, place));
    for ring in covered.chunk_by(|&a, &b| nodes[a].cover == nodes[b].cover) {
        let mut beads: Vec<usize> =
            ring.windows(2).map(|pair| worths[pair[0]] ^ worths[pair[1]] ^ 1).collect();
        let fused = beads.iter().fold(ring.len() % 2, |sum, bead| sum ^ bead);
        let forwards = chain.arms(&beads);
        beads.reverse();
        let backwards = chain.arms(&beads);
        for (index, &place) in ring.iter().enumerate() {
            changes[place] = fused ^ forwards[index] ^ backwards[beads.len() - index];
        }
    }

    let mut nimbers = vec![worths[0]; edges];
    // The bridges below the edge at hand, each of which is a step of the chain.
    let mut bridges: Vec<usize> = Vec::new();
    for (place, node) in nodes.iter().enumerate().skip(1) {
        while let Some(bridge) = bridges.pop_if(|bridge| nodes[*bridge].end <= place) {
            chain.pop(worths[bridge] + 1, worths[bridge]);
        }
        nimbers[node.edge] ^= chain.apply(changes[place]);
        if node.is_bridge() {
            chain.push(worths[place] + 1, worths[place]);
            bridges.push(place);
        }
    }
    nimbers
}
