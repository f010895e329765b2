//! Backward labelling: who can force a win in finitely many moves, and the quickest way.

use super::graph::{Graph, MOST_EDGES, NONE};
use super::parity::Game;
use crate::reach::Reach;
use bouton_core::base::{Limit, Limited, Meter, Player};

pub struct Labels {
    pub winners: Vec<Option<Player>>,
    /// The turn to which a winner moves, or `NONE`.
    pub moves: Vec<u32>,
    /// The labelled turns, by the number of moves that best play lasts.
    pub rounds: Graph,
}

/// Adds to a game the next turn that play has reached. If play ends there with a winner, it gives the turn and her.
pub fn add_next_turn(game: &mut Game, reach: &mut Reach, misere: bool) -> Limited<Option<(u32, Player)>> {
    let turn = game.len();
    reach.successors(turn, |next| game.graph.targets.push(next))?;
    if game.graph.targets.len() > MOST_EDGES {
        return Err(Limit::Memory);
    }
    game.graph.push([]);
    game.labels.push(reach.mover(turn) as u32);
    let moves = game.graph.from(turn).len();
    // Labelling copies the graph and turns it round.
    reach.meter.charge(40 + 12 * moves)?;
    reach.meter.node()?;
    Ok(if moves == 0 { reach.result(turn, misere).map(|winner| (turn, winner)) } else { None })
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
