//! Backward labelling: who can force a win in finitely many moves, and the quickest way.

use super::graph::{Graph, NONE};
use super::parity::Game;
use bouton_core::base::{Limited, Meter, Player};

pub struct Labels {
    pub winners: Vec<Option<Player>>,
    /// The turn to which a winner moves, or `NONE`.
    pub moves: Vec<u32>,
    /// The labelled turns, by the number of moves that best play lasts.
    pub rounds: Graph,
}

/// Labels back from the `ends`: turns with no move, each with its winner.
pub fn label(game: &Game, back: &Graph, ends: &[(u32, Player)], meter: &mut Meter) -> Limited<Labels> {
    let count = game.len() as usize;
    let mut winners = vec![None; count];
    let mut moves = vec![NONE; count];
    let mut rounds = Graph::default();
    let mut untried: Vec<u32> = (0..game.len()).map(|turn| game.graph.from(turn).len() as u32).collect();
    let mut round = Vec::new();
    for &(end, winner) in ends {
        winners[end as usize] = Some(winner);
        round.push(end);
    }
    while !round.is_empty() {
        rounds.push(round.drain(..));
        for &to in rounds.from(rounds.len() - 1) {
            meter.tick()?;
            let winner = winners[to as usize];
            for &from in back.from(to) {
                let turn = from as usize;
                let is_hers = winner == Some(game.owner(from));
                untried[turn] -= 1;
                if winners[turn].is_none() && (is_hers || untried[turn] == 0) {
                    (winners[turn], moves[turn]) = (winner, if is_hers { to } else { NONE });
                    round.push(from);
                }
            }
        }
    }
    Ok(Labels { winners, moves, rounds })
}
