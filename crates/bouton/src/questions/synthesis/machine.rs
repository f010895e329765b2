//! The winner's strategy as a machine, which reads the other player's propositions and sets her own.

use std::ops::Range;

use foldhash::HashMap;

use super::automaton::Propositions;
use super::diagrams::{Diagrams, Node};
use super::rounds::{Rounds, Vertex};
use crate::questions::arena::graph::NONE;
use crate::questions::arena::zielonka::Solution;
use bouton_core::base::{Limited, Meter, Player, hashed};

/// What a machine does in one round.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Action {
    pub setting: u32,
    pub next: u32,
}

/// It starts in state 0.
#[derive(Debug)]
pub struct Machine {
    /// Otherwise it is the environment's, and sets the same inputs whatever it then reads.
    pub is_controller: bool,
    pub propositions: Propositions,
    /// For each state, the diagram from what it reads to what it does.
    pub states: Vec<u32>,
    pub diagrams: Diagrams<Action>,
    /// The variables that each setting makes true, in order.
    pub settings: Vec<Vec<u32>>,
}

/// A vertex of the arena, and the state of the winner's memory.
type Place = (u32, u64);

impl Machine {
    /// The variables that it reads, and those that it sets.
    pub fn variables(&self) -> (Range<u32>, Range<u32>) {
        let inputs = self.propositions.inputs();
        let outputs = self.propositions.outputs();
        if self.is_controller { (inputs, outputs) } else { (outputs, inputs) }
    }

    /// It has a state for each place that the strategy reaches at the start of a round.
    pub fn of(rounds: Rounds, solution: &Solution, meter: &mut Meter) -> Limited<Machine> {
        let machine = Machine {
            is_controller: solution.winners[0] == Some(Player::Left),
            propositions: rounds.automaton.propositions.clone(),
            states: Vec::new(),
            diagrams: Diagrams::new(),
            settings: Vec::new(),
        };
        let (numbers, settings, ways) = Default::default();
        let mut builder = Builder { rounds, solution, machine, places: Vec::new(), numbers, settings, ways };
        builder.state((0, 0));
        while let Some(&place) = builder.places.get(builder.machine.states.len()) {
            let known = builder.machine.diagrams.nodes.len();
            let root = if builder.machine.is_controller { builder.answer(place) } else { builder.ask(place) };
            builder.machine.states.push(root);
            let added = builder.machine.diagrams.nodes.len() - known;
            meter.charge(2 * hashed::<(Place, u32)>() + added * Diagrams::<Action>::BYTES_A_NODE)?;
            meter.tick()?;
        }
        Ok(builder.machine)
    }
}

struct Builder<'a> {
    rounds: Rounds<'a>,
    solution: &'a Solution,
    machine: Machine,
    places: Vec<Place>,
    numbers: HashMap<Place, u32>,
    settings: HashMap<Vec<u32>, u32>,
    /// The outputs that lead from a node of a split to an edge.
    ways: HashMap<(u32, u32), u32>,
}

