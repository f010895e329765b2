//! Which move to try first.

use super::{PartId, Search};
use crate::base::Limited;

impl Search {
    /// How hard it looks to prove that the player to move loses this sum. A position with few moves has a small
    /// proof, and one in which the opponent is well off is likely to have one at all. A point of
    /// value counts 256, and a move in a region that has no value half as much.
    pub fn cost(&mut self, sum: &[PartId]) -> Limited<i64> {
        let mut cost = 16 * self.promise(sum)?;
        let mut hottest = 0;
        for &part in sum {
            let [ours, theirs] = [part, part.negative()].map(|part| i64::from(self.parts.mobility(part)));
            if let Some(value) = part.as_value() {
                let (mean, temperature) = self.parts.algebra.mast(value)?;
                cost += 4 * i64::from(mean.coarse(6)) + 16 * ours;
                hottest = hottest.max(i64::from(temperature.coarse(6)));
            } else {
                cost += 128 * ours - if self.misere { 0 } else { 64 * theirs };
            }
        }
        Ok(cost + 4 * hottest)
    }
}
