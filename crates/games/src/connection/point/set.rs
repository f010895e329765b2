//! Sets of cells, in the narrowest word that holds a board.

use bouton_core::state::ones;
use std::array::from_fn;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

pub trait Set:
    Copy
    + Ord
    + Hash
    + Default
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;

    fn narrow(set: Wide) -> Self;
    fn widened(self) -> Wide;
    fn of(cell: usize) -> Self;
    /// The cells after this one.
    fn above(cell: usize) -> Self;
    fn count(self) -> u32;
    /// The lowest cell of a set that has one.
    fn first(self) -> usize;
    fn but_first(self) -> Self;
    /// Each cell less `by`, which is a step to a neighbour. Cells that leave the word may come back anywhere.
    fn lowered(self, by: isize) -> Self;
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

    /// How many of its cells come before this one, which it has.
    fn rank(self, cell: usize) -> usize {
        (self & !Self::above(cell)).count() as usize - 1
    }

    fn of_all(cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::of(cell))
    }
}

macro_rules! set {
    ($word:ty) => {
        impl Set for $word {
            const NONE: Self = 0;

            fn narrow(set: Wide) -> Self {
                (u128::from(set.0[0]) | u128::from(set.0[1]) << 64) as Self
            }

            fn widened(self) -> Wide {
                let set = u128::from(self);
                Wide([set as u64, (set >> 64) as u64, 0, 0, 0, 0])
            }

            fn of(cell: usize) -> Self {
                1 << cell
            }

            fn above(cell: usize) -> Self {
                !1 << cell
            }

            fn count(self) -> u32 {
                ones(self)
            }

            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn but_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn lowered(self, by: isize) -> Self {
                self.rotate_right(by as u32)
            }

            fn reversed(self, count: usize) -> Self {
                self.reverse_bits() >> (Self::BITS as usize - count)
            }
        }
    };
}

set!(u64);
set!(u128);

const WORDS: usize = 6;

/// A set on a board of up to 19x19, with the lowest cells in the first word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Debug)]
pub struct Wide(pub [u64; WORDS]);

impl Wide {
    pub const CELLS: usize = 64 * WORDS;
}

macro_rules! bitwise {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $operator for Wide {
            type Output = Wide;

            #[inline]
            fn $method(self, other: Wide) -> Wide {
                Wide(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }

        impl $assigning for Wide {
            #[inline]
            fn $assign(&mut self, other: Wide) {
                *self = self.$method(other);
            }
        }
    };
}

bitwise!(BitAnd bitand, BitAndAssign bitand_assign);
bitwise!(BitOr bitor, BitOrAssign bitor_assign);

impl Not for Wide {
    type Output = Wide;

    #[inline]
    fn not(self) -> Wide {
        Wide(from_fn(|word| !self.0[word]))
    }
}

impl Set for Wide {
    const NONE: Wide = Wide([0; WORDS]);

    fn narrow(set: Wide) -> Wide {
        set
    }

    fn widened(self) -> Wide {
        self
    }

    fn of(cell: usize) -> Wide {
        Wide(from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    fn above(cell: usize) -> Wide {
        Wide(from_fn(|word| u64::MAX.unbounded_shl((cell + 1).saturating_sub(64 * word) as u32)))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|&word| ones(word)).sum()
    }

    fn first(self) -> usize {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(WORDS - 1);
        64 * word + self.0[word].trailing_zeros() as usize
    }

    fn but_first(mut self) -> Wide {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    fn lowered(self, by: isize) -> Wide {
        let word = |index: usize| u128::from(self.0[index % WORDS]);
        if by >= 0 {
            Wide(from_fn(|index| ((word(index + 1) << 64 | word(index)) >> (by & 63)) as u64))
        } else {
            Wide(from_fn(|index| ((word(index) << 64 | word(index + WORDS - 1)) >> (by & 63)) as u64))
        }
    }

    fn reversed(self, count: usize) -> Wide {
        Wide::of_all(self.cells().map(|cell| count - 1 - cell))
    }

    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }
}