impl Builder<'_> {
    /// The number of the winner's move, if she has the choice.
    fn choice(&self, (vertex, memory): Place) -> usize {
        let (to, _) = self.solution.step(vertex, memory);
        self.rounds.graph.from(vertex).iter().position(|&other| other == to).expect("the winner has a move")
    }

    fn after(&self, (vertex, memory): Place, choice: usize) -> Place {
        let to = self.rounds.graph.from(vertex)[choice];
        (to, if self.solution.is_endless(to) { self.solution.step(vertex, memory).1 } else { 0 })
    }

    /// The machine's state once the round has ended.
    fn state(&mut self, mut place: Place) -> u32 {
        if let Vertex::Colours(_) = self.rounds.vertices[place.0 as usize] {
            place = self.after(place, 0);
        }
        *self.numbers.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.places.len() as u32 - 1
        })
    }

    fn setting(&mut self, variables: Vec<u32>) -> u32 {
        *self.settings.entry(variables).or_insert_with_key(|variables| {
            self.machine.settings.push(variables.clone());
            self.machine.settings.len() as u32 - 1
        })
    }

    fn split(&self, (vertex, _): Place) -> u32 {
        let Vertex::State(state) = self.rounds.vertices[vertex as usize] else {
            unreachable!("a round has ended")
        };
        self.rounds.automaton.states[state as usize].split
    }

    /// The controller's diagram: the tests of the inputs, and then the first outputs that take her edge.
    fn answer(&mut self, place: Place) -> u32 {
        let split = self.split(place);
        let splits = &self.rounds.automaton.splits;
        for node in self.rounds.offers.walker.down_to(split, self.machine.propositions.inputs) {
            let offers = &self.rounds.offers;
            let made = match splits.get(node) {
                Node::Test { variable, low, high } if offers.tests_input(node) => {
                    let [low, high] = [low, high].map(|child| offers.walker.images[child as usize]);
                    Node::Test { variable, low, high }
                }
                _ => Node::Leaf(self.answer_at(place, split, node)),
            };
            self.rounds.offers.walker.images[node as usize] = self.machine.diagrams.add(made);
        }
        self.rounds.offers.walker.images[split as usize]
    }

    fn answer_at(&mut self, place: Place, split: u32, node: u32) -> Action {
        let offers = &self.rounds.offers;
        let offer = offers.at[node as usize];
        let offered = self.after(place, offers.of_split[&split].partition_point(|&other| other < offer));
        let choice = self.choice(offered);
        let edge = offers.edges.from(offer)[choice];
        if !self.ways.contains_key(&(node, edge)) {
            let splits = &self.rounds.automaton.splits;
            let outputs = self
                .rounds
                .offers
                .walker
                .path(node, u32::MAX, |end| splits.get(end) == Node::Leaf(Some(edge)));
            let setting = self.setting(outputs);
            self.ways.insert((node, edge), setting);
        }
        Action { setting: self.ways[&(node, edge)], next: self.state(self.after(offered, choice)) }
    }

    /// The environment's diagram: the first inputs that make his offer, and then the tests of the outputs. He has won
    /// after outputs that have no edge, so they need no test of their own.
    fn ask(&mut self, place: Place) -> u32 {
        let split = self.split(place);
        let splits = &self.rounds.automaton.splits;
        let choice = self.choice(place);
        let offered = self.after(place, choice);
        let offers = &mut self.rounds.offers;
        let offer = offers.of_split[&split][choice];
        let inputs = offers
            .walker
            .path(split, self.machine.propositions.inputs, |end| offers.at[end as usize] == offer);
        let mut root = split;
        while let Node::Test { variable, low, high } = splits.get(root)
            && offers.tests_input(root)
        {
            root = if inputs.contains(&variable) { high } else { low };
        }
        let setting = self.setting(inputs);
        for node in self.rounds.offers.walker.below(root) {
            let offers = &self.rounds.offers;
            let image = match splits.get(node) {
                Node::Leaf(None) => NONE,
                Node::Leaf(Some(edge)) => {
                    let choice = offers.edges.from(offer).partition_point(|&other| other < edge);
                    let next = self.state(self.after(offered, choice));
                    self.machine.diagrams.add(Node::Leaf(Action { setting, next }))
                }
                Node::Test { variable, low, high } => {
                    match [low, high].map(|it| offers.walker.images[it as usize]) {
                        [NONE, only] | [only, NONE] => only,
                        [low, high] => self.machine.diagrams.add(Node::Test { variable, low, high }),
                    }
                }
            };
            self.rounds.offers.walker.images[node as usize] = image;
        }
        match self.rounds.offers.walker.images[root as usize] {
            NONE => self.machine.diagrams.add(Node::Leaf(Action { setting, next: self.numbers[&place] })),
            image => image,
        }
    }
}
