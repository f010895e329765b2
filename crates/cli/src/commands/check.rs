//! `bouton check`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use bouton::{Arena, CheckError, Error, Proof, Report, Settings};

use super::{open, unreadable};
use crate::arguments;
use crate::output::{Failure, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The proof, text or binary; - reads standard input
    file: PathBuf,
    /// A proof to check first, whose claims later proofs may cite
    #[arg(long = "part", value_name = "FILE")]
    parts: Vec<PathBuf>,
    /// A parity game in the format of PGSolver. FILE is then its solution, as PGSolver and Oink write them
    #[arg(long, value_name = "GAME", conflicts_with = "parts")]
    game: Option<PathBuf>,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if let Some(game) = &self.game {
            let proof = solution(game, &self.file)?;
            return print(&if json { proof.report().to_json() } else { proof.report().to_string() });
        }
        let (mut accepted, threads) = (Vec::new(), arguments::threads(self.threads));
        for part in &self.parts {
            accepted.push(check(part, &accepted, threads, &format!("part {}: ", part.display()))?);
        }
        let report = check(&self.file, &accepted, threads, "")?;
        print(&if json { report.to_json() } else { report.to_string() })
    }
}

fn solution(game: &Path, solution: &Path) -> Result<Proof, Failure> {
    if game == solution {
        return Err(Failure::Input("the game and its solution must be two files".into()));
    }
    let (settings, name) = (Settings::new().memory(u64::MAX), super::arena::file_name);
    let (game_file, solution_file) = (open(game)?, open(solution)?);
    let arena = Arena::read(game_file, &name(game), &settings)?;
    arena.check_solution(solution_file, &name(solution), &settings).map_err(|error| match error {
        Error::Rejected(why) => Failure::Rejected(why),
        other => other.into(),
    })
}

fn check(path: &Path, parts: &[Report], threads: usize, label: &str) -> Result<Report, Failure> {
    bouton::check_on_threads(open(path)?, parts, threads).map_err(|error| match error {
        CheckError::Io(error) => unreadable(path, &error),
        rejected => Failure::Rejected(format!("{label}{rejected}")),
    })
}
