//! Checking a controller, or the environment's strategy, against a synthesis game.

use std::sync::Arc;

use super::report::Report;
use crate::budget::Budget;
use crate::calculi::synthesis::automaton::Automaton;
use crate::calculi::synthesis::{Side, Specification};
use crate::error::{Checked, unless_rejected};
use crate::meaning::claims::Claim;
use crate::syntax::game_files::{aiger, hoa};
use crate::syntax::head::Head;

pub fn check(mut game: Specification, bytes: &[u8], budget: &Budget) -> Checked<Report> {
    let (mut side, strategy) = read(&mut game, bytes, budget)?;
    let wins = |side: Side| game.check(side, &strategy, &mut budget.meter());
    // A game with no propositions has one play, and a strategy for it is anybody's.
    if game.names.is_empty() && unless_rejected(wins(side))?.is_none() {
        side = Side::Environment;
    }
    let pairs = wins(side)?;
    let head = Head {
        position: format!("synthesis (inputs: {}, outputs: {})", game.inputs, game.names.len() - game.inputs),
        claims: vec![Claim::Realizable(side == Side::Controller)],
        endless: Some("the controller wins if the game's automaton accepts".into()),
        ..Head::default()
    };
    Ok(Report::new(Arc::new(head), Some(game.digest()), vec![None], pairs as u64, bytes.len() as u64))
}

fn read(game: &mut Specification, bytes: &[u8], budget: &Budget) -> Checked<(Side, Automaton)> {
    if hoa::opens(bytes) {
        return hoa::read_strategy(bytes, game, budget);
    }
    ensure!(
        aiger::opens(bytes),
        "the proof of a synthesis game is a strategy in HOA or AIGER, and this is neither"
    );
    let mut meter = budget.meter();
    let circuit = aiger::read(bytes, &mut meter)?;
    let [inputs, outputs] = &circuit.names;
    let written = [vec![false; inputs.len()], vec![true; outputs.len()]].concat();
    let (side, variables) = game.place(&circuit.names.concat(), &written)?;
    Ok((side, circuit.automaton(&variables, &mut game.diagrams)?))
}
