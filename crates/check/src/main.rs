//! The checker on its own.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bouton_check::{Error, Report, check_with_parts};

const USAGE: &str = "Checks a proof written by Bouton.

usage: bouton-check [--json] [--part FILE]... FILE

  FILE         the proof, text or binary; - reads standard input
  --part FILE  a proof to check first, whose claims later proofs may cite
  --json       print one JSON object

exit status: 0 accepted, 1 rejected, 2 bad input";

fn main() -> ExitCode {
    let (mut json, mut parts, mut files) = (false, Vec::new(), Vec::new());
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("--json") => json = true,
            Some("--part") => match arguments.next() {
                Some(part) => parts.push(PathBuf::from(part)),
                None => return bad_input(&format!("--part needs a file\n\n{USAGE}")),
            },
            Some("-h" | "--help") => return say(USAGE, 0),
            Some("-V" | "--version") => return say(concat!("bouton-check ", env!("CARGO_PKG_VERSION")), 0),
            Some(flag) if flag.starts_with("--") => {
                return bad_input(&format!("unknown flag {flag}\n\n{USAGE}"));
            }
            _ => files.push(PathBuf::from(argument)),
        }
    }
    let [file] = &files[..] else { return bad_input(&format!("name one proof\n\n{USAGE}")) };
    let mut accepted = Vec::new();
    for part in &parts {
        match check_file(part, &accepted) {
            Ok(report) => accepted.push(report),
            Err(Error::Rejected(why)) => {
                return refuse(part, Error::Rejected(format!("part {}: {why}", part.display())), json);
            }
            Err(error) => return refuse(part, error, json),
        }
    }
    match check_file(file, &accepted) {
        Ok(report) => say(&if json { report.to_json() } else { report.to_string() }, 0),
        Err(error) => refuse(file, error, json),
    }
}

fn check_file(path: &Path, parts: &[Report]) -> Result<Report, Error> {
    if path == Path::new("-") {
        return check_with_parts(io::stdin().lock(), parts);
    }
    check_with_parts(File::open(path)?, parts)
}

fn refuse(path: &Path, error: Error, json: bool) -> ExitCode {
    match error {
        Error::Io(error) => bad_input(&format!("cannot read {}: {error}", path.display())),
        _ => say(&if json { error.to_json() } else { format!("rejected: {error}") }, 1),
    }
}

/// The exit status carries the verdict even if nobody reads the output.
fn say(text: &str, status: u8) -> ExitCode {
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::from(status)
}

fn bad_input(text: &str) -> ExitCode {
    eprintln!("error: {text}");
    ExitCode::from(2)
}
