//! All that is learnt of one position without search. It depends on the position alone, so the proof can be
//! written afterwards by analysing again the few positions that it needs.

use super::circuit::Circuit;
use super::connect::{Connections, NO_KEY};
use super::fill::Filled;
use super::set::Set;
use super::web::{LEFT, Stones, Web};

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
    pub score: f32,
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

    /// Leaves `moves` in `candidates`, best first, and returns the logarithm of the ratio of the mover's
    /// conductance to the opponent's. Both players' threats must have been looked for.
    pub fn rank(&mut self, web: &Web<S>, stones: Stones<S>, mover: usize, moves: S) -> f32 {
        let mut currents = [0.0; 128];
        let lead = if web.hex.is_some() {
            let ours = self.circuit.measure(&self.connections[mover], &mut currents);
            (ours / self.circuit.measure(&self.connections[1 - mover], &mut currents)).ln()
        } else {
            self.circuit.measure(&self.connections[LEFT], &mut currents);
            0.0
        };
        self.candidates.clear();
        self.candidates.extend(moves.cells().map(|cell| {
            let (mut played, mut gains) = (stones, S::NONE);
            played[mover] |= S::of(cell);
            let after = web.fill(played, |owner, filled| match filled {
                Filled::Captured(_) if owner != mover => {}
                Filled::Captured(cells) | Filled::Dead(cells) => gains |= cells,
            });
            Candidate { cell, after, gains, dominated: false, score: currents[cell] }
        }));
        self.candidates
            .sort_unstable_by(|a, b| b.gains.count().cmp(&a.gains.count()).then(b.score.total_cmp(&a.score)));
        let (mut covered, symmetric) =
            (S::NONE, web.hex.is_some() && stones.map(|set| web.turn(set, true)) == stones);
        for candidate in &mut self.candidates {
            candidate.dominated = covered.has(candidate.cell);
            if !candidate.dominated {
                covered |= candidate.gains | web.turn(candidate.gains | S::of(candidate.cell), symmetric);
            }
        }
        self.candidates
            .sort_unstable_by(|a, b| a.dominated.cmp(&b.dominated).then(b.score.total_cmp(&a.score)));
        lead
    }
}
