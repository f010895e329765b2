//! How long play can last in a term.

use foldhash::HashSet;

use super::player::Player;
use super::rules::End;
use super::states::StateId;
use super::sums::{Games, Term};
use crate::error::Checked;

/// What a state takes in the tables below.
const BYTES_A_STATE: usize = 96;

enum Visit {
    Enter(StateId),
    /// All these options of the state have been followed.
    Finish(StateId, Vec<StateId>),
}

impl Games<'_> {
    /// A bound on the number of moves that can be made, if one is known and fits.
    pub fn longest_play(&mut self, term: &Term) -> Checked<Option<u64>> {
        Ok(match *term {
            Term::Form(id) => self.forms.longest_play(id),
            Term::Board { rules, ref board, .. } => self.rulesets[rules].boards()?.longest_play(board),
            Term::State { rules, state, .. } => {
                let game = self.rulesets[rules].states()?;
                match game.promises().end {
                    End::Certain => game.longest_play(&self.states.get(state)),
                    End::ToBeSeen => Some(self.follow_to_the_end(rules, state)?),
                    End::Unknown => None,
                }
            }
        })
    }

    /// Rejects a term in which play is not known to end.
    pub fn confirm_end(&mut self, term: &Term) -> Checked {
        let Some(rules) = term.rules() else { return Ok(()) };
        let is_certain = self.rulesets[rules].rules().promises().end == End::Certain;
        ensure!(is_certain || self.longest_play(term)?.is_some(), "play is not known to end");
        Ok(())
    }

    /// The longest play from a state, by following every move of either player. If there is no end to the states,
    /// this reaches a limit.
    fn follow_to_the_end(&mut self, rules: usize, start: StateId) -> Checked<u64> {
        let mut path = HashSet::default();
        let mut visits = vec![Visit::Enter(start)];
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Enter(state) if self.followed.contains_key(&(rules, state)) => {}
                Visit::Enter(state) => {
                    ensure!(path.insert(state), "play can go on for ever in {}", self.rulesets[rules].label);
                    let options = self.all_options(rules, state)?;
                    self.meter.charge(BYTES_A_STATE * (1 + options.len()))?;
                    visits.push(Visit::Finish(state, options.clone()));
                    visits.extend(options.into_iter().map(Visit::Enter));
                }
                Visit::Finish(state, options) => {
                    let lengths = options.iter().map(|&option| self.followed[&(rules, option)] + 1);
                    let longest = lengths.max().unwrap_or(0);
                    self.followed.insert((rules, state), longest);
                    self.meter.release(BYTES_A_STATE * options.len());
                    path.remove(&state);
                }
            }
        }
        Ok(self.followed[&(rules, start)])
    }

    fn all_options(&mut self, rules: usize, state: StateId) -> Checked<Vec<StateId>> {
        let mut all = Vec::new();
        for player in Player::BOTH {
            for option in self.options(&Term::State { rules, sign: 1, state }, player)? {
                if let Term::State { state, .. } = option {
                    all.push(state);
                }
            }
        }
        Ok(all)
    }
}
