//! The kinds of value that CGSuite can be asked about.

use super::Recursion;
use crate::base::Player::{Left, Right};
use crate::base::{Limited, Player};
use crate::value::{Algebra, Atom, Dyadic, Value};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Predicate {
    AllSmall,
    Atomic,
    Even,
    EvenTempered,
    Infinitesimal,
    Integer,
    Nimber,
    Number,
    NumberTiny,
    NumberUpStar,
    Numberish,
    Odd,
    OddTempered,
    Uptimal,
    Zero,
}

impl Predicate {
    pub const ALL: &[(Predicate, &str)] = &[
        (Predicate::AllSmall, "IsAllSmall"),
        (Predicate::Atomic, "IsAtomic"),
        (Predicate::Even, "IsEven"),
        (Predicate::EvenTempered, "IsEvenTempered"),
        (Predicate::Infinitesimal, "IsInfinitesimal"),
        (Predicate::Integer, "IsInteger"),
        (Predicate::Nimber, "IsNimber"),
        (Predicate::Number, "IsNumber"),
        (Predicate::NumberTiny, "IsNumberTiny"),
        (Predicate::NumberUpStar, "IsNumberUpStar"),
        (Predicate::Numberish, "IsNumberish"),
        (Predicate::Odd, "IsOdd"),
        (Predicate::OddTempered, "IsOddTempered"),
        (Predicate::Uptimal, "IsUptimal"),
        (Predicate::Zero, "IsZero"),
    ];
}

/// Whether all lines of play in an atom are odd or all are even, if either holds.
type Parity = fn(&Atom) -> Option<bool>;

/// For lines that end at the first number.
fn temper(atom: &Atom) -> Option<bool> {
    (atom.ups == 0 && atom.star.bits() <= 1).then_some(atom.star.bits() == 1)
}

/// For lines that go on to 0.
fn parity(atom: &Atom) -> Option<bool> {
    let (whole, 0) = atom.number.parts() else { return None };
    temper(atom).map(|is_odd| is_odd != (whole % 2 != 0))
}

impl Algebra {
    pub fn satisfies(&mut self, value: Value, predicate: Predicate) -> Limited<bool> {
        Ok(match predicate {
            Predicate::AllSmall => self.is_all_small(value)?,
            Predicate::Atomic => self.atomic_weight(value)?.is_some(),
            Predicate::Even => self.is_odd(&mut Recursion::new(), parity, value)? == Some(false),
            Predicate::EvenTempered => self.is_odd(&mut Recursion::new(), temper, value)? == Some(false),
            Predicate::Infinitesimal => {
                Player::BOTH.map(|player| self.stop(value, player)) == [Dyadic::ZERO; 2]
            }
            Predicate::Integer => self.as_integer(value).is_some(),
            Predicate::Nimber => self.as_atom(value).and_then(Atom::as_nimber).is_some(),
            Predicate::Number => self.is_number(value),
            Predicate::NumberTiny if self.is_atom(value) => self.is_number(value),
            Predicate::NumberTiny => self.is_tiny(value)? || self.is_tiny(value.negative())?,
            Predicate::NumberUpStar => self.is_atom(value),
            Predicate::Numberish => !self.is_hot(value),
            Predicate::Odd => self.is_odd(&mut Recursion::new(), parity, value)? == Some(true),
            Predicate::OddTempered => self.is_odd(&mut Recursion::new(), temper, value)? == Some(true),
            Predicate::Uptimal => self.uptimal(value)?.is_some(),
            Predicate::Zero => value == Value::ZERO,
        })
    }

    fn is_odd(
        &mut self,
        memo: &mut Recursion<Option<bool>>,
        of_atom: Parity,
        value: Value,
    ) -> Limited<Option<bool>> {
        if let Some(atom) = self.as_atom(value) {
            return Ok(of_atom(atom));
        }
        memo.at(self, value, |algebra, memo| {
            let mut common = None;
            for player in Player::BOTH {
                for option in algebra.options(value, player)? {
                    let Some(is_odd) = algebra.is_odd(memo, of_atom, option)? else { return Ok(None) };
                    if *common.get_or_insert(is_odd) != is_odd {
                        return Ok(None);
                    }
                }
            }
            Ok(common.map(|is_odd| !is_odd))
        })
    }

    /// Whether a value is `{x||x|G}` for a number x above the mean of G.
    fn is_tiny(&mut self, value: Value) -> Limited<bool> {
        let [x] = self.options(value, Left)?[..] else { return Ok(false) };
        let [threat] = self.options(value, Right)?[..] else { return Ok(false) };
        let Some(number) = self.as_number(x) else { return Ok(false) };
        let [far] = self.options(threat, Right)?[..] else { return Ok(false) };
        Ok(self.options(threat, Left)?[..] == [x] && self.mast(far)?.0 < number)
    }
}
