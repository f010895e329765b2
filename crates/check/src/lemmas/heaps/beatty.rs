//! **Beatty** (normal play; Wythoff 1907). The starter loses Wythoff's game exactly when the heaps are ⌊dφ⌋ and
//! ⌊dφ⌋ + d for some d ≥ 0, where φ is the golden ratio.
//!
//! Since 1/φ + 1/φ² = 1, the two sequences hold each positive integer once between them. So no two pairs share
//! a heap or a difference, and no move joins two. Any other a ≤ b has a move to a pair: shrink b to the partner of
//! a if that is less than b, and otherwise take from both, down to the pair with the difference b - a.
//!
//! φ is the positive root of x² = x + 1. So for d > 0, a ≤ dφ exactly when a² ≤ ad + d², and no root need be taken.

use num_bigint::BigUint;

pub fn starter_loses(one: &BigUint, other: &BigUint) -> bool {
    let a = one.min(other);
    let d = one.max(other) - one.min(other);
    let below = |x: &BigUint| x * x <= (x + &d) * &d;
    below(a) && !below(&(a + 1u8))
}
