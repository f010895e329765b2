//! The summands of general terms as parts.

use num_bigint::BigUint;

use super::parts::{GENERAL, Key};
use super::{PartId, Parts, Sum};
use crate::Player::{self, Left};
use crate::error::Limited;
use crate::general::State;
use crate::store::{Signed, Word};

impl Parts {
    pub(super) fn general_index(&self, label: &str) -> usize {
        let found = self.generals.iter().position(|rules| rules.label() == label);
        found.expect("the head lists all rules of its position")
    }

    /// Adds the summands of a state to `into`. A key holds each number as the count of its words, and those.
    pub(super) fn summands(
        &mut self,
        rules: usize,
        negated: bool,
        state: &State,
        into: &mut Sum,
    ) -> Limited<()> {
        for summand in self.generals[rules].live_summands(state) {
            let mut key = Key::from_slice(&[(rules as u32) << 16 | GENERAL]);
            for digits in summand.iter().map(BigUint::iter_u32_digits) {
                key.push(digits.len() as u32);
                key.extend(digits);
            }
            let record = self.records.find(&key).map(Ok).unwrap_or_else(|| {
                let game = &self.generals[rules];
                let mobility =
                    Player::BOTH.map(|player| game.mobility(&summand, player).try_into().unwrap_or(u32::MAX));
                self.add(&key, mobility, game.entropy(&summand))
            })?;
            into.push(PartId(Signed::new(record, self.generals[rules].is_impartial())).negated_if(negated));
        }
        Ok(())
    }

    /// The state of a summand, or of its negative.
    pub(super) fn state(&self, summand: PartId) -> State {
        let mut words = self.records.key(summand.0.record())[1..].iter().map(Word::get);
        std::iter::from_fn(|| {
            let count = words.next()?;
            Some(BigUint::new(words.by_ref().take(count as usize).collect()))
        })
        .collect()
    }

    pub(super) fn list_general_options(&mut self, part: PartId, rules: usize) -> Limited<u32> {
        let (game, state) = (self.generals[rules].clone(), self.state(part));
        let options = game.listed(&state, Left.swapped_if(part.is_negated()))?;
        self.list(options, |parts, option, into| parts.summands(rules, part.is_negated(), option, into))
    }
}
