//! **Wythoff's game.** A state is two heaps. A move takes any number from one, or the same number from both.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::Checked;
use crate::kernel::Player;
use crate::kernel::general::{General, Options, State};
use crate::lemmas::{Lemma, beatty, wythoff_table};
use crate::syntax::position::natural;

#[derive(Debug)]
pub struct Wythoff;

pub fn define(name: &str, rest: &str) -> Checked<Option<Arc<dyn General>>> {
    Ok((name == "wythoff" && rest.is_empty()).then(|| Arc::new(Wythoff) as _))
}

impl General for Wythoff {
    fn label(&self) -> &str {
        "wythoff"
    }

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

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> bool {
        let smaller = to[0] <= from[0] && to[1] <= from[1] && to != from;
        smaller && (to[0] == from[0] || to[1] == from[1] || &from[0] - &to[0] == &from[1] - &to[1])
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        format!("{},{}->{},{}", from[0], from[1], to[0], to[1])
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        (&state[0] + &state[1]).try_into().ok()
    }

    fn nimber(&self, state: &[BigUint], witness: &[usize]) -> Checked<(Lemma, usize)> {
        if witness.is_empty() && beatty::starter_loses(&state[0], &state[1]) {
            return Ok((Lemma::Beatty, 0));
        }
        Ok((Lemma::WythoffTable, wythoff_table::last(state, witness)?))
    }

    fn lemma(&self) -> Option<Lemma> {
        Some(Lemma::Beatty)
    }

    fn wins(&self, state: &[BigUint], _: Player, first: bool, witness: &[usize]) -> Checked {
        ensure!(witness.is_empty(), "the Beatty sequences need no witness");
        ensure!(
            beatty::starter_loses(&state[0], &state[1]) != first,
            "the Beatty sequences give the game to the opponent"
        );
        Ok(())
    }
}
