//! **Green Hackenbush.** Either player cuts an edge that stands: one that uncut edges link to the ground, which is
//! vertex `0`. Edges are numbered from 1. A state lists, rising, the cut edges that touch a vertex which stands.
//! The others can be forgotten, since no way to the ground would reach them. Each move cuts an edge, so play ends.

use std::sync::OnceLock;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::network::BYTES_A_VERTEX;
use super::walk::Walk;
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::{natural, small};
use crate::rules::definition::Definition;
use crate::text::{excerpt, is_plain_name};

/// What an edge takes in the walk, and in the tables that are made from it.
const BYTES_AN_EDGE: usize = 160;

pub struct Bush {
    text: String,
    pub edges: Vec<[usize; 2]>,
    /// The half edges at vertex v are `halves[first[v]..first[v + 1]]`. Half 2e + i is end i of edge e.
    first: Vec<usize>,
    halves: Vec<usize>,
    /// Once a lemma has needed it, it also spares a search for the options of a state with one cut.
    walk: OnceLock<Walk>,
    /// For each edge, where it starts in the text, and how many of the edges up to it have its ends.
    names: OnceLock<Vec<(usize, usize)>>,
}

/// All that stands, as a search from the ground reaches it.
pub struct Tree {
    pub order: Vec<usize>,
    /// Each vertex's place in that order, and the vertex and the edge by which it was reached.
    pub rank: Vec<Option<u32>>,
    pub below: Vec<Option<(usize, usize)>>,
    /// For each edge.
    pub stands: Vec<bool>,
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    let text = line.text();
    let mut numbers = HashMap::from_iter([("0", 0)]);
    let mut edges = Vec::new();
    for item in text.split(',') {
        let ends = item.split_once('-').filter(|(from, to)| is_plain_name(from) && is_plain_name(to));
        let ends: [&str; 2] = ends.ok_or_else(|| format!("{} is no edge", excerpt(item)))?.into();
        let known = numbers.len();
        edges.push(ends.map(|end| {
            let next = numbers.len();
            *numbers.entry(end).or_insert(next)
        }));
        line.meter.charge(BYTES_AN_EDGE + BYTES_A_VERTEX * (numbers.len() - known))?;
    }
    let mut first = vec![0; numbers.len() + 1];
    for &end in edges.as_flattened() {
        first[end] += 1;
    }
    for vertex in 1..first.len() {
        first[vertex] += first[vertex - 1];
    }
    let mut halves = vec![0; 2 * edges.len()];
    for (half, &end) in edges.as_flattened().iter().enumerate() {
        first[end] -= 1;
        halves[first[end]] = half;
    }
    Ok(Kind::States(Box::new(Bush {
        text: text.into(),
        edges,
        first,
        halves,
        walk: OnceLock::new(),
        names: OnceLock::new(),
    })))
}

/// The cut edges of a state, counted from 0.
pub fn cuts(state: &[BigUint]) -> impl Iterator<Item = usize> {
    state.iter().map(|number| small(number) - 1)
}

impl Bush {
    fn halves(&self, vertex: usize) -> &[usize] {
        &self.halves[self.first[vertex]..self.first[vertex + 1]]
    }

    pub fn walk(&self) -> &Walk {
        self.walk.get_or_init(|| Walk::new(&self.edges, self.first.len() - 1, |vertex| self.halves(vertex)))
    }

    fn names(&self) -> Vec<(usize, usize)> {
        let mut names = Vec::with_capacity(self.edges.len());
        let mut start = 0;
        for item in self.text.split(',') {
            names.push((start, 0));
            start += item.len() + 1;
        }
        let ends = self.edges.as_flattened();
        let mut counts = vec![0; self.first.len() - 1];
        for vertex in 0..counts.len() {
            // The halves are held falling. Each edge is counted at its lesser end, and a loop at its first half.
            let halves =
                self.halves(vertex).iter().rev().filter(|&&half| (vertex, half) < (ends[half ^ 1], half ^ 1));
            for &half in halves.clone() {
                counts[ends[half ^ 1]] += 1;
                names[half / 2].1 = counts[ends[half ^ 1]];
            }
            for &half in halves {
                counts[ends[half ^ 1]] = 0;
            }
        }
        names
    }

