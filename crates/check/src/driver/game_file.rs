//! The game that a proof must be about, from a file of the caller's.

use std::io;

use super::digest;
use super::proofs::Task;
use super::report::Report;
use crate::budget::Meter;
use crate::calculi::parity::{Vertex, describe_vertex};
use crate::calculi::rows::arena::Arena;
use crate::calculi::rows::table::Row;
use crate::calculi::synthesis::Specification;
use crate::error::{Checked, Error};
use crate::meaning::description::{Description, Digest};
use crate::syntax::endless::{read_row, read_vertex};
use crate::syntax::game_files::parity::ParityFile;
use crate::syntax::game_files::{arena, hoa, position};
use crate::syntax::head::{Calculus, Head};
use crate::syntax::loopy;
use crate::syntax::source::decoded;
use crate::syntax::step::Step;
use crate::syntax::strips::read_strip_step;
use crate::syntax::tokens::Tokens;

/// About how many bytes are made of each byte of the file.
const BYTES_A_BYTE: usize = 16;

pub enum GameFile {
    /// A position, or the game of another proof.
    Digest(Digest),
    /// The digest of the moves of an arena, whose file does not say who wins endless play.
    Arena(Digest),
    Parity(ParityFile),
    /// An automaton in the format HOA, whose propositions the players share.
    Synthesis(Box<Specification>),
}

/// The first word outside comments, in lower case.
pub fn first_word(bytes: &[u8]) -> String {
    let mut lines = bytes.split(|&byte| byte == b'\n' || byte == b'\r').map(<[u8]>::trim_ascii_start);
    let line = lines.find(|line| !(line.is_empty() || line.starts_with(b"//") || line.starts_with(b"#")));
    let word = line.unwrap_or_default().iter().take(20).take_while(|byte| !byte.is_ascii_whitespace());
    word.map(|&byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// The text with `\n` for its line ends. What is not UTF-8 becomes U+FFFD, which only a label or a comment may hold.
pub fn lines_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

impl GameFile {
    /// A file that cannot be read is bad input, and no reason to reject a proof.
    pub fn read(contents: &[u8], task: &Task, meter: &mut Meter) -> Result<GameFile, Error> {
        GameFile::parse(contents, task, meter).map_err(|fault| match fault.into() {
            Error::Rejected(why) => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the file of the game cannot be read: {why}"),
            )
            .into(),
            other => other,
        })
    }

    fn parse(contents: &[u8], task: &Task, meter: &mut Meter) -> Checked<GameFile> {
        let mut bytes = Vec::new();
        meter.charge(contents.len())?;
        io::copy(&mut decoded(contents), &mut bytes)?;
        if hoa::opens(&bytes) {
            return Ok(GameFile::Synthesis(hoa::read_game(&bytes, task.budget)?.into()));
        }
        let word = first_word(&bytes);
        if word.trim_start_matches('\0') == "bouton-proof" {
            let mut bytes = &bytes[..];
            let mut tokens = Tokens::new(&mut bytes, task.budget);
            let digest = of_proof(&mut tokens, task).map_err(|fault| tokens.placed(fault))?;
            return Ok(GameFile::Digest(digest));
        }
        meter.charge(BYTES_A_BYTE.saturating_mul(bytes.len()))?;
        ensure!(!bytes.contains(&0), "it is not text; if it is packed, unpack it first");
        let text = lines_of(&bytes);
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        Ok(match word.as_str() {
            "parity" | "start" => GameFile::Parity(ParityFile::read(&text, meter)?),
            _ if is_number && text.contains(';') => GameFile::Parity(ParityFile::read(&text, meter)?),
            "left" | "right" | "both" | "position" => {
                GameFile::Arena(Arena::read(&arena::read(&text)?, false, meter)?.digest())
            }
            "vertex" => GameFile::Arena(Arena::read(&arena::read_owned(&text)?, true, meter)?.digest()),
            _ => {
                let head = position::read(&text, &|name| task.find_outside(name), task.budget)?;
                GameFile::Digest(digest::of_head(&head, task.budget)?)
            }
        })
    }

    /// Rejects a report about another game.
    pub fn confirm(&self, report: &Report, task: &Task) -> Checked {
        let is_same = match self {
            GameFile::Digest(digest) => report.digest_within(task.budget)? == *digest,
            GameFile::Arena(digest) => {
                report.head.is_arena()
                    && report.head.read_arena(&mut task.budget.meter())?.digest() == *digest
            }
            GameFile::Parity(file) => file.digests().contains(&report.digest_within(task.budget)?),
            GameFile::Synthesis(_) => false,
        };
        let hint = if report.head.is_misere { ", or that file lacks the line `play misere`" } else { "" };
        ensure!(is_same, "the proof is about another game than the one in the file{hint}");
        Ok(())
    }
}

/// The digest that the last proof of a file would have, if it were right.
fn of_proof(tokens: &mut Tokens, task: &Task) -> Checked<Digest> {
    loop {
        let head = task.read_head(tokens)?;
        let digest = match head.calculus() {
            Calculus::Parity => of_vertices(tokens, task)?,
            Calculus::Rows => {
                skip_rows(tokens, task)?;
                digest::of_head(&head, task.budget)?
            }
            Calculus::Strips => {
                while read_strip_step(tokens)?.is_some() {}
                digest::of_head(&head, task.budget)?
            }
            Calculus::Loopy => {
                let mut meter = task.budget.meter();
                while loopy::read_step(tokens, &mut meter)?.is_some() {}
                digest::of_head(&head, task.budget)?
            }
            Calculus::Goals => {
                skip_steps(tokens, &head, task)?;
                digest::of_head(&head, task.budget)?
            }
        };
        if !tokens.has_next {
            return Ok(digest);
        }
    }
}

fn skip_steps(tokens: &mut Tokens, head: &Head, task: &Task) -> Checked {
    let mut step = Step::new(task.budget);
    while step.read(tokens, &head.rulesets)? {}
    Ok(())
}

fn skip_rows(tokens: &mut Tokens, task: &Task) -> Checked {
    let mut row = Row::default();
    let mut meter = task.budget.meter();
    while read_row(tokens, &mut row, &mut meter)? {}
    Ok(())
}

fn of_vertices(tokens: &mut Tokens, task: &Task) -> Checked<Digest> {
    let mut description = Description::of("parity");
    let mut vertex = Vertex::new();
    let mut meter = task.budget.meter();
    while read_vertex(tokens, &mut vertex, &mut meter)? {
        describe_vertex(&mut vertex, &mut description);
    }
    Ok(description.digest())
}
