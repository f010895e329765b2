//! Running `bouton-verified`, the checker that is proved in Lean. `docs/guides/verified.md` says what its verdict rests on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use bouton_core::base::{BadInput, Budget, Error, Limit, Settings};
use bouton_games::kit::opener::{self, Packing};
use serde::{Serialize, Serializer};

const PROGRAM: &str = "bouton-verified";
const VARIABLE: &str = "BOUTON_VERIFIED";
const HOW_TO_BUILD: &str = "run `lake build` in the folder verified/ of Bouton's source, and set BOUTON_VERIFIED \
     to the full path of verified/.lake/build/bin/bouton-verified";

/// How often the checker's time and memory are looked at.
const BEAT: Duration = Duration::from_millis(2);

/// What the verified checker found true.
#[derive(Clone, Debug)]
pub struct Verified {
    statement: String,
    unverified_figures: usize,
    time: Duration,
}

impl Verified {
    /// The game and the claims, one a line, as the verified checker read them.
    pub fn statement(&self) -> &str {
        &self.statement
    }

    /// How many figures the proof has. That checker knows none, so it was given the proof without them.
    pub fn unverified_figures(&self) -> usize {
        self.unverified_figures
    }

    /// How long it took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// As one JSON object.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its fields are plain")
    }
}

#[derive(Serialize)]
struct VerifiedJson<'a> {
    verified: bool,
    statement: &'a str,
    unverified_figures: usize,
    verify_seconds: f64,
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = VerifiedJson {
            verified: true,
            statement: &self.statement,
            unverified_figures: self.unverified_figures,
            verify_seconds: self.time.as_secs_f64(),
        };
        json.serialize(serializer)
    }
}

/// Runs the verified checker on a proof, within the time and memory of the settings.
///
/// A wrong proof gives [`Error::Rejected`], and one that is beyond that checker [`Error::Uncovered`].
///
/// ```no_run
/// use bouton::{Position, Settings, Solve};
///
/// let position: Position = "hex 5x5".parse()?;
/// let answer = Solve::new(&position).run(&Settings::new())?;
/// let verified = bouton::verify(answer.proof().unwrap().bytes(), &Settings::new())?;
/// assert!(verified.statement().contains("left starts, left wins"));
/// # Ok::<(), bouton::Error>(())
/// ```
pub fn verify(proof: impl Read, settings: &Settings) -> Result<Verified, Error> {
    run(opener::open(proof, Packing::Plain), &settings.budget(Default::default()))
}

/// As [`verify`], on a file. It is unpacked if its name ends in `.gz` or `.bz2`.
pub fn verify_file(path: impl AsRef<Path>, settings: &Settings) -> Result<Verified, Error> {
    let name = path.as_ref().display().to_string();
    let file = File::open(path).map_err(|error| BadInput::new(format!("cannot read {name}: {error}")))?;
    let (_, packing) = opener::split_name(&name);
    run(opener::open(file, packing), &settings.budget(Default::default()))
}