    pub fn tree(&self, cuts: impl Iterator<Item = usize>) -> Tree {
        let vertices = self.first.len() - 1;
        let mut is_cut = vec![false; self.edges.len()];
        for edge in cuts {
            is_cut[edge] = true;
        }
        let mut tree = Tree {
            order: vec![0],
            rank: vec![None; vertices],
            below: vec![None; vertices],
            stands: vec![false; self.edges.len()],
        };
        tree.rank[0] = Some(0);
        let mut done = 0;
        while let Some(&vertex) = tree.order.get(done) {
            for &half in self.halves(vertex).iter().filter(|&half| !is_cut[half / 2]) {
                let far = self.edges.as_flattened()[half ^ 1];
                tree.stands[half / 2] = true;
                if tree.rank[far].is_none() {
                    tree.rank[far] = Some(tree.order.len() as u32);
                    tree.below[far] = Some((vertex, half / 2));
                    tree.order.push(far);
                }
            }
            done += 1;
        }
        tree
    }

    /// The names of the ends of each edge, the lesser first.
    fn sorted_ends(&self) -> impl Iterator<Item = String> {
        let ends = self.text.split(',').filter_map(|edge| edge.split_once('-'));
        ends.map(|(a, b)| format!("{}-{}", a.min(b), a.max(b)))
    }

    /// The state after an edge that stands is cut. Its lower end still stands.
    fn after(&self, state: &[BigUint], edge: usize) -> State {
        let mut all: Vec<usize> = cuts(state).chain([edge]).collect();
        if let (&[cut, _], Some(walk)) = (&all[..], self.walk.get()) {
            // An edge touches a vertex that stands just if it would stand itself, were it not cut.
            if !walk.stands_after(edge, cut) {
                all.remove(0);
            }
        } else if !state.is_empty() {
            let tree = self.tree(all.iter().copied());
            all.retain(|&cut| self.edges[cut].iter().any(|&end| tree.rank[end].is_some()));
        }
        all.sort_unstable();
        all.into_iter().map(|edge| (edge + 1).into()).collect()
    }

    fn newly_cut(from: &[BigUint], to: &[BigUint]) -> Option<usize> {
        cuts(to).find(|&edge| from.binary_search(&(edge + 1).into()).is_err())
    }
}

impl Rules for Bush {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: true }
    }

    /// The order of the edges counts, since claims name cut edges by their numbers.
    fn describe(&self) -> Description {
        let mut description = Description::of("green-hackenbush");
        description.number(self.edges.len());
        for ends in self.sorted_ends() {
            description.text(&ends);
        }
        description
    }
}

impl StateRules for Bush {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        ensure!(
            words.first().is_none_or(|&word| word == "without"),
            "expected `without` and the edges that are cut"
        );
        words.iter().skip(1).map(|word| natural(word)).collect()
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let known = state.iter().all(|number| (1..=self.edges.len()).contains(&small(number)));
        ensure!(known && state.is_sorted_by(|a, b| a < b), "the cut edges are not numbers of edges, rising");
        Ok(())
    }

    /// In order of the edge.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        if let ([cut], Some(walk)) = (state, self.walk.get()) {
            return Box::new(walk.standing_after(small(cut) - 1).map(|edge| self.after(state, edge)));
        }
        let stands = self.tree(cuts(state)).stands;
        Box::new((0..stands.len()).filter(move |&edge| stands[edge]).map(|edge| self.after(state, edge)))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        Ok(Bush::newly_cut(from, to)
            .is_some_and(|edge| self.tree(cuts(from)).stands[edge] && self.after(from, edge) == to))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let edge = Bush::newly_cut(from, to).unwrap_or(0);
        let (start, count) = self.names.get_or_init(|| self.names())[edge];
        let name = self.text[start..].split(',').next().unwrap_or_default();
        if count == 1 { name.into() } else { format!("{name}#{count}") }
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        self.edges.len().try_into().ok()
    }
}
