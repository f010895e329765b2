//! Checking files, under limits that hold whatever the files do.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::checker::{Checker, read_to_end};
use super::report::Report;
use super::threads::STACK;
use crate::budget::Budget;
use crate::error::{Error, Limit};

/// How often the caller's thread looks at the clock.
const PATIENCE: Duration = Duration::from_millis(50);

impl Checker {
    /// Checks the parts in order, and then the proof, all within one limit on time. The path `-` is standard input,
    /// and `game` is a file for [`Checker::game`].
    ///
    /// The work is done on a thread with a stack of its own. So this returns in time even if reading never does, and
    /// then leaves that thread behind.
    pub fn check_files(&self, proof: &Path, parts: &[PathBuf], game: Option<&Path>) -> Result<Report, Error> {
        let budget = Budget::new(&self.limits);
        let files = Files {
            checker: self.clone(),
            proof: proof.into(),
            parts: parts.into(),
            game: game.map(PathBuf::from),
            budget: budget.clone(),
        };
        let (sender, results) = mpsc::channel();
        let worker =
            thread::Builder::new().stack_size(STACK).spawn(move || sender.send(files.check()).is_ok());
        let worker = worker.map_err(|_| Error::Unknown(Limit::Memory))?;
        loop {
            match results.recv_timeout(PATIENCE) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => budget.in_time()?,
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(
                    worker.join().expect_err("a worker that returns has sent its result"),
                ),
            }
        }
    }
}

struct Files {
    checker: Checker,
    proof: PathBuf,
    parts: Vec<PathBuf>,
    game: Option<PathBuf>,
    budget: Budget,
}

impl Files {
    fn check(&self) -> Result<Report, Error> {
        let mut checker = self.checker.clone();
        let mut meter = self.budget.meter();
        if let Some(path) = &self.game {
            let mut contents = Vec::new();
            read_to_end(&mut open(path)?, &mut contents, &mut meter)?;
            checker = checker.game(contents);
        }
        let mut for_parts = self.checker.clone();
        for_parts.game = None;
        let mut accepted = Vec::new();
        for path in &self.parts {
            let report = self.check_one(&for_parts, path, &accepted).map_err(|error| match error {
                Error::Rejected(why) => Error::Rejected(format!("part {}: {why}", path.display())),
                other => other,
            })?;
            meter.charge(report.head.bytes)?;
            accepted.push(report);
        }
        let report = self.check_one(&checker, &self.proof, &accepted)?;
        // The caller is going to print it, and this is the place where the limits hold.
        report.digest_within(&self.budget)?;
        Ok(report)
    }

    fn check_one(&self, checker: &Checker, path: &Path, parts: &[Report]) -> Result<Report, Error> {
        match checker.run(&mut open(path)?, parts, &self.budget, false) {
            // Each thread holds all the facts, so one may fit where several do not.
            Err(Error::Unknown(Limit::Memory))
                if self.budget.was_shared() && path.is_file() && checker.threads > 1 =>
            {
                self.check_one(&checker.clone().threads(1), path, parts)
            }
            checked => checked.map(|(report, _)| report),
        }
    }
}

/// A file whose errors name it.
struct Named<'a> {
    path: &'a Path,
    input: Box<dyn Read>,
}

fn named(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}

fn open(path: &Path) -> io::Result<Named<'_>> {
    if path == Path::new("-") {
        return Ok(Named { path, input: Box::new(io::stdin()) });
    }
    Ok(Named { path, input: Box::new(File::open(path).map_err(|error| named(path, error))?) })
}

impl Read for Named<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).map_err(|error| named(self.path, error))
    }
}
