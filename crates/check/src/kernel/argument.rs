//! The reasons that a step gives for a goal.

use crate::error::Checked;
use crate::meaning::rules::State;
use crate::meaning::sums::{Games, Goal, Term};

/// A move of Left's in the term with this place.
#[derive(Clone, Copy)]
pub enum Move {
    Numbered {
        term: usize,
        index: usize,
    },
    /// In a Nim heap, to the heap that the step `form` wrote.
    Shrink {
        term: usize,
        form: usize,
    },
    /// To `Argument::states[state]`.
    Leave {
        term: usize,
        state: usize,
    },
}

/// An earlier step, which may be forgotten once it has been used here.
#[derive(Clone, Copy)]
pub struct Cite {
    pub step: usize,
    pub forget: bool,
}

/// One reason in a *chain*. Each replaces the goal by one that implies it, until one meets it.
#[derive(Clone, Copy)]
pub enum Reason<Appeal> {
    Move(Move),
    By(Cite),
    Stuck,
    Part,
    Lemma(Appeal),
    /// Opens the chain for one move, in a claim about all moves.
    Verdict {
        wins: bool,
    },
}

pub struct Argument<Appeal> {
    /// Whether there is a chain for each move, rather than one chain.
    pub replies: bool,
    /// The chains, end to end.
    pub reasons: Vec<Reason<Appeal>>,
    /// What the reasons point into.
    pub states: Vec<State>,
    pub witness: Vec<usize>,
}

/// What a lemma has done with a goal.
#[derive(PartialEq, Eq)]
pub enum Outcome {
    Met,
    /// It has put in its place a goal that implies it.
    Replaced,
}

/// The reasoning that the kernel takes on trust.
pub trait Lemmas {
    /// The use of a lemma, with what it needs.
    type Appeal: Copy;

    fn apply(
        &mut self,
        games: &mut Games,
        goal: &mut Goal,
        appeal: Self::Appeal,
        witness: &[usize],
    ) -> Checked<Outcome>;

    /// Checks that whatever Left wins in `other`, she wins in `sum`. Both are in normal form.
    fn at_least(&mut self, games: &mut Games, sum: &[Term], other: &[Term]) -> Checked;

    /// Meets a goal by a step that made no fact, if it can. False means that it knows nothing of the step.
    fn by_other_step(&mut self, goal: &Goal, cite: Cite) -> Checked<bool>;

    /// Forgets such a step.
    fn forget(&mut self, step: usize);
}
