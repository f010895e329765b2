//! The guided search, which works at one player's win, within a limit on the estimate of its proof.
//!
//! Only the prover chooses, and she takes the move with the smallest proof in sight. When the estimate of a line passes
//! the runner-up's by some slack, the line is left, with its new estimate in the table. So a mistake costs about as much as the
//! proof that was hoped for, and not a refutation.

use bouton_core::proof::{Reason, StepId};
use bouton_core::search::Search;

use super::moves::{Opening, Pick, Turn};
use super::plain::Verdict;
use super::stages::{GUIDED_COST, Stop};
use super::table::{Key, Known};
use super::{Engine, Outlook, Why};
use crate::boards::domineering::frame::{Cells, View};
use crate::boards::domineering::learned::{DOUBLE, Estimate, LOST, doubted, estimate_of, steps_of};

/// How far a line's estimate may pass the runner-up's before it is left.
const SLACK: Estimate = 140;

/// The most that a line may grow by because it leads the runner-up, and again because it lies on a disliked square.
const MOST_LEAD: Estimate = 277;

/// A board with at most so many empty cells is not left twice: the plain search settles it.
const SMALL: i32 = 62;

/// A reply that no lemma answers.
#[derive(Clone)]
pub struct Reply<C> {
    turn: Turn<C>,
    estimate: Estimate,
    /// The place of its answer in the engine's stack.
    answer: usize,
}

impl<C: Cells> Engine<C> {
    /// Works at the win of whichever player has the smaller estimate, until one is proved.
    pub(super) fn search_guided(&mut self, search: &mut Search, mover: View<C>) -> Result<Verdict<C>, Stop> {
        let waiter = mover.swapped();
        let mut second = match self.judge(search, waiter)? {
            Outlook::Won(why) => return Ok((false, why)),
            Outlook::Open(estimate) => estimate,
        };
        let (turn, mut first) = match self.open(search, mover)? {
            Opening::Won(why) => return Ok((true, why)),
            Opening::Open(turn, estimate) => (turn, estimate),
        };
        loop {
            assert!(first < LOST || second < LOST, "one of the players wins");
            let limit = (first.max(second) + SLACK).min(LOST - 1);
            if first <= second {
                match self.answer(search, &turn, limit)? {
                    Outlook::Won(why) => return Ok((true, why)),
                    Outlook::Open(estimate) => first = estimate,
                }
            } else {
                match self.hold(search, waiter, self.key(waiter), limit)? {
                    Outlook::Won(why) => return Ok((false, why)),
                    Outlook::Open(estimate) => second = estimate,
                }
            }
        }
    }

    /// Tries to win moving first. An open outlook is above the limit.
    fn answer(&mut self, search: &mut Search, turn: &Turn<C>, limit: Estimate) -> Result<Outlook<C>, Stop> {
        if let Some(why) = self.recall_moves(turn, LOST) {
            return Ok(Outlook::Won(why));
        }
        loop {
            let (place, runner_up) = match self.pick(search, turn)? {
                Pick::Won(why) => return Ok(Outlook::Won(why)),
                Pick::Lost => return Ok(Outlook::Open(LOST)),
                Pick::Try(place, runner_up) => (place, runner_up),
            };
            let chosen = self.moves[place];
            if chosen.estimate() > limit {
                return Ok(Outlook::Open(chosen.estimate()));
            }
            let lead = (runner_up - chosen.rank()).min(MOST_LEAD);
            let dislike = (chosen.rank() - chosen.estimate()).min(MOST_LEAD);
            let its_limit = limit.min(chosen.estimate() + lead + dislike + SLACK);
            let view = self.views.after_move(turn.view, chosen.top.into());
            match self.hold(search, view, self.key_after(turn, chosen.top), its_limit)? {
                Outlook::Won(why) => return Ok(Outlook::Won(why.after(chosen.top.into()))),
                Outlook::Open(estimate) => self.note_failure(turn, place, estimate),
            }
        }
    }

