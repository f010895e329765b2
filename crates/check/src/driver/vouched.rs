//! Parts that were checked on another machine.
//!
//! Nothing here shows that such a part is true. So it is no [`Report`], and a report that rests on one says so.

use std::io::Read;
use std::sync::Arc;

use super::checker::Checker;
use super::proofs::Task;
use super::report::Report;
use crate::budget::Budget;
use crate::error::Error;
use crate::syntax::tokens::Tokens;

/// The claims of a part, which the caller vouches for.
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
