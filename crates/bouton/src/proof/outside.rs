//! Handing the checker the moves of a game that it does not know.

use std::ops::ControlFlow;

use bouton_check::{Checker, OutsideGame};
use bouton_core::base::Player;
use bouton_core::game::Rules;
use bouton_core::state::{Numbers, State};

struct Outside(Rules);

/// A checker that knows those of the games that are not built into it.
pub(crate) fn checker<'a>(games: impl IntoIterator<Item = &'a Rules>) -> Checker {
    let mut checker = Checker::new();
    for rules in games.into_iter().filter(|rules| rules.outside().is_some()) {
        checker = checker.outside(Outside(rules.clone()));
    }
    checker
}

fn state(words: &[u64]) -> State {
    Numbers::from_iter(words.iter().copied()).into()
}

fn player(theirs: bouton_check::Player) -> Player {
    match theirs {
        bouton_check::Player::Left => Player::Left,
        bouton_check::Player::Right => Player::Right,
    }
}

impl OutsideGame for Outside {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn moves(&self, words: &[u64], by: bouton_check::Player) -> Vec<Vec<u64>> {
        let mut options = Vec::new();
        self.0.options(&state(words), player(by), &mut |option| {
            options.push(option.numbers().iter().filter_map(|word| word.try_into().ok()).collect());
            ControlFlow::Continue(())
        });
        options
    }

    fn is_state(&self, words: &[u64]) -> bool {
        self.0.outside().is_some_and(|game| game.is_state(words))
    }

    fn is_impartial(&self) -> bool {
        self.0.outside().is_some_and(|game| game.is_impartial())
    }

    fn has_goal(&self) -> bool {
        self.0.goal().is_some()
    }

    fn winner_at_end(&self, words: &[u64], mover: bouton_check::Player) -> Option<bouton_check::Player> {
        Some(match self.0.goal()?.when_stuck(&state(words), player(mover))? {
            Player::Left => bouton_check::Player::Left,
            Player::Right => bouton_check::Player::Right,
        })
    }

    fn move_name(&self, from: &[u64], by: bouton_check::Player, to: &[u64]) -> Option<String> {
        Some(self.0.move_to(&state(from), player(by), &state(to))?.name)
    }
}
