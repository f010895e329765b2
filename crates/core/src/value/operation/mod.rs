//! The operations that an expression may name, under CGSuite's names.

mod followers;
mod ordinal;
mod predicate;
mod products;
mod uptimal;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::{Algebra, DEEPEST, Dyadic, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limit, Limited, Player, hashed};
pub use followers::{MOST_FOLLOWERS, TOO_MANY_FOLLOWERS};
pub use predicate::Predicate;
pub use uptimal::Uptimal;

/// The largest nimber into which an operation follows every move. That takes time cubic in its size.
const LARGEST_OPERAND: u32 = 256;

/// A result, or why the arguments have none.
pub type Partial<T> = Limited<Result<T, &'static str>>;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operation {
    AtomicWeight,
    Birthday,
    CanonicalForm,
    Companion,
    ConwayProduct,
    Cool,
    FollowerCount,
    Freeze,
    Heat,
    LeftStop,
    Mean,
    Miny,
    NimProduct,
    NortonProduct,
    OrdinalSum,
    Overheat,
    Pow,
    PowTo,
    ReducedCanonicalForm,
    RightStop,
    StopCount,
    Subordinate,
    Temperature,
    Tiny,
}

impl Operation {
    /// Each with its name and its number of arguments.
    pub const ALL: &[(Operation, &str, usize)] = &[
        (Operation::AtomicWeight, "AtomicWeight", 1),
        (Operation::Birthday, "Birthday", 1),
        (Operation::CanonicalForm, "CanonicalForm", 1),
        (Operation::Companion, "Companion", 1),
        (Operation::ConwayProduct, "ConwayProduct", 2),
        (Operation::Cool, "Cool", 2),
        (Operation::FollowerCount, "FollowerCount", 1),
        (Operation::Freeze, "Freeze", 1),
        (Operation::Heat, "Heat", 2),
        (Operation::LeftStop, "LeftStop", 1),
        (Operation::Mean, "Mean", 1),
        (Operation::Miny, "Miny", 1),
        (Operation::NimProduct, "NimProduct", 2),
        (Operation::NortonProduct, "NortonProduct", 2),
        (Operation::OrdinalSum, "OrdinalSum", 2),
        (Operation::Overheat, "Overheat", 3),
        (Operation::Pow, "Pow", 2),
        (Operation::PowTo, "PowTo", 2),
        (Operation::ReducedCanonicalForm, "ReducedCanonicalForm", 1),
        (Operation::RightStop, "RightStop", 1),
        (Operation::StopCount, "StopCount", 1),
        (Operation::Subordinate, "Subordinate", 2),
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
        algebra.refuse_nimber_above(LARGEST_OPERAND, value)?;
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

    fn refuse_nimber_above(&self, largest: u32, value: Value) -> Limited<()> {
        match self.as_atom(value) {
            Some(atom) if atom.star > largest.into() => Err(Limit::Operand),
            _ => Ok(()),
        }
    }

    pub fn integer(&mut self, integer: i128) -> Limited<Value> {
        self.number(Dyadic::new(integer, 0)?)
    }

    pub fn as_integer(&self, value: Value) -> Option<i128> {
        self.as_number(value).map(Dyadic::parts).filter(|parts| parts.1 == 0).map(|parts| parts.0)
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

    /// What the moves of these players gain for them, leaving out gains that are less than others.
    pub fn incentives(&mut self, value: Value, players: &[Player]) -> Limited<Options> {
        let mut gains = Options::new();
        for &player in players {
            for option in self.options(value, player)? {
                let change = self.subtract(option, value)?;
                gains.push(if player == Left { change } else { change.negative() });
            }
        }
        self.drop_dominated(Left, &mut gains)?;
        Ok(gains)
    }

    /// The result of an operation on as many arguments as it takes.
    pub fn apply(&mut self, operation: Operation, arguments: &[Value]) -> Partial<Value> {
        let g = arguments[0];
        let h = arguments[arguments.len() - 1];
        Ok(Ok(match operation {
            Operation::AtomicWeight => {
                return Ok(self.atomic_weight(g)?.ok_or("this game has no atomic weight"));
            }
            Operation::Birthday => {
                let day = i128::try_from(self.birthday(g)?).map_err(|_| Limit::Number)?;
                self.integer(day)?
            }
            Operation::CanonicalForm => g,
            Operation::Companion => self.companion(&mut Recursion::new(), g)?,
            Operation::ConwayProduct => self.conway_product(g, h)?,
            Operation::FollowerCount => match self.followers(g)? {
                Some(followers) => self.integer(followers.len() as i128)?,
                None => return Ok(Err(TOO_MANY_FOLLOWERS)),
            },
            Operation::NimProduct => return self.nim_product(g, h),
            Operation::NortonProduct => self.norton_product(g, h)?,
            Operation::Overheat => self.overheat(g, arguments[1], &[h])?,
            Operation::Pow => return self.power(g, h),
            Operation::PowTo => return self.sum_of_powers(g, h),
            Operation::StopCount => {
                let count = self.stop_count(&mut Recursion::new(), g)?;
                self.integer(count)?
            }
            Operation::Subordinate => {
                return Ok(self.subordinate(g, h)?.ok_or("this game is no ordinal sum on that base"));
            }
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
