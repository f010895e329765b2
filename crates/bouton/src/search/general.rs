//! The summands of general terms as parts.

use super::parts::{Game, index};
use super::{PartId, Parts, Sum};
use crate::Player::{self, Left};
use crate::error::Limited;
use crate::general::State;
use crate::limits::hashed;

impl Parts {
    pub(super) fn general_index(&self, label: &str) -> u16 {
        let found = self.generals.iter().position(|rules| rules.label() == label);
        found.expect("the head lists all rules of its position") as u16
    }

    /// Adds the summands of a state to `into`.
    pub(super) fn summands(
        &mut self,
        rules: u16,
        negated: bool,
        state: &State,
        into: &mut Sum,
    ) -> Limited<()> {
        for summand in self.generals[usize::from(rules)].live_summands(state) {
            let key = (rules, summand);
            let part = self.general_parts.get(&key).copied().map_or_else(|| self.new_summand(key), Ok)?;
            into.push(if negated { self.negative(part) } else { part });
        }
        Ok(())
    }

    fn new_summand(&mut self, (rules, state): (u16, State)) -> Limited<PartId> {
        self.meter.charge(state.bytes() + size_of::<State>() + hashed::<((u16, State), PartId)>())?;
        let (game, place) = (&self.generals[usize::from(rules)], index(self.states.len())?);
        let sides = Player::BOTH.map(|player| {
            let mobility = game.mobility(&state, player).try_into().unwrap_or(u32::MAX);
            (Game::General { state: place, rules, negated: player != Left }, mobility)
        });
        let part = self.add(sides, game.is_impartial())?;
        self.states.push(state.clone());
        self.general_parts.insert((rules, state), part);
        Ok(part)
    }

    pub(super) fn list_general_options(&mut self, rules: u16, negated: bool, state: u32) -> Limited<()> {
        let (game, state) = (self.generals[usize::from(rules)].clone(), self.states[state as usize].clone());
        for option in game.listed(&state, Left.swapped_if(negated))? {
            self.meter.tick()?;
            self.push_option(|parts, into| parts.summands(rules, negated, &option, into))?;
        }
        Ok(())
    }
}
