//! What a cluster's client asks of a plan.

use std::time::Duration;

use super::DEEPEST;
use super::plan::{Check, Plan, no_such_part};
use super::tree::PartId;
use crate::proof::failure;
use crate::questions::solve::Answer;
use bouton_core::base::{BadInput, Error, Limit};

/// About how many positions a part searches in a second, with its values.
const SPEED: f64 = 150_000.0;

/// While workers are idle, parts are split down to this share of their time.
const SHARE_IF_IDLE: f64 = 0.05;

impl Plan {
    fn named(&self, name: &str) -> Result<PartId, Error> {
        self.tree.parts.iter().position(|part| part.name == name).ok_or_else(|| no_such_part(name))
    }

    /// Keeps the finished parts even if no checkpoint was asked for, and gives the checkpoint that holds them.
    pub fn keep(&mut self) -> std::path::PathBuf {
        self.folder.keep().into()
    }

    /// Up to `most` parts that are worth solving now, the most urgent first; none once the answer is known. It
    /// fails when the time is up.
    pub fn wanted(&self, most: usize) -> Result<Vec<String>, Error> {
        self.budget.in_time()?;
        Ok(self.open_parts(most).into_iter().map(|part| self.tree.parts[part].name.clone()).collect())
    }

    /// Takes what [`Solve::part`] gave: a proof, which is checked, or none, which splits the part, as does a proof
    /// too large to check. After a rejection nothing has changed.
    pub fn take(&mut self, name: &str, proof: Option<&[u8]>) -> Result<(), Error> {
        let part = self.named(name)?;
        bouton_core::base::on_deep_stack(true, || match proof {
            _ if self.tree.parts[part].wins.is_some() => Ok(()),
            Some(proof) => match self.accept_part(part, proof) {
                Err(Error::Unknown(Limit::Memory)) => self.split_part(part),
                taken => taken,
            },
            None => self.split_part(part),
        })
    }

    /// The answer, with all the parts that it needs in one proof.
    pub fn finish(&mut self) -> Result<Answer, Error> {
        match self.next() {
            Some(part) => {
                Err(BadInput::new(format!("the part {} is not done", self.tree.parts[part].name)).into())
            }
            None => bouton_core::base::on_deep_stack(true, || self.conclude()),
        }
    }

    /// Splits at once each of the next parts that is expected to take longer than `time`, and smaller ones too while there are
    /// too few for the workers. A part that was here before is left as it is, since it may be under way.
    pub fn split_ahead(&mut self, time: Duration, workers: usize) -> Result<(), Error> {
        bouton_core::base::on_deep_stack(true, || {
            loop {
                self.budget.in_time()?;
                let next = self.open_parts(2 * workers);
                let share = if next.len() < workers { SHARE_IF_IDLE } else { 1.0 };
                let mut largest = (time.as_secs_f64().max(0.1) * share * SPEED, None);
                for &part in &next {
                    let is_free = !self.tree.parts[part].is_offered && self.turn(part).1 < DEEPEST;
                    let positions = if is_free { self.tree.expected_positions(part)? } else { 0.0 };
                    if positions > largest.0 {
                        largest = (positions, Some(part));
                    }
                }
                let Some(part) = largest.1 else {
                    next.iter().for_each(|&part| self.tree.parts[part].is_offered = true);
                    return Ok(());
                };
                self.split_part(part)?;
            }
        })
    }

    /// As `take`, for a proof that a worker other than its solver has checked, and found to have so many steps. Only its head is
    /// read here, and the answer's report says so. An opening is still checked here, for its winning move.
    pub fn take_checked(&mut self, name: &str, proof: &[u8], steps: u64) -> Result<(), Error> {
        let part = self.named(name)?;
        if self.roots.contains(&part) || self.tree.parts[part].wins.is_some() {
            return self.take(name, Some(proof));
        }
        let wins = self.verdict_of(proof, &self.tree.parts[part].turn)?;
        let vouched = self.checker.vouch(proof, steps).map_err(failure)?;
        bouton_core::base::on_deep_stack(true, || {
            self.keep_part(part, proof, (wins, Check::Elsewhere(vouched)))
        })
    }
}
