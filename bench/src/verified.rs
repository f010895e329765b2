//! The verified checker against the one in Rust, on the same proofs.

use std::path::Path;

use crate::measure::{self, Call, Run};
use crate::{Options, Result, parity};

/// The name of each job, and the command that writes its proof.
const JOBS: [(&str, &str); 4] = [
    ("domineering-8x8", "solve domineering 8x8"),
    ("clobber-5x5", "solve clobber 5x5"),
    ("value-domineering-4x6", "value domineering 4x6"),
    ("parity-random-1e6", "arena"),
];

/// A call with these words, and then these files.
fn call(words: &str, files: &[&Path]) -> Call {
    let words = words.split(' ').map(String::from);
    let files = files.iter().map(|file| file.display().to_string());
    Call { arguments: words.chain(files).collect(), input: String::new() }
}

fn finished(run: Run) -> Result<Run> {
    if run.output.is_none() { Err("a run reached the cap".into()) } else { Ok(run) }
}

fn row(options: &Options, name: &str, command: &str) -> Result<String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let proof = folder.path().join("proof");
    let game = folder.path().join("game.pg");
    let mut files = vec![proof.as_path()];
    if command == "arena" {
        parity::write_random(&game, 1_000_000, 8).map_err(|error| error.to_string())?;
        files.push(&game);
    }
    let solve = call(&format!("{command} --threads 1 --proof"), &files);
    finished(measure::run(&options.bouton, &solve, options.cap)?)?;
    let time =
        |words| finished(parity::median(options, &options.bouton, &call(words, &[&proof]), options.cap)?);
    let checked = time("check --threads 1")?;
    let verified = time("verify")?;
    Ok(format!(
        "| {name} | {:.3} | {:.3} | {:.1} | {:.1} | {} |",
        checked.cpu_seconds,
        verified.cpu_seconds,
        verified.cpu_seconds / checked.cpu_seconds,
        verified.user_seconds / checked.user_seconds,
        verified.peak_bytes >> 20,
    ))
}

/// Prints a row for each job. A failed job does not stop the others.
pub fn run(options: &Options) -> Result<()> {
    println!("| job | `check` seconds | `verify` seconds | ratio | ratio of user time | `verify` MiB |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut failures = Vec::new();
    for (name, command) in JOBS {
        if options.filters.is_empty() || options.filters.iter().any(|part| name.contains(part)) {
            match row(options, name, command) {
                Ok(row) => println!("{row}"),
                Err(error) => failures.push(format!("{name} failed: {error}")),
            }
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}
