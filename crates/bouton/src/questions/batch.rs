//! Many questions, with the tables that one leaves kept for the next.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use crate::catalogue;
use crate::files::json;
use crate::proof::Proof;
use crate::questions::finding::Finding;
use crate::questions::misere::{EvaluateMisere, MisereValue};
use crate::questions::sequence::{FindSequence, Sequence};
use crate::questions::solve::{Answer, Solve};
use crate::questions::table::{Tabulate, ValueTable};
use crate::questions::values::{Evaluate, EvaluateLoopy, LoopyValue, Valuation, head_for};
use bouton_core::base::{Budget, Error, Limit, Settings, on_deep_stack};
use bouton_core::game::Head;
use bouton_core::game::Rules;
use bouton_core::solver::Solver;

/// Each graph has tables of its own, so a stream of graphs would otherwise keep them all.
const MOST_IDLE: usize = 256;

/// Answers many questions, from any number of threads.
///
/// A question takes up the tables of an earlier one about the same rulesets and convention, and still gets a
/// whole proof of its own. It is worked on by one thread. The memory limit holds for all questions together, and the time limit for each.
///
/// ```
/// use bouton::{Batch, Position, Settings, Solve};
///
/// let batch = Batch::new(&Settings::new());
/// let position: Position = "nogo 1x14".parse()?;
/// let (first, again) = (batch.solve(&Solve::new(&position))?, batch.solve(&Solve::new(&position))?);
/// assert!(first.nodes() > 0 && again.nodes() == 0);
/// assert!(bouton::check(again.proof().unwrap().bytes()).is_ok());
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Batch {
    settings: Settings,
    /// The bytes that all tables take, idle or at work.
    used: Arc<AtomicU64>,
    /// The least recently used first.
    idle: Mutex<Vec<Tables>>,
    /// Shared by the questions at work, and held alone by one that needs all the memory.
    floor: RwLock<()>,
    attempts: AtomicU64,
    at_work: AtomicU64,
}

struct Tables {
    topic: Topic,
    solver: Solver,
    budget: Budget,
}

/// What questions must have in common to share a solver.
struct Topic {
    misere: bool,
    games: Vec<Rules>,
}

impl Topic {
    fn is_that_of(&self, head: &Head) -> bool {
        self.misere == head.misere
            && self.games.len() == head.games.len()
            && self.games.iter().zip(&head.games).all(|(ours, theirs)| ours.is_same(theirs))
    }
}

/// A value of either kind. Its JSON is that of the one that it holds.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(untagged)]
pub enum AnyValue {
    /// Of an expression in which play always ends.
    Short(Box<Valuation>),
    /// Of one in which it may repeat.
    Loopy(Box<LoopyValue>),
}

impl Finding for AnyValue {
    fn proof(&self) -> Option<&Proof> {
        match self {
            AnyValue::Short(value) => value.proof(),
            AnyValue::Loopy(value) => value.proof(),
        }
    }

    fn to_json(&self) -> String {
        json::text(self)
    }
}

/// The proof of an answer, and the work that it took.
type Work = (Option<Proof>, u64, std::time::Duration);

impl Batch {
    /// A batch under these settings, with no tables yet.
    pub fn new(settings: &Settings) -> Batch {
        let (used, idle, floor, attempts, at_work) = Default::default();
        Batch { settings: settings.clone().threads(1), used, idle, floor, attempts, at_work }
    }

    /// Like [`Solve::run`].
    pub fn solve(&self, question: &Solve) -> Result<Answer, Error> {
        if !question.position.always_ends() || question.long_board().is_some() {
            // An arena or a long board shares no tables, and may need all the memory.
            let _alone = self.floor.write();
            self.idle().clear();
            return question.run(&self.settings);
        }
        let (answer, (proof, nodes, time)) =
            self.ask(|| question.head(), |solver, head| Ok(question.ask(solver, head)?))?;
        Answer { nodes, time, ..answer }.proved_by(proof)
    }

    /// Like [`Evaluate::run`].
    pub fn evaluate(&self, question: &Evaluate) -> Result<Valuation, Error> {
        let (valuation, (proof, nodes, time)) =
            self.ask(|| head_for(question.expression.terms()), |solver, head| question.ask(solver, head))?;
        Valuation { nodes, time, ..valuation }.proved_by(proof)
    }

