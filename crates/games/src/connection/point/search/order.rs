//! Which moves to try first, and how likely the mover is to win. Nothing but the order of the search rests on this.
//!
//! For Hex both are linear models. Their weights are the maximum-likelihood fit to the winning moves and the verdicts
//! of some 27,000 nodes that this search settled in random 7x7 positions. Only the weights that mattered are kept.

use super::circuit::{Circuit, Flow};
use super::connect::Connections;
use crate::connection::point::set::Set;
use crate::connection::point::web::{LEFT, Web};

/// What is known of a position.
pub struct View<'a, S> {
    pub web: &'a Web<S>,
    pub connections: &'a [Connections<S>; 2],
    pub mover: usize,
    /// The cell of the last move, if there was one.
    pub last: S,
    /// How many threats the opponent has, and their keys.
    pub threats: usize,
    pub keys: S,
}

pub struct Judgement<'a, S> {
    view: View<'a, S>,
    /// The mover's, and the opponent's. On a graph both are Left's.
    flows: &'a [Flow; 2],
    /// The cells one step from the last move, and two.
    around_last: [S; 2],
}

/// The logarithm of the sum of some scores' exponentials.
pub fn total(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let best = scores.clone().fold(f32::MIN, f32::max);
    best + scores.map(|score| (score - best).exp()).sum::<f32>().max(1.0).ln()
}

fn log_count<S: Set>(cells: S) -> f32 {
    (1.0 + cells.count() as f32).ln()
}

impl<'a, S: Set> Judgement<'a, S> {
    pub fn new(view: View<'a, S>, circuit: &mut Circuit, flows: &'a mut [Flow; 2], moves: S) -> Self {
        let [ours, theirs] = &mut *flows;
        if view.web.hex.is_some() {
            circuit.measure(&view.connections[view.mover], moves, ours);
            circuit.measure(&view.connections[1 - view.mover], moves, theirs);
        } else {
            circuit.measure(&view.connections[LEFT], moves, ours);
            theirs.clone_from(ours);
        }
        let near = view.web.near(view.last);
        Judgement { around_last: [near, view.web.near(near) & !near], view, flows }
    }

    /// The logarithm of the chance that a move is the one that wins, up to a constant. It captures or kills `gains`.
    pub fn score(&self, cell: usize, gains: S) -> f32 {
        let View { web, connections, mover, keys, .. } = self.view;
        let ours = &connections[mover];
        let theirs = &connections[1 - mover];
        let [current, their_current] = [self.flows[0].currents[cell], self.flows[1].currents[cell]];
        let voltage = self.flows[1].voltages[cell];
        let is_in = |cells: S| f32::from(u8::from(cells.has(cell)));
        let general = 3.75 * (current + their_current + 0.02).ln()
            + if gains.any() { 0.63 + 0.4 * gains.count().min(4) as f32 } else { 0.0 }
            + 0.41 * is_in(self.around_last[0])
            + 0.28 * is_in(self.around_last[1]);
        if web.hex.is_none() {
            return general;
        }
        let towards = |side: usize| {
            let [touching, _] = ours.held(side);
            let [touching_theirs, held_by_them] = theirs.held(side);
            let closeness = ours.least_carrier(side, cell).map_or(0.0, |size| 4.0 / (4.0 + size as f32));
            1.62 * closeness - 0.33 * is_in(touching)
                + 0.64 * is_in(touching_theirs)
                + 0.53 * is_in(held_by_them)
        };
        let builds = 0.2 * (ours.touches[cell] & ours.groups).count() as f32
            + 0.15 * (ours.bridges[cell] & ours.groups).count() as f32
            + 0.44 * log_count(ours.steps[cell] & ours.empty);
        let blocks = 1.1 * their_current - 1.3 * (their_current + 0.02).ln()
            + 12.4 * voltage * (1.0 - voltage)
            + 0.53 * log_count(theirs.bridges[cell] & theirs.empty)
            + 1.49 * log_count(theirs.steps[cell] & theirs.empty)
            - 0.55 * is_in(keys);
        general + towards(0) + towards(1) + builds + blocks
    }

    /// The logarithm of the odds that the mover wins, given the scores of her moves.
    pub fn odds(&self, scores: impl ExactSizeIterator<Item = f32> + Clone) -> f32 {
        let View { web, connections, mover, threats, .. } = self.view;
        if web.hex.is_none() {
            return 0.0;
        }
        let moves = scores.len();
        let best = scores.clone().fold(f32::MIN, f32::max);
        let total = total(scores);
        let ours = &connections[mover];
        let theirs = &connections[1 - mover];
        let log = |count: usize| (1.0 + count as f32).ln();
        0.45 * (self.flows[0].conductance + 0.01).ln() - 0.64 * (self.flows[1].conductance + 0.01).ln()
            + 1.92 * log(ours.all.len())
            - 0.86 * log(theirs.all.len())
            - 0.59 * log(threats)
            + 0.6 * (moves as f32).ln()
            + 1.75 * total
            - 1.17 * best
            - 0.066 * ours.empty.count() as f32
            - 9.26
    }
}
