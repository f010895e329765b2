//! The winning moves that an accepted proof lays out, for playing by it. No verdict of the checker rests on
//! this file.
//!
//! A proof knows a position only up to symmetry, and with values standing in for its small regions. So a real
//! move is looked up by what it leaves: it wins if that is the same game as a sum that the proof wins moving
//! second, or is worth at least as much.

use std::hash::BuildHasher;
use std::io::Read;
use std::mem;

use foldhash::fast::FixedState;

use super::checker::Checker;
use super::goals::Learnt;
use super::report::Report;
use crate::budget::Budget;
use crate::error::{Checked, Error, unless_rejected};
use crate::kernel::Played;
use crate::lemmas::appeal::Library;
use crate::lemmas::unpaired;
use crate::meaning::player::Player;
use crate::meaning::rules::End;
use crate::meaning::sums::{Games, Term};
use crate::syntax::position;

/// The moves of a state are listed only if play lasts no longer.
const LONGEST_LISTED: u64 = 1000;

/// An accepted proof, kept for looking up its moves.
pub struct Book {
    report: Report,
    /// None for a proof about endless play.
    learnt: Option<Learnt>,
    /// The hash of the core that each move leaves, with the move's place among those played, in order.
    index: Vec<(u64, usize)>,
}

impl Checker {
    /// Checks a proof, and keeps its moves. Of a file with parts, only the last proof is kept.
    pub fn book(&self, mut proof: impl Read) -> Result<Book, Error> {
        let budget = Budget::new(&self.limits);
        let (report, learnt) = self.run(&mut proof, &[], &budget, true)?;
        let mut book = Book { report, learnt, index: Vec::new() };
        book.index = book.open(|mut pages| pages.index()).transpose()?.unwrap_or_default();
        budget.lift();
        Ok(book)
    }
}

impl Book {
    /// Checks a proof, as [`check`](crate::check) does, and keeps its moves.
    pub fn read(proof: impl Read) -> Result<Book, Error> {
        Checker::new().book(proof)
    }

    /// What the proof established.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The rewrite rules that the proof gives under a name, parted by commas, or what a label stands for.
    pub fn rules(&self, name: &str) -> Option<&str> {
        self.report
            .head
            .rulesets
            .iter()
            .find(|ruleset| ruleset.shared_name() == name)
            .map(|ruleset| &*ruleset.text)
    }

    /// The witness of the claim with this number, from 0, if one invariant proves it: after the claim's winning
    /// move, if the report names one.
    pub fn witness(&self, claim: usize) -> Option<&[usize]> {
        self.learnt.as_ref()?.witnesses.get(claim)?.as_deref()
    }

    /// The name of a move that the proof shows to win, in a position written as in its head. The mover is
    /// `left` or `right`.
    pub fn winning_move(&mut self, position: &str, mover: &str) -> Option<String> {
        let found = self.open(|mut pages| {
            let position = position::read(pages.games, position)?;
            let sum = pages.games.seen_by(Player::named(mover)?, &position);
            pages.look_up(&sum)
        });
        found?.ok()?
    }

    /// Games borrow their head, so none can be kept; what they have learnt is lent to new ones each time.
    fn open<T>(&mut self, read: impl FnOnce(Pages) -> T) -> Option<T> {
        let Learnt { forms, states, library, played, .. } = self.learnt.as_mut()?;
        let head = &self.report.head;
        let mut games = Games::new(&head.rulesets, head.ending(), &Budget::unlimited());
        mem::swap(forms, &mut games.forms);
        mem::swap(states, &mut games.states);
        let result = read(Pages { games: &mut games, library, played, index: &self.index });
        mem::swap(forms, &mut games.forms);
        mem::swap(states, &mut games.states);
        Some(result)
    }
}

struct Pages<'a, 'b> {
    games: &'a mut Games<'b>,
    library: &'a mut Library,
    played: &'a [Played],
    index: &'a [(u64, usize)],
}

impl Pages<'_, '_> {
    fn index(&mut self) -> Checked<Vec<(u64, usize)>> {
        let mut index = Vec::with_capacity(self.played.len());
        for (place, played) in self.played.iter().enumerate() {
            let after = self.after(&played.sum, played.term, played.option)?;
            index.push((hash(&self.core(&after)?), place));
        }
        index.sort_unstable();
        Ok(index)
    }

    /// The normal form of what a move leaves.
    fn after(&mut self, sum: &[Term], place: usize, option: Term) -> Checked<Vec<Term>> {
        let mut sum = sum.to_vec();
        sum[place] = option;
        self.games.normal(&sum)
    }

    /// What neither has a proved value nor cancels, in a sum in normal form.
    fn core(&mut self, sum: &[Term]) -> Checked<Vec<Term>> {
        let Ok(values) = self.library.values() else { return Ok(sum.into()) };
        let mut core = sum.to_vec();
        core.retain(|term| !matches!(values.of_term(self.games, term), Ok(Some(_))));
        Ok(unless_rejected(unpaired(self.games, core.clone()))?.unwrap_or(core))
    }

    /// A heap that is too large to list is left to the solver. So is a long game of states, whose options may be
    /// many and large, but for the moves that the proof makes in this very sum.
    fn candidates(&mut self, sum: &[Term], place: usize) -> Vec<Term> {
        let term = &sum[place];
        let is_long = |games: &mut Games| {
            let is_certain = games
                .state_of(term)
                .is_some_and(|(ruleset, ..)| ruleset.rules().promises().end == End::Certain);
            is_certain && !matches!(games.longest_play(term), Ok(Some(..=LONGEST_LISTED)))
        };
        if is_long(self.games) {
            let very = self.played.iter().filter(|played| played.sum == sum && played.term == place);
            return very.map(|played| played.option).collect();
        }
        self.games.options(term, Player::Left).unwrap_or_default()
    }

    /// The proof's very move if it has this very sum, else its image, else a move that leaves as much.
    fn look_up(&mut self, sum: &[Term]) -> Checked<Option<String>> {
        let before = self.games.normal(sum)?;
        let mut found = Vec::new();
        for place in 0..sum.len() {
            for (number, option) in self.candidates(sum, place).into_iter().enumerate() {
                let after = self.after(sum, place, option)?;
                let core = self.core(&after)?;
                let hash = hash(&core);
                let first = self.index.partition_point(|&(other, _)| other < hash);
                for &(_, played) in self.index[first..].iter().take_while(|&&(other, _)| other == hash) {
                    let played = &self.played[played];
                    let theirs = self.after(&played.sum, played.term, played.option)?;
                    if theirs == after || !core.is_empty() && self.is_worth_as_much(&after, &theirs) {
                        let is_very = played.sum == sum && played.term == place && played.option == option;
                        let is_image = theirs == after && self.games.normal(&played.sum)? == before;
                        found.push((!is_very, !is_image, place, number, option));
                    }
                }
            }
        }
        let Some((_, _, place, number, option)) = found.into_iter().min() else { return Ok(None) };
        self.games.move_name(sum, place, number, &option).map(Some)
    }

    fn is_worth_as_much(&mut self, sum: &[Term], other: &[Term]) -> bool {
        self.library.values().and_then(|values| values.at_least(self.games, sum, other)).is_ok()
    }
}

fn hash(sum: &[Term]) -> u64 {
    FixedState::default().hash_one(sum)
}
