//! A game that the checker does not know. Proofs write its states as their words, and the checker is handed its moves.

use std::any::Any;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::checkable::Checkable;
use super::traits::{About, Game};
use crate::base::Player;
use crate::diagram::{Diagram, Gesture};
use crate::state::{Numbers, Pack};

/// What the checker asks of an outside game, besides its moves.
pub trait OutsideRules: Any + Send + Sync {
    fn is_state(&self, words: &[u64]) -> bool;
    fn is_impartial(&self) -> bool;
    fn is_same(&self, other: &dyn OutsideRules) -> bool;
}

pub(super) struct Outside<G> {
    game: G,
    name: String,
    label: String,
}

/// Positions and proofs part their words by spaces.
fn one_word(text: &str) -> String {
    let word =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).join("_");
    if word.is_empty() { "_".into() } else { word }
}

pub(super) fn packed(state: &impl Pack) -> Numbers {
    let mut words = Vec::new();
    state.pack(&mut words);
    words.into_iter().collect()
}

impl<G: Game> Outside<G> {
    pub fn new(game: G) -> Outside<G> {
        let name = one_word(game.name());
        Outside { label: format!("outside {name}"), name, game }
    }

    fn unpacked(&self, at: &Numbers) -> G::State {
        let words: Vec<u64> = at.iter().filter_map(|word| word.try_into().ok()).collect();
        let state = G::State::unpack(&mut &words[..]);
        state.unwrap_or_else(|| panic!("the state {words:?} of {} does not unpack", self.name))
    }

    /// In an impartial game the checker only asks for Left's moves, so the solver does the same.
    fn asked(&self, by: Player) -> Player {
        if self.game.is_impartial() { Player::Left } else { by }
    }

    /// The checker knows a move by what it leaves, so of several that leave one state the first speaks for all.
    fn first_move(&self, at: &G::State, (by, to): &(Player, Numbers)) -> Option<G::Move> {
        let mut found = None;
        let _ = self.game.moves(at, self.asked(*by), |played, option| {
            if packed(&option) != *to {
                return ControlFlow::Continue(());
            }
            found = Some(played);
            ControlFlow::Break(())
        });
        found
    }
}

impl<G: Game> Game for Outside<G> {
    type State = Numbers;
    type Move = (Player, Numbers);

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        at: &Numbers,
        by: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.game.moves(&self.unpacked(at), self.asked(by), |_, option| {
            let option = packed(&option);
            visit((by, option.clone()), option)
        })
    }

    fn move_name(&self, at: &Numbers, played: &Self::Move) -> String {
        let at = self.unpacked(at);
        let name = self.first_move(&at, played).map(|played| self.game.move_name(&at, &played));
        one_word(&name.unwrap_or_default())
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn mobility(&self, at: &Numbers, by: Player) -> u64 {
        self.game.mobility(&self.unpacked(at), self.asked(by))
    }

    fn read_move(&self, at: &Numbers, by: Player, name: &str) -> Option<(Self::Move, Numbers)> {
        let at = self.unpacked(at);
        let mut found = self.game.read_move(&at, self.asked(by), name).map(|(_, option)| option);
        if found.is_none() {
            let _ = self.game.moves(&at, self.asked(by), |played, option| {
                if one_word(&self.game.move_name(&at, &played)) != name {
                    return ControlFlow::Continue(());
                }
                found = Some(option);
                ControlFlow::Break(())
            });
        }
        let option = packed(&found?);
        Some(((by, option.clone()), option))
    }

    fn diagram(&self, at: &Numbers) -> Diagram<'_> {
        self.game.diagram(&self.unpacked(at))
    }

    fn gesture(&self, at: &Numbers, played: &Self::Move) -> Option<Gesture> {
        let at = self.unpacked(at);
        self.game.gesture(&at, &self.first_move(&at, played)?)
    }

    fn summary(&self, at: &Numbers) -> Option<String> {
        self.game.summary(&self.unpacked(at))
    }

    fn about(&self) -> About {
        self.game.about()
    }
}

impl<G: Game> Checkable for Outside<G> {
    fn label(&self) -> &str {
        &self.label
    }

    fn spell(&self, at: &Numbers) -> String {
        if at.is_empty() { "none".into() } else { at.iter().join(",") }
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        None
    }

    fn move_to(&self, _: &Numbers, by: Player, to: &Numbers) -> Option<Self::Move> {
        Some((by, to.clone()))
    }
}

impl<G: Game + PartialEq> OutsideRules for Outside<G> {
    fn is_state(&self, words: &[u64]) -> bool {
        let Some(state) = G::State::unpack(&mut &words[..]) else { return false };
        let mut again = Vec::new();
        state.pack(&mut again);
        again == words
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn is_same(&self, other: &dyn OutsideRules) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.game == self.game)
    }
}
