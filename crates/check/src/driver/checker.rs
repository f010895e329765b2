//! A check with its settings.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use super::controller;
use super::game_file::{GameFile, first_word, lines_of};
use super::proofs::{Accepted, Task};
use super::report::Report;
use super::threads;
use crate::budget::{Budget, Limits, Meter, Time};
use crate::error::{Checked, Error};
use crate::rules::outside_game::OutsideGame;
use crate::syntax::game_files::parity::ParityFile;
use crate::syntax::source::decoded;
use crate::syntax::tokens::Tokens;

const USUAL_MEMORY: u64 = 4 << 30;

/// So many bytes are enough to tell a proof from a solution.
const OPENING: u64 = 1 << 12;

/// Checks proofs under limits. A limit gives [`Error::Unknown`], and never a verdict.
///
/// ```
/// use std::time::Duration;
/// use bouton_check::{Checker, Error};
///
/// let proof = "bouton-proof 1
/// position nim 1 2 3
/// play normal
/// claim left starts, right wins
/// lemmas nim-sum
/// steps
/// 1 prove nim
/// end";
/// let checker = Checker::new().timeout(Duration::from_secs(10)).memory(500 << 20);
/// assert!(checker.clone().game("* + *2 + *3").check(proof.as_bytes()).is_ok());
/// assert!(matches!(checker.game("nim 4 4").check(proof.as_bytes()), Err(Error::Rejected(_))));
/// ```
#[derive(Clone)]
pub struct Checker {
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) game: Option<Arc<Vec<u8>>>,
    pub(super) outside: Vec<Arc<dyn OutsideGame>>,
}

impl Default for Checker {
    fn default() -> Checker {
        let limits = Limits { time: Time::ByLength, ..Limits::NONE };
        Checker { limits, threads: 1, game: None, outside: Vec::new() }.memory(USUAL_MEMORY)
    }
}

impl Checker {
    /// One thread and 4 GiB. The time is a minute from the first byte of the proof, and ten seconds more for each MiB
    /// of the proof and of its [game](Checker::game).
    pub fn new() -> Checker {
        Checker::default()
    }

    /// The time for each check, from its start. [`Duration::MAX`] sets no limit.
    pub fn timeout(mut self, time: Duration) -> Checker {
        self.limits.time = if time == Duration::MAX { Time::Unlimited } else { Time::Fixed(time) };
        self
    }

    /// About the most bytes that the tables of all threads may take together.
    pub fn memory(mut self, bytes: u64) -> Checker {
        self.limits.memory = bytes.try_into().unwrap_or(usize::MAX);
        self
    }

