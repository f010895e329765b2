//! The winning moves that an accepted proof lays out, for playing by it. No verdict of the checker rests on
//! this file.
//!
//! A proof knows a position only up to symmetry, and with values standing in for its small regions. So a real
//! move is looked up by what it leaves: it wins if that is the same game as a sum that the proof wins moving
//! second, or is worth at least as much.

use std::hash::BuildHasher;
use std::io::Read;

use foldhash::fast::FixedState;

use crate::kernel::forms::Forms;
use crate::kernel::{self, Judge, Player, general::States, terms::Term};
use crate::lemmas::values::Values;
use crate::syntax::step::{Reason, Statement, Step};
use crate::syntax::{position, tokens::Tokens};
use crate::threads::Share;
use crate::{Error, Report};

const LONGEST_LISTED: u64 = 1000;

/// A winning move of Left's in a sum: its term, and what it leaves there.
pub struct Played {
    pub sum: Vec<Term>,
    pub term: usize,
    pub option: Term,
}

impl Played {
    fn after(&self, judge: &Judge) -> Vec<Term> {
        let mut sum = self.sum.clone();
        sum[self.term] = self.option;
        judge.games.normal(&sum)
    }
}

/// An accepted proof, kept for looking up its moves.
pub struct Book {
    report: Report,
    pages: Pages,
}

#[derive(Default)]
struct Pages {
    forms: Forms,
    states: States,
    values: Values,
    /// Each move, in the order of the hashes of the cores that they leave.
    moves: Vec<(u64, Played)>,
    witnesses: Vec<Option<Vec<usize>>>,
}

/// For a step that proves a claim: its witness, if it is just an invariant, perhaps after the winner's move.
pub fn witness(step: &Step) -> Option<Option<Vec<usize>>> {
    let bare = matches!(
        step.reasons[..],
        [Reason::Invariant { .. }] | [Reason::Move { .. } | Reason::Leave { .. }, Reason::Invariant { .. }]
    );
    matches!(step.statement, Statement::Prove).then(|| (bare && !step.replies).then(|| step.witness.clone()))
}

/// The hash of what neither has a proved value nor cancels in a sum in normal form, and whether there is any.
fn core(judge: &mut Judge, sum: &[Term]) -> (u64, bool) {
    let mut core = sum.to_vec();
    if judge.allow_values().is_ok() {
        core.retain(|term| !matches!(judge.value(term), Ok(Some(_))));
        core = judge.games.unpaired(core);
    }
    (FixedState::default().hash_one(&core), !core.is_empty())
}

impl Book {
    /// Checks a proof, as [`check`](crate::check) does, and keeps its moves.
    pub fn read(mut proof: impl Read) -> Result<Book, Error> {
        let (mut tokens, mut pages) = (Tokens::new(&mut proof), Pages::default());
        // Of a file with parts, only the last proof is kept.
        let mut keep = |judge: &mut Judge| {
            pages.moves.clear();
            for played in judge.played.take().unwrap_or_default() {
                pages.moves.push((core(judge, &played.after(judge)).0, played));
            }
            pages.moves.sort_by_key(|(hash, _)| *hash);
            pages.witnesses = std::mem::take(&mut judge.witnesses);
            pages.swap(judge);
        };
        let report = kernel::run(&mut tokens, &[], Share::whole(u64::MAX), Some(&mut keep))
            .map_err(|reason| tokens.fail(reason))?;
        Ok(Book { report, pages })
    }

    /// What the proof established.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The rewrite rules that the proof gives under a name, parted by commas, or what a label stands for.
    pub fn rules(&self, name: &str) -> Option<&str> {
        self.report.head.rulesets.iter().find(|rules| rules.label() == name).map(|rules| &*rules.text)
    }

    /// The witness of the claim with this number, from 0, if one invariant proves it: after the claim's winning
    /// move, if the report names one.
    pub fn witness(&self, claim: usize) -> Option<&[usize]> {
        self.pages.witnesses.get(claim)?.as_deref()
    }

    /// The name of a move that the proof shows to win, in a position written as in its head. The mover is
    /// `left` or `right`.
    pub fn winning_move(&mut self, position: &str, mover: &str) -> Option<String> {
        let mut judge = Judge::new(&self.report.head, &[]).ok()?;
        self.pages.swap(&mut judge);
        let found = position::read(&mut judge.games, position).and_then(|position| {
            let sum = judge.games.seen_by(Player::named(mover)?, &position);
            Ok(self.pages.look_up(&mut judge, &sum))
        });
        self.pages.swap(&mut judge);
        found.ok()?
    }
}

impl Pages {
    /// A judge borrows its head, so none can be kept; what it has learnt is lent to each new one.
    fn swap(&mut self, judge: &mut Judge) {
        std::mem::swap(&mut self.forms, &mut judge.games.forms);
        std::mem::swap(&mut self.states, &mut judge.games.states);
        std::mem::swap(&mut self.values, &mut judge.values);
    }

    /// A heap that is too large to list is left to the solver. So is a long general game, whose options may be
    /// many and large, but for the moves that the proof makes in this very sum.
    fn candidates(&self, judge: &mut Judge, sum: &[Term], term: usize, game: &Term) -> Vec<Term> {
        let long = || judge.games.longest_play(game).is_none_or(|moves| moves > LONGEST_LISTED);
        if matches!(game, Term::General { .. }) && long() {
            let very = self.moves.iter().filter(|(_, played)| played.sum == sum && played.term == term);
            return very.map(|(_, played)| played.option).collect();
        }
        judge.games.options(game, Player::Left).unwrap_or_default()
    }

    /// The proof's very move if it has this very sum, else its image, else a move that leaves as much.
    fn look_up(&self, judge: &mut Judge, sum: &[Term]) -> Option<String> {
        let (before, mut found) = (judge.games.normal(sum), Vec::new());
        for (term, game) in sum.iter().enumerate() {
            for (index, option) in self.candidates(judge, sum, term, game).into_iter().enumerate() {
                let after = Played { sum: sum.into(), term, option }.after(judge);
                let (hash, open) = core(judge, &after);
                let first = self.moves.partition_point(|(other, _)| *other < hash);
                for (_, played) in self.moves[first..].iter().take_while(|(other, _)| *other == hash) {
                    let theirs = played.after(judge);
                    if theirs == after || open && judge.at_least(&after, &theirs).is_ok() {
                        let very = played.sum == sum && (played.term, played.option) == (term, option);
                        let image = theirs == after && judge.games.normal(&played.sum) == before;
                        found.push((!very, !image, term, index, option));
                    }
                }
            }
        }
        let best = found.into_iter().min();
        best.map(|(_, _, term, index, option)| judge.games.move_name(sum, term, index, &option))
    }
}