    /// Like [`Tabulate::run`], as one question.
    pub fn tabulate(&self, question: &Tabulate) -> Result<ValueTable, Error> {
        if question.is_empty() {
            return question.run(&self.settings);
        }
        let (mut table, (proof, nodes, time)) =
            self.ask(|| question.head(), |solver, head| Ok(question.ask(solver, head)?))?;
        table.nodes = nodes;
        table.time = time;
        table.proved_by(proof)
    }

    /// The same, or like [`EvaluateLoopy::run`] if play may repeat in the expression.
    pub fn evaluate_any(&self, question: &Evaluate) -> Result<AnyValue, Error> {
        if !question.expression.is_loopy() {
            return Ok(AnyValue::Short(self.evaluate(question)?.into()));
        }
        // It shares no tables, and may need all the memory.
        let _alone = self.floor.write();
        self.idle().clear();
        Ok(AnyValue::Loopy(EvaluateLoopy::new(question.expression).run(&self.settings)?.into()))
    }

    /// Like [`FindSequence::run`]. It leaves no tables.
    pub fn sequence(&self, question: &FindSequence) -> Result<Sequence, Error> {
        self.without_tables(|budget| question.within(&self.settings, budget))
    }

    /// Like [`EvaluateMisere::run`]. It leaves no tables.
    pub fn evaluate_misere(&self, question: &EvaluateMisere) -> Result<MisereValue, Error> {
        self.without_tables(|budget| on_deep_stack(true, || question.within(&self.settings, budget)))
    }

    fn without_tables<T>(&self, ask: impl Fn(&Budget) -> Result<T, Error>) -> Result<T, Error> {
        let attempt = || ask(&self.settings.budget(self.used.clone()));
        let shared = self.floor.read();
        let result = attempt();
        drop(shared);
        if !matches!(result, Err(Error::Unknown(Limit::Memory))) {
            return result;
        }
        let _alone = self.floor.write();
        self.idle().clear();
        attempt()
    }

    /// A question that runs out of memory while anything else holds some is asked again, alone.
    fn ask<T: Send>(
        &self,
        head: impl Fn() -> Result<Head, Error> + Sync,
        ask: impl Fn(&mut Solver, &mut Head) -> Result<T, Error> + Sync,
    ) -> Result<(T, Work), Error> {
        // The stack too may find no room beside those of other questions.
        let attempt = || on_deep_stack(true, || self.attempt(head()?, &ask));
        let shared = self.floor.read();
        let others = self.at_work.fetch_add(1, Relaxed);
        let ticket = self.attempts.fetch_add(1, Relaxed) + 1;
        let cold = others == 0 && self.used.load(Relaxed) == 0;
        let result = attempt();
        self.at_work.fetch_sub(1, Relaxed);
        drop(shared);
        let alone = cold && self.attempts.load(Relaxed) == ticket;
        if alone || !matches!(result, Err(Error::Unknown(Limit::Memory))) {
            return result;
        }
        let _alone = self.floor.write();
        self.idle().clear();
        attempt()
    }

    /// Tables are kept only after an answer: a limit leaves them half written.
    fn attempt<T>(
        &self,
        mut head: Head,
        ask: impl Fn(&mut Solver, &mut Head) -> Result<T, Error>,
    ) -> Result<(T, Work), Error> {
        // Steps name a ruleset by its place in the head, so every head of a topic has one order.
        head.sort_games();
        let mut tables = self.tables(&head)?;
        let Tables { solver, budget, .. } = &mut tables;
        let found = ask(solver, &mut head)?;
        let proof = self
            .settings
            .proof
            .map(|format| Proof::check(solver.log().extract(&head)?, &head.games, format, budget));
        let work = (proof.transpose()?, budget.nodes(), budget.elapsed());
        let crowded = budget.is_crowded();
        let mut idle = self.idle();
        idle.push(tables);
        let excess = if crowded { idle.len() } else { idle.len().saturating_sub(MOST_IDLE) };
        idle.drain(..excess);
        Ok((found, work))
    }

    fn tables(&self, head: &Head) -> Result<Tables, Error> {
        let mut idle = self.idle();
        if let Some(found) = idle.iter().rposition(|tables| tables.topic.is_that_of(head)) {
            idle[found].budget.restart();
            return Ok(idle.remove(found));
        }
        drop(idle);
        let budget = self.settings.budget(self.used.clone());
        let solver = catalogue::solver(head, self.settings.proof.is_some(), &budget)?;
        Ok(Tables { topic: Topic { misere: head.misere, games: head.games.clone() }, solver, budget })
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Tables>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Batch").field("settings", &self.settings).finish_non_exhaustive()
    }
}
