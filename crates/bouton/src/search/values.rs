//! The values of regions, each from the values of the regions that its moves leave.

use super::parts::Game;
use super::{PartId, Parts, Search, Sum};
use crate::error::{Limit, Limited};
use crate::limits::LONGEST_LINE;
use crate::position::Term;
use crate::proof::{Draft, Leaf, Reason};
use crate::value::{Options, Value};

impl Search {
    /// The value of a sum, with the argument for it. Opposite regions cancel, and need no value.
    pub fn value_of_terms(&mut self, terms: &[Term]) -> Limited<(Value, Draft)> {
        let mut parts = Sum::new();
        for part in self.parts.of_terms(terms)? {
            self.add_or_cancel(&mut parts, part);
        }
        let values = parts.iter().map(|&part| self.parts.value(part)).collect::<Limited<_>>()?;
        let mut argument = Draft::default();
        self.need_values(&mut argument, &parts)?;
        argument.reason(Reason::Leaf(Leaf::Values));
        Ok((self.parts.algebra.total(values)?, argument))
    }
}

impl Parts {
    /// The value of a part, under normal play with rules that end.
    pub fn value(&mut self, part: PartId) -> Limited<Value> {
        self.nested_value(part, 0)
    }

    fn nested_value(&mut self, part: PartId, depth: usize) -> Limited<Value> {
        if let Some(value) = self[part].value {
            return Ok(value);
        }
        let negative = self.negative(part);
        let value = match self[part].game {
            Game::Value(value) => value,
            Game::Literal(form) => self.algebra.evaluate(&self.forms[form as usize])?,
            Game::Region { .. } if depth == LONGEST_LINE => return Err(Limit::Depth),
            Game::Region { .. } => {
                self.meter.node()?;
                let (left, mut right) =
                    (self.option_values(part, depth)?, self.option_values(negative, depth)?);
                right.iter_mut().for_each(|value| *value = self.algebra.negative(*value));
                self.algebra.game([left, right])?
            }
        };
        self[part].value = Some(value);
        self[negative].value = Some(self.algebra.negative(value));
        Ok(value)
    }

    fn option_values(&mut self, part: PartId, depth: usize) -> Limited<Options> {
        let mut values = Options::new();
        for index in 0..self.list_options(part)? {
            let mut total = Value::ZERO;
            for piece in 0..self.option(part, index).len() {
                let value = self.nested_value(self.option(part, index)[piece], depth + 1)?;
                total = self.algebra.add(total, value)?;
            }
            if !values.contains(&total) {
                values.push(total);
            }
        }
        Ok(values)
    }

    /// Whether a part's value is known, or costs less than searching it again and again would.
    pub fn is_small(&self, part: PartId) -> bool {
        match self[part].game {
            Game::Region { board, rules, .. } if self[part].value.is_none() => {
                self.rulesets[usize::from(rules)].entropy(&self.boards[board as usize])
                    <= crate::knob(0, 13) as u32
            }
            _ => true,
        }
    }
}
