//! Sets of cells, in the narrowest word that holds a board.

use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub trait Set:
    Copy
    + Ord
    + Hash
    + Default
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;

    fn narrow(set: u128) -> Self;
    fn of(cell: usize) -> Self;
    /// The cells after this one.
    fn above(cell: usize) -> Self;
    fn count(self) -> u32;
    /// The lowest cell of a set that has one.
    fn first(self) -> usize;
    fn but_first(self) -> Self;
    /// Each cell less `by`, modulo the width of the word.
    fn lowered(self, by: u32) -> Self;
    /// The first `count` cells in the opposite order.
    fn reversed(self, count: usize) -> Self;

    fn any(self) -> bool {
        self != Self::NONE
    }

    fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    fn within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    fn has(self, cell: usize) -> bool {
        self.meets(Self::of(cell))
    }

    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = self.any().then(|| self.first())?;
            self = self.but_first();
            Some(cell)
        })
    }
}

macro_rules! set {
    ($word:ty) => {
        impl Set for $word {
            const NONE: Self = 0;

            fn narrow(set: u128) -> Self {
                set as Self
            }

            fn of(cell: usize) -> Self {
                1 << cell
            }

            fn above(cell: usize) -> Self {
                !1 << cell
            }

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn but_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn lowered(self, by: u32) -> Self {
                self.rotate_right(by)
            }

            fn reversed(self, count: usize) -> Self {
                self.reverse_bits() >> (Self::BITS as usize - count)
            }
        }
    };
}

set!(u64);
set!(u128);
