//! How hard the moves of a node look before they are searched: the models of `order`, corrected by `experience`.

use smallvec::SmallVec;

use super::experience::{Traits, traits};
use super::order::total;
use super::tree::{Node, Search, State};
use crate::connection::point::set::Set;

/// What is unlikely is taken to be hard to show: the work is a power of the chance of a verdict, and of the chance
/// that a move is the one that wins.
const VERDICT_POWER: f32 = -1.2;
const MOVE_POWER: f32 = -0.55;

impl<S: Set> Search<S> {
    /// For each edge, the traits of its move and its score.
    fn scores(&self, node: &Node<S>) -> SmallVec<[(Traits, f32); 32]> {
        let edges = self.edges[node.edges()].iter();
        let scores = edges.map(|edge| {
            let traits = traits(&self.web, node.stones, node.mover.into(), node.last, edge.cell.into());
            (traits, edge.score + self.experience.score(&traits))
        });
        scores.collect()
    }

    /// The chance that the mover wins.
    fn chance(&self, node: &Node<S>) -> f32 {
        let odds = node.odds + self.experience.odds(node.stones, node.mover.into());
        (1.0 / (1.0 + (-odds).exp())).clamp(0.002, 0.998)
    }

    /// Sets the guesses of an open node's edges, and sorts them. No thread may be in one.
    pub fn guess(&mut self, node: &Node<S>) {
        let scores = self.scores(node);
        let chance = self.chance(node);
        let to_refute = (1.0 - chance).powf(VERDICT_POWER);
        let to_win = chance.powf(VERDICT_POWER);
        let edges = &mut self.edges[node.edges()];
        let live =
            edges.iter().zip(&scores).filter(|(edge, _)| !edge.late && node.carrier.has(edge.cell.into()));
        let total = total(live.map(|(_, &(_, score))| score));
        for (edge, (_, score)) in edges.iter_mut().zip(&scores) {
            edge.guess = [to_refute, to_win * (MOVE_POWER * (score - total).clamp(-30.0, 0.0)).exp()];
        }
        edges.sort_by(|a, b| a.late.cmp(&b.late).then(a.guess[1].total_cmp(&b.guess[1])));
    }

    /// Takes in the verdict and the winning move of a node that was open.
    pub fn learn(&mut self, node: &Node<S>) {
        let is_won = node.state == State::Won;
        let error = f32::from(is_won) - self.chance(node);
        self.experience.correct_odds(node.stones, node.mover.into(), error);
        let edges = &self.edges[node.edges()];
        let Some(key) = self.key(node).filter(|&key| edges.iter().any(|edge| edge.cell == key)) else {
            return;
        };
        let scores = self.scores(node);
        let total = total(scores.iter().map(|&(_, score)| score));
        for (edge, (traits, score)) in edges.iter().zip(&scores) {
            self.experience.correct_score(traits, f32::from(edge.cell == key) - (score - total).exp());
        }
    }
}
