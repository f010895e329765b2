//! A circuit of and-gates and latches, and the automaton of all that it does.
//!
//! A state is a value for each latch. With those fixed, each signal is a function of the variables that the circuit
//! reads. A letter has an edge if the variables that it writes have the values of its outputs, and the edge leads to
//! the next values of the latches.

use foldhash::HashMap;

use super::automaton::{Automaton, Edge};
use super::diagrams::{Diagram, Diagrams, FALSE, Operator, TRUE};
use crate::error::Checked;

/// Twice the number of a signal, plus 1 for its negation.
pub type Literal = u32;

#[derive(Clone, Copy)]
pub enum Signal {
    False,
    /// The input or the latch with this number.
    Input(usize),
    Latch(usize),
    And(Literal, Literal),
}

/// No gate depends on itself.
pub struct Circuit {
    pub signals: Vec<Signal>,
    /// The first value of each latch, and its next one.
    pub latches: Vec<(bool, Literal)>,
    pub outputs: Vec<Literal>,
    /// The names of the inputs, and of the outputs.
    pub names: [Vec<Vec<u8>>; 2],
}

impl Circuit {
    /// `variables` are those of the inputs and then of the outputs.
    pub fn automaton(&self, variables: &[u32], diagrams: &mut Diagrams) -> Checked<Automaton> {
        let (read, written) = variables.split_at(self.names[0].len());
        let first: Vec<bool> = self.latches.iter().map(|&(first, _)| first).collect();
        let mut automaton = Automaton::default();
        let mut numbers = HashMap::from_iter([(first.clone(), automaton.add_state(0, diagrams)?)]);
        let mut pending = vec![(0, first)];
        diagrams.meter.charge(self.signals.len() * size_of::<Option<(u32, Diagram)>>())?;
        let values = vec![None; self.signals.len()];
        let mut step = Step { circuit: self, read, state: 0, latches: Vec::new(), values, diagrams };
        while let Some((state, latches)) = pending.pop() {
            step.state = state;
            step.latches = latches;
            let mut edges = Vec::new();
            for (label, next) in step.edges(written)? {
                if !numbers.contains_key(&next) {
                    step.diagrams.meter.charge(2 * next.len() + 4 * size_of_val(&next))?;
                    let number = automaton.add_state(numbers.len() as u64, step.diagrams)?;
                    numbers.insert(next.clone(), number);
                    pending.push((number, next.clone()));
                }
                edges.push((Edge { target: numbers[&next], colours: 0 }, label));
            }
            automaton.define(state, &mut edges, step.diagrams)?;
        }
        Ok(automaton)
    }
}

/// The circuit in one state.
struct Step<'a> {
    circuit: &'a Circuit,
    read: &'a [u32],
    state: u32,
    latches: Vec<bool>,
    /// Each signal's value, in the last state for which it was needed.
    values: Vec<Option<(u32, Diagram)>>,
    diagrams: &'a mut Diagrams,
}

impl Step<'_> {
    /// The letters that agree with the outputs, parted by the next values of the latches.
    fn edges(&mut self, written: &[u32]) -> Checked<Vec<(Diagram, Vec<bool>)>> {
        let mut agreements = Vec::new();
        for (&output, &variable) in self.circuit.outputs.iter().zip(written) {
            let opposite = self.value(output ^ 1)?;
            let variable = self.diagrams.variable(variable)?;
            agreements.push(self.diagrams.apply(Operator::Xor, variable, opposite)?);
        }
        let held = self.latches.len() + size_of::<(Diagram, Vec<bool>)>();
        let mut parts = vec![(self.diagrams.all(&mut agreements)?, Vec::new())];
        for &(_, next) in &self.circuit.latches {
            let if_set = self.value(next)?;
            let if_clear = self.diagrams.not(if_set)?;
            for place in 0..parts.len() {
                let set = self.diagrams.apply(Operator::And, parts[place].0, if_set)?;
                let clear = self.diagrams.apply(Operator::And, parts[place].0, if_clear)?;
                if set != FALSE && clear != FALSE {
                    self.diagrams.meter.charge(held)?;
                    parts.push((clear, [&parts[place].1[..], &[false]].concat()));
                    parts[place].0 = set;
                }
                parts[place].1.push(set != FALSE);
            }
            self.diagrams.meter.work(parts.len())?;
        }
        self.diagrams.meter.release(held * (parts.len() - 1));
        Ok(parts)
    }

    fn known(&mut self, literal: Literal) -> Checked<Option<Diagram>> {
        match self.values[literal as usize / 2] {
            Some((state, value)) if state == self.state && literal % 2 == 1 => {
                self.diagrams.not(value).map(Some)
            }
            Some((state, value)) if state == self.state => Ok(Some(value)),
            _ => Ok(None),
        }
    }

    /// A gate with one false operand is false, so the other is not worked out. The earlier operand is tried first, since
    /// latches come before gates.
    fn value(&mut self, literal: Literal) -> Checked<Diagram> {
        let mut needed = Vec::new();
        loop {
            let Some(&signal) = needed.last() else {
                match self.known(literal)? {
                    Some(value) => return Ok(value),
                    None => needed.push(literal as usize / 2),
                }
                continue;
            };
            self.diagrams.meter.work(0)?;
            let value = match self.circuit.signals[signal] {
                Signal::False => FALSE,
                Signal::Input(number) => self.diagrams.variable(self.read[number])?,
                Signal::Latch(number) => [FALSE, TRUE][usize::from(self.latches[number])],
                Signal::And(a, b) => match (self.known(a.min(b))?, self.known(a.max(b))?) {
                    (Some(FALSE), _) | (_, Some(FALSE)) => FALSE,
                    (Some(first), Some(second)) => self.diagrams.apply(Operator::And, first, second)?,
                    (first, _) => {
                        needed.push(if first.is_none() { a.min(b) } else { a.max(b) } as usize / 2);
                        continue;
                    }
                },
            };
            self.values[signal] = Some((self.state, value));
            needed.pop();
        }
    }
}
