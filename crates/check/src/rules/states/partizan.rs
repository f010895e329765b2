//! **Partizan subtraction.** Each player has the moves of a subtraction game of her own. A state lists heaps, and a
//! move makes one of them smaller, so play ends and the heaps are summands.

use num_bigint::BigUint;

use super::heaps::{self, Heaps};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::rules::definition::Definition;

/// Left's game, and Right's.
pub struct Partizan([Heaps; 2]);

/// `subtraction` with one set for both players, or with Left's and Right's around a bar.
pub fn define_subtraction(line: &mut Definition) -> Checked<Kind> {
    Ok(Kind::States(match line.rest.split_once('|') {
        Some((left, right)) => Box::new(Partizan([heaps::subtraction(left)?, heaps::subtraction(right)?])),
        None => Box::new(heaps::subtraction(line.rest)?),
    }))
}

impl Partizan {
    /// The numbers that a player may take, rising.
    pub fn set(&self, player: Player) -> impl Iterator<Item = usize> {
        self.0[player as usize].takes.iter().map(|take| take.0)
    }

    /// The most that either may take.
    pub fn most(&self) -> usize {
        Player::BOTH.into_iter().flat_map(|player| self.set(player)).max().unwrap_or(0)
    }
}

impl Rules for Partizan {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: false }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("partizan heaps");
        for side in &self.0 {
            description.bytes(&side.describe().digest());
        }
        description
    }
}

/// What does not depend on the player is asked of Left's game.
impl StateRules for Partizan {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        self.0[0].opening(words)
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        self.0[0].admit(state)
    }

    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        self.0[player as usize].options(state, player)
    }

    fn is_option(
        &self,
        from: &[BigUint],
        player: Player,
        to: &[BigUint],
        meter: &mut Meter,
    ) -> Checked<bool> {
        self.0[player as usize].is_option(from, player, to, meter)
    }

    fn move_name(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> String {
        self.0[player as usize].move_name(from, player, to)
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        self.0[0].summands(state)
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        self.0[0].longest_play(state)
    }
}
