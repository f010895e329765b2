//! Uptimals: a number plus a nimber plus whole multiples of the powers of up (McKay 2011).
//!
//! If the last multiple, that of the kth power, is positive, Right has one option, and it is less by `^[k]*`. So an
//! expansion is found from that of the option, and is right because the difference is worked out.

use std::fmt;

use super::Recursion;
use crate::base::Player::{Left, Right};
use crate::base::{Limit, Limited};
use crate::value::{Algebra, Atom, Value};

/// It prints as `1/2*.21-`: the number and the nimber, and a digit for each power. A minus sign follows its digit.
#[derive(Clone, Debug)]
pub struct Uptimal {
    /// It has no ups.
    base: Atom,
    digits: Vec<i64>,
}

impl Uptimal {
    /// This plus the first `count` powers and a star.
    fn plus_powers(mut self, count: usize) -> Limited<Uptimal> {
        self.digits.resize(self.digits.len().max(count), 0);
        for digit in &mut self.digits[..count] {
            *digit = digit.checked_add(1).ok_or(Limit::Number)?;
        }
        self.base = self.base.plus(&Atom::nimber(1u8))?;
        Ok(self)
    }

    fn negative(self) -> Uptimal {
        Uptimal { base: self.base.negative(), digits: self.digits.iter().map(|digit| -digit).collect() }
    }
}

impl Algebra {
    pub fn uptimal(&mut self, value: Value) -> Limited<Option<Uptimal>> {
        if self.is_hot(value) {
            return Ok(None);
        }
        self.expansion(&mut Recursion::new(), value)
    }

    fn expansion(&mut self, memo: &mut Recursion<Option<Uptimal>>, value: Value) -> Limited<Option<Uptimal>> {
        if let Some(atom) = self.as_atom(value) {
            return Ok(Some(Uptimal { base: Atom { ups: 0, ..atom.clone() }, digits: vec![atom.ups] }));
        }
        memo.at(self, value, |algebra, memo| {
            if let Some(uptimal) = algebra.expansion_by_right(memo, value)? {
                return Ok(Some(uptimal));
            }
            Ok(algebra.expansion_by_right(memo, value.negative())?.map(Uptimal::negative))
        })
    }

    fn expansion_by_right(
        &mut self,
        memo: &mut Recursion<Option<Uptimal>>,
        value: Value,
    ) -> Limited<Option<Uptimal>> {
        let [option] = self.options(value, Right)?[..] else { return Ok(None) };
        let Some(less) = self.expansion(memo, option)? else { return Ok(None) };
        let difference = self.subtract(value, option)?;
        self.powers_with_star(difference)?.map(|count| less.plus_powers(count)).transpose()
    }

    /// The k for which a value is `^[k]*`, which is `{0,^[k-1]*|0}`.
    fn powers_with_star(&mut self, mut value: Value) -> Limited<Option<usize>> {
        let star = self.atom(Atom::nimber(1u8))?;
        let mut count = 0;
        while value != star {
            let left = self.options(value, Left)?;
            let right = self.options(value, Right)?;
            match (&left[..], &right[..]) {
                (&[Value::ZERO, less] | &[less, Value::ZERO], [Value::ZERO]) => value = less,
                _ => return Ok(None),
            }
            count += 1;
        }
        Ok(Some(count))
    }
}

impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.", self.base)?;
        let length = self.digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1;
        for digit in &self.digits[..length] {
            let size = digit.unsigned_abs();
            let sign = if *digit < 0 { "-" } else { "" };
            if size < 10 { write!(f, "{size}{sign}")? } else { write!(f, "({size}){sign}")? }
        }
        Ok(())
    }
}
