//! All that is learnt of one position without search. It depends on the position alone, so the proof can be
//! written afterwards by analysing again the few positions that it needs.

use super::circuit::{Circuit, Flow};
use super::connect::{Connections, NO_KEY, Place};
use super::fill::Filled;
use super::order::{Judgement, View};
use crate::connection::point::set::Set;
use crate::connection::point::web::{Stones, Web};

/// A connection between a player's sides, with its carrier trimmed.
#[derive(Clone, Copy)]
pub struct Threat<S> {
    pub carrier: S,
    pub origin: Origin,
    pub key: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Its place in `Connections::all`.
    Connection(u32),
    /// The precedent that a settled node has set, perhaps half turned.
    Precedent { node: u32, turned: bool },
}

impl<S: Set> Threat<S> {
    /// The secure come first, and then the smaller.
    pub fn rank(&self) -> (bool, u32, Origin) {
        (self.key != NO_KEY, self.carrier.count(), self.origin)
    }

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
    pub score: f32,
}

#[derive(Default)]
pub struct Analyst<S> {
    pub connections: [Connections<S>; 2],
    circuit: Circuit,
    flows: [Flow; 2],
    pub threats: Vec<Threat<S>>,
    pub candidates: Vec<Candidate<S>>,
}

impl<S: Set> Analyst<S> {
    /// Leaves in `threats` the player's ways to win by their rank.
    pub fn find_threats(&mut self, web: &Web<S>, stones: Stones<S>, player: usize) {
        let known = &mut self.connections[player];
        known.search(web, stones, player);
        self.threats.clear();
        self.threats.extend(known.across.iter().map(|&id| {
            let found = known.all[id as usize];
            let carrier = web.trim(player, stones[player], found.carrier, |_| {});
            Threat { carrier, origin: Origin::Connection(id), key: found.key }
        }));
        self.threats.sort_unstable_by_key(Threat::rank);
    }

    /// Leaves `moves` in `candidates`, best first, and gives the logarithm of the odds that the mover wins. Both
    /// players' connections must have been searched, and `threats` is how many the opponent has, with their keys.
    pub fn rank(
        &mut self,
        web: &Web<S>,
        stones: Stones<S>,
        mover: usize,
        moves: S,
        last: S,
        (threats, keys): (usize, S),
    ) -> f32 {
        let view = View { web, connections: &self.connections, mover, last, threats, keys };
        let judgement = Judgement::new(view, &mut self.circuit, &mut self.flows, moves);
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
            Candidate { cell, after, gains, dominated: false, score: judgement.score(cell, gains) }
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
        let live = &candidates[..candidates.partition_point(|other| !other.dominated)];
        judgement.odds(live.iter().map(|candidate| candidate.score))
    }

    /// The mover's likeliest cells, best first, among those that stop the smallest threats. The game must be open.
    pub fn likely_cells(&mut self, web: &Web<S>, stones: Stones<S>, mover: usize) -> Vec<usize> {
        let mut moves = web.empty(stones);
        self.find_threats(web, stones, mover);
        self.find_threats(web, stones, 1 - mover);
        for threat in &self.threats {
            if moves.meets(threat.carrier) {
                moves &= threat.carrier;
            }
        }
        self.rank(web, stones, mover, moves, S::NONE, (0, S::NONE));
        self.candidates.iter().map(|candidate| candidate.cell).collect()
    }

    /// The carrier of a connection between the player's sides that holds whoever moves, if one is found.
    pub fn secure_carrier(&mut self, web: &Web<S>, stones: Stones<S>, player: usize) -> Option<S> {
        self.find_threats(web, stones, player);
        self.threats.first().filter(|threat| threat.key == NO_KEY).map(|threat| threat.carrier)
    }
}
