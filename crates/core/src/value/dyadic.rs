//! Exact dyadic rationals.

use std::fmt;
use std::ops::Neg;

use crate::base::{Limit, Limited};

const FRACTION_BITS: u32 = 60;
const ROUGH_SHIFT: u32 = FRACTION_BITS - 12;

/// A multiple of 2^-60 that is less than 2^64 in size. Arithmetic past that is an error, never a rounding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Dyadic(i128);

impl Dyadic {
    pub const ZERO: Dyadic = Dyadic(0);
    pub const ONE: Dyadic = Dyadic(1 << FRACTION_BITS);

    fn checked(units: Option<i128>) -> Limited<Dyadic> {
        units
            .filter(|units| units.unsigned_abs() >> (FRACTION_BITS + 64) == 0)
            .map(Dyadic)
            .ok_or(Limit::Number)
    }

    /// `numerator / 2^exponent`.
    pub fn new(numerator: i128, exponent: u32) -> Limited<Dyadic> {
        Dyadic::checked(
            FRACTION_BITS.checked_sub(exponent).and_then(|shift| numerator.checked_mul(1 << shift)),
        )
    }

    /// The numerator, and the exponent of the denominator, in lowest terms.
    pub fn parts(self) -> (i128, u32) {
        let shift = self.0.trailing_zeros().min(FRACTION_BITS);
        (self.0 >> shift, FRACTION_BITS - shift)
    }

    pub fn plus(self, other: Dyadic) -> Limited<Dyadic> {
        Dyadic::checked(self.0.checked_add(other.0))
    }

    pub fn minus(self, other: Dyadic) -> Limited<Dyadic> {
        self.plus(-other)
    }

    pub fn times(self, other: Dyadic) -> Limited<Dyadic> {
        let (ours, our_exponent) = self.parts();
        let (theirs, their_exponent) = other.parts();
        let product = ours.checked_mul(theirs).ok_or(Limit::Number)?;
        let exponent = our_exponent + their_exponent;
        let common = exponent.min(product.trailing_zeros());
        Dyadic::new(product >> common, exponent - common)
    }

    pub fn half(self) -> Limited<Dyadic> {
        Dyadic::checked((self.0 % 2 == 0).then_some(self.0 / 2))
    }

    /// The number in units of 2^-bits, rounded down and clamped to 2^24 units: an estimate from below that can
    /// be added up freely.
    pub fn coarse(self, bits: u32) -> i32 {
        (self.0 >> (FRACTION_BITS - bits)).clamp(-1 << 24, 1 << 24) as i32
    }

    /// The number in units of 2^-13 if that is an even count that fits, and else the odd count beside it. So two
    /// numbers with different rough counts are in the same order as those.
    pub fn rough(self) -> i32 {
        let floor = self.0 >> ROUGH_SHIFT;
        let most = i128::from(i32::MAX);
        (2 * floor + i128::from(floor << ROUGH_SHIFT != self.0)).clamp(-most, most) as i32
    }

    /// The number with this rough count, if there is just one.
    pub fn from_rough(count: i32) -> Option<Dyadic> {
        (count % 2 == 0).then(|| Dyadic(i128::from(count) << (ROUGH_SHIFT - 1)))
    }

    pub fn words(self) -> [u32; 4] {
        [0, 32, 64, 96].map(|shift| (self.0 >> shift) as u32)
    }

    /// The nearest floating-point number, for drawing.
    pub fn approximate(self) -> f64 {
        self.0 as f64 / Dyadic::ONE.0 as f64
    }

    pub fn birthday(self) -> u128 {
        let (numerator, exponent) = self.parts();
        (numerator.unsigned_abs() >> exponent) + u128::from(exponent + exponent.min(1))
    }

    /// Left's option in the canonical form of this number.
    pub fn left_option(self) -> Option<Dyadic> {
        let exponent = self.parts().1;
        (exponent > 0 || self.0 > 0).then(|| Dyadic(self.0 - (Dyadic::ONE.0 >> exponent)))
    }

    /// The simplest number above `low` and below `high`, each bound with whether it is itself allowed.
    pub fn simplest(low: Option<(Dyadic, bool)>, high: Option<(Dyadic, bool)>) -> Limited<Dyadic> {
        let least = low.map_or(i128::MIN / 2, |(bound, allowed)| bound.0 + i128::from(!allowed));
        let most = high.map_or(i128::MAX / 2, |(bound, allowed)| bound.0 - i128::from(!allowed));
        let (sign, least, most) = if most < 0 { (-1, -most, -least) } else { (1, least.max(0), most) };
        let whole = (least + Dyadic::ONE.0 - 1) & -Dyadic::ONE.0;
        // With no integer between them, keep the bits of `most` down to the first where it leaves `least - 1`.
        let fraction = || most & -(1 << ((least - 1) ^ most).ilog2());
        Dyadic::checked((least <= most).then(|| sign * if whole <= most { whole } else { fraction() }))
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (whole, 0) => write!(f, "{whole}"),
            (numerator, exponent) => write!(f, "{numerator}/{}", 1u64 << exponent),
        }
    }
}
