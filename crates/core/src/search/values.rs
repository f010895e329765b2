//! The values of regions, each from the values of the regions that its moves leave.

use super::parts::Kind;
use super::{PartId, Parts, Search, Sum};
use crate::base::{LONGEST_LINE, Limit, Limited};
use crate::game::Term;
use crate::proof::{Draft, Leaf, Reason};
use crate::value::{Options, Value};

/// A region with at most this entropy is always given its value.
pub(super) const SMALL: u32 = 13;

impl Search {
    /// The regions and written games of some terms, less those that cancel.
    pub fn cancelled(&mut self, terms: &[Term]) -> Limited<Sum> {
        let mut parts = Sum::new();
        for part in self.parts.of_terms(terms)? {
            self.add_or_cancel(&mut parts, part);
        }
        Ok(parts)
    }

    /// The value of a sum, with the argument for it.
    pub fn value(&mut self, sum: &[PartId]) -> Limited<(Value, Draft)> {
        let values = sum.iter().map(|&part| self.parts.value(part)).collect::<Limited<_>>()?;
        let mut argument = Draft::default();
        self.need_values(&mut argument, sum)?;
        argument.reason(Reason::Leaf(Leaf::Values));
        Ok((self.parts.algebra.total(values)?, argument))
    }

    /// Makes `solve` fail after so many more positions, until `end_allowance`.
    pub fn allow(&mut self, positions: u64) {
        self.allowance = positions;
    }

    /// Whether the allowance ran out.
    pub fn end_allowance(&mut self) -> bool {
        std::mem::replace(&mut self.allowance, u64::MAX) == 0
    }
}

impl Parts {
    /// The value of a part, under normal play with rules that end.
    pub fn value(&mut self, part: PartId) -> Limited<Value> {
        self.value_at(part, 0)
    }

    /// Works at a part's value for about as long as so many regions take, and says whether it is now known.
    pub fn value_within(&mut self, part: PartId, regions: u64) -> Limited<bool> {
        self.work_limit = self.work().saturating_add(regions);
        let value = self.value(part);
        let spent = self.work() > std::mem::replace(&mut self.work_limit, u64::MAX);
        if spent && value == Err(Limit::Moves) { Ok(false) } else { value.map(|_| true) }
    }

    /// What this thread has spent on regions and values, in about the time of one region.
    pub fn work(&self) -> u64 {
        (self.made + self.algebra.work() / 16) as u64
    }

    #[inline]
    fn value_at(&mut self, part: PartId, depth: usize) -> Limited<Value> {
        self.known_value(part).map_or_else(|| self.nested_value(part, depth), Ok)
    }

    fn nested_value(&mut self, part: PartId, depth: usize) -> Limited<Value> {
        let negative = part.negative();
        let model = self.model(part)?;
        let value = match self.kind(part) {
            _ if model != part => self.value_at(model, depth)?,
            Kind::Value(value) => return Ok(value),
            Kind::Literal(form) => self.algebra.evaluate(&form.clone())?,
            _ if depth == LONGEST_LINE => return Err(Limit::Depth),
            _ if self.work() > self.work_limit => return Err(Limit::Moves),
            Kind::Summand { .. } => {
                self.meter.node()?;
                let left = self.option_values(part, depth)?;
                let mut right = self.option_values(negative, depth)?;
                right.iter_mut().for_each(|value| *value = value.negative());
                self.algebra.game([left, right])?
            }
        };
        self.set_value(part, value);
        Ok(value)
    }

    fn option_values(&mut self, part: PartId, depth: usize) -> Limited<Options> {
        let mut values = Options::new();
        for index in 0..self.list_options(part)? {
            let mut total = Value::ZERO;
            for piece in self.option(part, index) {
                let value = self.value_at(piece, depth + 1)?;
                total = if total == Value::ZERO { value } else { self.algebra.add(total, value)? };
            }
            if !values.contains(&total) {
                values.push(total);
            }
        }
        Ok(values)
    }

    /// The term of a part that is a region of a board.
    pub fn board_term(&self, part: PartId) -> Option<Term> {
        let Kind::Summand { rules } = self.kind(part) else { return None };
        let term = Term::Game {
            rules: self.games[rules].clone(),
            negated: part.is_negated(),
            state: self.state(part),
        };
        term.is_board().then_some(term)
    }

    /// Whether a part's value is known, or costs less than searching it again and again would.
    pub fn is_small(&self, part: PartId) -> bool {
        self.known_value(part).is_some() || self.entropy(part) <= SMALL
    }
}
