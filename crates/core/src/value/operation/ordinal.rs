//! Ordinal sums, their inverse, and the powers that are defined by them.

use super::{Partial, Recursion};
use crate::base::Player::{Left, Right};
use crate::base::{Limited, Player};
use crate::value::{Algebra, Atom, Dyadic, Options, Value};

/// The options of a base are compared with each other, but not followed.
const LARGEST_BASE: u32 = 4096;

impl Algebra {
    /// `G:H`, where a move in G wipes out H. It depends on the options of G, not only on its value.
    pub fn ordinal_sum(&mut self, base: &[Options; 2], branch: Value) -> Limited<Value> {
        fn sum(
            algebra: &mut Algebra,
            memo: &mut Recursion<Value>,
            base: &[Options; 2],
            branch: Value,
        ) -> Limited<Value> {
            memo.at(algebra, branch, |algebra, memo| {
                let mut sides =
                    algebra.map_options(branch, |algebra, _, option| sum(algebra, memo, base, option))?;
                sides.iter_mut().zip(base).for_each(|(side, options)| side.extend_from_slice(options));
                algebra.game(sides)
            })
        }
        sum(self, &mut Recursion::new(), base, branch)
    }

    /// The ordinal sum on a canonical form. Stalks of one colour only grow longer.
    pub fn canonical_ordinal_sum(&mut self, base: Value, branch: Value) -> Limited<Value> {
        let colour = |atom: &Atom| match atom.number.parts() {
            _ if atom.as_nimber().is_some() => Some(0),
            (whole, 0) if atom.is_number() => Some(whole.signum()),
            _ => None,
        };
        match [base, branch].map(|value| self.as_atom(value).and_then(|atom| Some((colour(atom)?, atom)))) {
            _ if base == Value::ZERO => Ok(branch),
            [Some((0, g)), Some((0, h))] => self.atom(Atom::nimber(&g.star + &h.star)),
            [Some((ours, _)), Some((theirs, _))] if ours == theirs => self.add(base, branch),
            _ => {
                self.refuse_nimber_above(LARGEST_BASE, base)?;
                let base = [self.options(base, Left)?, self.options(base, Right)?];
                self.ordinal_sum(&base, branch)
            }
        }
    }

    /// The X for which `base : X` is the value, if there is one.
    pub(super) fn subordinate(&mut self, value: Value, base: Value) -> Limited<Option<Value>> {
        let branch = match self.as_atom(value).zip(self.as_atom(base)) {
            _ if base == Value::ZERO => value,
            Some((whole, part)) if whole.as_nimber() >= part.as_nimber() && part.as_nimber().is_some() => {
                self.atom(Atom::nimber(&whole.star - &part.star))?
            }
            _ => match self.as_integer(value).zip(self.as_integer(base)) {
                Some((whole, part)) if whole / part > 0 => self.subtract(value, base)?,
                _ => {
                    let options = [self.options(base, Left)?, self.options(base, Right)?];
                    self.without_options(&mut Recursion::new(), &options, value)?
                }
            },
        };
        Ok((self.canonical_ordinal_sum(base, branch)? == value).then_some(branch))
    }

    /// The game in which nobody may move to those of their options that are listed.
    fn without_options(
        &mut self,
        memo: &mut Recursion<Value>,
        listed: &[Options; 2],
        value: Value,
    ) -> Limited<Value> {
        memo.at(self, value, |algebra, memo| {
            let mut sides: [Options; 2] = Default::default();
            for player in Player::BOTH {
                for option in algebra.options(value, player)? {
                    if !listed[player as usize].contains(&option) {
                        sides[player as usize].push(algebra.without_options(memo, listed, option)?);
                    }
                }
            }
            algebra.game(sides)
        })
    }

    /// The sum of the powers of a game up to a number x: it is `G : y`, where `1 : y` is x.
    pub(super) fn sum_of_powers(&mut self, base: Value, exponent: Value) -> Partial<Value> {
        const WRONG: &str = "the exponent of PowTo is a number, 0 or more";
        if exponent == Value::ZERO {
            return Ok(Ok(Value::ZERO));
        }
        if self.as_number(exponent).is_none_or(|number| number < Dyadic::ZERO) {
            return Ok(Err(WRONG));
        }
        let one = self.number(Dyadic::ONE)?;
        let Some(branch) = self.subordinate(exponent, one)? else { return Ok(Err(WRONG)) };
        self.canonical_ordinal_sum(base, branch).map(Ok)
    }

    /// The power x of `{0|H}`: it is `{0|H - S}`, where S is the sum of the powers up to x - 1.
    pub(super) fn power(&mut self, base: Value, exponent: Value) -> Partial<Value> {
        let left = self.options(base, Left)?;
        let right = self.options(base, Right)?;
        let ([Value::ZERO], &[answer]) = (&left[..], &right[..]) else {
            return Ok(Err("the base of Pow has the canonical form {0|H}"));
        };
        let one = self.number(Dyadic::ONE)?;
        let less = self.subtract(exponent, one)?;
        let Ok(sum) = self.sum_of_powers(base, less)? else {
            return Ok(Err("the exponent of Pow is a number, 1 or more"));
        };
        let answer = self.subtract(answer, sum)?;
        self.game([left, Options::from_slice(&[answer])]).map(Ok)
    }
}
