//! The plain search, which asks whether the player to move wins, and tries her moves in the order of their counts.
//!
//! A position costs a fraction of what it does in the guided search. But a move that does not win must be refuted, and on a large
//! board one such mistake costs more than the whole proof.

use bouton_core::proof::Reason;
use bouton_core::search::Search;

use super::leaves::{FAR_BEHIND, Miss};
use super::stages::Stop;
use super::table::Known;
use super::{Engine, Why};
use crate::boards::domineering::frame::{Cells, View};
use crate::boards::domineering::packing;

/// What one move in hand is worth: more than any difference between squares nearby.
const COUNT: i32 = 128;

/// Whether the mover wins, and why the winner does.
pub type Verdict<C> = (bool, Why<C>);

impl<C: Cells> Engine<C> {
    pub(super) fn search_plainly(
        &mut self,
        search: &mut Search,
        mover: View<C>,
        hopeful: bool,
    ) -> Result<Verdict<C>, Stop> {
        Ok(self.visit(search, mover, hopeful, false, None)?.expect("only what can wait is put off"))
    }

    /// `hopeful` says whether the mover is expected to win, and `miss` is there if her likeliest move has been tried. It gives
    /// nothing if the turn `can_wait` and another thread is in it.
    fn visit(
        &mut self,
        search: &mut Search,
        mover: View<C>,
        hopeful: bool,
        can_wait: bool,
        miss: Option<Miss<C>>,
    ) -> Result<Option<Verdict<C>>, Stop> {
        loop {
            self.count(search, 1, 1)?;
            if let Some(verdict) = self.settle(search, mover, hopeful, miss)? {
                return Ok(Some(verdict));
            }
            // Only a turn that is expected to be won can be put off, so the others need no mark.
            let is_marked = hopeful && search.worker.has_company();
            if is_marked && !search.worker.enter(self.key(mover).hash(), can_wait) {
                return Ok(None);
            }
            let [ranks, misses, answers] = [self.ranks.len(), self.misses.len(), self.answers.len()];
            let verdict = self.try_moves(search, mover, hopeful);
            self.ranks.truncate(ranks);
            self.misses.truncate(misses);
            self.answers.truncate(answers);
            let is_stored = matches!(verdict, Ok((_, Why { cut: None, reason: Reason::Step(_), .. })));
            if !(is_marked && search.worker.leave(is_stored)) {
                return verdict.map(Some);
            }
        }
    }

    /// Tries the lemmas and the table, the cheap and the likely first.
    fn settle(
        &mut self,
        search: &mut Search,
        mover: View<C>,
        hopeful: bool,
        miss: Option<Miss<C>>,
    ) -> Result<Option<Verdict<C>>, Stop> {
        let waiter = mover.swapped();
        if !hopeful {
            if packing::margin(&self.views.frames[waiter.side], waiter.ours) >= 0 {
                return Ok(Some((false, Why::PACKING)));
            }
            if let Some(why) = self.recall_proof(waiter) {
                return Ok(Some((false, why)));
            }
        }
        let likeliest = miss.map_or_else(|| self.try_likeliest(mover), Err);
        if let Some(why) = likeliest.map_or_else(|miss| self.try_others(mover, miss), Some) {
            return Ok(Some((true, why)));
        }
        for mover_wins in [hopeful, !hopeful] {
            let prover = if mover_wins { mover } else { waiter };
            let Some(depth) = self.stages.depth(prover.side) else { continue };
            let plan = self.plan(search, prover, depth)?;
            let why = match mover_wins {
                true => self.cut_first(search, mover, plan)?,
                false => self.cut_second(search, waiter, plan)?,
            };
            if let Some(why) = why {
                return Ok(Some((mover_wins, why)));
            }
            if plan.mean >= -FAR_BEHIND {
                break;
            }
        }
        Ok(hopeful.then(|| self.recall_proof(waiter)).flatten().map(|why| (false, why)))
    }

    /// Why the prover wins moving second, if the table says so.
    pub(super) fn recall_proof(&self, view: View<C>) -> Option<Why<C>> {
        let Known::Proved(step) = self.tables.recall(self.key(view), 0) else { return None };
        Some(Why::by(Reason::Step(step)))
    }

    /// A move's place in the order: the most promising is the least. The last byte is its top cell.
    #[inline]
    pub(super) fn rank(&self, after: View<C>, top: u32) -> i32 {
        let dislike = i32::from(self.squares[after.side][top as usize].dislike);
        (dislike - COUNT * self.views.lead(after)) << 8 | top as i32
    }

    /// A move to a board that is proved, among those that are about as good as the first.
    fn recall_best(&self, mover: View<C>, ranks: &[i32]) -> Option<Why<C>> {
        let mut tops =
            ranks.iter().filter(|&rank| rank - ranks[0] < COUNT << 8).map(|&rank| u32::from(rank as u8));
        tops.find_map(|top| Some(self.recall_proof(self.views.after_move(mover, top))?.after(top)))
    }

    fn try_moves(&mut self, search: &mut Search, mover: View<C>, hopeful: bool) -> Result<Verdict<C>, Stop> {
        let first_rank = self.ranks.len();
        let first_miss = self.misses.len();
        let first_answer = self.answers.len();
        let tops = self.views.frames[mover.side].moves(mover.ours);
        for top in tops.places() {
            // Most moves of a lost turn have a quick answer, and need no place in the order.
            let after = self.views.after_move(mover, top);
            let tried = (!hopeful).then(|| self.try_likeliest(after.swapped()));
            self.misses.push(tried.and_then(Result::err));
            let answer = tried.and_then(Result::ok);
            if answer.is_none() {
                self.ranks.push(self.rank(after, top));
            }
            self.answers.push(answer.unwrap_or(Why::PACKING));
        }
        let put_off = self.ranks.len();
        let answered = tops.count() as usize - (put_off - first_rank);
        self.count(search, answered as u64, 1)?;
        if let Some(best) = (first_rank..put_off).min_by_key(|&place| self.ranks[place]) {
            self.ranks.swap(first_rank, best);
        }
        if hopeful && let Some(why) = self.recall_best(mover, &self.ranks[first_rank..]) {
            return Ok((true, why));
        }
        let number = |top: u32| (tops & ((C::one() << top as usize) - C::one())).count() as usize;
        let mut place = first_rank;
        while let Some(&rank) = self.ranks.get(place) {
            let top = u32::from(rank as u8);
            let is_first = place == first_rank;
            // Once the best move has failed, the others are expected to fail too.
            let fails = !hopeful || !is_first;
            let next = self.views.after_move(mover, top).swapped();
            let miss = self.misses[first_miss + number(top)];
            match self.visit(search, next, fails, !is_first && place < put_off, miss)? {
                None => self.ranks.push(rank),
                Some((true, why)) => self.answers[first_answer + number(top)] = why,
                Some((false, why)) => return Ok((true, why.after(top))),
            }
            place += 1;
            if is_first {
                self.ranks[place..].sort_unstable();
            }
        }
        // The answers are stacked in the loser's reading order, and written in the winner's.
        let waiter = mover.swapped();
        let in_order = self.answers.len();
        for left in self.views.replies(waiter).each() {
            let top = self.views.turn(waiter.side, left).trailing_zeros();
            self.answers.push(self.answers[first_answer + number(top)]);
        }
        let step = self.record_replies(search, waiter, in_order)?;
        self.tables.remember(self.key(waiter), 0, Known::Proved(step))?;
        Ok((false, Why::by(Reason::Step(step))))
    }
}