    /// Ends a check once `stop` gives true. It is asked often, from any thread and also inside a step.
    pub fn stop(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Checker {
        self.limits.stop = Some(Arc::new(stop));
        self
    }

    /// Shares out the steps of a long proof among so many threads, up to 8. Each holds all the facts.
    pub fn threads(self, threads: usize) -> Checker {
        Checker { threads, ..self }
    }

    /// Adds a game that proofs may name by `ruleset outside NAME`.
    pub fn outside(mut self, game: impl OutsideGame) -> Checker {
        self.outside.push(Arc::new(game));
        self
    }

    /// Also rejects a proof that is not about the game in a file with these contents: a position, an arena, a parity
    /// game in the format of PGSolver, or another proof. A solution of that parity game may then stand for a proof.
    /// If the file is a game in extended HOA, the proof is a controller or the environment's strategy, in HOA or AIGER.
    pub fn game(self, contents: impl Into<Vec<u8>>) -> Checker {
        Checker { game: Some(Arc::new(contents.into())), ..self }
    }

    /// Checks a proof in the text or the binary form.
    pub fn check(&self, proof: impl Read) -> Result<Report, Error> {
        self.check_with_parts(proof, &[])
    }

    /// Checks a proof that may cite the claims of `parts`.
    ///
    /// Only an accepted proof yields a [`Report`], so citations cannot be circular.
    pub fn check_with_parts(&self, mut proof: impl Read, parts: &[Report]) -> Result<Report, Error> {
        let (report, _) = self.run(&mut proof, parts, &Budget::new(&self.limits), false)?;
        Ok(report)
    }

    pub(super) fn run(
        &self,
        proof: &mut dyn Read,
        parts: &[Report],
        budget: &Budget,
        keeps_moves: bool,
    ) -> Result<Accepted, Error> {
        let task = Task { parts, outside: &self.outside, budget, keeps_moves };
        let mut proof = decoded(Counted { input: proof, budget });
        let Some(contents) = &self.game else { return threads::check(&mut proof, &task, self.threads) };
        // The clock starts with the proof's first byte, and a short game may take long to read. So wait for that byte.
        let mut first = Vec::new();
        proof.by_ref().take(1).read_to_end(&mut first)?;
        let mut proof = first.as_slice().chain(proof);
        budget.note_read(contents.len());
        let mut meter = budget.meter();
        let game = GameFile::read(contents, &task, &mut meter)?;
        if let GameFile::Synthesis(game) = game {
            let mut bytes = Vec::new();
            read_to_end(&mut proof, &mut bytes, &mut meter)?;
            return Ok((controller::check(*game, &bytes, budget)?, None));
        }
        let accepted = match &game {
            GameFile::Parity(file) => check_proof_or_solution(&mut proof, file, &task)?,
            _ => threads::check(&mut proof, &task, self.threads)?,
        };
        game.confirm(&accepted.0, &task)?;
        Ok(accepted)
    }
}

/// The claims of a part, which the caller vouches for. Nothing here shows that they are true, so it is no [`Report`], and a
/// report that rests on one says so.
#[derive(Clone)]
pub struct Vouched(Report);

impl Checker {
    /// Reads only the head of a part that the caller has had checked elsewhere, where it was found to have so many steps.
    pub fn vouch(&self, part: &[u8], steps: u64) -> Result<Vouched, Error> {
        let budget = Budget::new(&self.limits);
        let task = Task { parts: &[], outside: &self.outside, budget: &budget, keeps_moves: false };
        let mut bytes = part;
        let mut tokens = Tokens::new(&mut bytes, &budget);
        let head = task.read_head(&mut tokens).map_err(|fault| tokens.placed(fault))?;
        let moves = vec![None; head.claims.len()];
        Ok(Vouched(Report::new(Arc::new(head), None, moves, steps, part.len() as u64).on_trust()))
    }

    /// As [`check_with_parts`](Checker::check_with_parts), with further parts whose claims are taken on trust. The proof's claims
    /// are true if theirs are, and [`Report::trusted_parts`] counts them.
    pub fn check_on_trust(
        &self,
        proof: impl Read,
        parts: &[Report],
        vouched: &[Vouched],
    ) -> Result<Report, Error> {
        let mut all = parts.to_vec();
        all.extend(vouched.iter().map(|part| part.0.clone()));
        self.check_with_parts(proof, &all)
    }
}

fn check_proof_or_solution(input: &mut dyn Read, game: &ParityFile, task: &Task) -> Checked<Accepted> {
    let mut bytes = Vec::new();
    input.take(OPENING).read_to_end(&mut bytes)?;
    let word = first_word(&bytes);
    if word != "paritysol" && !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(threads::check(&mut bytes.chain(input), task, 1)?);
    }
    let mut meter = task.budget.meter();
    read_to_end(input, &mut bytes, &mut meter)?;
    let proof = game.proof(&lines_of(&bytes), &mut meter)?;
    Ok(threads::check(&mut proof.as_bytes(), task, 1)?)
}

/// Reads the rest of the input within the limits.
pub(super) fn read_to_end(input: &mut dyn Read, bytes: &mut Vec<u8>, meter: &mut Meter) -> Checked {
    loop {
        let count = input.take(1 << 16).read_to_end(bytes)?;
        meter.charge(count)?;
        if count == 0 {
            return Ok(());
        }
    }
}

/// Tells the budget how much has been read.
struct Counted<'a> {
    input: &'a mut dyn Read,
    budget: &'a Budget,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.budget.note_read(count);
        Ok(count)
    }
}
