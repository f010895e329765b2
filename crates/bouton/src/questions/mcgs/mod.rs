//! The test files of MCGS, the solver of Müller, Folkersen and Du: sums of games, each with what is expected.

mod boards;
mod file;
mod impartial;
mod king_dirt;
mod names;
mod sections;
mod sheep;
mod summand;
mod thermograph;
mod values;
mod written;

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::position::{Expression, Position};
use crate::proof::Proof;
use crate::questions::batch::Batch;
use crate::questions::solve::Solve;
use crate::questions::values::Evaluate;
use bouton_core::base::{BadInput, Error, Limit, Player, Source, quoted};
use bouton_core::game::Term;
use bouton_core::value::{Atom, Form};
use bouton_games::kit::files;
use summand::Summand;
use thermograph::Walls;

/// One command of an MCGS `.test` file, with the sum that it is about.
#[derive(Clone, Debug)]
pub struct TestCase {
    line: usize,
    command: String,
    /// What to find out, or why the case is skipped.
    task: Result<(Vec<Summand>, Question), String>,
}

/// A question, and the answer that the file expects if it gives one.
#[derive(Clone, Debug)]
enum Question {
    Wins(Player, Option<bool>),
    NimValue(Option<BigUint>),
    WinningMoves(Player, Option<BTreeSet<String>>),
    Thermograph(Option<Walls>),
}

/// What came of a [`TestCase`].
#[derive(Clone, Debug)]
pub struct TestResult {
    found: String,
    passed: Option<bool>,
    proof: Option<Proof>,
}

impl TestCase {
    /// The cases of a file, in order.
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<TestCase>, Error> {
        let name = path.as_ref().to_string_lossy();
        let text = files::read_large_text(path.as_ref())
            .map_err(|error| BadInput::new(format!("cannot read {name}: {error}")))?;
        Ok(file::read(Source { file: Some(&name), text: &text })?)
    }

    /// The line of its command, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The command, such as `B win`.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The sum, or why the case is skipped: it needs a game that Bouton lacks.
    pub fn position(&self) -> Result<Position, &str> {
        let mut terms =
            self.task.as_ref().map_err(String::as_str)?.0.iter().map(|game| game.term.clone()).collect_vec();
        terms.extend(terms.is_empty().then(|| Term::Form(Form::Atom(Atom::default()))));
        Ok(Position::of_terms(terms))
    }

    /// Answers the command, and compares that with what is expected. A skipped case is an error.
    pub fn run(&self, batch: &Batch) -> Result<TestResult, Error> {
        let skipped = |why: &str| BadInput::new(format!("{} is skipped: {why}", quoted(&self.command)));
        let (games, question) = self.task.as_ref().map_err(|why| skipped(why))?;
        let position = self.position().map_err(skipped)?;
        let mover_wins = |position: &Position, starter| -> Result<_, Error> {
            let answer = batch.solve(&Solve::new(position).first(starter))?;
            Ok((
                answer.verdict(starter).is_some_and(|verdict| verdict.winner() == Some(starter)),
                answer.proof,
            ))
        };
        match question {
            &Question::Wins(starter, expected) => {
                let (wins, proof) = mover_wins(&position, starter)?;
                let found = if wins { "win" } else { "loss" }.into();
                Ok(TestResult { found, passed: expected.map(|expected| expected == wins), proof })
            }
            Question::NimValue(expected) => {
                // One search of G + *n confirms a value for much less than it costs to find it.
                if let Some(heap) = expected {
                    let terms = [&position.terms[..], &[Term::Heap(heap.clone())]].concat();
                    if let (false, proof) = mover_wins(&Position::of_terms(terms), Player::Left)? {
                        let found = Atom::nimber(heap.clone()).to_string();
                        return Ok(TestResult { found, passed: Some(true), proof });
                    }
                }
                let value = batch.evaluate(&Evaluate::new(&Expression::from(&position)))?;
                Ok(TestResult {
                    found: value.to_string(),
                    passed: expected.as_ref().map(|_| false),
                    proof: value.proof,
                })
            }
            Question::Thermograph(expected) => {
                let value = batch.evaluate(&Evaluate::new(&Expression::from(&position)))?;
                let walls = Walls::of(value.thermograph.as_ref().ok_or(Limit::Number)?);
                let passed = expected.as_ref().map(|expected| *expected == walls);
                Ok(TestResult { found: walls.text(), passed, proof: value.proof })
            }
            Question::WinningMoves(starter, expected) => {
                let answer = batch.solve(&Solve::new(&position).first(*starter).all_moves(true))?;
                let moves =
                    answer.verdict(*starter).and_then(|verdict| verdict.winning_moves()).unwrap_or_default();
                let mut names = BTreeSet::new();
                for won in moves {
                    for name in (games[won.term].names)(*starter, &won.option) {
                        names.insert(if games.len() > 1 { format!("{}:{name}", won.term) } else { name });
                    }
                }
                let found = if names.is_empty() { "None".into() } else { names.iter().join(" ") };
                let names = names.iter().map(|name| name.to_lowercase()).collect();
                Ok(TestResult {
                    found,
                    passed: expected.as_ref().map(|expected| *expected == names),
                    proof: answer.proof,
                })
            }
        }
    }
}

impl TestResult {
    /// The answer: `win`, `loss`, a nimber, the winning moves, or the walls of a thermograph.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// Whether that is what the file expects, if it expects anything.
    pub fn passed(&self) -> Option<bool> {
        self.passed
    }

    /// The checked proof of the answer.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}
