//! A strategy with memory, in the shape of the Zielonka tree (Dziembowski, Jurdziński and Walukiewicz).
//!
//! At a node that she owns, a player serves the children in turn, and needs the sum of their memories. At the
//! opponent's, her region falls into layers that play can only descend, and she needs the largest. Every plan wins
//! from every state of memory, so play may enter it at any time.

use std::cell::Cell;
use std::rc::Rc;

use super::graph::NONE;

/// What a plan says at one turn.
#[derive(Clone, Copy)]
pub enum Entry {
    /// Go here, which is `NONE` at the opponent's turn.
    Go(u32),
    /// The goal of this phase is reached. Going here stays in the region.
    Goal(u32),
    /// Follow the plan of this layer.
    Layer(usize),
}

/// Entries by turn. The count that they share says how many bytes all live ones take.
pub struct Entries(Vec<(u32, Entry)>, Rc<Cell<usize>>);

impl Entries {
    pub fn new(mut entries: Vec<(u32, Entry)>, bytes: &Rc<Cell<usize>>) -> Entries {
        entries.sort_unstable_by_key(|&(turn, _)| turn);
        entries.shrink_to_fit();
        let entries = Entries(entries, bytes.clone());
        bytes.set(bytes.get() + entries.bytes());
        entries
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..]) + 2 * size_of::<Plan>()
    }

    fn get(&self, turn: u32) -> Option<Entry> {
        self.0.binary_search_by_key(&turn, |&(turn, _)| turn).ok().map(|place| self.0[place].1)
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        self.1.set(self.1.get() - self.bytes());
    }
}

#[derive(Default)]
pub enum Plan {
    /// For an empty region.
    #[default]
    Nothing,
    Layers(Entries, Vec<Plan>, u64),
    /// In each phase she heads for its goal where she can force that, and follows its plan elsewhere. A phase is
    /// given with its first state; the last number is the count of all states.
    Phases(Vec<(u64, Entries, Plan)>, u64),
}

impl Plan {
    pub fn layers(entries: Entries, layers: Vec<Plan>) -> Plan {
        let states = layers.iter().map(Plan::states).max().unwrap_or(1);
        Plan::Layers(entries, layers, states)
    }

    pub fn phases(phases: impl Iterator<Item = (Entries, Plan)>) -> Plan {
        let mut states = 0;
        let number = |(entries, plan): (Entries, Plan)| {
            states += plan.states();
            (states - plan.states(), entries, plan)
        };
        Plan::Phases(phases.map(number).collect(), states)
    }

    fn states(&self) -> u64 {
        match self {
            Plan::Nothing => 1,
            Plan::Layers(.., states) | Plan::Phases(_, states) => *states,
        }
    }

    /// The move at a turn of the region, if it is the player's, and the next state.
    pub fn step(&self, turn: u32, state: u64) -> (u32, u64) {
        match self {
            Plan::Nothing => (NONE, 0),
            Plan::Layers(entries, layers, _) => match entries.get(turn).expect("the turn is in the region") {
                Entry::Layer(layer) => layers[layer].step(turn, state % layers[layer].states()),
                Entry::Go(to) | Entry::Goal(to) => (to, 0),
            },
            Plan::Phases(phases, _) => {
                let mut phase = phases.partition_point(|&(first, ..)| first <= state) - 1;
                let mut within = state - phases[phase].0;
                if let Some(Entry::Goal(_)) = phases[phase].1.get(turn) {
                    (phase, within) = ((phase + 1) % phases.len(), 0);
                }
                let (first, entries, plan) = &phases[phase];
                let (to, next) = match entries.get(turn) {
                    Some(Entry::Go(to) | Entry::Goal(to)) => (to, 0),
                    _ => plan.step(turn, within),
                };
                (to, first + next)
            }
        }
    }
}
