//! Printing results and failures, and the exit status.

use std::io::{self, Write};
use std::time::Duration;

use bouton::{Error, Expression, Limit, Player, Position, Verified};
use indicatif::{HumanBytes, HumanCount};
use serde_json::json;

use crate::printing::while_printing;

pub enum Failure {
    Rejected(String),
    Input(String),
    Unknown(Limit),
    /// The proof is beyond the verified checker.
    Uncovered(String),
    /// What is known has been printed, and these things are not.
    Partly(&'static str, Limit),
    /// The status of a failure that was already printed.
    Reported(u8),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Unknown(limit) => Failure::Unknown(limit),
            Error::Rejected(_) => Failure::Rejected(error.to_string()),
            Error::Uncovered(why) => Failure::Uncovered(why),
            _ => Failure::Input(error.to_string()),
        }
    }
}

impl Failure {
    /// Its exit status, its words and its JSON object, which is null if one has been printed.
    pub fn parts(self) -> (u8, String, serde_json::Value) {
        match self {
            Failure::Reported(_) => unreachable!("a failure that was printed has nothing left to say"),
            Failure::Rejected(why) => {
                (1, format!("rejected: {why}"), json!({ "accepted": false, "reason": why }))
            }
            Failure::Input(why) => (2, format!("error: {why}"), json!({ "error": why })),
            Failure::Uncovered(why) => {
                let object = json!({ "verified": false, "unknown": true, "reason": why, "proof": null });
                (3, format!("not verified: {why}"), object)
            }
            Failure::Partly(what, limit) => {
                (3, format!("unknown: {what}, since {limit}{}", advice(limit)), json!(null))
            }
            Failure::Unknown(limit) => {
                let object =
                    json!({ "outcome": null, "unknown": true, "reason": limit.to_string(), "proof": null });
                (3, format!("unknown: {limit}{}", advice(limit)), object)
            }
        }
    }

    /// Prints it, and gives its exit status.
    pub fn report(self, json: bool) -> u8 {
        while_printing(|| self.report_at_once(json))
    }

    /// As `report`, for the watchdog itself.
    pub fn report_at_once(self, json: bool) -> u8 {
        if let Failure::Reported(status) = self {
            return status;
        }
        let (status, text, object) = self.parts();
        // A rejection and "unknown" are results; bad input is an error.
        if json || status == 2 {
            note(&text);
        }
        let result = if json {
            (!object.is_null()).then(|| object.to_string())
        } else {
            (status != 2).then_some(text)
        };
        if let Some(result) = result {
            let _ = writeln!(io::stdout(), "{result}");
        }
        status
    }
}

fn advice(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "; allow more with --timeout",
        Limit::Memory => "; allow more with --memory",
        Limit::Order => "; allow more with --max-order",
        _ => "",
    }
}

/// A reader that has stopped reading, as `head` does, is no failure.
pub fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Input(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print(text: &str) -> Result<(), Failure> {
    print_to(io::stdout(), text)
}

pub fn print_to(mut out: impl Write, text: &str) -> Result<(), Failure> {
    written(while_printing(|| writeln!(out, "{text}")))
}

pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Says what the files of an expression were read as.
pub fn note_readings(expression: &Expression) {
    expression.readings().iter().for_each(|reading| note(reading));
}

pub const MISERE: &str = ", misère play";

/// The position in words and as a diagram. Its own rules may ask for misère play.
pub fn heading(position: &Position, misere: bool) -> String {
    let play = if misere || position.is_misere() { MISERE } else { "" };
    format!("{}{play}\n\n{}", position.title(), position.diagram())
}

/// `Left wins`, or `it is a draw`.
pub fn ends(winner: Option<Player>) -> String {
    winner.map_or("it is a draw".into(), |winner| format!("{} wins", name(winner)))
}

pub fn name(player: Player) -> &'static str {
    if player == Player::Left { "Left" } else { "Right" }
}

/// `1 step`, `1,024 steps`.
pub fn count(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn size(bytes: u64) -> String {
    HumanBytes(bytes).to_string()
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}

/// The warning that the proof takes the results of some operations as given.
pub fn unchecked(operations: &[&str]) -> Option<String> {
    let names = operations.join(", ");
    (!operations.is_empty())
        .then(|| format!("Not checked: the result of {names}, which was computed and then taken as given."))
}

/// The warning that the verified checker was not given the figures of a proof.
pub fn unverified(verified: &Verified) -> Option<String> {
    let figures = verified.unverified_figures() as u64;
    (figures > 0).then(|| {
        format!("Not verified: {} of values, which only `bouton check` knows.", count(figures, "figure"))
    })
}

/// A text about a proof, followed by that warning if it applies.
pub fn with_unchecked(text: String, operations: &[&str]) -> String {
    match unchecked(operations) {
        Some(warning) => format!("{text}\n{warning}"),
        None => text,
    }
}
