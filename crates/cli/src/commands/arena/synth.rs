//! `bouton synth`.

use std::path::PathBuf;
use std::time::Instant;

use bouton::{Format, Settings, Synthesis, SynthesisGame, Synthesize};
use indicatif::HumanCount;

use super::file_name;
use crate::files::{Files, wrote};
use crate::output::{Failure, count, print, time};
use crate::work::Work;

const HELP: &str =
    "The file is a deterministic automaton in HOA, whose `controllable-AP:` lists the outputs. In each
round the environment sets the inputs, and then the controller the outputs. The strategy is its own proof:

  bouton synth game.ehoa --output controller.aag
  bouton-check --game game.ehoa controller.aag";

#[derive(clap::Args)]
#[command(
    after_help = HELP,
    mut_arg("proof", |flag| flag.help("Keep the strategy that was checked in this file")),
    mut_arg("proof_format", |flag| flag.hide(true)),
)]
pub struct Arguments {
    /// A game in extended HOA, perhaps packed by gzip or bzip2; - reads standard input
    file: PathBuf,
    /// Write the controller, or else the environment's strategy, as HOA (.hoa) or AIGER (.aag); may be repeated
    #[arg(long, short, value_name = "CONTROLLER")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        self.work.protect(std::slice::from_ref(&self.file), &self.output)?;
        let files = Files::open::<Synthesis>(&self.output)?;
        let input = crate::commands::open(&self.file)?;
        let started = Instant::now();
        let answer = self.work.find(|settings: &Settings| {
            let game = SynthesisGame::read(input, &file_name(&self.file), settings)?;
            Synthesize::new(game).format(self.format()).run(&self.work.rest(settings, started))
        })?;
        if !json {
            print(&self.describe(&answer, started))?;
        }
        files.write_with(|format| answer.render(format), wrote)?;
        if json { print(&answer.to_json()) } else { Ok(()) }
    }

    /// The form of the proof: that which its file names, or else a circuit if one is to be written.
    fn format(&self) -> Format {
        let named = |path| Format::of_file(path, Synthesis::FORMATS).ok();
        let has_circuit = self.output.iter().any(|path| named(path.as_path()) == Some(Format::Aiger));
        self.work.proof_file().and_then(named).unwrap_or(if has_circuit {
            Format::Aiger
        } else {
            Format::Hoa
        })
    }

    fn describe(&self, answer: &Synthesis, started: Instant) -> String {
        let heading = format!(
            "{}: a synthesis game with {}, {} and {}",
            file_name(&self.file),
            count(answer.game_states() as u64, "state"),
            count(answer.inputs().len() as u64, "input"),
            count(answer.outputs().len() as u64, "output"),
        );
        let states = count(answer.states() as u64, "state");
        let mut verdict = match answer.is_realizable() {
            true => format!("Realizable: a controller with {states} wins."),
            false => {
                format!("Unrealizable: the environment beats every controller, by a strategy with {states}.")
            }
        };
        if let Some(size) = answer.circuit() {
            let latches = if size.latches == 1 { "latch" } else { "latches" };
            let gates = count(size.gates.into(), "gate");
            verdict +=
                &format!("\nIts circuit has {} {latches} and {gates}.", HumanCount(size.latches.into()));
        }
        format!(
            "{heading}\n\n{verdict}\n\n{}\n{} in all.",
            self.work.describe(answer.proof()),
            time(started.elapsed())
        )
    }
}
