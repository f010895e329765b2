//! A deterministic automaton over letters. Games and strategies are both held in this form.

use std::ops::Range;

use foldhash::HashMap;

use super::diagrams::{Diagram, Diagrams, FALSE, LEAF, Operator};
use crate::error::{Checked, Limit};
use crate::meaning::description::Description;

/// What a state, an edge and a way to split the letters take.
const BYTES_A_STATE: usize = 96;
const BYTES_AN_EDGE: usize = 16;
const BYTES_A_SPLIT: usize = 160;

/// Edges and their leaves are numbered in 32 bits.
const MOST_EDGES: usize = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub target: u32,
    /// The number of its set of colours, which is 0 for the empty set.
    pub colours: u32,
}

pub struct State {
    /// What messages call it.
    pub name: u64,
    /// It leads each letter to the edge that it takes, counted within the state, or else to false.
    pub split: Diagram,
    edges: Range<usize>,
}

/// Play starts in state 0.
#[derive(Default)]
pub struct Automaton {
    pub states: Vec<State>,
    edges: Vec<Edge>,
    /// For each list of labels that a state has had, its split, and the place in that list of each edge.
    splits: HashMap<Vec<Diagram>, (Diagram, Vec<usize>)>,
}

impl Automaton {
    /// Adds a state with no edges.
    pub fn add_state(&mut self, name: u64, diagrams: &mut Diagrams) -> Checked<u32> {
        diagrams.meter.charge(BYTES_A_STATE)?;
        let number = u32::try_from(self.states.len()).map_err(|_| Limit::Memory)?;
        self.states.push(State { name, split: FALSE, edges: 0..0 });
        Ok(number)
    }

    /// Gives a state its edges, each with its label. No letter may take two that differ.
    pub fn define(&mut self, state: u32, listed: &mut [(Edge, Diagram)], diagrams: &mut Diagrams) -> Checked {
        diagrams.meter.charge(BYTES_AN_EDGE * listed.len())?;
        if self.edges.len() + listed.len() > MOST_EDGES {
            return Err(Limit::Memory.into());
        }
        listed.sort_unstable();
        let mut merged = Vec::new();
        for alike in listed.chunk_by(|a, b| a.0 == b.0) {
            let label =
                alike.iter().try_fold(FALSE, |any, &(_, label)| diagrams.apply(Operator::Or, any, label))?;
            if label != FALSE {
                merged.push((label, alike[0].0));
            }
        }
        merged.sort_unstable();
        let labels: Vec<Diagram> = merged.iter().map(|&(label, _)| label).collect();
        if !self.splits.contains_key(&labels) {
            diagrams.meter.charge(BYTES_A_SPLIT + BYTES_AN_EDGE * labels.len())?;
            self.splits.insert(labels.clone(), split(&labels, diagrams)?);
        }
        let (split, order) = &self.splits[&labels];
        let first = self.edges.len();
        self.edges.extend(order.iter().map(|&place| merged[place].1));
        self.states[state as usize].split = *split;
        self.states[state as usize].edges = first..self.edges.len();
        Ok(())
    }

    pub fn edges(&self, state: u32) -> &[Edge] {
        &self.edges[self.states[state as usize].edges.clone()]
    }

    /// Writes down the states that play can reach, in the order in which a breadth-first search meets them.
    pub fn describe<'a>(
        &self,
        diagrams: &Diagrams,
        colours: impl Fn(u32) -> &'a [u32],
        description: &mut Description,
    ) {
        let mut order = vec![0];
        let mut ranks = vec![None; self.states.len()];
        let mut described = HashMap::default();
        let mut done = 0;
        ranks[0] = Some(0);
        while let Some(&state) = order.get(done) {
            describe_split(self.states[state as usize].split, diagrams, &mut described, description);
            description.number(self.edges(state).len());
            for edge in self.edges(state) {
                let rank = ranks[edge.target as usize].get_or_insert_with(|| {
                    order.push(edge.target);
                    order.len() - 1
                });
                description.number(*rank);
                description.list(colours(edge.colours));
            }
            done += 1;
        }
    }
}

/// One diagram for all the labels. The edges are numbered by their first letters, whatever their order in the file.
fn split(labels: &[Diagram], diagrams: &mut Diagrams) -> Checked<(Diagram, Vec<usize>)> {
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.sort_by_cached_key(|&place| diagrams.first_letter(labels[place]));
    let mut parts = Vec::new();
    for (number, &place) in (0..).zip(&order) {
        let leaf = diagrams.edge(number)?;
        parts.push(diagrams.apply(Operator::And, labels[place], leaf)?);
    }
    Ok((diagrams.any(&parts)?, order))
}

/// A node is written out when it is first met, and after that by its rank among those.
fn describe_split(
    diagram: Diagram,
    diagrams: &Diagrams,
    described: &mut HashMap<Diagram, usize>,
    description: &mut Description,
) {
    let node = diagrams.node(diagram);
    if node.variable == LEAF {
        description.number(0);
        description.number(node.low as usize);
    } else if let Some(&rank) = described.get(&diagram) {
        description.number(1);
        description.number(rank);
    } else {
        described.insert(diagram, described.len());
        description.number(2 + node.variable as usize);
        describe_split(node.low, diagrams, described, description);
        describe_split(node.high, diagrams, described, description);
    }
}
