//! `bouton check`.

use std::path::{Path, PathBuf};

use bouton::{Arena, CheckError, Error, Proof, Report, Settings};

use super::{open, unreadable};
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
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if let Some(game) = &self.game {
            let proof = solution(game, &self.file)?;
            return print(&if json { proof.report().to_json() } else { proof.report().to_string() });
        }
        let mut accepted = Vec::new();
        for part in &self.parts {
            accepted.push(check(part, &accepted, &format!("part {}: ", part.display()))?);
        }
        let report = check(&self.file, &accepted, "")?;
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

fn check(path: &Path, parts: &[Report], label: &str) -> Result<Report, Failure> {
    bouton::check_with_parts(open(path)?, parts).map_err(|error| match error {
        CheckError::Io(error) => unreadable(path, &error),
        rejected => Failure::Rejected(format!("{label}{rejected}")),
    })
}
