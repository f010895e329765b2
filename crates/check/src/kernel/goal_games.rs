//! Games that are won by reaching a goal, and not by the last move. The kernel's reasoning about sums and about a
//! player with no move says nothing of them. So such a game stands alone in its proof, and every chain is at most
//! the winner's move and then the game's own lemma.

use super::{Judge, terms::Term};
use crate::Checked;
use crate::syntax::head::Claim;
use crate::syntax::step::{Reason, Statement, Step};

impl Judge<'_> {
    /// Rejects a step that such a game does not allow, if the head defines one.
    pub(super) fn guard_goal_game(&self, step: &Step) -> Checked {
        if !self.head.has_goal() {
            return Ok(());
        }
        let alone =
            self.head.rulesets.len() == 1 && matches!(self.position[..], [Term::General { sign: 1, .. }]);
        ensure!(alone && !self.head.misere, "a game with a goal has no sums, negative or misère play");
        let lists_moves = matches!(self.head.claims.get(self.proved.len()), Some(Claim::WinningMoves { .. }));
        let allowed = |reason: &Reason| {
            matches!(
                reason,
                Reason::Verdict { .. }
                    | Reason::Move { .. }
                    | Reason::Leave { .. }
                    | Reason::Invariant { .. }
            )
        };
        ensure!(
            matches!(step.statement, Statement::Prove)
                && step.replies == lists_moves
                && step.reasons.iter().all(allowed),
            "a game with a goal is proved by its own lemma only"
        );
        Ok(())
    }
}
