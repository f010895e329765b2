//! A state of any size.

use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;

/// A list of whole numbers that a game gives a meaning: heaps, say, or the moves made on a graph that the game holds.
/// Proofs write it as it is, so a position should have one such list only.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Numbers(Arc<[BigUint]>);

impl Numbers {
    /// The bytes to charge for keeping it.
    pub fn bytes(&self) -> usize {
        let bytes = |number: &BigUint| size_of::<BigUint>() + 32 + number.bits() as usize / 8;
        16 + self.iter().map(bytes).sum::<usize>()
    }
}

impl Deref for Numbers {
    type Target = [BigUint];

    fn deref(&self) -> &[BigUint] {
        &self.0
    }
}

impl<N: Into<BigUint>> FromIterator<N> for Numbers {
    fn from_iter<I: IntoIterator<Item = N>>(numbers: I) -> Numbers {
        Numbers(numbers.into_iter().map(Into::into).collect())
    }
}

/// A number of a state that is known to be small.
pub fn small(number: &BigUint) -> usize {
    number.try_into().expect("the state numbers things that are in memory")
}
