//! The operations that an expression may name. The checker knows none of them.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::{Algebra, Atom, DEEPEST, Dyadic, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limit, Limited, Player, hashed};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operation {
    AtomicWeight,
    Birthday,
    CanonicalForm,
    Cool,
    Freeze,
    Heat,
    LeftStop,
    Mean,
    Miny,
    OrdinalSum,
    ReducedCanonicalForm,
    RightStop,
    Temperature,
    Tiny,
}

impl Operation {
    /// Each with its name and its number of arguments.
    pub const ALL: [(Operation, &str, usize); 14] = [
        (Operation::AtomicWeight, "AtomicWeight", 1),
        (Operation::Birthday, "Birthday", 1),
        (Operation::CanonicalForm, "CanonicalForm", 1),
        (Operation::Cool, "Cool", 2),
        (Operation::Freeze, "Freeze", 1),
        (Operation::Heat, "Heat", 2),
        (Operation::LeftStop, "LeftStop", 1),
        (Operation::Mean, "Mean", 1),
        (Operation::Miny, "Miny", 1),
        (Operation::OrdinalSum, "OrdinalSum", 2),
        (Operation::ReducedCanonicalForm, "ReducedCanonicalForm", 1),
        (Operation::RightStop, "RightStop", 1),
        (Operation::Temperature, "Temperature", 1),
        (Operation::Tiny, "Tiny", 1),
    ];

    pub fn name(self) -> &'static str {
        Operation::ALL[self as usize].1
    }

    pub fn arguments(self) -> usize {
        Operation::ALL[self as usize].2
    }
}

/// A function of values that is defined by recursion on their options, with what it has found so far.
pub(super) struct Recursion<T> {
    known: HashMap<Value, T>,
    depth: u32,
}

impl<T: Clone> Recursion<T> {
    pub fn new() -> Self {
        Recursion { known: HashMap::default(), depth: 0 }
    }

    pub fn at(
        &mut self,
        algebra: &mut Algebra,
        value: Value,
        define: impl FnOnce(&mut Algebra, &mut Self) -> Limited<T>,
    ) -> Limited<T> {
        if let Some(known) = self.known.get(&value) {
            return Ok(known.clone());
        }
        if self.depth > DEEPEST {
            return Err(Limit::Depth);
        }
        algebra.meter.charge(hashed::<(Value, T)>())?;
        self.depth += 1;
        let result = define(algebra, self)?;
        self.depth -= 1;
        self.known.insert(value, result.clone());
        Ok(result)
    }
}

impl Algebra {
    pub fn number(&mut self, number: Dyadic) -> Limited<Value> {
        self.atom(number.into())
    }

    pub fn as_number(&self, value: Value) -> Option<Dyadic> {
        self.as_atom(value).filter(|atom| atom.is_number()).map(|atom| atom.number)
    }

    pub fn subtract(&mut self, g: Value, h: Value) -> Limited<Value> {
        self.add(g, h.negative())
    }

    /// Each player's options, each changed by `change`.
    pub(super) fn map_options(
        &mut self,
        value: Value,
        mut change: impl FnMut(&mut Algebra, Player, Value) -> Limited<Value>,
    ) -> Limited<[Options; 2]> {
        let mut sides = [self.options(value, Left)?, self.options(value, Right)?];
        for player in Player::BOTH {
            for option in &mut sides[player as usize] {
                *option = change(self, player, *option)?;
            }
        }
        Ok(sides)
    }

    /// The game after the player gains `bonus`.
    pub(super) fn reward(&mut self, player: Player, value: Value, bonus: Value) -> Limited<Value> {
        if player == Left { self.add(value, bonus) } else { self.subtract(value, bonus) }
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&mut self, value: Value) -> Limited<BigUint> {
        fn birthday(algebra: &mut Algebra, memo: &mut Recursion<BigUint>, value: Value) -> Limited<BigUint> {
            if let Some(atom) = algebra.as_atom(value) {
                return Ok(atom.birthday());
            }
            memo.at(algebra, value, |algebra, memo| {
                let options = [algebra.options(value, Left)?, algebra.options(value, Right)?];
                let mut latest = BigUint::ZERO;
                for &option in options.iter().flatten() {
                    latest = latest.max(birthday(algebra, memo, option)?);
                }
                Ok(latest + 1u8)
            })
        }
        birthday(self, &mut Recursion::new(), value)
    }

    /// What the moves of both players gain for them, leaving out gains that are less than others.
    pub fn incentives(&mut self, value: Value) -> Limited<Options> {
        let gains = self.map_options(value, |algebra, player, option| match player {
            Left => algebra.subtract(option, value),
            Right => algebra.subtract(value, option),
        })?;
        let mut gains = gains.into_iter().flatten().collect();
        self.drop_dominated(Left, &mut gains)?;
        Ok(gains)
    }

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
    fn canonical_ordinal_sum(&mut self, base: Value, branch: Value) -> Limited<Value> {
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
                let base = [self.options(base, Left)?, self.options(base, Right)?];
                self.ordinal_sum(&base, branch)
            }
        }
    }

    /// The result of an operation, or why there is none. `h` is the second argument, if it takes one.
    pub fn apply(
        &mut self,
        operation: Operation,
        g: Value,
        h: Value,
    ) -> Limited<Result<Value, &'static str>> {
        Ok(Ok(match operation {
            Operation::AtomicWeight => {
                return Ok(self.atomic_weight(g)?.ok_or("this game has no atomic weight"));
            }
            Operation::Birthday => {
                let day = i128::try_from(self.birthday(g)?).map_err(|_| Limit::Number)?;
                self.number(Dyadic::new(day, 0)?)?
            }
            Operation::CanonicalForm => g,
            Operation::Cool => match self.as_number(h).filter(|&tax| tax > -Dyadic::ONE) {
                Some(tax) => self.cool(g, tax)?,
                None => return Ok(Err("a game is cooled by a number greater than -1")),
            },
            Operation::Freeze if self.is_number(g) => g,
            Operation::Freeze => self.temperature(g).and_then(|tax| self.cool(g, tax))?,
            Operation::Heat => self.heat(g, h)?,
            Operation::LeftStop => self.number(self.stop(g, Left))?,
            Operation::Mean => self.mast(g).and_then(|(mean, _)| self.number(mean))?,
            Operation::Miny | Operation::Tiny => {
                let one = |value| Options::from_slice(&[value]);
                let threat = self.game([one(Value::ZERO), one(g.negative())])?;
                let tiny = self.game([one(Value::ZERO), one(threat)])?;
                if operation == Operation::Tiny { tiny } else { tiny.negative() }
            }
            Operation::OrdinalSum => self.canonical_ordinal_sum(g, h)?,
            Operation::ReducedCanonicalForm => self.reduced(g)?,
            Operation::RightStop => self.number(self.stop(g, Right))?,
            Operation::Temperature => self.temperature(g).and_then(|tax| self.number(tax))?,
        }))
    }
}
