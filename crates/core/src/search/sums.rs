//! Simplifying sums, and deciding those whose parts all have values.

use super::{Finding, PartId, Search, Sum};
use crate::base::Limited;
use crate::proof::{Leaf, Reason};
use crate::value::{Dyadic, Options, Value};

/// Two values are added only if the product of their sizes is at most this.
const BULKIEST_SUM: u64 = 1000;

/// The values of a sorted sum, if it has no other parts. Those would come first.
pub(super) fn values_of(sum: &[PartId]) -> Option<Options> {
    let all = sum.first().is_none_or(|part| part.as_value().is_some());
    all.then(|| sum.iter().map(|part| part.as_value()).collect()).flatten()
}

impl Search {
    /// The normal form of a normal sum (in any order) with some parts added.
    pub fn combine(&mut self, mut sum: Sum, added: Sum) -> Limited<Sum> {
        if self.algebraic && added.iter().filter(|part| part.as_value().is_none()).count() > 1 {
            self.value_smaller_regions(&added)?;
        }
        for part in added {
            if !self.algebraic {
                sum.push(part);
            } else if self.parts.is_small(part) {
                let value = self.parts.value(part)?;
                self.add_value(&mut sum, value)?;
            } else {
                self.add_or_cancel(&mut sum, part);
            }
        }
        sum.sort_unstable();
        Ok(sum)
    }

    pub(super) fn add_or_cancel(&self, sum: &mut Sum, part: PartId) {
        let opposite = part.negative();
        match sum.iter().position(|&other| other == opposite) {
            Some(index) => drop(sum.swap_remove(index)),
            None => sum.push(part),
        }
    }

    /// Values that are not hot are added up while that is cheap. Hot ones stay apart: their sums are large,
    /// and their means decide most positions without them.
    fn add_value(&mut self, sum: &mut Sum, mut value: Value) -> Limited<()> {
        let mut index = if self.parts.algebra.is_hot(value) { sum.len() } else { 0 };
        while value != Value::ZERO && index < sum.len() {
            match sum[index].as_value().filter(|&other| self.adds_cheaply(value, other)) {
                Some(other) => {
                    value = self.parts.algebra.add(value, other)?;
                    sum.swap_remove(index);
                    index = 0;
                }
                None => index += 1,
            }
        }
        if value != Value::ZERO {
            self.add_or_cancel(sum, PartId::of_value(value));
        }
        Ok(())
    }

    /// Whether a value that is not hot is worth adding to another.
    fn adds_cheaply(&self, g: Value, h: Value) -> bool {
        let algebra = &self.parts.algebra;
        let bulk = |value| match algebra.as_atom(value) {
            Some(atom) => {
                u64::try_from(&atom.star).unwrap_or(u64::MAX).saturating_add(atom.ups.unsigned_abs()).max(1)
            }
            None => algebra.size(value).into(),
        };
        let atoms = algebra.is_atom(g) && algebra.is_atom(h);
        atoms || !algebra.is_hot(h) && bulk(g).saturating_mul(bulk(h)) <= BULKIEST_SUM
    }

    pub(super) fn known_by_values(&mut self, sum: &[PartId]) -> Limited<Option<Finding>> {
        let Some(values) = values_of(sum) else { return Ok(None) };
        let algebra = &mut self.parts.algebra;
        let found = |wins, leaf| Ok(Some(Finding { wins, reason: Reason::Leaf(leaf) }));
        if values.len() <= 2 {
            let [g, h] = [0, 1].map(|index| values.get(index).copied().unwrap_or(Value::ZERO));
            return found(!algebra.at_most(g, h.negative())?, Leaf::Values);
        }
        let mut total = Dyadic::ZERO;
        let mut hottest = Dyadic::ZERO;
        for value in values {
            let (mean, temperature) = algebra.mast(value)?;
            (total, hottest) = (total.plus(mean)?, hottest.max(temperature));
        }
        if total > Dyadic::ZERO || -total > hottest {
            found(total > Dyadic::ZERO, Leaf::Mean)
        } else {
            self.known_by_weight(sum)
        }
    }
}
