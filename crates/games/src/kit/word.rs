//! Sets of cells in the narrowest word that holds them.

use std::hash::Hash;

use num_traits::{AsPrimitive, PrimInt, WrappingNeg, WrappingSub};

pub trait Word: PrimInt + WrappingNeg + WrappingSub + AsPrimitive<u128> + Into<u128> + Hash {
    const BITS: u32;

    fn narrow(set: u128) -> Self;

    /// The first `count` cells, from 1 to `BITS`.
    fn first(count: u32) -> Self {
        Self::max_value().unsigned_shr(Self::BITS - count)
    }

    fn lowest(self) -> Self {
        self & self.wrapping_neg()
    }

    /// Each cell as a set of its own, in order.
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.lowest();
            self = self ^ cell;
            (!cell.is_zero()).then_some(cell)
        })
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;

            fn narrow(set: u128) -> Self {
                set as $word
            }
        }
    )*};
}

words!(u64, u128);
