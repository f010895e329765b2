//! **Two ahead** (normal play; Siegel, *Combinatorial Game Theory*, II.7). Left wins a sum of all-small games
//! whoever starts if its atomic weight is at least 2, and wins it moving first unless that is at most 0.
//!
//! Atomic weight keeps sums and order, so G ≤ 0 has a weight of at most 0. A game of weight w exceeds
//! (w - 1)·↑ plus a remote star, which is positive for w ≥ 2.
//!
//! The weight of n·↑ + *k is n. That of any other G is {weight(GL) - 2 | weight(GR) + 2}, unless this is an
//! integer. Then it is the largest integer that is not at least any of those right options if G exceeds a remote
//! star, the mirror image of that if G is below one, and otherwise 0. A star is remote if no follower equals it.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::Lemma;
use super::arithmetic::{Arithmetic, Value};
use crate::Checked;
use crate::kernel::atom::{Atom, Number, ONE};
use crate::kernel::{Goal, Judge};

/// For each all-small value, its atomic weight and a star that is remote for it.
pub type Weights = HashMap<Value, (Value, BigUint)>;

fn integer(arithmetic: &mut Arithmetic, count: i128) -> Checked<Value> {
    arithmetic.atom(Atom { number: Number::fraction(count, 1)?, ..Atom::default() })
}

/// The largest integer that is not at least any of these games.
fn largest_short_of(arithmetic: &mut Arithmetic, games: &[Value]) -> Checked<Value> {
    let mut largest = i128::MAX;
    for &game in games {
        let floor = arithmetic.stops(game)[0].div_euclid(ONE);
        let candidate = integer(arithmetic, floor)?;
        largest = largest.min(floor - i128::from(arithmetic.at_most(game, candidate)?));
    }
    integer(arithmetic, largest)
}

fn weigh(weights: &mut Weights, arithmetic: &mut Arithmetic, value: Value) -> Checked<(Value, BigUint)> {
    if let Some(known) = weights.get(&value) {
        return Ok(known.clone());
    }
    if let Some(atom) = arithmetic.as_atom(value).cloned() {
        ensure!(atom.number.0 == 0, "a summand is not all-small");
        return Ok((integer(arithmetic, atom.ups.into())?, (atom.star | BigUint::from(1u8)) + 1u8));
    }
    let (mut sides, mut remote) = ([Vec::new(), Vec::new()], BigUint::ZERO);
    for (side, toll) in [-2, 2].into_iter().enumerate() {
        let toll = integer(arithmetic, toll)?;
        for &option in arithmetic.options(value, side)?.iter() {
            let (weight, star) = weigh(weights, arithmetic, option)?;
            sides[side].push(arithmetic.sum(weight, toll)?);
            remote = remote.max(star);
        }
    }
    let mut weight = arithmetic.simplest(sides.clone())?;
    if arithmetic.as_atom(weight).is_some_and(|atom| atom.is_number() && atom.number.0 % ONE == 0) {
        let star = arithmetic.atom(Atom::nimber(remote.clone()))?;
        weight = if arithmetic.at_most(star, value)? {
            largest_short_of(arithmetic, &sides[1])?
        } else if arithmetic.at_most(value, star)? {
            let mirrored: Vec<Value> = sides[0].iter().map(|&option| arithmetic.negative(option)).collect();
            largest_short_of(arithmetic, &mirrored).map(|weight| arithmetic.negative(weight))?
        } else {
            integer(arithmetic, 0)?
        };
    }
    Ok(weights.entry(value).or_insert((weight, remote)).clone())
}

impl Judge<'_> {
    pub fn won_by_weight(&mut self, goal: &Goal) -> Checked {
        self.allow(Lemma::TwoAhead)?;
        let [values, _] = self.uncancelled([&self.games.normal(&goal.sum), &[]])?;
        let (weights, arithmetic) = (&mut self.values.weights, &mut self.values.arithmetic);
        let each = values.into_iter().map(|value| Ok(weigh(weights, arithmetic, value)?.0));
        let total = each.collect::<Checked<_>>().and_then(|each| arithmetic.total(each))?;
        let bar = integer(arithmetic, if goal.first { 0 } else { 2 })?;
        let won =
            if goal.first { !arithmetic.at_most(total, bar)? } else { arithmetic.at_most(bar, total)? };
        ensure!(won, "the atomic weight is too low to decide the game");
        Ok(())
    }
}
