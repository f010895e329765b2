//! **Wythoff's game.** A state is two heaps. A move takes any number from one, or the same number from both, so play
//! ends.

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::natural;
use crate::rules::definition::Definition;

pub struct Wythoff;

pub fn define(line: &mut Definition) -> Checked<Kind> {
    line.expect_no_rest()?;
    Ok(Kind::States(Box::new(Wythoff)))
}

impl Rules for Wythoff {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: true }
    }

    fn describe(&self) -> Description {
        Description::of("wythoff")
    }
}

impl StateRules for Wythoff {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        words.iter().map(|word| natural(word)).collect()
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        ensure!(state.len() == 2, "Wythoff's game has two heaps");
        Ok(())
    }

    /// From the first heap, from the second, and from both; each by the number taken.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        Box::new([[1, 0], [0, 1], [1, 1]].into_iter().flat_map(move |shares: [u64; 2]| {
            (1u64..).map_while(move |count| {
                let less = |(heap, share): (&BigUint, u64)| {
                    (*heap >= BigUint::from(share * count)).then(|| heap - share * count)
                };
                state.iter().zip(shares).map(less).collect()
            })
        }))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        let smaller = to[0] <= from[0] && to[1] <= from[1] && to != from;
        Ok(smaller && (to[0] == from[0] || to[1] == from[1] || &from[0] - &to[0] == &from[1] - &to[1]))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        format!("{},{}->{},{}", from[0], from[1], to[0], to[1])
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        (&state[0] + &state[1]).try_into().ok()
    }
}
