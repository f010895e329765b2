//! Scoring turns where play can repeat. Moves that each keep a win may go round for ever there, and the quickest do not.

use crate::questions::arena::backward;
use crate::questions::arena::parity::Game;
use crate::reach::{Reach, Score};
use bouton_core::base::Limited;

/// For every turn that play reaches: its score, and for how many moves best play lasts unless it is a draw.
pub fn scores(reach: &mut Reach, misere: bool) -> Limited<(Vec<Score>, Vec<u32>)> {
    let mut game = Game::default();
    let mut ends = Vec::new();
    while game.len() < reach.len() {
        ends.extend(backward::add_next_turn(&mut game, reach, misere)?);
    }
    let labels = backward::label(&game, &game.graph.reversed(), &ends, &mut reach.meter)?;
    let mut lengths = vec![0; game.len() as usize];
    for round in 0..labels.rounds.len() {
        labels.rounds.from(round).iter().for_each(|&turn| lengths[turn as usize] = round);
    }
    let scores =
        labels.winners.into_iter().zip(0..).map(|(winner, turn)| Score::of(winner, reach.mover(turn)));
    Ok((scores.collect(), lengths))
}
