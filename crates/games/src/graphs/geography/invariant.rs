//! Undirected geography, decided by a maximum matching.

use bouton_core::base::{Budget, Limited, Player, listed};
use bouton_core::diagram::{Chart, Colour, Look};
use bouton_core::game::{Datum, Decision, Explanation, Invariant};
use bouton_core::proof::Lemma;
use bouton_core::state::Numbers;
use foldhash::HashSet;

use super::matching::Matching;
use super::{Geography, moved, token};

/// The matched pairs of a witness, and its barrier.
fn split(witness: &[usize]) -> (&[[usize; 2]], &[usize]) {
    let (pairs, barrier) = witness[1..].split_at(2 * witness[0]);
    (pairs.as_chunks().0, barrier)
}

/// The pairs of a decision, with that of the winning move first.
fn pairs(state: &Numbers, decision: &Decision) -> Vec<[u32; 2]> {
    let first = decision.option.as_ref().map(|option| [token(state), token(option)]);
    first
        .into_iter()
        .chain(split(&decision.witness).0.iter().map(|pair| pair.map(|end| end as u32)))
        .collect()
}

impl Invariant for Geography {
    /// The mover wins if every maximum matching covers the token. She moves to its mate, and the same barrier
    /// shows that the rest of the matching is maximum without the token's old vertex.
    fn decide(&self, state: &Numbers, _: Player, budget: &Budget) -> Limited<Option<Decision>> {
        if self.is_directed {
            return Ok(None);
        }
        let mut matching = Matching::new(&self.arcs, &self.present(state), &mut budget.meter())?;
        let token = token(state);
        matching.expose(token);
        let others = || (0..self.network.vertices() as u32).filter(|&vertex| vertex != token);
        let pair =
            |vertex| Some([vertex, matching.mate(vertex).filter(|&mate| mate > vertex && mate != token)?]);
        let mut witness = vec![0];
        witness.extend(others().filter_map(pair).flatten().map(|vertex| vertex as usize));
        witness[0] = witness.len() / 2;
        witness
            .extend(others().filter(|&vertex| matching.is_in_barrier(vertex)).map(|vertex| vertex as usize));
        let option = matching.mate(token).map(|mate| moved(state, mate));
        Ok(Some(Decision { wins: option.is_some(), option, lemma: Lemma::Matching, witness }))
    }

    fn explain(&self, state: &Numbers, _: Player, decision: &Decision, in_full: bool) -> Explanation<'_> {
        let pairs = pairs(state, decision);
        let pairs = || pairs.iter().map(|pair| pair.map(|end| self.network.name(end)));
        let barrier = || split(&decision.witness).1.iter().map(|&vertex| self.vertex_name(vertex));
        let lines = vec![
            format!("matching  {}", listed(pairs().map(|pair| pair.join("-")), "edges")),
            format!("barrier   {}", listed(barrier().map(String::from), "vertices")),
        ];
        let mut data = Vec::new();
        if in_full {
            data.push(("matching", Datum::Pairs(pairs().collect())));
            data.push(("barrier", Datum::Names(barrier().collect())));
        }
        Explanation { kind: Some("matching"), lines, data }
    }

    fn follow(&self, state: &Numbers, _: Player, witness: &[usize]) -> Option<Numbers> {
        let here = token(state) as usize;
        let [a, b] = split(witness).0.iter().find(|pair| pair.contains(&here))?;
        Some(moved(state, (a + b - here) as u32))
    }

    fn chart(&self, state: &Numbers, _: Player, decision: &Decision, placed: bool) -> Option<Chart<'_>> {
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let mut matched: HashSet<_> = pairs(state, decision).into_iter().map(ordered).collect();
        let first = decision.option.as_ref().map(|option| ordered([token(state), token(option)]));
        Some(Geography::chart(self, state, placed, |chart| {
            for (edge, &ends) in self.network.edges.iter().enumerate() {
                if matched.remove(&ordered(ends)) {
                    chart.edges[edge] =
                        chart.key(Look::bold(Colour::PLAYERS[0]).named("first"), "a maximum matching");
                    if first == Some(ordered(ends)) {
                        chart.first_move = Some(edge);
                    }
                }
            }
            for &vertex in split(&decision.witness).1 {
                chart.vertices[vertex] =
                    chart.key(Look::bold(Colour::PLAYERS[1]).named("ringed").dot(), "its barrier");
            }
        }))
    }
}
