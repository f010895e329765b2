//! Merging the states of a machine that behave alike.
//!
//! Blocks of states are split until the states of each do the same and go to the same blocks. Only a state whose
//! successor has changed its block is looked at again, and the largest part of a block keeps its number.

use itertools::Itertools;

use super::diagrams::{Diagrams, Walker};
use super::machine::{Action, Machine};
use crate::questions::arena::graph::{Graph, NONE};
use bouton_core::base::{Limited, Meter};

struct Blocks {
    of_states: Vec<u32>,
    sizes: Vec<usize>,
    /// They may still list states that have left.
    members: Vec<Vec<u32>>,
    /// Those that have changed their block in this round.
    moved: Vec<u32>,
}

impl Blocks {
    fn separate(&mut self, block: u32, states: Vec<u32>) {
        for &state in &states {
            self.of_states[state as usize] = self.sizes.len() as u32;
        }
        self.moved.extend(&states);
        self.sizes[block as usize] -= states.len();
        self.sizes.push(states.len());
        self.members.push(states);
    }

    /// Splits a block into these parts and the rest.
    fn split(&mut self, block: u32, mut parts: Vec<Vec<u32>>) {
        parts.sort_by_key(Vec::len);
        let rest = self.sizes[block as usize] - parts.iter().map(Vec::len).sum::<usize>();
        let largest = parts.pop_if(|part| part.len() > rest);
        for part in parts {
            self.separate(block, part);
        }
        let Some(largest) = largest else { return };
        let mut others = std::mem::take(&mut self.members[block as usize]);
        others.retain(|state| {
            self.of_states[*state as usize] == block && largest.binary_search(state).is_err()
        });
        self.members[block as usize] = largest;
        if !others.is_empty() {
            self.separate(block, others);
        }
    }
}

/// The states of the result are in depth-first order, which suits a circuit.
pub fn minimise(machine: Machine, meter: &mut Meter) -> Limited<Machine> {
    let count = machine.states.len() as u32;
    let mut walker = Walker::new(&machine.diagrams);
    let mut successors = Graph::default();
    for &root in &machine.states {
        successors.push(walker.leaves(root).iter().map(|action| action.next));
    }
    meter.charge(2 * successors.bytes() + 100 * machine.states.len() + 12 * machine.diagrams.nodes.len())?;
    let predecessors = successors.reversed();
    let mut suspects = (0..count).collect_vec();
    let mut blocks = Blocks {
        of_states: vec![0; suspects.len()],
        sizes: vec![suspects.len()],
        members: vec![suspects.clone()],
        moved: Vec::new(),
    };
    while !suspects.is_empty() {
        let mut behaviours = Diagrams::new();
        let mut sorted = Vec::new();
        for state in suspects {
            meter.tick()?;
            let to_block = |action: Action| Action { next: blocks.of_states[action.next as usize], ..action };
            let behaviour = walker.copy(machine.states[state as usize], &mut behaviours, to_block);
            sorted.push((blocks.of_states[state as usize], behaviour, state));
        }
        sorted.sort_unstable();
        for within in sorted.chunk_by(|a, b| a.0 == b.0) {
            let parts = within.chunk_by(|a, b| a.1 == b.1).map(|part| part.iter().map(|it| it.2).collect());
            blocks.split(within[0].0, parts.collect());
        }
        let before = blocks.moved.drain(..).flat_map(|state| predecessors.from(state));
        suspects = before.copied().sorted_unstable().dedup().collect();
    }

    let mut numbers = vec![NONE; blocks.sizes.len()];
    let mut kept = Vec::new();
    let mut pending = vec![0];
    while let Some(state) = pending.pop() {
        let number = &mut numbers[blocks.of_states[state as usize] as usize];
        if *number == NONE {
            *number = kept.len() as u32;
            kept.push(machine.states[state as usize]);
            pending.extend(successors.from(state).iter().rev());
        }
    }
    let renumber =
        |action: Action| Action { next: numbers[blocks.of_states[action.next as usize] as usize], ..action };
    let mut diagrams = Diagrams::new();
    let states = kept.into_iter().map(|root| walker.copy(root, &mut diagrams, renumber)).collect();
    Ok(Machine { states, diagrams, ..machine })
}
