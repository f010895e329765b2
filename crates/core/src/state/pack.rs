//! Turning a state of any type into words and back.

use num_bigint::BigUint;

use super::{Board, Grid, Numbers, PLANES};

/// A state that can be written as words, which is how tables and proofs hold it.
///
/// Whole numbers, `bool`, and arrays, vectors, pairs and triples of states have it already. Two states are the same
/// just when their words are.
pub trait Pack: Clone + Send + Sync + 'static {
    /// Adds its words.
    fn pack(&self, words: &mut Vec<u64>);

    /// Takes its words from the front, if they are those of a state. They may come from a proof that is not honest.
    fn unpack(words: &mut &[u64]) -> Option<Self>;
}

macro_rules! pack_unsigned {
    ($($number:ty),*) => {$(
        impl Pack for $number {
            fn pack(&self, words: &mut Vec<u64>) {
                words.push(*self as u64);
            }

            fn unpack(words: &mut &[u64]) -> Option<Self> {
                (*words.split_off_first()?).try_into().ok()
            }
        }
    )*};
}

/// 0, -1, 1, -2, ... are written 0, 1, 2, 3, ..., so that small numbers stay short.
macro_rules! pack_signed {
    ($($number:ty),*) => {$(
        impl Pack for $number {
            fn pack(&self, words: &mut Vec<u64>) {
                let number = *self as i64;
                words.push((number << 1 ^ number >> 63) as u64);
            }

            fn unpack(words: &mut &[u64]) -> Option<Self> {
                let word = u64::unpack(words)?;
                ((word >> 1) as i64 ^ -((word & 1) as i64)).try_into().ok()
            }
        }
    )*};
}

pack_unsigned!(u8, u16, u32, u64, usize);
pack_signed!(i8, i16, i32, i64, isize);

impl Pack for u128 {
    fn pack(&self, words: &mut Vec<u64>) {
        words.extend([*self as u64, (self >> 64) as u64]);
    }

    fn unpack(words: &mut &[u64]) -> Option<u128> {
        let [low, high] = <[u64; 2]>::unpack(words)?;
        Some(u128::from(high) << 64 | u128::from(low))
    }
}

impl Pack for bool {
    fn pack(&self, words: &mut Vec<u64>) {
        words.push(u64::from(*self));
    }

    fn unpack(words: &mut &[u64]) -> Option<bool> {
        [false, true].get(usize::unpack(words)?).copied()
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
        self.1.pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Some((A::unpack(words)?, B::unpack(words)?))
    }
}

impl<A: Pack, B: Pack, C: Pack> Pack for (A, B, C) {
    fn pack(&self, words: &mut Vec<u64>) {
        self.0.pack(words);
        self.1.pack(words);
        self.2.pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        Some((A::unpack(words)?, B::unpack(words)?, C::unpack(words)?))
    }
}

impl<T: Pack, const N: usize> Pack for [T; N] {
    fn pack(&self, words: &mut Vec<u64>) {
        for item in self {
            item.pack(words);
        }
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        let items: Option<Vec<T>> = (0..N).map(|_| T::unpack(words)).collect();
        items?.try_into().ok()
    }
}

/// The length comes first.
impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, words: &mut Vec<u64>) {
        self.len().pack(words);
        for item in self {
            item.pack(words);
        }
    }

    fn unpack(words: &mut &[u64]) -> Option<Self> {
        let length = usize::unpack(words).filter(|&length| length <= words.len())?;
        (0..length).map(|_| T::unpack(words)).collect()
    }
}

impl Pack for Board {
    fn pack(&self, words: &mut Vec<u64>) {
        (self.grid.rows(), self.grid.cols(), self.planes).pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Board> {
        let (rows, cols, planes) = <(usize, usize, [u128; PLANES])>::unpack(words)?;
        Some(Board { grid: Grid::new(rows, cols)?, planes })
    }
}

impl Pack for Numbers {
    fn pack(&self, words: &mut Vec<u64>) {
        self.iter().map(BigUint::to_u32_digits).collect::<Vec<_>>().pack(words);
    }

    fn unpack(words: &mut &[u64]) -> Option<Numbers> {
        Some(Vec::<Vec<u32>>::unpack(words)?.into_iter().map(BigUint::new).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comes_back<T: Pack + PartialEq + std::fmt::Debug>(state: T) {
        let mut words = Vec::new();
        state.pack(&mut words);
        let mut rest = &words[..];
        assert_eq!(T::unpack(&mut rest), Some(state));
        assert!(rest.is_empty());
        assert_eq!(T::unpack(&mut &words[..words.len() - 1]), None);
    }

    #[test]
    fn states_come_back_from_their_words() {
        comes_back((i64::MIN, i64::MAX, -1i8));
        comes_back((u128::MAX - 1, [true, false]));
        comes_back(vec![vec![3u8, 4], vec![], vec![5]]);
        comes_back(Board::from_codes(Grid::new(2, 2).unwrap(), [1, 0, 15, 2]));
        comes_back(Numbers::from_iter([u128::MAX, 0, 7]));
    }

    #[test]
    fn words_out_of_range_are_no_state() {
        assert_eq!(u8::unpack(&mut &[256][..]), None);
        assert_eq!(bool::unpack(&mut &[2][..]), None);
        assert_eq!(Vec::<u8>::unpack(&mut &[u64::MAX, 1][..]), None);
    }
}
