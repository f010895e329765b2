//! The product of a strategy and a game: where both are after each word that the strategy allows.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::automaton::{Automaton, Edge};
use super::diagrams::{Diagram, Diagrams, FALSE, LEAF};
use crate::budget::Meter;
use crate::calculi::graph::Lists;
use crate::error::{Checked, Limit};

/// What a vertex and an edge take, with their part of the search for loops.
const BYTES_A_VERTEX: usize = 96;
const BYTES_AN_EDGE: usize = 8;
const BYTES_A_PAIR: usize = 24;

/// A state of the strategy, and the edge by which the game has come to its state. If that edge has colours, the
/// vertex has them too, and it leads only to the same two states with no colours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Vertex {
    pub memory: u32,
    pub entered: Edge,
}

pub struct Product {
    /// The first is where both start.
    pub vertices: Vec<Vertex>,
    pub graph: Lists,
    /// The first vertex at which the strategy allows a letter for which the game has no edge.
    pub falls_off: Option<Vertex>,
}

/// An edge of the strategy and one of the game, or none, that some letter takes together.
type Together = (u32, Option<u32>);

impl Product {
    pub fn of(
        strategy: &Automaton,
        game: &Automaton,
        diagrams: &Diagrams,
        meter: &mut Meter,
    ) -> Checked<Product> {
        let start = Vertex { memory: 0, entered: Edge { target: 0, colours: 0 } };
        let mut product = Product { vertices: vec![start], graph: Lists::new(), falls_off: None };
        let mut numbers = HashMap::from_iter([(start, 0)]);
        let mut known = HashMap::<[Diagram; 2], Vec<Together>>::default();
        let mut following = Vec::new();
        while let Some(&vertex) = product.vertices.get(product.graph.len() as usize) {
            let Vertex { memory, entered: Edge { target: state, colours } } = vertex;
            if colours != 0 {
                following.push(Vertex { memory, entered: Edge { target: state, colours: 0 } });
            } else {
                let splits = [strategy.states[memory as usize].split, game.states[state as usize].split];
                let pairs = match known.entry(splits) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(together(splits, diagrams, meter)?),
                };
                for &(ours, theirs) in &*pairs {
                    let memory = strategy.edges(memory)[ours as usize].target;
                    match theirs {
                        Some(edge) => {
                            following.push(Vertex { memory, entered: game.edges(state)[edge as usize] })
                        }
                        None => product.falls_off = product.falls_off.or(Some(vertex)),
                    }
                }
            }
            meter.charge(BYTES_AN_EDGE * following.len())?;
            let mut successors = Vec::new();
            for next in following.drain(..) {
                let count = u32::try_from(product.vertices.len()).map_err(|_| Limit::Memory)?;
                let number = *numbers.entry(next).or_insert(count);
                if number == count {
                    meter.charge(BYTES_A_VERTEX)?;
                    product.vertices.push(next);
                }
                successors.push(number);
            }
            product.graph.push(successors)?;
        }
        Ok(product)
    }
}

/// Follows the two diagrams at once, by every letter that the strategy allows.
fn together(splits: [Diagram; 2], diagrams: &Diagrams, meter: &mut Meter) -> Checked<Vec<Together>> {
    let mut found = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = vec![splits];
    while let Some([ours, theirs]) = pending.pop() {
        if ours == FALSE || !seen.insert([ours, theirs]) {
            continue;
        }
        meter.charge(BYTES_A_PAIR)?;
        let variable = diagrams.node(ours).variable.min(diagrams.node(theirs).variable);
        if variable == LEAF {
            let ours = diagrams.edge_of(ours).expect("a split leads to an edge or to false");
            found.push((ours, diagrams.edge_of(theirs)));
        } else {
            let [our_low, our_high] = diagrams.halves(ours, variable);
            let [their_low, their_high] = diagrams.halves(theirs, variable);
            pending.extend([[our_low, their_low], [our_high, their_high]]);
        }
    }
    meter.release(BYTES_A_PAIR * seen.len());
    meter.charge(BYTES_A_VERTEX + BYTES_A_PAIR * found.len())?;
    Ok(found)
}
