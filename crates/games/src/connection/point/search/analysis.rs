//! All that is learnt of one position without search. It depends on the position alone, so the proof can be
//! written afterwards by analysing again the few positions that it needs.

use super::circuit::Circuit;
use super::connect::{Connections, NO_KEY};
use super::fill::Filled;
use super::order::{Judgement, View};
use crate::connection::point::set::Set;
use crate::connection::point::web::{Stones, Web};

/// A connection between a player's sides, with its carrier trimmed.
#[derive(Clone, Copy)]
pub struct Threat<S> {
    pub carrier: S,
    /// Its place in `Connections::all`.
    pub id: u32,
    pub key: u8,
}

impl<S: Set> Threat<S> {
    /// The cells in which a move may stop it.
    pub fn gap(&self) -> S {
        if self.key == NO_KEY { S::NONE } else { self.carrier }
    }
}

/// A move that is worth a search.
#[derive(Clone, Copy)]
pub struct Candidate<S> {
    pub cell: usize,
    /// The filled position that it leaves.
    pub after: Stones<S>,
    /// The other cells that it captures or makes dead. A move there is no better.
    gains: S,
    pub dominated: bool,
    score: f32,
    /// Estimates of the work to refute it, and to show that it wins.
    pub guess: [f32; 2],
}

#[derive(Default)]
pub struct Analyst<S> {
    pub connections: [Connections<S>; 2],
    circuit: Circuit,
    pub threats: Vec<Threat<S>>,
    pub candidates: Vec<Candidate<S>>,
}

impl<S: Set> Analyst<S> {
    /// Leaves in `threats` the player's ways to win, the secure and then the smaller ones first.
    pub fn find_threats(&mut self, web: &Web<S>, stones: Stones<S>, player: usize) {
        let known = &mut self.connections[player];
        known.search(web, stones, player);
        self.threats.clear();
        self.threats.extend(known.across.iter().map(|&id| {
            let found = known.all[id as usize];
            Threat { carrier: web.trim(player, stones[player], found.carrier, |_| {}), id, key: found.key }
        }));
        self.threats.sort_unstable_by_key(|threat| (threat.key != NO_KEY, threat.carrier.count(), threat.id));
    }

    /// Leaves `moves` in `candidates`, best first. Both players' connections must have been searched, and `threats`
    /// is how many the opponent has, with their keys.
    pub fn rank(
        &mut self,
        web: &Web<S>,
        stones: Stones<S>,
        mover: usize,
        moves: S,
        last: S,
        (threats, keys): (usize, S),
    ) {
        let view = View { web, connections: &self.connections, mover, last, threats, keys };
        let judgement = Judgement::new(view, &mut self.circuit, moves);
        let candidates = &mut self.candidates;
        candidates.clear();
        candidates.extend(moves.cells().map(|cell| {
            let mut played = stones;
            let mut gains = S::NONE;
            played[mover] |= S::of(cell);
            let after = web.fill(played, |owner, filled| match filled {
                Filled::Captured(_) if owner != mover => {}
                Filled::Captured(cells) | Filled::Dead(cells) => gains |= cells,
            });
            Candidate {
                cell,
                after,
                gains,
                dominated: false,
                score: judgement.score(cell, gains),
                guess: [1.0; 2],
            }
        }));
        candidates
            .sort_unstable_by(|a, b| b.gains.count().cmp(&a.gains.count()).then(b.score.total_cmp(&a.score)));
        let mut covered = S::NONE;
        let symmetric = web.hex.is_some() && stones == [web.turn(stones[0], true), web.turn(stones[1], true)];
        for candidate in candidates.iter_mut() {
            candidate.dominated = covered.has(candidate.cell);
            if !candidate.dominated {
                covered |= candidate.gains | web.turn(candidate.gains | S::of(candidate.cell), symmetric);
            }
        }
        candidates.sort_unstable_by(|a, b| a.dominated.cmp(&b.dominated).then(b.score.total_cmp(&a.score)));
        let best = candidates[0].score;
        let live = &candidates[..candidates.partition_point(|other| !other.dominated)];
        let total = best + live.iter().map(|candidate| (candidate.score - best).exp()).sum::<f32>().ln();
        let chance = judgement.chance(live.len(), best, total);
        // What is unlikely is taken to be hard to show.
        let [to_refute, to_win] = [1.0 - chance, chance].map(|chance| chance.powf(-0.8));
        for candidate in candidates {
            candidate.guess = [to_refute, to_win * (0.35 * (total - candidate.score).clamp(0.0, 30.0)).exp()];
        }
    }
}
