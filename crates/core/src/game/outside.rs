//! A game that the checker does not know. Proofs write its states as their words, and the checker is handed its moves.

use std::any::Any;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::checkable::{Checkable, Summand};
use super::theory::Goal;
use super::traits::{About, Game};
use crate::base::Player;
use crate::diagram::{Diagram, Gesture};
use crate::state::{Numbers, Pack, State};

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
        let at = self.unpacked(at);
        let mut is_stuck = true;
        self.game.moves(&at, self.asked(by), |_, option| {
            is_stuck = false;
            let option = packed(&option);
            visit((by, option.clone()), option)
        })?;
        // To pass over this slip would be to answer for another game.
        let is_ignored =
            is_stuck && !self.game.has_goal() && self.game.winner_at_end(&at, by) != Some(by.opponent());
        assert!(!is_ignored, "{} has its own `winner_at_end`, so its `has_goal` must be true", self.name);
        ControlFlow::Continue(())
    }

    fn move_name(&self, at: &Numbers, played: &Self::Move) -> String {
        let at = self.unpacked(at);
        let name = self.first_move(&at, played).map(|played| self.game.move_name(&at, &played));
        one_word(&name.unwrap_or_default())
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial() && !self.game.has_goal()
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

    fn summands(&self, at: &Numbers, mut visit: impl FnMut(Summand<Numbers>)) {
        if self.game.has_goal() {
            visit(Summand { state: at.clone(), negated: false, symmetric: false });
        } else {
            self.visit_live([at.clone()], visit);
        }
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        None
    }

    fn move_to(&self, _: &Numbers, by: Player, to: &Numbers) -> Option<Self::Move> {
        Some((by, to.clone()))
    }

    fn goal(&self) -> Option<&dyn Goal> {
        self.game.has_goal().then_some(self)
    }
}

impl<G: Game> Goal for Outside<G> {
    fn title(&self) -> &str {
        &self.name
    }

    fn aim(&self) -> &str {
        "reaching a goal"
    }

    fn winner(&self, at: &State, mover: Player) -> Option<Player> {
        let at = self.unpacked(at.numbers());
        let has_move = self.game.moves(&at, self.asked(mover), |_, _| ControlFlow::Break(())).is_break();
        if has_move { None } else { self.game.winner_at_end(&at, mover) }
    }

    fn how_won(&self, _: Player, _: Player) -> String {
        "The game is over".into()
    }

    fn when_stuck(&self, at: &State, mover: Player) -> Option<Player> {
        self.game.winner_at_end(&self.unpacked(at.numbers()), mover)
    }

    fn can_draw(&self) -> bool {
        true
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
