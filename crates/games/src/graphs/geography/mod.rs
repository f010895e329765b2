//! Vertex geography: move the token along an edge to a vertex where it has not been.
//!
//! A state is the token's vertex, and then the vertices that are gone, in order. An undirected game alone is
//! decided by a maximum matching. All else is left to the general search, over what is still reachable.

mod invariant;
mod matching;
mod obstacles;
mod read;
mod trails;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use bouton_core::base::{Player, counted, listed};
use bouton_core::diagram::{Chart, Colour, Diagram, Gesture, Look, Network};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Invariant, ShortKeys, Summand, Tools};
use bouton_core::state::{Numbers, State, small};
use itertools::Itertools;

use crate::kit::graph::{Arcs, Lattice};
use crate::kit::{Entry, network_definition, network_label};
use obstacles::Forest;
use read::read;
use trails::Trails;

pub const ENTRY: Entry = Entry {
    name: "geography",
    read,
    examples: &["a-b,b-c,c-a,c-d,d-e from a", "a->b,b->c,c->a,c->d,a->d from a", "2x3 from a1"],
    showcase: Some("a-b,b-c,c-a,c-d,d-e,e-f,f-g,g-d,b-h from a"),
};

#[derive(Debug)]
struct Geography {
    label: String,
    network: Network,
    lattice: Option<Lattice>,
    arcs: Arcs,
    is_directed: bool,
    /// No edge leads to a lower rank. In a graph with no cycle, that makes the past quick to forget.
    ranks: Vec<u32>,
    forest: OnceLock<Forest>,
}

fn token(state: &Numbers) -> u32 {
    small(&state[0]) as u32
}

fn moved(state: &Numbers, to: u32) -> Numbers {
    let gone = state[1..].iter().map(small).merge([small(&state[0])]);
    [to as usize].into_iter().chain(gone).collect()
}

impl Geography {
    fn new(network: Network, lattice: Option<Lattice>) -> Geography {
        let both_ways = |(&[a, b], &directed): (&[u32; 2], &bool)| {
            [[a, b], [b, a]].into_iter().take(2 - usize::from(directed))
        };
        let arcs =
            Arcs::new(network.vertices(), network.edges.iter().zip(&network.directed).flat_map(both_ways));
        let mut entering = vec![0u32; network.vertices()];
        let mut ranks = vec![u32::MAX; network.vertices()];
        let vertices = 0..network.vertices() as u32;
        vertices.clone().flat_map(|from| arcs.from(from)).for_each(|&to| entering[to as usize] += 1);
        let mut order = vertices.filter(|&vertex| entering[vertex as usize] == 0).collect_vec();
        let mut rank = 0;
        while let Some(&from) = order.get(rank as usize) {
            ranks[from as usize] = rank;
            rank += 1;
            for &to in arcs.from(from) {
                entering[to as usize] -= 1;
                order.extend((entering[to as usize] == 0).then_some(to));
            }
        }
        let label = network_label(ENTRY.name, &network, "");
        let is_directed = network.directed.contains(&true);
        Geography { label, network, lattice, arcs, is_directed, ranks, forest: OnceLock::new() }
    }

    fn next<'a>(&'a self, state: &'a Numbers) -> impl Iterator<Item = u32> + 'a {
        let is_left = |&to: &u32| state[1..].binary_search_by_key(&(to as usize), small).is_err();
        self.arcs.from(token(state)).iter().copied().filter(is_left)
    }

    fn present(&self, state: &Numbers) -> Vec<bool> {
        let mut present = vec![true; self.network.vertices()];
        state[1..].iter().for_each(|gone| present[small(gone)] = false);
        present
    }

