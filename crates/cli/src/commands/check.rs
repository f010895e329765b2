//! `bouton check`.

use std::path::{Path, PathBuf};

use bouton::{CheckError, Report};

use super::{open, unreadable};
use crate::output::{Failure, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The proof, text or binary; - reads standard input
    file: PathBuf,
    /// A proof to check first, whose claims later proofs may cite
    #[arg(long = "part", value_name = "FILE")]
    parts: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let mut accepted = Vec::new();
        for part in &self.parts {
            accepted.push(check(part, &accepted, &format!("part {}: ", part.display()))?);
        }
        let report = check(&self.file, &accepted, "")?;
        print(&if json { report.to_json() } else { report.to_string() })
    }
}

fn check(path: &Path, parts: &[Report], label: &str) -> Result<Report, Failure> {
    bouton::check_with_parts(open(path)?, parts).map_err(|error| match error {
        CheckError::Io(error) => unreadable(path, &error),
        rejected => Failure::Rejected(format!("{label}{rejected}")),
    })
}
