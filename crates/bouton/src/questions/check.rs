//! The question "is this a proof about that game?", for files in every form that the library reads.

use std::io::Read;

use bouton_check::{Checker, Report};
use bouton_core::base::{Error, Limit, Settings};
use bouton_games::kit::opener;

use super::arena::Arena;
use super::arena::input::{is_parity, open, unreadable};
use crate::position::Position;
use crate::proof::stored_failure;

/// A file that holds a position is no longer than this many MiB.
const LONGEST_POSITION: u64 = 256;

/// Checks a proof, or a solution of a parity game, and rejects it unless it is about the game in another file. Each
/// file comes with the name that messages give it.
///
/// Beyond what [`Checker::game`] reads, the files may be packed, and a position may be spelt in any way that
/// [`Position`] reads. The settings limit the reading of a parity game with its solution; all else is under the
/// checker's own limits.
///
/// ```
/// use bouton::{Checker, Settings, Solve, check_against};
///
/// let answer = Solve::new(&"snort P3".parse()?).run(&Settings::new())?;
/// let against = |game: &str| {
///     let proof = (answer.proof().unwrap().bytes(), "proof");
///     check_against(&Checker::new(), proof, (game.as_bytes(), "game"), &[], &Settings::new())
/// };
/// assert!(against("snort 1-2,1-0").is_ok());
/// assert!(against("snort C3").is_err());
/// # Ok::<(), bouton::Error>(())
/// ```
pub fn check_against(
    checker: &Checker,
    (proof, proof_name): (impl Read, &str),
    (game, game_name): (impl Read, &str),
    parts: &[Report],
    settings: &Settings,
) -> Result<Report, Error> {
    let (opening, proof) = open(proof, proof_name)?;
    if is_parity(&opening) {
        let solved = Arena::read(game, game_name, settings)?.check_solution(proof, proof_name, settings)?;
        return Ok(solved.report().clone());
    }
    let mut contents = Vec::new();
    let (_, game) = open(game, game_name)?;
    let read = game.take(settings.memory).read_to_end(&mut contents);
    if read.map_err(|error| unreadable(game_name, &error))? as u64 == settings.memory {
        return Err(Limit::Memory.into());
    }
    let contents = spelt_for_the_checker(&contents).map_or(contents, String::into_bytes);
    checker.clone().game(contents).check_with_parts(proof, parts).map_err(stored_failure)
}

/// The lines of a head, if the file is a position that the library reads, and perhaps a line `play`.
fn spelt_for_the_checker(contents: &[u8]) -> Option<String> {
    let text = opener::text(contents, LONGEST_POSITION).ok()?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let sum = lines.next()?;
    let is_misere = match lines.next().map(str::to_lowercase).as_deref() {
        None => None,
        Some("play normal") => Some(false),
        Some("play misere") => Some(true),
        Some(_) => return None,
    };
    if lines.next().is_some() {
        return None;
    }
    let position: Position = sum.parse().ok()?;
    let head = position.head(is_misere.unwrap_or(position.is_misere()));
    head.question().strip_prefix("position ").map(String::from)
}
