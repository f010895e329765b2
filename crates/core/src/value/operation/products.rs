//! The products of Conway and of Norton, nim products, and overheating.

use foldhash::HashMap;

use super::{LARGEST_OPERAND, Partial, Recursion};
use crate::base::{Limit, Limited, Player, hashed};
use crate::value::{Algebra, Atom, DEEPEST, Options, Value};

impl Algebra {
    /// The sum of so many copies.
    pub fn copies(&mut self, count: i128, unit: Value) -> Limited<Value> {
        let unit = if count < 0 { unit.negative() } else { unit };
        let count = count.unsigned_abs();
        let mut total = Value::ZERO;
        for bit in (0..u128::BITS - count.leading_zeros()).rev() {
            total = self.add(total, total)?;
            if count >> bit & 1 == 1 {
                total = self.add(total, unit)?;
            }
        }
        Ok(total)
    }

    /// The game in which an integer n is n copies of `unit`, and any other move earns the mover's choice of `bonuses`.
    pub(super) fn overheat(&mut self, value: Value, unit: Value, bonuses: &[Value]) -> Limited<Value> {
        self.overheat_with(&mut Recursion::new(), value, unit, bonuses)
    }

    fn overheat_with(
        &mut self,
        memo: &mut Recursion<Value>,
        value: Value,
        unit: Value,
        bonuses: &[Value],
    ) -> Limited<Value> {
        if let Some(count) = self.as_integer(value) {
            return self.copies(count, unit);
        }
        memo.at(self, value, |algebra, memo| {
            let mut sides: [Options; 2] = Default::default();
            for player in Player::BOTH {
                for option in algebra.options(value, player)? {
                    let heated = algebra.overheat_with(memo, option, unit, bonuses)?;
                    for &bonus in bonuses {
                        sides[player as usize].push(algebra.reward(player, heated, bonus)?);
                    }
                }
            }
            algebra.game(sides)
        })
    }

    /// Overheating from the unit to the unit plus each of its incentives.
    pub(crate) fn norton_product(&mut self, value: Value, unit: Value) -> Limited<Value> {
        if let Some(count) = self.as_integer(value) {
            return self.copies(count, unit);
        }
        self.refuse_nimber_above(LARGEST_OPERAND, unit)?;
        let mut bonuses = self.incentives(unit, &Player::BOTH)?;
        for bonus in &mut bonuses {
            *bonus = self.add(unit, *bonus)?;
        }
        self.overheat(value, unit, &bonuses)
    }

    /// Conway's product of the two canonical forms.
    pub(super) fn conway_product(&mut self, g: Value, h: Value) -> Limited<Value> {
        self.product(&mut HashMap::default(), [g, h], 0)
    }

    fn product(
        &mut self,
        known: &mut HashMap<[Value; 2], Value>,
        [g, h]: [Value; 2],
        depth: u32,
    ) -> Limited<Value> {
        if let Some(product) = self.product_by_formula(g, h)?.or_else(|| known.get(&[g, h]).copied()) {
            return Ok(product);
        }
        if depth > DEEPEST {
            return Err(Limit::Depth);
        }
        self.refuse_nimber_above(LARGEST_OPERAND, g)?;
        self.refuse_nimber_above(LARGEST_OPERAND, h)?;
        let mut sides: [Options; 2] = Default::default();
        for (in_g, in_h) in itertools::iproduct!(Player::BOTH, Player::BOTH) {
            let h_options = self.options(h, in_h)?;
            for (g_option, &h_option) in itertools::iproduct!(self.options(g, in_g)?, &h_options) {
                let first = self.product(known, [g_option, h], depth + 1)?;
                let second = self.product(known, [g, h_option], depth + 1)?;
                let both = self.product(known, [g_option, h_option], depth + 1)?;
                let option = self.total(Options::from_slice(&[first, second, both.negative()]))?;
                let side = &mut sides[usize::from(in_g != in_h)];
                if !side.contains(&option) {
                    side.push(option);
                }
                self.meter.tick()?;
            }
        }
        let product = self.game(sides)?;
        self.meter.charge(hashed::<([Value; 2], Value)>())?;
        known.insert([g, h], product);
        Ok(product)
    }

    /// The product of two numbers or two nimbers, or of an integer and any game.
    fn product_by_formula(&mut self, g: Value, h: Value) -> Limited<Option<Value>> {
        if let Some((x, y)) = self.as_number(g).zip(self.as_number(h)) {
            return self.number(x.times(y)?).map(Some);
        }
        for (count, game) in [(g, h), (h, g)] {
            if let Some(count) = self.as_integer(count) {
                return self.copies(count, game).map(Some);
            }
        }
        let Some((m, n)) = self.as_heap(g).zip(self.as_heap(h)) else { return Ok(None) };
        self.atom(Atom::nimber(nim_times(m, n))).map(Some)
    }

    fn as_heap(&self, value: Value) -> Option<u128> {
        self.as_atom(value)?.as_nimber()?.try_into().ok()
    }

    /// The product of two nimbers, or of two whole numbers that stand for nimbers.
    pub(super) fn nim_product(&mut self, g: Value, h: Value) -> Partial<Value> {
        if let Some((m, n)) = self.as_heap(g).zip(self.as_heap(h)) {
            return self.atom(Atom::nimber(nim_times(m, n))).map(Ok);
        }
        let [m, n] = [g, h].map(|value| u64::try_from(self.as_integer(value)?).ok());
        match m.zip(n) {
            // The nimbers below 2^64 are a field.
            Some((m, n)) => self.integer(nim_times(m.into(), n.into()) as i128).map(Ok),
            None => Ok(Err("a nim product is of two whole numbers, or of two nimbers below 2^128")),
        }
    }
}

/// Each factor is split at a Fermat power F, which multiplies smaller nimbers as it does numbers, and whose square is
/// F + F/2.
fn nim_times(m: u128, n: u128) -> u128 {
    if m < 2 || n < 2 {
        return m * n;
    }
    let half = 1 << (m | n).ilog2().ilog2();
    let split = |number: u128| (number >> half, number & ((1 << half) - 1));
    let (m_high, m_low) = split(m);
    let (n_high, n_low) = split(n);
    let lows = nim_times(m_low, n_low);
    let highs = nim_times(m_high, n_high);
    let upper = nim_times(m_high ^ m_low, n_high ^ n_low) ^ lows;
    (upper << half) ^ lows ^ nim_times(highs, 1 << (half - 1))
}
