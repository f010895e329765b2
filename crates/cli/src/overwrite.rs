//! Refusing, before any work, to write over an input or over another output.

use std::io::Read;
use std::path::{Path, PathBuf};

use bouton::{Error, Output};

use crate::output::Failure;

/// Fails if one of the outputs is one of the inputs, the file behind a standard stream, or another of the outputs.
pub fn refuse(inputs: &[PathBuf], outputs: &[&Path]) -> Result<(), Failure> {
    for (index, &path) in outputs.iter().enumerate() {
        let output = Output::new(path)?;
        let why = if inputs.iter().any(|input| output.replaces(input)) || output.replaces("/dev/stdin") {
            "is the game itself, and would be lost"
        } else if outputs[..index].iter().any(|earlier| output.replaces(earlier)) {
            "is named for two outputs, and one would be lost"
        } else if output.replaces("/dev/stdout") || output.replaces("/dev/stderr") {
            "is where this command prints, and what it holds would be lost"
        } else {
            continue;
        };
        return Err(Failure::Input(format!("{} {why}", path.display())));
    }
    Ok(())
}

/// Writes a proof under a name that the user did not choose, and so over nothing but another proof.
pub fn write_proof(path: &Path, proof: &[u8]) -> Result<(), Error> {
    const MAGIC: usize = 8;
    let mut start = Vec::new();
    if let Ok(old) = std::fs::File::open(path) {
        let _ = old.take(MAGIC as u64).read_to_end(&mut start);
    }
    if !proof.starts_with(&start) {
        let why = format!("{} holds something other than a proof, and would be lost", path.display());
        return Err(bouton::BadInput::new(why).into());
    }
    Output::new(path)?.write(proof)
}
