//! Temperature, cooling and heating.

use super::operation::Recursion;
use super::{Algebra, Dyadic, Value};
use crate::base::Limited;

impl Algebra {
    /// The temperature, which for a number with denominator d is -1/d.
    pub fn temperature(&mut self, value: Value) -> Limited<Dyadic> {
        match self.as_number(value) {
            Some(number) => Dyadic::new(-1, number.parts().1),
            None => Ok(self.mast(value)?.1),
        }
    }

    /// The game with a tax, above -1, on every move. Past its temperature it is frozen at its mean.
    pub(super) fn cool(&mut self, value: Value, tax: Dyadic) -> Limited<Value> {
        fn cool(
            algebra: &mut Algebra,
            memo: &mut Recursion<Value>,
            value: Value,
            tax: Dyadic,
        ) -> Limited<Value> {
            if tax > algebra.temperature(value)? {
                return algebra.mast(value).and_then(|(mean, _)| algebra.number(mean));
            }
            memo.at(algebra, value, |algebra, memo| {
                let loss = algebra.number(-tax)?;
                let sides = algebra.map_options(value, |algebra, player, option| {
                    cool(algebra, memo, option, tax).and_then(|option| algebra.reward(player, option, loss))
                })?;
                algebra.game(sides)
            })
        }
        if tax == Dyadic::ZERO { Ok(value) } else { cool(self, &mut Recursion::new(), value, tax) }
    }

    /// The game with a bonus for every move that is not made in a number.
    pub(super) fn heat(&mut self, value: Value, bonus: Value) -> Limited<Value> {
        fn heat(
            algebra: &mut Algebra,
            memo: &mut Recursion<Value>,
            value: Value,
            bonus: Value,
        ) -> Limited<Value> {
            if algebra.is_number(value) || bonus == Value::ZERO {
                return Ok(value);
            }
            memo.at(algebra, value, |algebra, memo| {
                let sides = algebra.map_options(value, |algebra, player, option| {
                    heat(algebra, memo, option, bonus)
                        .and_then(|option| algebra.reward(player, option, bonus))
                })?;
                algebra.game(sides)
            })
        }
        heat(self, &mut Recursion::new(), value, bonus)
    }
}
