//! `bouton show`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use bouton::CheckError;

use super::{open, unreadable};
use crate::output::{Failure, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// The proof, text or binary; - reads standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let proof = open(&self.file)?;
        let mut text = Vec::new();
        let shown = if json {
            bouton::show(proof, &mut text)
        } else {
            bouton::show(proof, BufWriter::new(io::stdout().lock()))
        };
        match shown {
            Ok(()) if json => {
                print(&serde_json::json!({ "text": String::from_utf8_lossy(&text) }).to_string())
            }
            Ok(()) => Ok(()),
            Err(CheckError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(CheckError::Io(error)) => Err(unreadable(&self.file, &error)),
            Err(malformed) => Err(Failure::Input(format!("{}: {malformed}", self.file.display()))),
        }
    }
}
