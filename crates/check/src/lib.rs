//! Reads a proof about a game, and accepts or rejects it.
//!
//! ```
//! let proof = "bouton-proof 1
//! position nim 7 11 12
//! play normal
//! claim left starts, right wins
//! lemmas nim-sum
//! steps
//! 1 prove nim
//! end";
//! let report = bouton_check::check(proof.as_bytes()).unwrap();
//! assert_eq!(report.claims(), ["left starts, right wins"]);
//! assert!(bouton_check::check(proof.replace("12", "13").as_bytes()).is_err());
//! ```
//!
//! This crate shares no code with the solver. `docs/proof-format.md` specifies what it reads.

#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]
#![warn(missing_docs)]

/// Rejects the proof unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if $condition {} else { return Err(format!($($reason)+)); }
    };
}

mod arena;
mod book;
mod carriers;
mod games;
mod general;
mod kernel;
mod lemmas;
mod memory;
mod report;
mod syntax;
mod threads;

use std::io::{self, Read, Write};

pub use book::Book;
pub use general::outside::OutsideGame;
pub use kernel::Player;
pub use report::{Error, Report};
use syntax::{head::Head, step::Step, tokens::Tokens};

/// A result, or the reason to reject the proof.
type Checked<T = ()> = Result<T, String>;

/// Checks a proof in the text or the binary form.
pub fn check(proof: impl Read) -> Result<Report, Error> {
    check_with_parts(proof, &[])
}

/// Checks a proof that may cite the claims of `parts`.
///
/// Only an accepted proof yields a [`Report`], so citations cannot be circular.
pub fn check_with_parts(proof: impl Read, parts: &[Report]) -> Result<Report, Error> {
    check_on_threads(proof, parts, 1)
}

/// As [`check_with_parts`], with the steps of a long proof shared out among up to 8 threads.
pub fn check_on_threads(proof: impl Read, parts: &[Report], threads: usize) -> Result<Report, Error> {
    check_within(proof, parts, threads, u64::MAX)
}

/// As [`check_on_threads`], but it fails with [`io::ErrorKind::OutOfMemory`] once its facts and the values of its
/// boards and forms take about so many bytes. It is there for the solver, and is no stable interface.
#[doc(hidden)]
pub fn check_within(
    proof: impl Read,
    parts: &[Report],
    threads: usize,
    memory: u64,
) -> Result<Report, Error> {
    threads::check(proof, parts, threads, memory)
}

/// A check with settings.
#[derive(Clone, Default)]
pub struct Checker {
    outside: Vec<std::sync::Arc<dyn OutsideGame>>,
}

impl Checker {
    /// The usual settings.
    pub fn new() -> Checker {
        Checker::default()
    }

    /// Adds a game that proofs may name by `ruleset outside NAME`.
    pub fn outside(mut self, game: impl OutsideGame) -> Checker {
        self.outside.push(std::sync::Arc::new(game));
        self
    }

    /// Checks a proof in the text or the binary form.
    pub fn check(&self, mut proof: impl Read) -> Result<Report, Error> {
        let mut tokens = Tokens::new(&mut proof);
        tokens.outside = self.outside.clone();
        kernel::run(&mut tokens, &[], threads::Share::whole(u64::MAX), None).map_err(|why| tokens.fail(why))
    }
}

/// Writes a proof in the text form. It reads the syntax only, and checks nothing else.
pub fn show(mut proof: impl Read, mut out: impl Write) -> Result<(), Error> {
    let mut tokens = Tokens::new(&mut proof);
    tokens.echo = Some(String::new());
    loop {
        let head = Head::read(&mut tokens).map_err(|reason| tokens.fail(reason))?;
        let (mut step, mut more) = (Step::default(), true);
        while more {
            let read = head.endless.skip_step(&mut tokens).unwrap_or_else(|| step.read(&mut tokens, &head));
            more = read.map_err(|reason| tokens.fail(reason))?;
            out.write_all(tokens.echo.replace(String::new()).unwrap_or_default().as_bytes())?;
        }
        if !tokens.more {
            return Ok(writeln!(out).and_then(|()| out.flush())?);
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Io(error)
    }
}
