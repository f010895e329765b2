//! **Mirror** (normal play, where play ends; Tweedledum and Tweedledee). The second player wins, by answering
//! each move with its image:
//!
//! - a game together with its negative;
//! - a region that is its own image under a map that exchanges the players' rules and undoes itself, if no
//!   pattern can lie on its live cells so as to meet its own image.
//!
//! In the region, a move then leaves the cells of its image as they were, so the image is a legal reply; and
//! since the map undoes itself, the two together leave a board that is again its own image. Walls never
//! change, so the condition on patterns lasts. The second player always has a reply, and play ends.
//!
//! Such games may be struck out of a sum: the winner of the rest moves in them only to answer.

use std::iter::repeat_n;

use foldhash::HashMap;

use super::Lemma;
use crate::Checked;
use crate::kernel::board::{Board, bits};
use crate::kernel::terms::{Games, Term};
use crate::kernel::{Goal, Judge, rules::Rewrite};

impl Rewrite {
    fn mirrors_itself(&self, region: &Board) -> bool {
        let live = region.live();
        let apart = |map, pattern: &Board| {
            let shape = |at: u32| region.corner(pattern.rows.into(), pattern.width()) << at;
            let (rows, cols) = (region.rows.checked_sub(pattern.rows), region.cols.checked_sub(pattern.cols));
            let places = rows.zip(cols).map_or(0, |(r, c)| region.corner(u32::from(r) + 1, u32::from(c) + 1));
            let mut covered = bits(places).map(shape).filter(|cells| cells & !live == 0);
            covered.all(|cells| self.image(map, &region.only(cells)).live() & cells == 0)
        };
        self.maps.iter().any(|map| {
            map.is_negating_involution()
                && self.image(map, region) == *region
                && self.rules.iter().flatten().all(|rule| apart(map, &rule.from))
        })
    }
}

impl Games<'_> {
    /// What is left of a sum, sorted, when each term that can be is paired with its negative.
    pub fn unpaired(&self, sum: Vec<Term>) -> Vec<Term> {
        let mut counts = HashMap::<Term, usize>::default();
        for term in sum {
            match counts.get_mut(&self.negative(&term)) {
                Some(count @ 1..) => *count -= 1,
                _ => *counts.entry(term).or_default() += 1,
            }
        }
        let mut rest: Vec<Term> =
            counts.into_iter().flat_map(|(term, count)| repeat_n(term, count)).collect();
        rest.sort_unstable();
        rest
    }
}

impl Judge<'_> {
    /// Strikes out of the goal all that can be mirrored.
    pub fn strike_mirrored(&self, goal: &mut Goal) -> Checked {
        self.allow(Lemma::Mirror)?;
        let ends = self.head.rulesets.iter().all(|rules| rules.ends());
        ensure!(ends, "mirroring needs weights that show that play ends");
        let mut sum = self.games.normal(&goal.sum);
        sum.retain(|term| match term {
            Term::Board { rules, board, .. } => {
                !self.games.rulesets[*rules].rewrite().is_ok_and(|rules| rules.mirrors_itself(board))
            }
            _ => true,
        });
        goal.sum = self.games.unpaired(sum);
        // Sign 0 is true of a whole region only, and not of what a move or a cut leaves of it.
        for term in &mut goal.sum {
            if let Term::Board { sign: sign @ 0, .. } | Term::General { sign: sign @ 0, .. } = term {
                *sign = 1;
            }
        }
        Ok(())
    }

    pub fn won_by_mirror(&self, goal: &mut Goal) -> Checked {
        self.strike_mirrored(goal)?;
        ensure!(!goal.first, "the mirror strategy wins moving second, not first");
        ensure!(goal.sum.is_empty(), "part of the position has no mirror image");
        Ok(())
    }
}
