//! The lemmas about all heaps of a partizan subtraction game: `window` for outcomes, and `saltus` for values.

pub mod saltus;
pub mod window;

use num_bigint::BigUint;

use crate::error::Checked;
use crate::meaning::sums::{Games, Term};
use crate::rules::states::partizan::Partizan;

/// The game of a term that is not negated, its place in the head, and the term's heaps.
fn heaps_of<'a>(games: &Games<'a>, term: &Term) -> Checked<(&'a Partizan, usize, Vec<BigUint>)> {
    let found = games.state_of(term).zip(term.rules());
    let Some(((ruleset, 1, state), place)) = found else { reject!("expected heaps that are not negated") };
    let game = ruleset.of_type().ok_or("it needs a partizan subtraction game")?;
    Ok((game, place, state.to_vec()))
}

/// The game of a term that has no heaps, and so stands for its rule.
fn rule_of<'a>(games: &Games<'a>, term: &Term) -> Checked<(&'a Partizan, usize)> {
    let (game, place, heaps) = heaps_of(games, term)?;
    ensure!(heaps.is_empty(), "what holds of all heaps is said of a rule with no heaps");
    Ok((game, place))
}
