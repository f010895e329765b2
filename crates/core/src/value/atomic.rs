//! Atomic weight: the w for which a game is w·↑, as far as anybody can tell beside a remote star.
//!
//! The two-ahead rule gives the weight of every all-small game. For any other infinitesimal it gives only a
//! candidate, which is then tested against the definition: G - w·↑ lies between ↓ and ↑, each with a remote star.

use num_bigint::BigUint;

use super::operation::Recursion;
use super::{Algebra, Atom, Dyadic, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limited, Player, hashed};

/// The largest nimber in a game's atoms, and whether their numbers are all 0.
type Survey = (BigUint, bool);

/// The search weighs no game that holds a larger nimber: comparing with a remote star lists its options.
const LARGEST_WEIGHED_STAR: u32 = 255;

impl Algebra {
    /// The atomic weight of an all-small game, for the search.
    pub fn all_small_weight(&mut self, value: Value) -> Limited<Option<Value>> {
        if let Some(&known) = self.weights.get(&value) {
            return Ok(known);
        }
        let weight = match self.as_atom(value) {
            _ if Player::BOTH.iter().any(|&player| self.stop(value, player) != Dyadic::ZERO) => None,
            Some(atom) => Some(self.number(Dyadic::new(atom.ups.into(), 0)?)?),
            None => match self.survey(&mut Recursion::new(), value)? {
                (star, true) if star <= LARGEST_WEIGHED_STAR.into() => {
                    let remote = self.atom(remote_star(star, 0))?;
                    Some(self.two_ahead(&mut Recursion::new(), remote, value)?)
                }
                _ => None,
            },
        };
        self.meter.charge(hashed::<(Value, Option<Value>)>())?;
        self.weights.insert(value, weight);
        Ok(weight)
    }

    pub fn atomic_weight(&mut self, value: Value) -> Limited<Option<Value>> {
        if Player::BOTH.iter().any(|&player| self.stop(value, player) != Dyadic::ZERO) {
            return Ok(None);
        }
        let (star, all_small) = self.survey(&mut Recursion::new(), value)?;
        let remote = self.atom(remote_star(star, 0))?;
        let weight = self.two_ahead(&mut Recursion::new(), remote, value)?;
        if all_small {
            return Ok(Some(weight));
        }
        let up = self.atom(Atom { ups: 1, ..Atom::ZERO })?;
        let ups = self.norton_product(weight, up)?;
        let error = self.subtract(value, ups)?;
        let (star, _) = self.survey(&mut Recursion::new(), error)?;
        let bound = self.atom(remote_star(star, 1))?;
        Ok((self.at_most(error, bound)? && self.at_most(bound.negative(), error)?).then_some(weight))
    }

    /// Whether both players can move in every follower but 0.
    pub fn is_all_small(&mut self, value: Value) -> Limited<bool> {
        Ok(self.survey(&mut Recursion::new(), value)?.1)
    }

    fn survey(&mut self, memo: &mut Recursion<Survey>, value: Value) -> Limited<Survey> {
        if let Some(atom) = self.as_atom(value) {
            return Ok((atom.star.clone(), atom.number == Dyadic::ZERO));
        }
        memo.at(self, value, |algebra, memo| {
            let options = [algebra.options(value, Left)?, algebra.options(value, Right)?];
            options.iter().flatten().try_fold((BigUint::ZERO, true), |(star, all_small), &option| {
                algebra.survey(memo, option).map(|its| (star.max(its.0), all_small && its.1))
            })
        })
    }

    fn two_ahead(&mut self, memo: &mut Recursion<Value>, remote: Value, value: Value) -> Limited<Value> {
        if let Some(atom) = self.as_atom(value) {
            return self.number(Dyadic::new(atom.ups.into(), 0)?);
        }
        if let Some(&Some(weight)) = self.weights.get(&value) {
            return Ok(weight);
        }
        memo.at(self, value, |algebra, memo| {
            let toll = algebra.number(Dyadic::new(-2, 0)?)?;
            let [left, right] = algebra.map_options(value, |algebra, player, option| {
                algebra
                    .two_ahead(memo, remote, option)
                    .and_then(|weight| algebra.reward(player, weight, toll))
            })?;
            let weight = algebra.game([left.clone(), right.clone()])?;
            if algebra.as_integer(weight).is_none() {
                Ok(weight)
            } else if algebra.at_most(remote, value)? {
                algebra.largest_integer_not_above(&right)
            } else if algebra.at_most(value, remote)? {
                let mirrored = left.iter().map(|&option| option.negative()).collect();
                algebra.largest_integer_not_above(&mirrored).map(|weight| weight.negative())
            } else {
                Ok(Value::ZERO)
            }
        })
    }

    /// The largest integer that is less than, or confused with, each of some games.
    fn largest_integer_not_above(&mut self, games: &Options) -> Limited<Value> {
        let mut largest = i128::MAX;
        for &game in games {
            let (numerator, exponent) = self.stop(game, Left).parts();
            let floor = numerator >> exponent;
            let candidate = self.number(Dyadic::new(floor, 0)?)?;
            largest = largest.min(floor - i128::from(self.at_most(game, candidate)?));
        }
        self.number(Dyadic::new(largest, 0)?)
    }
}

/// Some ups, and a star that is remote for games whose atoms hold no star above `largest`.
fn remote_star(largest: BigUint, ups: i64) -> Atom {
    Atom { ups, ..Atom::nimber((largest | BigUint::from(1u8)) + 1u8) }
}
