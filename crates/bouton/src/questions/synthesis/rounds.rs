//! The game of an automaton as an arena, in which Left is the controller, and its solution.
//!
//! At a state the environment picks an *offer*: a set of edges that some input leaves to the controller. She picks one of
//! them, or is stuck if there is none. An edge with colours passes through a vertex that has them, unless all the edges of
//! its state have the same, which then has them itself.

use foldhash::HashMap;
use itertools::Itertools;

use super::automaton::{Automaton, Edge};
use super::diagrams::{Node, Walker};
use super::priorities::Priorities;
use crate::questions::arena::backward::Labels;
use crate::questions::arena::formula::Rule;
use crate::questions::arena::graph::{Graph, MOST_EDGES, MOST_VERTICES, NONE};
use crate::questions::arena::parity::{self, Game, LOST};
use crate::questions::arena::zielonka::{self, Solution};
use bouton_core::base::{Limit, Limited, Meter, Player, hashed};

const BYTES_A_VERTEX: usize = 48 + hashed::<(Edge, u32)>();

#[derive(Clone, Copy)]
pub enum Vertex {
    State(u32),
    Offer {
        state: u32,
        offer: u32,
    },
    /// It leads only to the state of its edge.
    Colours(Edge),
}

/// The sets of edges that inputs leave to the controller. Edges are numbered within their state.
pub struct Offers<'a> {
    pub walker: Walker<'a, Option<u32>>,
    inputs: u32,
    pub edges: Graph,
    numbers: HashMap<Vec<u32>, u32>,
    /// The offer at each node of a split that is reached once the inputs are set.
    pub at: Vec<u32>,
    /// The offers of each split, in order.
    pub of_split: HashMap<u32, Vec<u32>>,
}

impl Offers<'_> {
    pub fn tests_input(&self, node: u32) -> bool {
        matches!(self.walker.diagrams.get(node), Node::Test { variable, .. } if variable < self.inputs)
    }

    fn find(&mut self, split: u32, meter: &mut Meter) -> Limited<&[u32]> {
        if !self.of_split.contains_key(&split) {
            let mut offers = Vec::new();
            for node in self.walker.down_to(split, self.inputs) {
                meter.tick()?;
                if !self.tests_input(node) {
                    offers.push(self.find_at(node, meter)?);
                }
            }
            offers.sort_unstable();
            offers.dedup();
            meter.charge(hashed::<(u32, Vec<u32>)>() + size_of_val(&offers[..]))?;
            self.of_split.insert(split, offers);
        }
        Ok(&self.of_split[&split])
    }

    fn find_at(&mut self, node: u32, meter: &mut Meter) -> Limited<u32> {
        if self.at[node as usize] == NONE {
            let edges = self.walker.leaves(node).into_iter().flatten().sorted_unstable().collect_vec();
            if !self.numbers.contains_key(&edges) {
                meter.charge(hashed::<(Vec<u32>, u32)>() + 12 * edges.len())?;
                self.numbers.insert(edges.clone(), self.edges.len());
                self.edges.push(edges.iter().copied());
            }
            self.at[node as usize] = self.numbers[&edges];
        }
        Ok(self.at[node as usize])
    }
}

/// Only what play can reach. The moves of a state are in the order of its offers, and those of an offer in that of its edges.
pub struct Rounds<'a> {
    pub automaton: &'a Automaton,
    pub offers: Offers<'a>,
    /// The first is the start.
    pub vertices: Vec<Vertex>,
    pub graph: Graph,
    /// The set of colours of each vertex.
    colours: Vec<u32>,
    of_states: Vec<u32>,
    of_edges: HashMap<Edge, u32>,
}

