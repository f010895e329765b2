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
//! [`Checker`] sets limits, threads, the game that a proof must be about, and games of the caller's own.
//!
//! This crate shares no code with the solver. `docs/specification/proof-format.md` specifies what it reads, and `docs/specification/trust.md` says
//! which of its files each kind of claim rests on.

#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]
#![warn(missing_docs)]

// Each module uses only those above it.
mod text;

#[macro_use]
mod error;

mod budget;

mod meaning;

mod scope;

mod kernel;

mod rules;

mod lemmas;

mod calculi;

mod syntax;

mod driver;

use std::io::Read;

pub use driver::book::Book;
pub use driver::checker::{Checker, Vouched};
pub use driver::report::Report;
pub use error::{Error, Limit};
pub use meaning::player::Player;
pub use rules::outside_game::OutsideGame;
pub use syntax::show::show;

/// Checks a proof in the text or the binary form, under the limits of [`Checker::new`].
pub fn check(proof: impl Read) -> Result<Report, Error> {
    Checker::new().check(proof)
}

/// Checks a proof that may cite the claims of `parts`.
///
/// Only an accepted proof yields a [`Report`], so citations cannot be circular.
pub fn check_with_parts(proof: impl Read, parts: &[Report]) -> Result<Report, Error> {
    Checker::new().check_with_parts(proof, parts)
}

/// As [`check_with_parts`], with the steps of a long proof shared out among up to 8 threads.
pub fn check_on_threads(proof: impl Read, parts: &[Report], threads: usize) -> Result<Report, Error> {
    Checker::new().threads(threads).check_with_parts(proof, parts)
}

/// The name of every lemma.
pub fn lemmas() -> Vec<&'static str> {
    scope::lemmas::Lemma::ALL.iter().map(|lemma| lemma.name()).collect()
}

/// Every kind of game: the words that can follow `ruleset`, with `@` for a proof's own rewrite rules, and then `nim`,
/// `arena` and `parity`, which need no ruleset.
pub fn games() -> Vec<&'static str> {
    rules::table::names().chain(["nim", "arena", "parity"]).collect()
}

/// Every keyword of the steps, and then those of the [`games`] that are not among them.
pub fn keywords() -> Vec<&'static str> {
    let steps: Vec<&str> = scope::keywords::Keyword::ALL.iter().map(|keyword| keyword.text()).collect();
    let games = games().into_iter().filter(|game| !steps.contains(game));
    steps.iter().copied().chain(games).collect()
}