    /// The graph with the token, and without what is gone. `mark` may pick out more.
    fn chart(&self, state: &Numbers, placed: bool, mark: impl FnOnce(&mut Chart)) -> Chart<'_> {
        let mut chart = Chart::new(&self.network, [token(state); 2]);
        chart.plane = self.lattice.filter(|_| placed).map(|lattice| lattice.plane(&self.network));
        let present = self.present(state);
        for (edge, ends) in self.network.edges.iter().enumerate() {
            if ends.iter().any(|&end| !present[end as usize]) {
                chart.edges[edge] = Look::GONE;
            }
        }
        mark(&mut chart);
        for gone in &state[1..] {
            chart.vertices[small(gone)] = chart.key(Look::GONE.dot(), "gone");
        }
        chart.vertices[small(&state[0])] = chart.key(Look::bold(Colour::INK).dot(), "the token");
        chart
    }

    fn vertex_name(&self, vertex: usize) -> &str {
        self.network.name(vertex as u32)
    }
}

impl Game for Geography {
    type State = Numbers;
    /// The vertex moved to.
    type Move = u32;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        state: &Numbers,
        _: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.next(state).try_for_each(|to| visit(to, moved(state, to)))
    }

    fn move_name(&self, _: &Numbers, to: &u32) -> String {
        self.network.name(*to).into()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        self.next(state).count() as u64
    }

    /// The vertex, or the edge that leads there.
    fn read_move(&self, state: &Numbers, _: Player, name: &str) -> Option<(u32, Numbers)> {
        let along =
            name.strip_prefix(self.network.name(token(state))).and_then(|rest| rest.strip_prefix('-'));
        let to = self.network.find(along.map_or(name, |to| to.trim_start_matches('>')))?;
        self.next(state).contains(&to).then(|| (to, moved(state, to)))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        Diagram::Chart(self.chart(state, true, |_| ()))
    }

    fn gesture(&self, _: &Numbers, to: &u32) -> Option<Gesture> {
        Some(Gesture::place([*to as usize]))
    }

    fn summary(&self, state: &Numbers) -> Option<String> {
        let names = |vertices: Vec<u32>| {
            listed(vertices.into_iter().map(|vertex| self.network.name(vertex).into()), "vertices")
        };
        let gone = state[1..].iter().map(|gone| small(gone) as u32).collect_vec();
        Some(format!(
            "    {} and {}\n    token    {}\n    next     {}\n{}",
            counted(self.network.vertices(), "vertex", "vertices"),
            counted(self.network.edges.len(), "edge", "edges"),
            self.network.name(token(state)),
            names(self.next(state).collect()),
            if gone.is_empty() { String::new() } else { format!("    gone     {}\n", names(gone)) },
        ))
    }

    fn about(&self) -> About {
        About::new("Geography", "Move the token along an edge, to a vertex where it has not been.")
    }
}

impl Checkable for Geography {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        network_definition(&self.label, &self.network, "")
    }

    fn spell(&self, state: &Numbers) -> String {
        let mut names = state.iter().map(|vertex| self.vertex_name(small(vertex)));
        let start = names.next().unwrap_or_default();
        if state.len() == 1 {
            format!("from {start}")
        } else {
            format!("from {start} without {}", names.join(","))
        }
    }

    /// The past is forgotten, but for the vertices that stand in the token's way.
    fn summands(&self, state: &Numbers, visit: impl FnMut(Summand<Numbers>)) {
        let gone = state[1..].iter().map(|gone| small(gone) as u32).collect_vec();
        let obstacles = self.obstacles(token(state), &gone);
        self.visit_live([[token(state)].into_iter().chain(obstacles).collect()], visit);
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        Some(self.network.vertices() as u64 - 1)
    }

    fn move_to(&self, _: &Numbers, _: Player, to: &Numbers) -> Option<u32> {
        Some(token(to))
    }

    fn short_keys(self: Arc<Self>) -> Option<Box<dyn ShortKeys>> {
        Some(Box::new(Trails::new(self)))
    }

    fn invariant(&self) -> Option<&dyn Invariant> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Editor for Geography {
    fn tools(&self) -> Tools {
        Tools { click: "Click a vertex to put the token there.", sizes: &[] }
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        let Edit::Click(spot) = edit else { return Vec::new() };
        if spot >= self.network.vertices() {
            return Vec::new();
        }
        let gone = at.numbers()[1..].iter().map(small).filter(|&gone| gone != spot);
        vec![self.spell(&[spot].into_iter().chain(gone).collect())]
    }
}
