//! **Vertex geography.** Either player moves the token along an edge to a vertex where it has not been.
//!
//! A state is the token's vertex, and then the vertices that are gone, in increasing order. Play sees only the
//! vertices that the token can still reach. So a state is the same game as its one summand, which keeps only
//! those of the gone vertices that an edge leads to from there.

use std::sync::Arc;

use num_bigint::BigUint;

use super::network::{Network, label_and_text, small};
use crate::Checked;
use crate::kernel::Player;
use crate::kernel::general::{General, Options, State};
use crate::lemmas::{Lemma, matching};

#[derive(Debug)]
pub struct Geography {
    label: String,
    network: Network,
    /// For each vertex, the others that an edge leads to, in increasing order.
    next: Vec<Vec<u32>>,
    /// No edge leads to a lower rank.
    ranks: Vec<usize>,
}

pub fn define(name: &str, rest: &str) -> Checked<Option<Arc<dyn General>>> {
    if name != "geography" {
        return Ok(None);
    }
    let (label, text) = label_and_text(name, rest);
    let network = Network::read(text)?;
    let mut next = vec![Vec::new(); network.names.len()];
    for (&[a, b], &directed) in network.edges.iter().zip(&network.directed).filter(|([a, b], _)| a != b) {
        next[a as usize].push(b);
        next[b as usize].extend((!directed).then_some(a));
    }
    for list in &mut next {
        list.sort_unstable();
        list.dedup();
    }
    Ok(Some(Arc::new(Geography { label, network, ranks: ranks(&next), next })))
}

/// Strips the graph of vertices to which no edge leads, ranking them in turn. The rest share the highest rank.
fn ranks(next: &[Vec<u32>]) -> Vec<usize> {
    let (mut entering, mut ranks) = (vec![0u32; next.len()], vec![usize::MAX; next.len()]);
    next.iter().flatten().for_each(|&to| entering[to as usize] += 1);
    let mut sources: Vec<usize> = (0..next.len()).filter(|&vertex| entering[vertex] == 0).collect();
    for rank in 0.. {
        let Some(source) = sources.pop() else { break };
        ranks[source] = rank;
        for to in next[source].iter().map(|&to| to as usize) {
            entering[to] -= 1;
            sources.extend((entering[to] == 0).then_some(to));
        }
    }
    ranks
}

impl Geography {
    fn left(&self, state: &[BigUint]) -> Vec<bool> {
        let mut left = vec![true; self.next.len()];
        state[1..].iter().for_each(|gone| left[small(gone)] = false);
        left
    }

    fn moved(state: &[BigUint], to: BigUint) -> State {
        let mut option = state.to_vec();
        option.insert(1 + state[1..].partition_point(|gone| *gone < state[0]), state[0].clone());
        option[0] = to;
        option
    }
}

impl General for Geography {
    fn label(&self) -> &str {
        &self.label
    }

    fn opening(&self, words: &[&str]) -> Checked<State> {
        let names: Vec<&str> = match *words {
            ["from", start] => vec![start],
            ["from", start, "without", gone] => [start].into_iter().chain(gone.split(',')).collect(),
            _ => return Err("expected `from` and a vertex after the graph".into()),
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

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> bool {
        self.next[small(&from[0])].contains(&(small(&to[0]) as u32))
            && Geography::moved(from, to[0].clone()) == to
    }

    fn move_name(&self, _: &[BigUint], _: Player, to: &[BigUint]) -> String {
        self.network.names[small(&to[0])].to_string()
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        let (token, highest) =
            (small(&state[0]), state[1..].iter().map(|gone| self.ranks[small(gone)]).max());
        // From a rank above all the gone vertices, no way leads to any of them.
        let matters = |vertex: usize| Some(self.ranks[vertex]) <= highest;
        if !matters(token) {
            return vec![state[..1].into()];
        }
        let (left, mut touched, mut open) = (self.left(state), vec![false; self.next.len()], vec![token]);
        while let Some(from) = open.pop() {
            for to in self.next[from].iter().map(|&to| to as usize) {
                if !std::mem::replace(&mut touched[to], true) && left[to] && matters(to) {
                    open.push(to);
                }
            }
        }
        touched[token] = true;
        vec![state.iter().filter(|vertex| touched[small(vertex)]).cloned().collect()]
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        Some(self.next.len() as u64 - 1)
    }

    fn lemma(&self) -> Option<Lemma> {
        Some(Lemma::Matching)
    }

    fn wins(&self, state: &[BigUint], _: Player, first: bool, witness: &[usize]) -> Checked {
        ensure!(!self.network.directed.contains(&true), "a matching decides no graph with a directed edge");
        ensure!(!first, "a matching shows a win moving second, not first");
        matching::second_player_wins(&self.next, &self.left(state), small(&state[0]), witness)
    }
}
