//! The deterministic automaton of a synthesis game.

use std::ops::Range;

use super::diagrams::Diagrams;
use crate::questions::arena::formula::Formula;
use crate::questions::arena::graph::Graph;

/// The propositions, as the variables of decision diagrams. The inputs come first, as they do in play.
#[derive(Clone, Debug, Default)]
pub struct Propositions {
    /// In the order of the file.
    pub names: Vec<String>,
    /// The place in the file of each variable.
    pub places: Vec<usize>,
    pub inputs: u32,
}

impl Propositions {
    pub fn inputs(&self) -> Range<u32> {
        0..self.inputs
    }

    pub fn outputs(&self) -> Range<u32> {
        self.inputs..self.names.len() as u32
    }

    pub fn name(&self, variable: u32) -> &str {
        &self.names[self.places[variable as usize]]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Edge {
    pub target: u32,
    /// The number of its set of colours, which is 0 for the empty set.
    pub colours: u32,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The diagram that leads each letter to the number of its edge within the state, if it has one.
    pub split: u32,
    pub edges: Range<usize>,
}

/// Play starts in state 0.
#[derive(Debug)]
pub struct Automaton {
    pub propositions: Propositions,
    pub states: Vec<State>,
    pub edges: Vec<Edge>,
    pub splits: Diagrams<Option<u32>>,
    /// The sets of colours.
    pub colours: Graph,
    pub formula: Formula,
}

impl Automaton {
    pub fn edges(&self, state: u32) -> &[Edge] {
        &self.edges[self.states[state as usize].edges.clone()]
    }

    pub fn bytes(&self) -> usize {
        let diagrams = self.splits.nodes.len() * Diagrams::<Option<u32>>::BYTES_A_NODE;
        size_of_val(&self.states[..]) + size_of_val(&self.edges[..]) + diagrams + self.colours.bytes()
    }
}
