//! **A game of the caller's.** Its states and moves are whatever an [`OutsideGame`] says.
//!
//! Nothing else is believed. A state is one summand, and has no symmetry. An impartial game is only ever asked for
//! Left's moves. No end to play is promised: where one is needed, every move from the state is followed.
//!
//! If it has a goal, it also says who has won where the mover has no move. The kernel asks only there. No lemma reaches
//! such a game, and a proof about it lays out every play to its end, so it needs no promise of one. Equal moves need not
//! bring equal results, so it is never its own negative.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::natural;
use crate::rules::definition::Definition;
use crate::rules::outside_game::OutsideGame;
use crate::text::excerpt;

pub struct Outside {
    pub game: Arc<dyn OutsideGame>,
    impartial: bool,
    has_goal: bool,
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    let name = excerpt(line.rest);
    ensure!(
        !line.rest.is_empty() && !line.rest.contains(' '),
        "{name} is not the one word that names a game"
    );
    let Some(game) = (line.outside)(line.rest) else {
        reject!("the game {name} is not built in, so only a program that has its rules can check this proof");
    };
    Ok(Kind::States(Box::new(Outside { impartial: game.is_impartial(), has_goal: game.has_goal(), game })))
}

/// The numbers of a state. `admit` has seen that each fits.
fn numbers(state: &[BigUint]) -> Vec<u64> {
    state.iter().map(|number| number.iter_u64_digits().next().unwrap_or(0)).collect()
}

fn spell(state: &[BigUint]) -> String {
    let numbers: Vec<String> = state.iter().map(BigUint::to_string).collect();
    if numbers.is_empty() { "none".into() } else { numbers.join(",") }
}

impl Outside {
    fn mover(&self, player: Player) -> Player {
        if self.impartial { Player::Left } else { player }
    }
}

impl Rules for Outside {
    fn promises(&self) -> Promises {
        Promises { has_goal: self.has_goal, end: End::ToBeSeen, impartial: self.impartial && !self.has_goal }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("outside");
        description.text(self.game.name());
        description
    }

    fn notice(&self) -> Option<String> {
        Some("the caller's rules, taken as given".into())
    }
}

impl StateRules for Outside {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        match words {
            ["none"] => Ok(Vec::new()),
            [numbers] => numbers.split(',').map(natural).collect(),
            _ => reject!("expected numbers joined by commas, or `none`"),
        }
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let fits = state.iter().all(|number| number.bits() <= 64);
        let is_state = fits && self.game.is_state(&numbers(state));
        ensure!(is_state, "{} is no state of {}", excerpt(&spell(state)), excerpt(self.game.name()));
        Ok(())
    }

    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        let options = self.game.moves(&numbers(state), self.mover(player));
        Box::new(options.into_iter().map(|option| option.into_iter().map(BigUint::from).collect()))
    }

    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        Ok(self.game.moves(&numbers(from), self.mover(player)).contains(&numbers(to)))
    }

    fn move_name(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> String {
        let name = self.game.move_name(&numbers(from), player, &numbers(to));
        name.unwrap_or_else(|| format!("{}->{}", spell(from), spell(to)))
    }

    fn result(&self, state: &[BigUint], mover: Player) -> Checked<Option<Player>> {
        Ok(self.game.winner_at_end(&numbers(state), mover))
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        None
    }
}
