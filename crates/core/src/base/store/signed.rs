//! One record for a game and its negative.

/// The number of a record, which is a multiple of 4, with two marks: that the negative of what it holds is meant, or
/// else that the game is its own negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Signed(u32);

const NEGATED: u32 = 1;
const SYMMETRIC: u32 = 2;

impl Signed {
    #[inline]
    pub const fn new(record: u32, symmetric: bool) -> Signed {
        Signed(record | if symmetric { SYMMETRIC } else { 0 })
    }

    #[inline]
    pub fn record(self) -> u32 {
        self.0 & !(NEGATED | SYMMETRIC)
    }

    /// 0 for what the record holds, and 1 for its negative.
    #[inline]
    pub fn side(self) -> usize {
        (self.0 & NEGATED) as usize
    }

    #[inline]
    pub fn negated_if(self, negate: bool) -> Signed {
        Signed(self.0 ^ u32::from(negate & (self.0 & SYMMETRIC == 0)))
    }

    #[inline]
    pub fn negative(self) -> Signed {
        self.negated_if(true)
    }
}

impl From<Signed> for u32 {
    #[inline]
    fn from(signed: Signed) -> u32 {
        signed.0
    }
}

impl From<u32> for Signed {
    #[inline]
    fn from(word: u32) -> Signed {
        Signed(word)
    }
}
