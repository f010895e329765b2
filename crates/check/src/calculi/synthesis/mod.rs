//! Synthesis games, in which a winning strategy is its own certificate.
//!
//! The game is a deterministic automaton. In each round the environment sets the inputs, and then the controller, who
//! has seen them, sets the outputs; together they are one letter. The controller wins a play if the automaton has an
//! edge for each of its letters, and the colours that recur on those edges satisfy its formula.
//!
//! A strategy is another deterministic automaton, which *allows* the words for which it has edges. Two things are checked.
//!
//! 1. In each of its states that play reaches, its player can force a letter that it allows: for all inputs there are
//!    outputs, or for the environment there are inputs for all outputs. So by following its edges, she has a strategy
//!    all of whose plays are allowed, until one leaves the game's edges.
//! 2. She wins every endless word that it allows. A word that the game has edges for is a walk in the product of the two
//!    automata, so it is enough that the product has no loop that she loses (`calculi/recurrence`). A word that leaves the
//!    game's edges is won by the environment whatever follows, so a controller must allow none.
//!
//! Then she wins every play, and so the other player has no winning strategy.

pub mod automaton;
pub mod circuit;
pub mod diagrams;
mod product;

use foldhash::HashMap;

use super::graph::{Lists, spell};
use super::recurrence::Coloured;
use super::recurrence::formula::{self, Node, negate};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::{Description, Digest};
use crate::text::excerpt;
use automaton::Automaton;
use diagrams::{Diagrams, FALSE, LEAF};
use product::Product;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Controller,
    Environment,
}

/// A game.
pub struct Specification {
    /// The name of each variable. The inputs come first, so a diagram asks about them in the order of play.
    pub names: Vec<Vec<u8>>,
    pub inputs: usize,
    pub automaton: Automaton,
    /// The sets of colours that edges have.
    pub colours: Lists,
    pub formula: Vec<Node>,
    /// Those of the game and of the strategy.
    pub diagrams: Diagrams,
}

impl Side {
    fn name(self) -> &'static str {
        if self == Side::Controller { "the controller" } else { "the environment" }
    }
}

impl Specification {
    fn setter(&self, variable: u32) -> Side {
        if (variable as usize) < self.inputs { Side::Environment } else { Side::Controller }
    }

    /// Whose strategy has these propositions, of which it sets those that are `written`, and the variable of each.
    pub fn place(&self, names: &[Vec<u8>], written: &[bool]) -> Checked<(Side, Vec<u32>)> {
        let mut unused: HashMap<&[u8], u32> = self.names.iter().map(Vec::as_slice).zip(0..).collect();
        let mut variables = Vec::new();
        let mut side = None;
        for (name, &is_written) in names.iter().zip(written) {
            let shown = || excerpt(&String::from_utf8_lossy(name));
            let Some(variable) = unused.remove(&name[..]) else {
                reject!("the game has no proposition {}, or the strategy names it twice", shown())
            };
            let is_controllers = (self.setter(variable) == Side::Controller) == is_written;
            let own = if is_controllers { Side::Controller } else { Side::Environment };
            ensure!(
                *side.get_or_insert(own) == own,
                "a strategy sets one player's propositions and reads the other's, but this one {} {}",
                if is_written { "also sets" } else { "only reads" },
                shown()
            );
            variables.push(variable);
        }
        Ok((side.unwrap_or(Side::Controller), variables))
    }

    /// Checks that a strategy wins, and gives the number of pairs of states that play reaches.
    pub fn check(&self, side: Side, strategy: &Automaton, meter: &mut Meter) -> Checked<usize> {
        let product = Product::of(strategy, &self.automaton, &self.diagrams, meter)?;
        let memory_name = |memory: u32| strategy.states[memory as usize].name;
        let state_name = |state: u32| self.automaton.states[state as usize].name;

        let can_force = self.forced_by(side);
        for vertex in &product.vertices {
            let fault = match side {
                _ if can_force[strategy.states[vertex.memory as usize].split as usize] => continue,
                Side::Controller => "has no answer to some input",
                Side::Environment => "has no input that it allows with every output",
            };
            reject!("{} {fault} in its state {}", side.name(), memory_name(vertex.memory));
        }
        if let Some(vertex) = product.falls_off.filter(|_| side == Side::Controller) {
            reject!(
                "in its state {} the controller allows a letter for which the game's state {} has no edge",
                memory_name(vertex.memory),
                state_name(vertex.entered.target)
            );
        }

        let mut losing = self.formula.clone();
        if side == Side::Controller {
            negate(&mut losing);
        }
        let entered = |vertex: u32| product.vertices[vertex as usize].entered;
        let colours = |vertex: u32| self.colours.get(entered(vertex).colours);
        let all: Vec<u32> = (0..product.graph.len()).collect();
        if let Some(lost) =
            (Coloured { graph: &product.graph, colours: &colours }).find_loop(&all, losing, meter)?
        {
            let mut states: Vec<u32> = lost.iter().map(|&vertex| entered(vertex).target).collect();
            states.sort_unstable_by_key(|&state| state_name(state));
            states.dedup();
            let states = spell(&states, ", ", |state| state_name(state).to_string());
            reject!("{} loses a play that goes on for ever through the game's states {states}", side.name());
        }
        Ok(product.vertices.iter().filter(|vertex| vertex.entered.colours == 0).count())
    }

    /// For each diagram, whether a player can force a letter that does not lead to false.
    fn forced_by(&self, side: Side) -> Vec<bool> {
        let mut can_force: Vec<bool> = Vec::new();
        for node in self.diagrams.nodes() {
            let half = |diagram: u32| can_force[diagram as usize];
            can_force.push(match node.variable {
                LEAF => node.low != FALSE,
                variable if self.setter(variable) == side => half(node.low) || half(node.high),
                _ => half(node.low) && half(node.high),
            });
        }
        can_force
    }

    pub fn digest(&self) -> Digest {
        let mut description = Description::of("synthesis");
        description.number(self.inputs);
        description.number(self.names.len());
        for name in &self.names {
            description.bytes(name);
        }
        formula::describe(&self.formula, |colour| colour as usize, &mut description);
        self.automaton.describe(&self.diagrams, |set| self.colours.get(set), &mut description);
        description.digest()
    }
}
