//! One file a command: its arguments, and what it prints.

pub mod arena;
pub mod census;
pub mod check;
pub mod completions;
pub mod play;
pub mod positions;
pub mod sequence;
pub mod serve;
pub mod show;
pub mod solve;
pub mod strategy;
pub mod test;
pub mod turns;
pub mod values;
pub mod verify;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::output::Failure;

/// A file, or standard input for `-`.
fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::Input(format!("cannot read {}: {error}", path.display()))
}