    /// Tries to win moving second, on a board that no lemma settles. An open outlook is above the limit.
    fn hold(
        &mut self,
        search: &mut Search,
        view: View<C>,
        key: Key<C>,
        limit: Estimate,
    ) -> Result<Outlook<C>, Stop> {
        let size = self.means.regions.size;
        let result = match self.tables.recall(key, size) {
            Known::Proved(step) => return Ok(Outlook::Won(Why::by(Reason::Step(step)))),
            Known::Estimate(estimate) if estimate > limit => return Ok(Outlook::Open(estimate)),
            Known::Estimate(_) if view.ours.count() <= SMALL => {
                match self.search_plainly(search, view.swapped(), false)? {
                    (false, why) => return Ok(Outlook::Won(why)),
                    (true, _) => Err(LOST),
                }
            }
            _ => {
                let [moves, replies, answers] = [self.moves.len(), self.replies.len(), self.answers.len()];
                let result = self.answer_all(search, view, limit);
                self.moves.truncate(moves);
                self.replies.truncate(replies);
                self.answers.truncate(answers);
                result?
            }
        };
        self.tables.remember(key, size, result.map_or_else(Known::Estimate, Known::Proved))?;
        Ok(result.map_or_else(Outlook::Open, |step| Outlook::Won(Why::by(Reason::Step(step)))))
    }

    /// The step that answers every reply, or an estimate above the limit.
    fn answer_all(
        &mut self,
        search: &mut Search,
        view: View<C>,
        limit: Estimate,
    ) -> Result<Result<StepId, Estimate>, Stop> {
        let first_reply = self.replies.len();
        let first_answer = self.answers.len();
        let lefts = self.views.replies(view);
        let mut steps = 1.0 + lefts.count() as f32;
        for left in lefts.each() {
            self.count(search, 1, GUIDED_COST)?;
            match self.open(search, self.views.after_reply(view, left))? {
                Opening::Won(why) => self.answers.push(why),
                Opening::Open(_, LOST) => return Ok(Err(LOST)),
                Opening::Open(turn, estimate) => {
                    steps += steps_of(estimate);
                    self.replies.push(Reply { turn, estimate, answer: self.answers.len() });
                    self.answers.push(Why::PACKING);
                }
            }
        }
        if estimate_of(steps) > limit {
            return Ok(Err(estimate_of(steps)));
        }
        // The hardest reply is the likeliest to show that the board should be left.
        self.replies[first_reply..].sort_by_key(|reply| -reply.estimate);
        let put_off = self.replies.len();
        let mut place = first_reply;
        while let Some(reply) = self.replies.get(place).cloned() {
            let can_wait = place > first_reply && place < put_off;
            match self.answer_in_company(search, &reply.turn, limit, can_wait)? {
                None => self.replies.push(reply),
                Some(Outlook::Won(why)) => self.answers[reply.answer] = why,
                Some(Outlook::Open(LOST)) => return Ok(Err(LOST)),
                Some(Outlook::Open(estimate)) => {
                    return Ok(Err(doubted(estimate + DOUBLE, view.ours.count(), 1).min(LOST - 1)));
                }
            }
            place += 1;
        }
        Ok(Ok(self.record_replies(search, view, first_answer)?))
    }

    /// As `answer`, but it gives nothing if the turn `can_wait` and another thread is in it.
    fn answer_in_company(
        &mut self,
        search: &mut Search,
        turn: &Turn<C>,
        limit: Estimate,
        can_wait: bool,
    ) -> Result<Option<Outlook<C>>, Stop> {
        if !search.worker.has_company() {
            return self.answer(search, turn, limit).map(Some);
        }
        loop {
            if !search.worker.enter(self.key(turn.view).hash(), can_wait) {
                return Ok(None);
            }
            let outlook = self.answer(search, turn, limit);
            let is_stored =
                matches!(outlook, Ok(Outlook::Won(Why { cut: None, reason: Reason::Step(_), .. })));
            if !search.worker.leave(is_stored) {
                return outlook.map(Some);
            }
        }
    }
}
