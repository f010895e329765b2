//! Having proofs checked. `docs/specification/proof-format.md` is the specification.

mod bundle;
mod confirm;
mod outside;
mod verified;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use crate::position::Position;
use bouton_check::{Checker, Report};
use bouton_core::base::ProofFormat;
use bouton_core::game::{Rules, Term};
use serde::{Serialize, Serializer};

use crate::files::Output;
use bouton_core::base::{BadInput, Budget, Error, Instant, Limit, Limited, Meter};
pub(crate) use bundle::Bundle;
pub(crate) use confirm::{Statement, agree, confirm};
pub(crate) use outside::checker;
pub use verified::{Verified, verifier, verify, verify_file};

/// A proof that the checker has accepted.
#[derive(Clone, Debug)]
pub struct Proof {
    bytes: Bytes,
    report: Report,
    check_time: Duration,
    verified: Option<Verified>,
}

#[derive(Clone, Debug)]
enum Bytes {
    Memory(Vec<u8>),
    File(Arc<bundle::Spooled>),
}

impl Proof {
    /// The bytes that were checked. Those of a proof in parts are mapped from a temporary file.
    pub fn bytes(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Memory(bytes) => bytes,
            Bytes::File(file) => &file.map,
        }
    }

    /// Writes the proof to a file, without bringing it into memory.
    pub fn save(&self, output: &Output) -> Result<(), Error> {
        match &self.bytes {
            Bytes::Memory(bytes) => output.write(bytes),
            Bytes::File(file) => {
                file.read(|bytes| output.copy(bytes)).map_err(|error| output.failure(error))?
            }
        }
    }

    /// What the checker found.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How long the checker took.
    pub fn check_time(&self) -> Duration {
        self.check_time
    }

    /// What the verified checker found, if the settings asked for it.
    pub fn verified(&self) -> Option<&Verified> {
        self.verified.as_ref()
    }

    /// The proof of an accepted report. It goes to the verified checker too, if that is asked for.
    fn new(bytes: Bytes, report: Report, check_time: Duration, budget: &Budget) -> Result<Proof, Error> {
        let mut proof = Proof { bytes, report, check_time, verified: None };
        if budget.verifies() {
            proof.verified = Some(verified::run(proof.bytes(), budget)?);
        }
        Ok(proof)
    }

    /// Puts a binary proof in the form asked for, and checks it within the budget. `games` are those of its head.
    pub(crate) fn check(
        binary: Vec<u8>,
        games: &[Rules],
        format: ProofFormat,
        budget: &Budget,
    ) -> Result<Proof, Error> {
        Proof::check_if(binary, games, format, budget, false)
    }

    /// Checks a strategy against the text of its synthesis game, within the budget.
    pub(crate) fn check_strategy(strategy: Vec<u8>, game: &str, budget: &Budget) -> Result<Proof, Error> {
        let started = Instant::now();
        let checker = Checker::new().game(game);
        let report = Proof::verify_stream(&strategy[..], strategy.len(), &checker, &[], budget, (1, None))?;
        Proof::new(Bytes::Memory(strategy), report, started.elapsed(), budget)
    }

    /// With `is_held`, the checker has only the memory that is spare, so that a solve can go on in parts.
    pub(crate) fn check_if(
        binary: Vec<u8>,
        games: &[Rules],
        format: ProofFormat,
        budget: &Budget,
        is_held: bool,
    ) -> Result<Proof, Error> {
        let mut text = Metered { bytes: Vec::new(), meter: budget.meter() };
        text.meter.charge(binary.len())?;
        let bytes = match format {
            ProofFormat::Binary => binary,
            ProofFormat::Text => {
                bouton_check::show(&binary[..], &mut text).map(|()| text.bytes).map_err(failure)?
            }
        };
        let started = Instant::now();
        let report =
            Proof::verify(&bytes, &checker(games), &[], budget, is_held.then(|| budget.spare_memory()))?;
        Proof::new(Bytes::Memory(bytes), report, started.elapsed(), budget)
    }

    /// Checks a proof in the time that the budget has left, and perhaps within so many bytes.
    pub(crate) fn verify(
        proof: &[u8],
        checker: &Checker,
        parts: &[Report],
        budget: &Budget,
        room: Option<u64>,
    ) -> Result<Report, Error> {
        let verify =
            |threads| Proof::verify_stream(proof, proof.len(), checker, parts, budget, (threads, room));
        match verify(budget.threads()) {
            // Each thread holds all the facts.
            Err(Error::Unknown(Limit::Memory)) if budget.threads() > 1 => verify(1),
            checked => checked,
        }
    }

    /// A checker that stops with the budget, and perhaps keeps within so many bytes.
    pub(crate) fn limited(checker: &Checker, budget: &Budget, room: Option<u64>) -> Checker {
        let watched = budget.clone();
        let checker = checker.clone().memory(room.unwrap_or(budget.memory_ceiling()));
        checker.timeout(Duration::MAX).stop(move || watched.in_time().is_err())
    }

    fn verify_stream(
        rest: impl Read,
        total: usize,
        checker: &Checker,
        parts: &[Report],
        budget: &Budget,
        (threads, room): (usize, Option<u64>),
    ) -> Result<Report, Error> {
        let proof = Watched { rest, read: 0, total, budget };
        let checked = Proof::limited(checker, budget, room).threads(threads).check_with_parts(proof, parts);
        budget.report_checked(0, 0);
        if let Err(bouton_check::Error::Unknown(bouton_check::Limit::Stopped)) = checked {
            budget.in_time()?;
        }
        checked.map_err(failure)
    }
}

