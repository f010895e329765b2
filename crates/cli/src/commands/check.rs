//! `bouton check`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bouton::{CheckError, CheckLimit, Checker, Error, Limit, Report, Settings};

use super::arena::file_name;
use super::open;
use crate::output::{Failure, print};
use crate::{arguments, watchdog};

#[derive(clap::Args)]
pub struct Arguments {
    /// The proof, text or binary; - reads standard input
    file: PathBuf,
    /// A proof to check first, whose claims later proofs may cite
    #[arg(long = "part", value_name = "FILE")]
    parts: Vec<PathBuf>,
    /// Also reject a proof that is not about the game in this file: a position, an arena, a parity game or another
    /// proof. For a parity game, FILE may be its solution, as PGSolver and Oink write them. For a game in extended
    /// HOA, it is a controller or the environment's strategy, in HOA or AIGER
    #[arg(long, value_name = "GAME")]
    game: Option<PathBuf>,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for the checker's tables [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = arguments::bytes)]
    memory: Option<u64>,
    /// Give up after this long [default: 60, and 10 more for each MiB that is read]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    timeout: Option<Duration>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let memory = self.memory.unwrap_or(Settings::DEFAULT_MEMORY);
        watchdog::start(self.timeout, memory);
        let mut checker = Checker::new().threads(arguments::threads(self.threads)).memory(memory);
        let mut settings = Settings::new().memory(memory);
        if let Some(timeout) = self.timeout {
            checker = checker.timeout(timeout);
            settings = settings.timeout(timeout);
        }
        let report = match &self.game {
            Some(game) => self.against(game, &checker, &settings)?,
            None => checker.check_files(&self.file, &self.parts, None).map_err(failure)?,
        };
        print(&if json { report.to_json() } else { report.to_string() })
    }

    /// The library reads the game, since it knows more forms of file than the checker does.
    fn against(&self, game: &Path, checker: &Checker, settings: &Settings) -> Result<Report, Failure> {
        if game == self.file {
            return Err(Failure::Input("the game and its proof or solution must be two files".into()));
        }
        let mut parts = Vec::new();
        for path in &self.parts {
            let part = checker.check_with_parts(open(path)?, &parts).map_err(|error| match error {
                CheckError::Rejected(why) => Failure::Rejected(format!("part {}: {why}", path.display())),
                other => failure(other),
            })?;
            parts.push(part);
        }
        let game = (open(game)?, &*file_name(game));
        let proof = (open(&self.file)?, &*file_name(&self.file));
        bouton::check_against(checker, proof, game, &parts, settings).map_err(|error| match error {
            Error::Rejected(why) => Failure::Rejected(why),
            other => other.into(),
        })
    }
}

fn failure(error: CheckError) -> Failure {
    match error {
        CheckError::Io(error) => Failure::Input(error.to_string()),
        CheckError::Unknown(CheckLimit::Time) => Failure::Unknown(Limit::Time),
        CheckError::Unknown(CheckLimit::Memory) => Failure::Unknown(Limit::Memory),
        CheckError::Unknown(CheckLimit::Stopped) => Failure::Unknown(Limit::Cancelled),
        rejected => Failure::Rejected(rejected.to_string()),
    }
}
