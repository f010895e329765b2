//! Every game of the catalogue, and games of one's own, through every question. The truth is plain minimax.

mod counts;
mod own;
mod pictures;
mod play;
mod solve;
mod values;

use bouton::{Answer, Move, Player, Position};
use fastrand::Rng;
use itertools::Itertools;

use crate::brute::minimax::{Minimax, Term};
use crate::support::table;

/// The examples, positions that play reaches from them, and sums of those.
fn positions(seed: u64) -> Vec<Position> {
    let mut random = Rng::with_seed(seed);
    [table::with_followers(&table::examples(), &mut random), table::sums(&mut random)].concat()
}

fn explore(minimax: &mut Minimax, position: &Position) -> Term {
    minimax.explore(position, 1_000_000).unwrap_or_else(|| panic!("{position} is too large for an example"))
}

fn names<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<&'a str> {
    moves.into_iter().map(Move::name).sorted().collect()
}

/// One position with all that follows it.
struct Explored<'a> {
    position: &'a Position,
    minimax: Minimax,
    term: Term,
}

impl<'a> Explored<'a> {
    fn new(position: &'a Position) -> Explored<'a> {
        let mut minimax = Minimax::default();
        let term = explore(&mut minimax, position);
        Explored { position, minimax, term }
    }

    fn winner(&mut self, starter: Player, misere: bool) -> Option<Player> {
        self.minimax.truth(&[self.term], starter, misere).unwrap().winner
    }

    /// The answer has the true result and the true winning and drawing moves for each starter, and its proof claims them.
    fn confirm(&mut self, answer: &Answer, misere: bool, all_moves: bool) {
        for starter in Player::BOTH {
            let case = format!("{}, {starter} first, misere {misere}", self.position);
            let truth = self.minimax.truth(&[self.term], starter, misere).unwrap();
            let verdict = answer.verdict(starter).unwrap();
            assert_eq!(verdict.winner(), truth.winner, "{case}");
            match verdict.winning_move() {
                Some(best) => assert!(truth.winning_moves.contains(&best.name().into()), "{case}"),
                None => assert!(truth.winning_moves.is_empty(), "{case}"),
            }
            match verdict.drawing_move() {
                Some(best) => assert!(truth.drawing_moves.contains(&best.name().into()), "{case}"),
                None => assert!(truth.winner.is_some() || truth.drawing_moves.is_empty(), "{case}"),
            }
            assert_eq!(verdict.winning_moves().is_some(), all_moves, "{case}");
            if let Some(moves) = verdict.winning_moves() {
                assert_eq!(names(moves), truth.winning_moves, "{case}");
                assert_eq!(names(verdict.drawing_moves().unwrap_or_default()), truth.drawing_moves, "{case}");
            }
            if let Some(proof) = answer.proof() {
                let result = truth.winner.map_or("draw".into(), |winner| format!("{winner} wins"));
                let claim = format!("{starter} starts, {result}");
                assert!(proof.report().claims().contains(&claim), "{case}");
                assert_eq!(proof.report().position(), self.position.to_string());
                assert_eq!(proof.report().play() == "misere", misere, "{case}");
            }
        }
    }
}
