//! Writing proofs, and having them checked. `docs/proof-format.md` is the specification.

mod bundle;
mod carriers;
mod confirm;
mod draft;
mod head;
mod log;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bouton_check::Report;
use serde_json::json;

use crate::Output;
use crate::error::{Error, Limit, Limited};
use crate::limits::{Budget, Meter};
pub(crate) use bundle::Bundle;
pub(crate) use confirm::{Statement, agree, confirm};
pub(crate) use draft::{Draft, Leaf, Reason, word, write_number};
pub(crate) use head::{Claim, Head};
pub(crate) use log::{Log, StepId};

/// The two forms of a proof. They hold the same steps.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ProofFormat {
    /// Lines that a person can read and edit.
    Text,
    /// A few bytes a step.
    Binary,
}

/// A proof that the checker has accepted.
#[derive(Clone, Debug)]
pub struct Proof {
    bytes: Bytes,
    report: Report,
    check_time: Duration,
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

    /// Puts a binary proof in the form asked for, and checks it within the budget.
    pub(crate) fn check(binary: Vec<u8>, format: ProofFormat, budget: &Budget) -> Result<Proof, Error> {
        Proof::check_if(binary, format, budget, false)
    }

    /// With `is_held`, the checker too is held to the limit on memory.
    pub(crate) fn check_if(
        binary: Vec<u8>,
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
        let report = Proof::verify(&bytes, &[], budget, is_held.then(|| budget.spare_memory()))?;
        Ok(Proof { check_time: started.elapsed(), bytes: Bytes::Memory(bytes), report })
    }

    /// Checks a proof in the time that the budget has left, and perhaps within so many bytes.
    pub(crate) fn verify(
        proof: &[u8],
        parts: &[Report],
        budget: &Budget,
        room: Option<u64>,
    ) -> Result<Report, Error> {
        let verify = |threads| Proof::verify_stream(proof, proof.len(), parts, budget, (threads, room));
        match verify(budget.threads()) {
            // Each thread holds all the facts.
            Err(Error::Unknown(Limit::Memory)) if budget.threads() > 1 => verify(1),
            checked => checked,
        }
    }

    fn verify_stream(
        rest: impl Read,
        total: usize,
        parts: &[Report],
        budget: &Budget,
        (threads, room): (usize, Option<u64>),
    ) -> Result<Report, Error> {
        let proof = Watched { rest, read: 0, total, budget };
        let checked = bouton_check::check_within(proof, parts, threads, room.unwrap_or(u64::MAX));
        budget.report_checked(0, 0);
        checked.map_err(failure)
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        json!({
            "checked": true,
            "steps": self.report.steps(),
            "bytes": self.bytes().len(),
            "parts": self.report.parts(),
            "check_seconds": self.check_time.as_secs_f64(),
            "lemmas": self.report.lemmas(),
        })
    }
}

impl std::error::Error for Limit {}

fn as_io<T>(result: Limited<T>) -> io::Result<T> {
    result.map_err(io::Error::other)
}

fn failure(error: bouton_check::Error) -> Error {
    match error {
        bouton_check::Error::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => Limit::Memory.into(),
        bouton_check::Error::Io(error) => {
            error.downcast::<Limit>().map_or_else(|other| Error::Rejected(other.to_string()), Error::Unknown)
        }
        rejected => Error::Rejected(rejected.to_string()),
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
