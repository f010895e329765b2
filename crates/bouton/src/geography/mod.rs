//! Vertex geography: move the token along an edge to a vertex where it has not been.
//!
//! A state is the token's vertex, and then the vertices that are gone, in order. An undirected game alone is
//! decided by a maximum matching. All else is left to the general search, over what is still reachable.

mod matching;
mod read;

use foldhash::HashSet;
use itertools::Itertools;
use serde_json::json;

use crate::Player;
use crate::certificate::{Told, listed};
use crate::count::counted;
use crate::error::Limited;
use crate::general::{Decision, General, Options, State, small};
use crate::graph::{Arcs, Lattice, Network};
use crate::limits::Budget;
use crate::picture::{Chart, Colour, Look, Plane};
use matching::Matching;
pub use read::read;

#[derive(Debug)]
struct Geography {
    label: String,
    network: Network,
    lattice: Option<Lattice>,
    arcs: Arcs,
    is_directed: bool,
    /// No edge leads to a lower rank. In a graph with no cycle, that makes the past quick to forget.
    ranks: Vec<u32>,
}

fn token(state: &State) -> u32 {
    small(&state[0]) as u32
}

fn moved(state: &State, to: u32) -> State {
    let gone = state[1..].iter().map(small).merge([small(&state[0])]);
    [to as usize].into_iter().chain(gone).collect()
}

/// The matched pairs of a witness, and its barrier.
fn split(witness: &[usize]) -> (&[[usize; 2]], &[usize]) {
    let (pairs, barrier) = witness[1..].split_at(2 * witness[0]);
    (pairs.as_chunks().0, barrier)
}

/// The pairs of a decision, with that of the winning move first.
fn pairs(state: &State, decision: &Decision) -> Vec<[u32; 2]> {
    let first = decision.option.as_ref().map(|option| [token(state), token(option)]);
    first
        .into_iter()
        .chain(split(&decision.witness).0.iter().map(|pair| pair.map(|end| end as u32)))
        .collect()
}

impl Geography {
    fn new(network: Network, lattice: Option<Lattice>) -> Geography {
        let both_ways = |(&[a, b], &directed): (&[u32; 2], &bool)| {
            [[a, b], [b, a]].into_iter().take(2 - usize::from(directed))
        };
        let arcs =
            Arcs::new(network.vertices(), network.edges.iter().zip(&network.directed).flat_map(both_ways));
        let (mut entering, mut ranks) = (vec![0u32; network.vertices()], vec![u32::MAX; network.vertices()]);
        let vertices = 0..network.vertices() as u32;
        vertices.clone().flat_map(|from| arcs.from(from)).for_each(|&to| entering[to as usize] += 1);
        let (mut order, mut rank) =
            (vertices.filter(|&vertex| entering[vertex as usize] == 0).collect_vec(), 0);
        while let Some(&from) = order.get(rank as usize) {
            ranks[from as usize] = rank;
            rank += 1;
            for &to in arcs.from(from) {
                entering[to as usize] -= 1;
                order.extend((entering[to as usize] == 0).then_some(to));
            }
        }
        let (label, is_directed) = (network.label("geography", ""), network.directed.contains(&true));
        Geography { label, network, lattice, arcs, is_directed, ranks }
    }

    fn next<'a>(&'a self, state: &'a State) -> impl Iterator<Item = u32> + 'a {
        let is_left = |&to: &u32| state[1..].binary_search_by_key(&(to as usize), small).is_err();
        self.arcs.from(token(state)).iter().copied().filter(is_left)
    }

    fn present(&self, state: &State) -> Vec<bool> {
        let mut present = vec![true; self.network.vertices()];
        state[1..].iter().for_each(|gone| present[small(gone)] = false);
        present
    }

    /// For each vertex, whether an edge leads to it from one that the token can reach by ranks up to `highest`.
    fn touched(&self, state: &State, highest: u32) -> Vec<bool> {
        let (present, mut touched) = (self.present(state), vec![false; self.network.vertices()]);
        let mut open = vec![token(state)];
        touched[token(state) as usize] = true;
        while let Some(from) = open.pop() {
            for &to in self.arcs.from(from) {
                let is_new = !std::mem::replace(&mut touched[to as usize], true);
                open.extend(
                    (is_new && present[to as usize] && self.ranks[to as usize] <= highest).then_some(to),
                );
            }
        }
        touched
    }

    fn name(&self, vertex: usize) -> &str {
        self.network.name(vertex as u32)
    }
}