/// The path of the verified checker: the value of `BOUTON_VERIFIED`, or else `bouton-verified` on `PATH`.
pub fn verifier() -> Result<PathBuf, Error> {
    let missing = |why: String| BadInput::new(why).help(HOW_TO_BUILD).into();
    if let Some(named) = std::env::var_os(VARIABLE).filter(|named| !named.is_empty()) {
        // A bare name would be looked for on PATH.
        let path = Path::new(".").join(&named);
        if path.is_file() {
            return Ok(path);
        }
        return Err(missing(format!("{VARIABLE} names {}, which is no file", named.display())));
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    std::env::split_paths(&folders)
        .filter(|folder| !folder.as_os_str().is_empty())
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
        .ok_or_else(|| missing(format!("{PROGRAM} is not on PATH, and {VARIABLE} is not set")))
}

pub(super) fn run(mut proof: impl Read, budget: &Budget) -> Result<Verified, Error> {
    let program = verifier()?;
    let unreadable = |error: io::Error| BadInput::new(format!("cannot read the proof: {error}"));
    let mut opening = Vec::new();
    proof.by_ref().take(4).read_to_end(&mut opening).map_err(unreadable)?;
    if opening == b"HOA:" || opening == b"aag " {
        return Err(Error::Uncovered("a strategy for a synthesis game is not covered".into()));
    }
    let proof = opening.chain(proof);
    let failed = |error: io::Error| BadInput::new(format!("cannot run {}: {error}", program.display()));
    let started = Instant::now();
    // Unlike a pipe, a file takes all that the checker says while nobody reads it.
    let mut output = tempfile::tempfile().map_err(failed)?;
    let mut child = Command::new(&program)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(output.try_clone().map_err(failed)?)
        .stderr(output.try_clone().map_err(failed)?)
        .spawn()
        .map_err(failed)?;
    let mut input = child.stdin.take().expect("the input is piped");
    let mut unverified_figures = 0;
    let (copied, ended) = std::thread::scope(|scope| {
        let watcher = std::thread::Builder::new().spawn_scoped(scope, || wait(&mut child, budget));
        let watcher = watcher.map_err(|_| Limit::Memory)?;
        let copied = copy_without_figures(proof, &mut input, &mut unverified_figures);
        drop(input);
        Ok::<_, Error>((copied, watcher.join().expect("waiting does not panic")))
    })?;
    let status = ended?;
    // The checker stops reading at the first fault.
    if let Err(error) = copied
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(unreadable(error).into());
    }
    let mut said = Vec::new();
    output.rewind().and_then(|()| output.read_to_end(&mut said)).map_err(failed)?;
    let statement = verdict(status, String::from_utf8_lossy(&said).trim_end())?;
    Ok(Verified { statement, unverified_figures, time: started.elapsed() })
}

/// Copies a proof but for the lines `figure` of its first head, which it counts. This needs no trust, since the verified
/// checker states what it has read.
fn copy_without_figures(proof: impl Read, output: &mut impl Write, figures: &mut usize) -> io::Result<()> {
    const LONGEST_PIECE: u64 = 1 << 16;
    let mut proof = BufReader::new(proof);
    let mut piece = Vec::new();
    let mut opens_line = true;
    while proof.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut piece)? > 0 {
        let ends_line = piece.ends_with(b"\n");
        let line = if opens_line { piece.trim_ascii().to_ascii_lowercase() } else { Vec::new() };
        if line.starts_with(b"figure ") {
            *figures += 1;
            if !ends_line {
                proof.skip_until(b'\n')?;
            }
        } else {
            output.write_all(&piece)?;
            opens_line = ends_line;
        }
        if line == b"steps" {
            break;
        }
        piece.clear();
    }
    io::copy(&mut proof, output).map(drop)
}

/// Waits for the checker to end, and ends it at a limit.
fn wait(child: &mut Child, budget: &Budget) -> Result<ExitStatus, Error> {
    let failure: Error = loop {
        if let Err(limit) = budget.in_time() {
            break limit.into();
        }
        if memory_of(child) > budget.spare_memory() {
            break Limit::Memory.into();
        }
        match child.try_wait() {
            Ok(Some(status)) => return Ok(status),
            Ok(None) => std::thread::sleep(BEAT),
            Err(error) => break BadInput::new(format!("cannot wait for {PROGRAM}: {error}")).into(),
        }
    };
    let _ = child.kill();
    let _ = child.wait();
    Err(failure)
}

/// The bytes that a process has allocated and touched. Only Linux tells.
fn memory_of(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
    let kibibytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    kibibytes.unwrap_or(0) << 10
}

/// The status and the words must agree: Lean's runtime too ends with status 1, when its memory runs out.
fn verdict(status: ExitStatus, said: &str) -> Result<String, Error> {
    if let (Some(0), Some(statement)) = (status.code(), said.strip_prefix("verified\n")) {
        return Ok(statement.into());
    }
    if let (Some(1), Some(why)) = (status.code(), said.strip_prefix("rejected: ")) {
        return Err(Error::Rejected(why.into()));
    }
    if let (Some(3), Some(why)) = (status.code(), said.strip_prefix("not verified: ")) {
        return Err(Error::Uncovered(why.into()));
    }
    if said.contains("out of memory") {
        return Err(Limit::Memory.into());
    }
    let words: String = said.lines().next().unwrap_or_default().chars().take(200).collect();
    Err(Error::Uncovered(format!("{PROGRAM} ended with no verdict ({status}) {words}").trim_end().into()))
}
