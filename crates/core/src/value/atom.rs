//! A number plus a multiple of up plus a nimber: the values that are held without their options.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigUint;

use super::Dyadic;
use crate::base::{Limit, Limited, Player};

/// The largest nimber whose options are ever listed.
pub const LARGEST_LISTED: u32 = 1 << 16;

#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Atom {
    pub number: Dyadic,
    pub ups: i64,
    pub star: BigUint,
}

impl From<Dyadic> for Atom {
    fn from(number: Dyadic) -> Atom {
        Atom { number, ..Atom::default() }
    }
}

impl Atom {
    pub const ZERO: Atom = Atom { number: Dyadic::ZERO, ups: 0, star: BigUint::ZERO };

    pub fn nimber(star: impl Into<BigUint>) -> Atom {
        Atom { star: star.into(), ..Atom::default() }
    }

    pub fn is_number(&self) -> bool {
        (self.ups, self.star.bits()) == (0, 0)
    }

    pub fn as_nimber(&self) -> Option<&BigUint> {
        Some(&self.star).filter(|_| (self.number, self.ups) == (Dyadic::ZERO, 0))
    }

    pub fn negative(&self) -> Atom {
        Atom { number: -self.number, ups: -self.ups, ..self.clone() }
    }

    pub fn plus(&self, other: &Atom) -> Limited<Atom> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups > i64::MIN).ok_or(Limit::Number)?;
        Ok(Atom { number: self.number.plus(other.number)?, ups, star: &self.star ^ &other.star })
    }

    pub fn at_most(&self, other: &Atom) -> bool {
        match (self.number.cmp(&other.number), other.ups.saturating_sub(self.ups)) {
            (Ordering::Equal, 0) => self.star == other.star,
            (Ordering::Equal, 1) => (&self.star ^ &other.star).bits() != 1,
            (Ordering::Equal, ups) => ups > 0,
            (order, _) => order.is_lt(),
        }
    }

    /// The player's options in the canonical form, in the order that proofs number them.
    pub fn options(&self, player: Player) -> Limited<Vec<Atom>> {
        let toward = if player == Player::Left { 1 } else { -1 };
        let starred = |star: u32| Atom { number: self.number, ups: 0, star: star.into() };
        Ok(match (self.ups * toward, self.star.bits()) {
            (0, 0) if player == Player::Left => {
                self.number.left_option().map(Atom::from).into_iter().collect()
            }
            (0, 0) => (-self.number).left_option().map(|option| Atom::from(-option)).into_iter().collect(),
            (0, _) => match u32::try_from(&self.star) {
                Ok(star @ ..=LARGEST_LISTED) => (0..star).map(starred).collect(),
                _ => return Err(Limit::Moves),
            },
            (1, 1) => vec![starred(0), starred(1)],
            (1.., _) | (-1, 1) => vec![starred(0)],
            _ => vec![self.plus(&Atom { number: Dyadic::ZERO, ups: toward, star: 1u8.into() })?],
        })
    }

    /// How many options Left has, without listing those of a nimber.
    pub fn mobility(&self) -> u32 {
        if self.ups == 0 && !self.is_number() {
            return u32::try_from(&self.star).unwrap_or(u32::MAX);
        }
        self.options(Player::Left).map_or(u32::MAX, |options| options.len() as u32)
    }

    /// The bound on the length of play that the checker uses.
    pub fn longest_play(&self) -> Option<u64> {
        let ups = u128::from(self.ups.unsigned_abs()) + u128::from(self.ups != 0);
        u64::try_from(&self.star + self.number.birthday() + ups).ok()
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&self) -> BigUint {
        // Each move that takes off an up adds a star. The last up leaves a nimber, except in ↑* = {0,*|0}.
        let ups = self.ups.unsigned_abs();
        let nimber = &self.star ^ BigUint::from(ups % 2);
        nimber.max(ups.min(1).into()) + ups + self.number.birthday()
    }
}

/// The plain spelling that proofs use, such as `-1/2^3*2`.
impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        for (symbol, count) in
            [(if self.ups > 0 { '^' } else { 'v' }, &self.ups.unsigned_abs().into()), ('*', &self.star)]
        {
            match count.bits() {
                0 => {}
                1 => write!(f, "{symbol}")?,
                _ => write!(f, "{symbol}{count}")?,
            }
        }
        Ok(())
    }
}