impl<'a> Rounds<'a> {
    pub fn of(automaton: &'a Automaton, meter: &mut Meter) -> Limited<Rounds<'a>> {
        meter.charge(16 * automaton.splits.nodes.len())?;
        let offers = Offers {
            walker: Walker::new(&automaton.splits),
            inputs: automaton.propositions.inputs,
            edges: Graph::default(),
            numbers: HashMap::default(),
            at: vec![NONE; automaton.splits.nodes.len()],
            of_split: HashMap::default(),
        };
        let mut rounds = Rounds {
            automaton,
            offers,
            vertices: Vec::new(),
            graph: Graph::default(),
            colours: Vec::new(),
            of_states: vec![NONE; automaton.states.len()],
            of_edges: HashMap::default(),
        };
        rounds.state(0);
        while let Some(&vertex) = rounds.vertices.get(rounds.graph.len() as usize) {
            let moves = rounds.moves(vertex, meter)?;
            meter.charge(BYTES_A_VERTEX + 12 * moves.len())?;
            meter.node()?;
            if rounds.vertices.len() >= MOST_VERTICES || rounds.graph.targets.len() + moves.len() > MOST_EDGES
            {
                return Err(Limit::Memory);
            }
            rounds.graph.push(moves);
        }
        Ok(rounds)
    }

    fn add(&mut self, vertex: Vertex, colours: u32) -> u32 {
        self.vertices.push(vertex);
        self.colours.push(colours);
        self.vertices.len() as u32 - 1
    }

    fn state(&mut self, state: u32) -> u32 {
        if self.of_states[state as usize] == NONE {
            let shared = self.automaton.edges(state).iter().map(|edge| edge.colours).all_equal_value();
            self.of_states[state as usize] = self.add(Vertex::State(state), shared.unwrap_or(0));
        }
        self.of_states[state as usize]
    }

    fn after(&mut self, state: u32, edge: Edge) -> u32 {
        if edge.colours == self.colours[self.of_states[state as usize] as usize] {
            return self.state(edge.target);
        }
        let unused = self.vertices.len() as u32;
        let vertex = *self.of_edges.entry(edge).or_insert(unused);
        if vertex == unused { self.add(Vertex::Colours(edge), edge.colours) } else { vertex }
    }

    fn moves(&mut self, vertex: Vertex, meter: &mut Meter) -> Limited<Vec<u32>> {
        let automaton = self.automaton;
        let mut moves;
        match vertex {
            Vertex::State(state) => {
                moves = self.offers.find(automaton.states[state as usize].split, meter)?.to_vec();
                for offer in &mut moves {
                    *offer = self.add(Vertex::Offer { state, offer: *offer }, 0);
                }
            }
            Vertex::Offer { state, offer } => {
                moves = self.offers.edges.from(offer).to_vec();
                for edge in &mut moves {
                    *edge = self.after(state, automaton.edges(state)[*edge as usize]);
                }
            }
            Vertex::Colours(edge) => moves = vec![self.state(edge.target)],
        }
        Ok(moves)
    }

    /// A parity condition goes to the solvers of parity games, and any other to Zielonka's recursion.
    pub fn solve(&self, meter: &mut Meter) -> Limited<Solution> {
        let sets = &self.automaton.colours;
        let priorities = Priorities::of(&self.automaton.formula);
        let priority = |set: u32| priorities.as_ref().map_or(0, |it| it.of_set(sets.from(set)));
        let of_sets = (0..sets.len()).map(priority).collect_vec();
        let mut game = Game { graph: self.graph.clone(), ..Game::default() };
        for (vertex, &set) in self.vertices.iter().zip(&self.colours) {
            let owner = if matches!(vertex, Vertex::Offer { .. }) { Player::Left } else { Player::Right };
            game.labels.push(2 * of_sets[set as usize] + owner as u32);
        }
        if priorities.is_some() {
            let moves = parity::solve(&game, meter)?.choices;
            let winner = |vertex: u32| Some(game.owner(vertex).swapped_if(moves[vertex as usize] == LOST));
            let winners = (0..game.len()).map(winner).collect();
            return Ok(Solution::of_labels(Labels { winners, moves, rounds: Graph::default() }));
        }
        let mut rule = Rule { formula: Some(self.automaton.formula.clone()), ..Rule::default() };
        meter.charge(2 * game.bytes() + 200 * game.labels.len())?;
        for &set in &self.colours {
            meter.charge(size_of_val(sets.from(set)))?;
            rule.colours.push(sets.from(set).iter().copied());
        }
        zielonka::solve(&game, &rule, None, meter)
    }
}
