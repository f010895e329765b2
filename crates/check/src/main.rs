//! The checker on its own.

#![forbid(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bouton_check::{Checker, Error, Limit};

const USAGE: &str = "Checks a proof written by Bouton.

usage: bouton-check [OPTIONS] FILE

  FILE               the proof, text or binary; - reads standard input
  --part FILE        a proof to check first, whose claims later proofs may cite
  --game FILE        also reject a proof that is not about the game in this file: a position, an arena,
                     a parity game or another proof. For a parity game, FILE may be its solution. For a game in
                     extended HOA, it is a controller or the environment's strategy, in HOA or AIGER
  --timeout SECONDS  give up after this long [default: 60, and 10 more for each MiB that is read]
  --memory SIZE      the most memory for the checker's tables [default: 4G]
  --json             print one JSON object

exit status: 0 accepted, 1 rejected, 2 bad input, 3 a limit was reached";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

struct Request {
    checker: Checker,
    proof: PathBuf,
    parts: Vec<PathBuf>,
    game: Option<PathBuf>,
}

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let has = |flags: &[&str]| arguments.iter().any(|argument| flags.iter().any(|flag| argument == flag));
    if has(&["-h", "--help"]) {
        return say(USAGE, 0);
    }
    if has(&["-V", "--version"]) {
        return say(concat!("bouton-check ", env!("CARGO_PKG_VERSION")), 0);
    }
    let json = has(&["--json"]);
    let request = match Request::read(&arguments) {
        Ok(request) => request,
        Err(mistake) => {
            let status = refuse(&io::Error::other(mistake).into(), json);
            eprintln!("\n{USAGE}");
            return status;
        }
    };
    // Without a handler, Ctrl-C still ends the process.
    #[cfg(not(target_family = "wasm"))]
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
    let checker = request.checker.stop(|| INTERRUPTED.load(Relaxed));
    match checker.check_files(&request.proof, &request.parts, request.game.as_deref()) {
        Ok(report) => say(&if json { report.to_json() } else { report.to_string() }, 0),
        Err(error) => refuse(&error, json),
    }
}

impl Request {
    fn read(arguments: &[OsString]) -> Result<Request, String> {
        let mut request =
            Request { checker: Checker::new(), proof: PathBuf::new(), parts: Vec::new(), game: None };
        let mut proofs = Vec::new();
        let mut arguments = arguments.iter().filter(|argument| *argument != "--json");
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.to_str().filter(|flag| flag.starts_with("--")) else {
                proofs.push(argument);
                continue;
            };
            let (flag, mut attached) =
                flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
            let mut value = || {
                let value = attached.take().map(OsString::from).or_else(|| arguments.next().cloned());
                value.ok_or_else(|| format!("{flag} needs a value"))
            };
            match flag {
                "--part" => request.parts.push(value()?.into()),
                "--game" => request.game = Some(value()?.into()),
                "--timeout" => {
                    request.checker = request.checker.timeout(seconds(&value()?.to_string_lossy())?)
                }
                "--memory" => request.checker = request.checker.memory(bytes(&value()?.to_string_lossy())?),
                _ => return Err(format!("unknown flag {flag}")),
            }
        }
        let [proof] = proofs[..] else { return Err("name one proof".into()) };
        Ok(Request { proof: proof.into(), ..request })
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("--timeout takes a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A size such as `2G`, `1.5GiB` or `500M`, in powers of 1024.
fn bytes(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    let power = (0..).zip(["", "k", "m", "g", "t"]).find(|&(_, known)| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some((power, _))) if number > 0.0 => Ok((number * 1024f64.powi(power)) as u64),
        _ => Err("--memory takes a size such as 500M or 2G".into()),
    }
}

fn refuse(error: &Error, json: bool) -> ExitCode {
    let (status, text) = match error {
        Error::Unknown(Limit::Time) => (3, format!("unknown: {error}; allow more with --timeout")),
        Error::Unknown(Limit::Memory) => (3, format!("unknown: {error}; allow more with --memory")),
        Error::Unknown(_) => (3, format!("unknown: {error}")),
        Error::Io(_) => (2, format!("error: {error}")),
        _ => (1, format!("rejected: {error}")),
    };
    // A rejection and "unknown" are results; bad input is an error.
    if status == 2 {
        eprintln!("{text}");
    }
    match (json, status) {
        (true, _) => say(&error.to_json(), status),
        (false, 2) => ExitCode::from(status),
        (false, _) => say(&text, status),
    }
}

/// The exit status carries the verdict even if nobody reads the output.
fn say(text: &str, status: u8) -> ExitCode {
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::from(status)
}