impl Position {
    /// A checker that knows the games of your own that are in this position, for checking a stored proof about them.
    pub fn checker(&self) -> Checker {
        checker(self.terms.iter().filter_map(Term::rules))
    }
}

/// Binary proofs as one file, in which each but the last is a part.
pub(crate) fn joined<'a>(proofs: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = Vec::new();
    for proof in proofs {
        if let Some(end) = file.last_mut() {
            *end = bouton_core::proof::word::NEXT;
        }
        file.extend_from_slice(proof);
    }
    file
}

fn as_io<T>(result: Limited<T>) -> io::Result<T> {
    result.map_err(io::Error::other)
}

pub(crate) fn failure(error: bouton_check::Error) -> Error {
    match error {
        bouton_check::Error::Unknown(bouton_check::Limit::Time) => Limit::Time.into(),
        bouton_check::Error::Unknown(bouton_check::Limit::Memory) => Limit::Memory.into(),
        bouton_check::Error::Unknown(bouton_check::Limit::Stopped) => Limit::Cancelled.into(),
        bouton_check::Error::Io(error) => {
            error.downcast::<Limit>().map_or_else(|other| Error::Rejected(other.to_string()), Error::Unknown)
        }
        rejected => Error::Rejected(rejected.to_string()),
    }
}

/// The same for a proof that came from the user, where a file that cannot be read is bad input.
pub(crate) fn stored_failure(error: bouton_check::Error) -> Error {
    match error {
        bouton_check::Error::Io(error) => match error.downcast::<Limit>() {
            Ok(limit) => limit.into(),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                BadInput::new(error.to_string()).into()
            }
            Err(error) => BadInput::new(format!("cannot read the proof: {error}")).into(),
        },
        other => failure(other),
    }
}

/// Feeds the checker in small pieces, so that a limit or a cancellation stops it too.
struct Watched<'a, R> {
    rest: R,
    read: usize,
    total: usize,
    budget: &'a Budget,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        as_io(self.budget.in_time())?;
        self.budget.report_checked(self.read, self.total);
        self.rest.by_ref().take(4096).read(buffer).inspect(|count| self.read += count)
    }
}

struct Metered {
    bytes: Vec<u8>,
    meter: Meter,
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        as_io(self.meter.charge(bytes.len()))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Serialize)]
struct ProofJson<'a> {
    checked: bool,
    steps: u64,
    bytes: usize,
    parts: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    trusted_parts: Option<u64>,
    check_seconds: f64,
    lemmas: Vec<&'a str>,
    #[serde(flatten)]
    verified: Option<&'a Verified>,
}

/// What an answer says of its proof: its size and its lemmas, and not its steps.
impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ProofJson {
            checked: true,
            steps: self.report.steps(),
            bytes: self.bytes().len(),
            parts: self.report.parts(),
            trusted_parts: Some(self.report.trusted_parts()).filter(|&parts| parts > 0),
            check_seconds: self.check_time.as_secs_f64(),
            lemmas: self.report.lemmas(),
            verified: self.verified(),
        };
        json.serialize(serializer)
    }
}
