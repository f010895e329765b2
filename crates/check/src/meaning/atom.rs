//! Atoms: the games x + n·↑ + *k, held without their options.

use num_bigint::BigUint;

use super::player::Player;
use super::states::natural;
use crate::error::Checked;
use crate::text::excerpt;

/// The most options that are listed for a nimber.
const MOST_OPTIONS: u32 = 1 << 16;

/// A dyadic rational, as a count of 2^-60, less than 2^64 in size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Number(pub i128);

pub const ONE: i128 = 1 << 60;

impl Number {
    pub fn new(units: i128) -> Checked<Number> {
        ensure!(units.unsigned_abs() < 1 << 124, "a number reaches the limit of 2^64");
        Ok(Number(units))
    }

    pub fn fraction(above: i128, below: i128) -> Checked<Number> {
        ensure!(below.count_ones() == 1 && below <= ONE, "a denominator is a power of two, at most 2^60");
        Number::new(above.saturating_mul(ONE / below))
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Atom {
    pub number: Number,
    pub ups: i64,
    pub star: BigUint,
}

impl Atom {
    pub fn nimber(star: BigUint) -> Atom {
        Atom { star, ..Atom::default() }
    }

    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == BigUint::ZERO
    }

    /// The size of the Nim heap that this is, if it is one.
    pub fn heap(&self) -> Option<&BigUint> {
        (self.number.0 == 0 && self.ups == 0).then_some(&self.star)
    }

    pub fn negative(&self) -> Atom {
        Atom { number: Number(-self.number.0), ups: -self.ups, star: self.star.clone() }
    }

    /// The options of the canonical form.
    pub fn options(&self, player: Player) -> Checked<Vec<Atom>> {
        if player == Player::Right {
            return Ok(self.negative().options(Player::Left)?.iter().map(Atom::negative).collect());
        }
        let with = |ups, star: u32| Atom { number: self.number, ups, star: star.into() };
        let x = self.number.0;
        let one = BigUint::from(1u8);
        Ok(match self.ups {
            0 if self.is_number() && x % ONE == 0 && x <= 0 => vec![],
            0 if self.is_number() => {
                vec![Atom { number: Number::new(x - ONE.min(x & x.wrapping_neg()))?, ..Atom::default() }]
            }
            0 => {
                let Ok(count @ ..=MOST_OPTIONS) = u32::try_from(&self.star) else {
                    reject!("a nimber has too many options to list");
                };
                (0..count).map(|star| with(0, star)).collect()
            }
            1 if self.star == one => vec![with(0, 0), with(0, 1)],
            1.. => vec![with(0, 0)],
            -1 if self.star == one => vec![with(0, 0)],
            ups => vec![Atom { number: self.number, ups: ups + 1, star: &self.star ^ one }],
        })
    }

    /// A bound on the number of moves that can be made, if it fits.
    pub fn longest_play(&self) -> Option<u64> {
        let whole = self.number.0.unsigned_abs() >> 60;
        let part = self.number.0 % ONE;
        let number =
            u64::try_from(whole + if part == 0 { 0 } else { 61 - u128::from(part.trailing_zeros()) }).ok()?;
        let ups = if self.ups == 0 { 0 } else { self.ups.unsigned_abs() + 1 };
        number.checked_add(ups)?.checked_add(u64::try_from(&self.star).ok()?)
    }
}

/// A number, then ups or downs, then a nimber, each optional: `-3/4`, `*`, `1^2*3`.
pub fn atom(text: &str) -> Checked<Atom> {
    ensure!(!text.is_empty(), "a form is missing");
    let count = |digits: &str| if digits.is_empty() { Ok(BigUint::from(1u8)) } else { natural(digits) };
    let too_large = |_| format!("{} is past the limit on numbers", excerpt(text));
    let (rest, star) = text.split_once('*').unwrap_or((text, "0"));
    let (number, ups) = rest.split_once(['^', 'v']).unwrap_or((rest, "0"));
    let ups = i64::try_from(count(ups)?).map_err(too_large)?;
    let mut atom =
        Atom { number: Number(0), ups: if rest.contains('v') { -ups } else { ups }, star: count(star)? };
    if !number.is_empty() {
        let sign = if number.starts_with('-') { -1 } else { 1 };
        let size = number.strip_prefix('-').unwrap_or(number);
        let (above, below) = size.split_once('/').unwrap_or((size, "1"));
        let above = i128::try_from(natural(above)?).map_err(too_large)?;
        let below = i128::try_from(natural(below)?).map_err(too_large)?;
        atom.number = Number::fraction(sign * above, below)?;
    }
    Ok(atom)
}
