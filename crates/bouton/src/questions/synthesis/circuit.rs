//! A machine as a circuit in the text form of AIGER.
//!
//! The latches hold the number of the state. Each output and each next latch is a tree of choices by the latches, and
//! then by what the machine reads. Equal gates are shared.

use std::fmt::Write;

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;

use super::diagrams::Node;
use super::machine::{Action, Machine};
use bouton_core::base::{BadInput, Error, Limited, Meter, hashed, quoted};

/// Twice the number of a signal, plus 1 for its negation.
type Literal = u32;

const FALSE: Literal = 0;
const TRUE: Literal = 1;

/// The size of a circuit.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
pub struct CircuitSize {
    /// How many latches it has.
    pub latches: u32,
    /// How many and-gates it has.
    pub gates: u32,
}

struct Builder<'a> {
    machine: &'a Machine,
    inputs: u32,
    latches: u32,
    gates: Vec<(Literal, Literal)>,
    known: HashMap<(Literal, Literal), Literal>,
}

impl Builder<'_> {
    fn latch(&self, number: u32) -> Literal {
        2 * (1 + self.inputs + number)
    }

    fn gate(&self, number: usize) -> Literal {
        self.latch(self.latches) + 2 * number as u32
    }

    fn and(&mut self, a: Literal, b: Literal) -> Literal {
        match (a.max(b), a.min(b)) {
            (_, FALSE) => FALSE,
            (other, TRUE) => other,
            operands => {
                let unused = self.gate(self.gates.len());
                *self.known.entry(operands).or_insert_with(|| {
                    self.gates.push(operands);
                    unused
                })
            }
        }
    }

    fn or(&mut self, a: Literal, b: Literal) -> Literal {
        self.and(a ^ 1, b ^ 1) ^ 1
    }

    fn choice(&mut self, test: Literal, low: Literal, high: Literal) -> Literal {
        match (low, high) {
            _ if low == high => low,
            (TRUE, _) => self.or(test ^ 1, high),
            (_, TRUE) => self.or(test, low),
            _ => {
                let if_set = self.and(test, high);
                let if_clear = self.and(test ^ 1, low);
                self.or(if_set, if_clear)
            }
        }
    }

    /// The signal that is true when the machine takes such an action.
    fn signal(&mut self, holds: impl Fn(Action) -> bool, meter: &mut Meter) -> Limited<Literal> {
        let machine = self.machine;
        let known = self.gates.len();
        let (read, _) = machine.variables();
        let mut signals: Vec<Literal> = Vec::new();
        for &node in &machine.diagrams.nodes {
            meter.tick()?;
            let signal = match node {
                Node::Leaf(action) => Literal::from(holds(action)),
                Node::Test { variable, low, high } => self.choice(
                    2 * (1 + variable - read.start),
                    signals[low as usize],
                    signals[high as usize],
                ),
            };
            signals.push(signal);
        }
        // A number that no state has is never held, so it needs no choice.
        let mut level = machine.states.iter().map(|&root| signals[root as usize]).collect_vec();
        for latch in 0..self.latches {
            let test = self.latch(latch);
            level = level.chunks(2).map(|pair| self.choice(test, pair[0], pair[pair.len() - 1])).collect();
        }
        meter.charge((self.gates.len() - known) * (64 + hashed::<[Literal; 3]>()))?;
        Ok(level[0])
    }
}

pub fn write(machine: &Machine, meter: &mut Meter) -> Result<(String, CircuitSize), Error> {
    if let Some(name) = machine.propositions.names.iter().find(|name| name.contains('\n')) {
        return Err(BadInput::new(format!(
            "AIGER cannot hold the name {}, with its line break",
            quoted(name)
        ))
        .into());
    }
    let (read, written) = machine.variables();
    let inputs = read.len() as u32;
    let latches = machine.states.len().next_power_of_two().ilog2();
    let mut builder = Builder { machine, inputs, latches, gates: Vec::new(), known: HashMap::default() };
    let mut lines = (1..=inputs).map(|input| format!("{}\n", 2 * input)).join("");
    for latch in 0..latches {
        let next = builder.signal(|action| action.next >> latch & 1 == 1, meter)?;
        let _ = writeln!(lines, "{} {next}", builder.latch(latch));
    }
    for variable in written.clone() {
        let is_set = |action: Action| machine.settings[action.setting as usize].contains(&variable);
        let _ = writeln!(lines, "{}", builder.signal(is_set, meter)?);
    }
    for (number, (a, b)) in builder.gates.iter().enumerate() {
        let _ = writeln!(lines, "{} {a} {b}", builder.gate(number));
    }
    let gates = builder.gates.len() as u32;
    let first = format!("aag {} {inputs} {latches} {} {gates}\n", inputs + latches + gates, written.len());
    for (kind, variables) in [('i', read), ('o', written)] {
        for (number, variable) in variables.enumerate() {
            let _ = writeln!(lines, "{kind}{number} {}", machine.propositions.name(variable));
        }
    }
    let comment = if machine.is_controller { "a controller" } else { "the environment's strategy" };
    Ok((format!("{first}{lines}c\n{comment}\n"), CircuitSize { latches, gates }))
}
