//! The losing pairs. The checker's lemma `beatty` says why they are these.

use bouton_core::state::Numbers;
use num_bigint::BigUint;

/// ⌊nφ⌋, which is (n + √(5n²)) / 2 rounded down.
pub fn golden(n: &BigUint) -> BigUint {
    (n + (n * n * 5u8).sqrt()) / 2u8
}

/// The move to a losing pair, unless this is one.
pub fn winning_option(state: &Numbers) -> Option<Numbers> {
    let turned = state[0] > state[1];
    let small = &state[usize::from(turned)];
    let large = &state[usize::from(!turned)];
    let level = golden(&(large - small));
    let mut pair = match level.cmp(small) {
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Less => [level.clone(), level + large - small],
        std::cmp::Ordering::Greater => {
            // With m = ⌊n/φ⌋, n is ⌊(m + 1)φ⌋, or else the larger heap of the pair whose smaller heap is m.
            let below = golden(small) - small;
            let is_lower = golden(&(&below + 1u8)) == *small;
            [small.clone(), if is_lower { small + below + 1u8 } else { below }]
        }
    };
    pair.rotate_left(turned.into());
    Some(pair.into_iter().collect())
}
