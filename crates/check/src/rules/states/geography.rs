//! **Vertex geography.** Either player moves the token along an edge to a vertex where it has not been, so play
//! ends.
//!
//! A state is the token's vertex, and then the vertices that are gone, in increasing order. Play sees only the
//! vertices that the token can still reach. So a state is the same game as its one summand, which keeps only
//! those of the gone vertices that an edge leads to from there.
//!
//! A search from the token finds them. It may pass over a vertex that ranks above all the gone ones, since no way
//! leads from there to any of them. It may also pass over one that it has reached by a bridge, if no gone vertex lies
//! on that side: the only way back is to the bridge's near end, which it has visited.

use std::cell::Cell;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::bridges::{self, Bridges};
use super::network::Network;
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::small;
use crate::rules::definition::Definition;

pub struct Geography {
    network: Network,
    /// For each vertex, the others that an edge leads to, in increasing order.
    pub next: Vec<Vec<u32>>,
    /// No edge leads to a lower rank.
    ranks: Vec<usize>,
    bridges: OnceLock<Bridges>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    Gone,
    Touched,
}

thread_local! {
    /// All `Unseen` between searches. It is kept so that a search costs no more than what it visits.
    static MARKS: Cell<Vec<Mark>> = const { Cell::new(Vec::new()) };
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    let network = Network::read(line.text(), line.meter)?;
    line.meter.charge(bridges::bytes_for(&network))?;
    let mut next = vec![Vec::new(); network.names.len()];
    for (&[from, to], &is_directed) in network.edges.iter().zip(&network.directed) {
        if from != to {
            next[from as usize].push(to);
        }
        if from != to && !is_directed {
            next[to as usize].push(from);
        }
    }
    for list in &mut next {
        list.sort_unstable();
        list.dedup();
    }
    Ok(Kind::States(Box::new(Geography { network, ranks: ranks(&next), next, bridges: OnceLock::new() })))
}

/// Strips the graph of vertices to which no edge leads, ranking them in turn. The rest share the highest rank.
fn ranks(next: &[Vec<u32>]) -> Vec<usize> {
    let mut entering = vec![0u32; next.len()];
    for &to in next.iter().flatten() {
        entering[to as usize] += 1;
    }
    let mut ranks = vec![usize::MAX; next.len()];
    let mut sources: Vec<usize> = (0..next.len()).filter(|&vertex| entering[vertex] == 0).collect();
    for rank in 0.. {
        let Some(source) = sources.pop() else { break };
        ranks[source] = rank;
        for to in next[source].iter().map(|&to| to as usize) {
            entering[to] -= 1;
            if entering[to] == 0 {
                sources.push(to);
            }
        }
    }
    ranks
}

impl Geography {
    pub fn has_directed_edge(&self) -> bool {
        self.network.directed.contains(&true)
    }

    /// For each vertex, whether it is not gone.
    pub fn left(&self, state: &[BigUint]) -> Vec<bool> {
        let mut left = vec![true; self.next.len()];
        for gone in &state[1..] {
            left[small(gone)] = false;
        }
        left
    }

    /// Those of the gone vertices that an edge leads to from a vertex that the token can reach.
    fn touched(&self, token: usize, gone: &[usize]) -> Vec<usize> {
        let highest = gone.iter().map(|&vertex| self.ranks[vertex]).max();
        let matters = |vertex: usize| Some(self.ranks[vertex]) <= highest;
        if !matters(token) {
            return Vec::new();
        }
        let mut marks = MARKS.take();
        marks.resize(marks.len().max(self.next.len()), Mark::Unseen);
        for &vertex in gone {
            marks[vertex] = Mark::Gone;
        }
        marks[token] = Mark::Touched;
        let mut reached = vec![(token, None)];
        let mut done = 0;
        let mut untouched = gone.len();
        let mut places = None;
        while untouched > 0 && done < reached.len() {
            let (vertex, from) = reached[done];
            done += 1;
            if let Some(from) = from {
                let bridges = self.bridges.get_or_init(|| Bridges::new(&self.network));
                if bridges.leads_away(from, vertex, places.get_or_insert_with(|| bridges.places(gone))) {
                    continue;
                }
            }
            for to in self.next[vertex].iter().map(|&to| to as usize) {
                match marks[to] {
                    Mark::Gone => untouched -= 1,
                    Mark::Unseen if matters(to) => reached.push((to, Some(vertex))),
                    _ => continue,
                }
                marks[to] = Mark::Touched;
            }
        }
        let touched = gone.iter().copied().filter(|&vertex| marks[vertex] == Mark::Touched).collect();
        for &vertex in reached.iter().map(|(vertex, _)| vertex).chain(gone) {
            marks[vertex] = Mark::Unseen;
        }
        MARKS.set(marks);
        touched
    }

    fn moved(state: &[BigUint], to: BigUint) -> State {
        let mut option = state.to_vec();
        option.insert(1 + state[1..].partition_point(|gone| *gone < state[0]), state[0].clone());
        option[0] = to;
        option
    }
}

impl Rules for Geography {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: true }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("geography");
        self.network.describe(&mut description);
        description
    }
}

impl StateRules for Geography {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let names: Vec<&str> = match *words {
            ["from", start] => vec![start],
            ["from", start, "without", gone] => [start].into_iter().chain(gone.split(',')).collect(),
            _ => reject!("expected `from` and a vertex after the graph"),
        };
        let mut state: State = self.network.vertices(&names)?.into_iter().map(BigUint::from).collect();
        state[1..].sort();
        Ok(state)
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let known = state.iter().all(|vertex| small(vertex) < self.next.len());
        let apart = |(token, gone): (_, &[_])| gone.is_sorted_by(|a, b| a < b) && !gone.contains(token);
        ensure!(
            known && state.split_first().is_some_and(apart),
            "a state is a vertex, and then others in order"
        );
        Ok(())
    }

    /// In order of the vertex moved to.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        let is_left = |&&to: &&u32| state[1..].binary_search_by_key(&(to as usize), small).is_err();
        let next: Vec<u32> = self.next[small(&state[0])].iter().filter(is_left).copied().collect();
        Box::new(next.into_iter().map(|to| Geography::moved(state, to.into())))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        Ok(self.next[small(&from[0])].contains(&(small(&to[0]) as u32))
            && Geography::moved(from, to[0].clone()) == to)
    }

    fn move_name(&self, _: &[BigUint], _: Player, to: &[BigUint]) -> String {
        self.network.names[small(&to[0])].to_string()
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        let token = small(&state[0]);
        let gone: Vec<usize> = state[1..].iter().map(small).collect();
        let mut summand = state[..1].to_vec();
        summand.extend(self.touched(token, &gone).into_iter().map(BigUint::from));
        vec![summand]
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        Some(self.next.len() as u64 - 1)
    }

    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        let name = |vertex: &BigUint| &*self.network.names[small(vertex)];
        description.text(name(&state[0]));
        description.set(state[1..].iter().map(name));
    }
}
