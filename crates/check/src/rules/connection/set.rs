//! Sets of cells: one word for a board of up to 128 cells, and three for a larger one.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

pub trait Set:
    Copy + Eq + Default + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const NONE: Self;

    /// The set of one cell, which the word must have room for.
    fn of(cell: u32) -> Self;
    fn count(self) -> u32;
    fn first(self) -> Option<u32>;
    /// Each cell plus `by`, or less `by`, as far as the word has room. `by` is from 1 to 128.
    fn forward(self, by: u32) -> Self;
    fn back(self, by: u32) -> Self;

    /// Each cell k, which must be less than `count`, as `count - 1 - k`.
    fn reversed(self, count: u32) -> Self {
        Self::of_all(self.cells().map(|cell| count - 1 - cell))
    }

    fn of_all(cells: impl Iterator<Item = u32>) -> Self {
        cells.fold(Self::NONE, |set, cell| set | Self::of(cell))
    }

    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    fn within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    /// Lowest first.
    fn cells(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self = self & !Self::of(cell);
            Some(cell)
        })
    }
}

impl Set for u128 {
    const NONE: u128 = 0;

    fn of(cell: u32) -> u128 {
        1 << cell
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn first(self) -> Option<u32> {
        (self != 0).then(|| self.trailing_zeros())
    }

    fn forward(self, by: u32) -> u128 {
        self.unbounded_shl(by)
    }

    fn back(self, by: u32) -> u128 {
        self.unbounded_shr(by)
    }

    fn reversed(self, count: u32) -> u128 {
        self.reverse_bits() >> (128 - count)
    }
}

/// Cell k is bit k mod 128 of word k div 128.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Wide(pub [u128; 3]);

impl BitAnd for Wide {
    type Output = Wide;

    fn bitand(self, other: Wide) -> Wide {
        Wide(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Wide {
    type Output = Wide;

    fn bitor(self, other: Wide) -> Wide {
        Wide(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Wide {
    type Output = Wide;

    fn not(self) -> Wide {
        Wide(self.0.map(|word| !word))
    }
}

impl Set for Wide {
    const NONE: Wide = Wide([0; 3]);

    fn of(cell: u32) -> Wide {
        let mut set = Wide::NONE;
        set.0[cell as usize / 128] = 1 << (cell % 128);
        set
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn first(self) -> Option<u32> {
        (0..).zip(self.0).find_map(|(index, word): (u32, u128)| Some(128 * index + word.first()?))
    }

    fn forward(self, by: u32) -> Wide {
        let [low, middle, high] = self.0;
        Wide([
            low.forward(by),
            middle.forward(by) | low >> (128 - by),
            high.forward(by) | middle >> (128 - by),
        ])
    }

    fn back(self, by: u32) -> Wide {
        let [low, middle, high] = self.0;
        Wide([low.back(by) | middle << (128 - by), middle.back(by) | high << (128 - by), high.back(by)])
    }
}