impl General for Geography {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        self.network.definition(&self.label, "")
    }

    fn spell(&self, state: &State) -> String {
        let mut names = state.iter().map(|vertex| self.name(small(vertex)));
        let start = names.next().unwrap_or_default();
        if state.len() == 1 {
            format!("from {start}")
        } else {
            format!("from {start} without {}", names.join(","))
        }
    }

    fn diagram(&self, state: &State) -> String {
        let names = |vertices: Vec<u32>| {
            listed(vertices.into_iter().map(|vertex| self.network.name(vertex).into()), "vertices")
        };
        let gone = state[1..].iter().map(|gone| small(gone) as u32).collect_vec();
        format!(
            "    {} and {}\n    token    {}\n    next     {}\n{}",
            counted(self.network.vertices(), "vertex", "vertices"),
            counted(self.network.edges.len(), "edge", "edges"),
            self.network.name(token(state)),
            names(self.next(state).collect()),
            if gone.is_empty() { String::new() } else { format!("    gone     {}\n", names(gone)) },
        )
    }

    fn options<'a>(&'a self, state: &'a State, _: Player) -> Options<'a> {
        Box::new(self.next(state).map(|to| moved(state, to)))
    }

    fn mobility(&self, state: &State, _: Player) -> u64 {
        self.next(state).count() as u64
    }

    fn move_name(&self, _: &State, _: Player, to: &State) -> String {
        self.network.name(token(to)).into()
    }

    /// The vertex, or the edge that leads there.
    fn read_move(&self, state: &State, _: Player, name: &str) -> Option<State> {
        let along =
            name.strip_prefix(self.network.name(token(state))).and_then(|rest| rest.strip_prefix('-'));
        let to = self.network.find(along.map_or(name, |to| to.trim_start_matches('>')))?;
        self.next(state).contains(&to).then(|| moved(state, to))
    }

    /// The past is forgotten, but for the vertices that stand in the token's way.
    fn summands(&self, state: &State) -> Vec<State> {
        let highest = state[1..].iter().map(|gone| self.ranks[small(gone)]).max();
        let Some(highest) = highest.filter(|&highest| highest >= self.ranks[small(&state[0])]) else {
            return vec![[token(state)].into_iter().collect()];
        };
        let touched = self.touched(state, highest);
        vec![state.iter().map(small).filter(|&vertex| touched[vertex]).collect()]
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// A token never splits into summands, so a value is of use only beside another game, and finding one tries
    /// every move. So this is a guess that is too large for values to be found unasked, but lets them be tried.
    fn entropy(&self, _: &State) -> u32 {
        20
    }

    fn longest_play(&self, _: &State) -> Option<u64> {
        Some(self.network.vertices() as u64 - 1)
    }

    /// The mover wins if every maximum matching covers the token. She moves to its mate, and the same barrier
    /// shows that the rest of the matching is maximum without the token's old vertex.
    fn decide(&self, state: &State, _: Player, budget: &Budget) -> Limited<Option<Decision>> {
        if self.is_directed {
            return Ok(None);
        }
        let (mut matching, token) =
            (Matching::new(&self.arcs, &self.present(state), &mut budget.meter())?, token(state));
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
        Ok(Some(Decision { wins: option.is_some(), option, lemma: "matching", witness }))
    }

    fn follow(&self, state: &State, _: Player, witness: &[usize]) -> Option<State> {
        let here = token(state) as usize;
        let [a, b] = split(witness).0.iter().find(|pair| pair.contains(&here))?;
        Some(moved(state, (a + b - here) as u32))
    }

    fn tell(&self, state: &State, _: Player, decision: &Decision, in_full: bool) -> Option<Told> {
        let pairs = pairs(state, decision);
        let pairs = || pairs.iter().map(|pair| pair.map(|end| self.network.name(end)));
        let barrier = || split(&decision.witness).1.iter().map(|&vertex| self.name(vertex));
        let lines = vec![
            format!("matching  {}", listed(pairs().map(|pair| pair.join("-")), "edges")),
            format!("barrier   {}", listed(barrier().map(String::from), "vertices")),
        ];
        let data = || json!({ "matching": pairs().collect_vec(), "barrier": barrier().collect_vec() });
        Some(Told { kind: "matching", lines, data: in_full.then(data).unwrap_or_default() })
    }

    fn clicked(&self, state: &State, spot: usize) -> Option<State> {
        let gone = state[1..].iter().map(small).filter(|&gone| gone != spot);
        (spot < self.network.vertices()).then(|| [spot].into_iter().chain(gone).collect())
    }

    fn chart(&self, state: &State, won: Option<(Player, &Decision)>, placed: bool) -> Option<Chart<'_>> {
        let (mut chart, present) = (Chart::new(&self.network, [token(state); 2]), self.present(state));
        chart.plane = self.lattice.filter(|_| placed).map(|lattice| Plane::of(lattice, &self.network));
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let mut matched: HashSet<_> =
            won.iter().flat_map(|(_, decision)| pairs(state, decision)).map(ordered).collect();
        let first =
            won.and_then(|(_, decision)| Some(ordered([token(state), token(decision.option.as_ref()?)])));
        for (edge, &ends) in self.network.edges.iter().enumerate() {
            if ends.iter().any(|&end| !present[end as usize]) {
                chart.edges[edge] = Look::GONE;
            } else if matched.remove(&ordered(ends)) {
                chart.edges[edge] =
                    chart.key(Look::bold(Colour::PLAYERS[0]).named("first"), "a maximum matching");
                chart.first_move = chart.first_move.or((first == Some(ordered(ends))).then_some(edge));
            }
        }
        for &vertex in won.iter().flat_map(|(_, decision)| split(&decision.witness).1) {
            chart.vertices[vertex] =
                chart.key(Look::bold(Colour::PLAYERS[1]).named("ringed").dot(), "its barrier");
        }
        for gone in &state[1..] {
            chart.vertices[small(gone)] = chart.key(Look::GONE.dot(), "gone");
        }
        chart.vertices[small(&state[0])] = chart.key(Look::bold(Colour::INK).dot(), "the token");
        Some(chart)
    }
}
