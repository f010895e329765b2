//! Synthesis: whether a controller can keep every play within what an automaton accepts, and the controller itself.
//!
//! | file | job |
//! |---|---|
//! | `hoa`, `automaton`, `diagrams` | the file, and the automaton that it gives |
//! | `rounds`, `priorities` | its game as an arena, and who wins |
//! | `machine`, `minimise` | the winner's strategy as a machine |
//! | `mealy`, `circuit` | that machine in HOA and in AIGER, either of which is the proof |

mod answer;
mod automaton;
mod circuit;
mod diagrams;
mod hoa;
mod machine;
mod mealy;
mod minimise;
mod priorities;
mod rounds;

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use super::arena::input::{self, unreadable};
use super::arena::zielonka::SHALLOW;
use crate::files::Format;
pub use answer::Synthesis;
use automaton::Automaton;
use bouton_core::base::{Error, Settings, Source, on_deep_stack};
use bouton_games::kit::opener;
pub use circuit::CircuitSize;
use machine::Machine;
use rounds::Rounds;

/// The most mebibytes of a file, once it is unpacked.
const LARGEST_FILE: u64 = 2047;

/// A deterministic automaton in extended HOA, whose propositions are the environment's inputs and the controller's
/// outputs. A clone shares it.
///
/// [`str::parse`] reads the text of such a file.
#[derive(Clone)]
pub struct SynthesisGame {
    /// The checker reads it for itself.
    text: Arc<String>,
    automaton: Arc<Automaton>,
}

impl SynthesisGame {
    /// Reads a file, plain or packed by gzip or bzip2, within the limits of the settings. Messages call it `name`.
    pub fn read(mut input: impl Read, name: &str, settings: &Settings) -> Result<SynthesisGame, Error> {
        SynthesisGame::read_from(&mut input, name, settings)
    }

    fn read_from(input: &mut dyn Read, name: &str, settings: &Settings) -> Result<SynthesisGame, Error> {
        let budget = settings.budget(Arc::default());
        let mut meter = budget.meter();
        let (_, input) = input::open(input, name)?;
        let text = opener::text(input.take(settings.memory.saturating_add(1)), LARGEST_FILE);
        let text = text.map_err(|error| unreadable(name, &error))?;
        meter.charge(text.len())?;
        let automaton = hoa::read(Source { file: Some(name), text: &text }, &budget)?;
        Ok(SynthesisGame { text: text.into(), automaton: automaton.into() })
    }
}

impl FromStr for SynthesisGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<SynthesisGame, Error> {
        SynthesisGame::read(text.as_bytes(), "input", &Settings::new())
    }
}

impl fmt::Debug for SynthesisGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SynthesisGame").field("states", &self.automaton.states.len()).finish_non_exhaustive()
    }
}

/// Asks whether a controller exists, and for the winner's strategy.
///
/// ```
/// use bouton::{Format, Settings, Synthesize};
///
/// // The output must equal the input again and again.
/// let game = r#"HOA: v1 Start: 0 AP: 2 "in" "out" controllable-AP: 1 Acceptance: 1 Inf(0)
///     --BODY-- State: 0 [0&1 | !0&!1] 0 {0} [0&!1 | !0&1] 0 --END--"#;
/// let answer = Synthesize::new(game.parse()?).run(&Settings::new())?;
/// assert!(answer.is_realizable());
/// assert!(answer.render(Format::Aiger)?.starts_with("aag 1 1 0 1 0"));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Synthesize {
    game: SynthesisGame,
    format: Format,
}

impl Synthesize {
    /// The question about this game.
    pub fn new(game: SynthesisGame) -> Self {
        Synthesize { game, format: Format::Hoa }
    }

    /// The form in which the strategy is the proof: [`Format::Hoa`], which is the default, or [`Format::Aiger`].
    pub fn format(self, format: Format) -> Self {
        Synthesize { format, ..self }
    }

    /// Solves the game and, unless the settings say otherwise, has the winner's strategy checked against its file.
    pub fn run(self, settings: &Settings) -> Result<Synthesis, Error> {
        let budget = settings.budget(Arc::default());
        let SynthesisGame { text, automaton } = self.game;
        let machine = on_deep_stack(automaton.formula.0.len() > SHALLOW, || {
            let mut meter = budget.meter();
            meter.charge(text.len() + automaton.bytes())?;
            let rounds = Rounds::of(&automaton, &mut meter)?;
            let solution = rounds.solve(&mut meter)?;
            let machine = Machine::of(rounds, &solution, &mut meter)?;
            Ok(minimise::minimise(machine, &mut meter)?)
        })?;
        let game_states = automaton.states.len();
        drop(automaton);
        Synthesis::new(machine, (text, game_states), self.format, settings, &budget)
    }
}
