//! Whether a controller exists, and the winner's strategy.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::circuit::{self, CircuitSize};
use super::machine::Machine;
use super::mealy;
use crate::files::{Format, json};
use crate::proof::Proof;
use bouton_core::base::{BadInput, Budget, Error, Settings};

/// The answer to [`Synthesize`](crate::Synthesize). Its strategy is a controller if there is one, and otherwise the
/// environment's.
#[derive(Clone, Debug)]
pub struct Synthesis {
    machine: Arc<Machine>,
    game: Arc<String>,
    game_states: usize,
    /// For checking the strategy in its other form.
    settings: Settings,
    written: Written,
    time: Duration,
}

/// The strategy in one form.
#[derive(Clone, Debug)]
struct Written {
    format: Format,
    text: String,
    circuit: Option<CircuitSize>,
    proof: Option<Proof>,
}

impl Written {
    fn new(
        machine: &Machine,
        game: &str,
        format: Format,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Written, Error> {
        let (text, circuit) = match format {
            Format::Hoa => (mealy::write(machine, &mut budget.meter())?, None),
            Format::Aiger => {
                circuit::write(machine, &mut budget.meter()).map(|(text, size)| (text, Some(size)))?
            }
            _ => {
                return Err(
                    BadInput::new("a strategy for a synthesis game is written as HOA or AIGER").into()
                );
            }
        };
        let proof =
            settings.proof.map(|_| Proof::check_strategy(text.clone().into(), game, budget)).transpose()?;
        if let Some(proof) = &proof {
            let claimed = if machine.is_controller { "realizable" } else { "unrealizable" };
            let reported = proof.report().claims().first().and_then(|claim| claim.split(':').next());
            if reported != Some(claimed) {
                return Err(Error::Rejected(format!("the checker does not find the game {claimed}")));
            }
        }
        Ok(Written { format, text, circuit, proof })
    }
}

impl Synthesis {
    /// The formats that [`render`](Self::render) writes.
    pub const FORMATS: &[Format] = &[Format::Hoa, Format::Aiger];

    pub(super) fn new(
        machine: Machine,
        (game, game_states): (Arc<String>, usize),
        format: Format,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Synthesis, Error> {
        let written = Written::new(&machine, &game, format, settings, budget)?;
        let time = budget.elapsed();
        Ok(Synthesis {
            machine: machine.into(),
            game,
            game_states,
            settings: settings.clone(),
            written,
            time,
        })
    }

    /// Whether a controller exists.
    pub fn is_realizable(&self) -> bool {
        self.machine.is_controller
    }

    fn names(&self, variables: Range<u32>) -> Vec<&str> {
        variables.map(|variable| self.machine.propositions.name(variable)).collect()
    }

    /// The propositions that the environment sets.
    pub fn inputs(&self) -> Vec<&str> {
        self.names(self.machine.propositions.inputs())
    }

    /// The propositions that the controller sets.
    pub fn outputs(&self) -> Vec<&str> {
        self.names(self.machine.propositions.outputs())
    }

    /// How many states the game's automaton has.
    pub fn game_states(&self) -> usize {
        self.game_states
    }

    /// How many states the winner's strategy has. Another strategy may have fewer.
    pub fn states(&self) -> usize {
        self.machine.states.len()
    }

    /// The size of the strategy as a circuit, if that is the form that was asked for.
    pub fn circuit(&self) -> Option<CircuitSize> {
        self.written.circuit
    }

    /// The strategy, which the checker has accepted. Without it, the answer rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.written.proof.as_ref()
    }

    /// How long solving, writing the strategy and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The strategy as HOA or AIGER. If the answer was checked, so is this text.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        if format == self.written.format {
            return Ok(self.written.text.clone());
        }
        let budget = self.settings.budget(Arc::default());
        Ok(Written::new(&self.machine, &self.game, format, &self.settings, &budget)?.text)
    }

    /// The answer as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct SynthesisJson<'a> {
    realizable: bool,
    inputs: Vec<&'a str>,
    outputs: Vec<&'a str>,
    game_states: usize,
    states: usize,
    circuit: Option<CircuitSize>,
    seconds: f64,
    proof: Option<&'a Proof>,
}

impl Serialize for Synthesis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = SynthesisJson {
            realizable: self.is_realizable(),
            inputs: self.inputs(),
            outputs: self.outputs(),
            game_states: self.game_states,
            states: self.states(),
            circuit: self.circuit(),
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}
