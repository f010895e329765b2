//! Checking the proofs of one file in turn, each with those before it as its parts.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use super::goals::{Learnt, Session};
use super::report::Report;
use super::share::Share;
use super::{endless, figures, strips};
use crate::budget::Budget;
use crate::error::{Checked, Error};
use crate::rules::outside_game::OutsideGame;
use crate::syntax::head::{Calculus, Head};
use crate::syntax::tokens::Tokens;

/// What a check is given, beside the bytes.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub parts: &'a [Report],
    pub outside: &'a [Arc<dyn OutsideGame>],
    pub budget: &'a Budget,
    pub keeps_moves: bool,
}

/// The report on the last proof of the file, and its moves if they were to be kept.
pub type Accepted = (Report, Option<Learnt>);

pub struct Failure {
    pub error: Error,
    /// How many bytes lie before it.
    pub offset: u64,
}

impl Task<'_> {
    pub fn find_outside(&self, name: &str) -> Option<Arc<dyn OutsideGame>> {
        self.outside.iter().find(|game| game.name() == name).cloned()
    }

    pub fn read_head(&self, tokens: &mut Tokens) -> Checked<Head> {
        Head::read(tokens, &|name| self.find_outside(name))
    }

    pub fn run(&self, file: &mut dyn Read, mut share: Share) -> Result<Accepted, Failure> {
        let mut tokens = Tokens::new(file, self.budget);
        let mut accepted = Cow::Borrowed(self.parts);
        loop {
            let checked = self.run_one(&mut tokens, &accepted, &mut share);
            let (report, learnt) = checked
                .map_err(|fault| Failure { error: tokens.placed(fault), offset: tokens.source.offset() })?;
            if !tokens.has_next {
                let (given, within) = accepted.split_at(self.parts.len());
                return Ok((report.resting_on(within, given), learnt));
            }
            accepted.to_mut().push(report);
        }
    }

    fn run_one(&self, tokens: &mut Tokens, parts: &[Report], share: &mut Share) -> Checked<Accepted> {
        let head = Arc::new(self.read_head(tokens)?);
        if share.is_first {
            figures::check(&head, self.budget)?;
        }
        let mut learnt = None;
        let mut digest = None;
        let (moves, steps) = match head.calculus() {
            Calculus::Goals => {
                let mut session = Session::new(&head, parts, self.keeps_moves, self.budget)?;
                session.run(tokens, share, self.budget)?;
                let counted = (std::mem::take(&mut session.moves), session.steps);
                learnt = session.into_learnt();
                counted
            }
            Calculus::Rows => (endless::check_rows(tokens, &head, self.budget)?, tokens.step - 1),
            Calculus::Strips => (strips::check(tokens, &head, parts, self.budget)?, tokens.step - 1),
            Calculus::Loopy => {
                endless::check_loopy(tokens, &head, self.budget)?;
                (vec![None; head.claims.len()], tokens.step - 1)
            }
            Calculus::Parity => {
                digest = Some(endless::check_parity(tokens, &head, self.budget)?);
                (vec![None; head.claims.len()], tokens.step - 1)
            }
        };
        // The report on a part is kept until the file ends.
        tokens.source.meter.charge(moves.iter().flatten().map(String::len).sum())?;
        Ok((Report::new(head, digest, moves, steps, tokens.source.bytes), learnt))
    }
}
