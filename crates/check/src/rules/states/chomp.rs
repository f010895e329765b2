//! **Chomp.** Either player takes a cell, with every cell that is neither above it nor to its left. The top left cell is
//! poisoned and cannot be taken. A move takes at least one cell, so play ends.
//!
//! A state is the lengths of the rows from the top: at least one, none of them 0, and none longer than the one above.

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::{natural, small};
use crate::rules::definition::Definition;
use crate::text::{cell_name, size};

const LONGEST_SIDE: usize = 1000;

struct Chomp;

pub fn define(line: &mut Definition) -> Checked<Kind> {
    line.expect_no_rest()?;
    Ok(Kind::States(Box::new(Chomp)))
}

/// What is left when the cell in this row and column, both from 0, is taken.
fn after(state: &[BigUint], row: usize, col: usize) -> State {
    let shortened = state[row..].iter().map(|length| small(length).min(col)).filter(|&length| length > 0);
    state[..row].iter().cloned().chain(shortened.map(BigUint::from)).collect()
}

/// The only cell whose taking could leave `to`: the first that is gone from the first row that differs.
fn taken(from: &[BigUint], to: &[BigUint]) -> (usize, usize) {
    let row = from.iter().zip(to).take_while(|(old, new)| old == new).count();
    (row, to.get(row).map_or(0, small))
}

impl Rules for Chomp {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: true }
    }

    fn describe(&self) -> Description {
        Description::of("chomp")
    }
}

impl StateRules for Chomp {
    /// `RxC`, or the lengths of the rows joined by commas.
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let [word] = *words else { reject!("expected a size, or the lengths of the rows joined by commas") };
        let Some((rows, cols)) = size(word) else { return word.split(',').map(natural).collect() };
        ensure!(rows <= LONGEST_SIDE, "a bar has at most {LONGEST_SIDE} rows and columns");
        Ok(vec![cols.into(); rows])
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let is_staircase =
            state.is_sorted_by(|above, below| above >= below) && state.last() > Some(&BigUint::ZERO);
        ensure!(is_staircase, "a bar has rows, none empty and none longer than the one above");
        let fits = state.len() <= LONGEST_SIDE && small(&state[0]) <= LONGEST_SIDE;
        ensure!(fits, "a bar has at most {LONGEST_SIDE} rows and columns");
        Ok(())
    }

    /// By the cell that is taken, in reading order.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        let cells = (0..state.len()).flat_map(|row| (0..small(&state[row])).map(move |col| (row, col)));
        Box::new(cells.skip(1).map(|(row, col)| after(state, row, col)))
    }

    /// Taking the poisoned cell would leave no state, so `to` cannot come of that.
    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        let (row, col) = taken(from, to);
        Ok(from.get(row).is_some_and(|length| col < small(length)) && after(from, row, col) == to)
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let (row, col) = taken(from, to);
        cell_name(row, col)
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        (state.iter().sum::<BigUint>() - 1u8).try_into().ok()
    }
}
