//! **Green Hackenbush.** Either player cuts an edge that stands: one that uncut edges link to the ground, which is
//! vertex `0`. Edges are numbered from 1. A state lists, rising, the cut edges that touch a vertex which stands.
//! The others can be forgotten, since no way to the ground would reach them.

use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::Checked;
use crate::kernel::Player;
use crate::kernel::general::{General, Options, State};
use crate::lemmas::{Lemma, fusion};
use crate::syntax::{excerpt, position::natural};

#[derive(Debug)]
struct Bush {
    label: String,
    text: String,
    edges: Vec<[usize; 2]>,
    /// The half edges at vertex v are `halves[first[v]..first[v + 1]]`. Half 2e + i is end i of edge e.
    first: Vec<usize>,
    halves: Vec<usize>,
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

pub fn define(name: &str, rest: &str) -> Checked<Option<Arc<dyn General>>> {
    if name != "green-hackenbush" {
        return Ok(None);
    }
    let (tag, text) = rest.split_once(' ').filter(|_| rest.starts_with('@')).unwrap_or((rest, rest));
    let (mut numbers, mut edges) = (HashMap::from_iter([("0", 0)]), Vec::new());
    for item in text.split(',') {
        let plain = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let ends = item.split_once('-').filter(|(from, to)| plain(from) && plain(to));
        let ends: [&str; 2] = ends.ok_or_else(|| format!("{} is no edge", excerpt(item)))?.into();
        edges.push(ends.map(|end| {
            let next = numbers.len();
            *numbers.entry(end).or_insert(next)
        }));
    }
    let (mut first, mut halves) = (vec![0; numbers.len() + 1], vec![0; 2 * edges.len()]);
    edges.as_flattened().iter().for_each(|&end| first[end] += 1);
    (1..first.len()).for_each(|vertex| first[vertex] += first[vertex - 1]);
    for (half, &end) in edges.as_flattened().iter().enumerate() {
        first[end] -= 1;
        halves[first[end]] = half;
    }
    Ok(Some(Arc::new(Bush { label: format!("{name} {tag}"), text: text.into(), edges, first, halves })))
}

fn cuts(state: &[BigUint]) -> impl Iterator<Item = usize> {
    state.iter().filter_map(|number| usize::try_from(number).ok()?.checked_sub(1))
}

impl Bush {
    fn tree(&self, cuts: impl Iterator<Item = usize>) -> Tree {
        let (vertices, mut cut) = (self.first.len() - 1, vec![false; self.edges.len()]);
        cuts.for_each(|edge| cut[edge] = true);
        let (rank, below, stands) = (vec![None; vertices], vec![None; vertices], vec![false; cut.len()]);
        let (mut tree, mut done) = (Tree { order: vec![0], rank, below, stands }, 0);
        tree.rank[0] = Some(0);
        while let Some(&vertex) = tree.order.get(done) {
            for &half in
                self.halves[self.first[vertex]..self.first[vertex + 1]].iter().filter(|&half| !cut[half / 2])
            {
                let far = self.edges.as_flattened()[half ^ 1];
                tree.stands[half / 2] = true;
                if tree.rank[far].is_none() {
                    (tree.rank[far], tree.below[far]) =
                        (Some(tree.order.len() as u32), Some((vertex, half / 2)));
                    tree.order.push(far);
                }
            }
            done += 1;
        }
        tree
    }

    /// The state after an edge that stands is cut. Its lower end still stands.
    fn after(&self, state: &[BigUint], edge: usize) -> State {
        let mut all: Vec<usize> = cuts(state).chain([edge]).collect();
        if !state.is_empty() {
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

impl General for Bush {
    fn label(&self) -> &str {
        &self.label
    }

    fn opening(&self, words: &[&str]) -> Checked<State> {
        ensure!(
            words.first().is_none_or(|&word| word == "without"),
            "expected `without` and the edges that are cut"
        );
        words.iter().skip(1).map(|word| natural(word)).collect()
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let known = cuts(state).filter(|&edge| edge < self.edges.len()).count() == state.len();
        ensure!(known && state.is_sorted_by(|a, b| a < b), "the cut edges are not numbers of edges, rising");
        Ok(())
    }

    /// In order of the edge.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        let stands = self.tree(cuts(state)).stands;
        Box::new((0..stands.len()).filter(move |&edge| stands[edge]).map(|edge| self.after(state, edge)))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> bool {
        Bush::newly_cut(from, to)
            .is_some_and(|edge| self.tree(cuts(from)).stands[edge] && self.after(from, edge) == to)
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let edge = Bush::newly_cut(from, to).unwrap_or(0);
        let ([a, b], name) = (self.edges[edge], self.text.split(',').nth(edge).unwrap_or_default());
        match self.edges[..edge].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count() {
            0 => name.into(),
            earlier => format!("{name}#{}", earlier + 1),
        }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        self.edges.len().try_into().ok()
    }

    fn nimber(&self, state: &[BigUint], witness: &[usize]) -> Checked<(Lemma, usize)> {
        ensure!(witness.is_empty(), "fusion needs no witness");
        Ok((Lemma::Fusion, fusion::nimber(&self.edges, &self.tree(cuts(state)))))
    }
}
