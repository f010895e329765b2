//! Writing down what the engine finds. Every step is about the board in the prover's frame.

use smallvec::SmallVec;

use bouton_core::base::Limited;
use bouton_core::proof::{Reason, StepId};
use bouton_core::search::Search;
use bouton_core::state::Board;

use super::{Engine, Why};
use crate::boards::domineering::cuts::Cut;
use crate::boards::domineering::frame::{Cells, View};

impl<C: Cells> Engine<C> {
    fn open_step(&mut self, first: bool, view: View<C>) {
        let mut board = Board::new(self.views.frames[view.side].grid);
        board.toggle(view.ours.into(), 1);
        self.drafts += 1;
        self.draft.clear().wins(first, 1).board_term(self.rules.negated, self.rules.place, &board, 1);
    }

    /// A step that gives one chain of reasons why the prover wins moving first or second.
    pub(super) fn record(
        &mut self,
        search: &mut Search,
        view: View<C>,
        first: bool,
        why: Why<C>,
    ) -> Limited<StepId> {
        if let (None, None, Reason::Step(step)) = (why.top, why.cut, why.reason) {
            return Ok(step);
        }
        self.open_step(first, view);
        self.write_chain(search, view.side, view.ours, why)?;
        search.log.push(&self.draft)
    }

    /// A step that answers every reply, from the answers stacked from `first` on.
    pub(super) fn record_replies(
        &mut self,
        search: &mut Search,
        view: View<C>,
        first: usize,
    ) -> Limited<StepId> {
        if !search.log.is_on() {
            return Ok(StepId::default());
        }
        let replies = self.views.replies(view);
        self.open_step(false, view);
        self.draft.replies(replies.count() as usize);
        for (index, left) in replies.each().enumerate() {
            self.write_chain(search, view.side, view.ours ^ (left | left << 1), self.answers[first + index])?;
        }
        search.log.push(&self.draft)
    }

    fn write_chain(&mut self, search: &mut Search, side: usize, mut empty: C, why: Why<C>) -> Limited<()> {
        let frame = self.views.frames[side];
        if let Some(top) = why.top {
            let top = C::one() << usize::from(top);
            self.draft.play(0, (frame.moves(empty) & (top - C::one())).count() as usize);
            empty = empty ^ frame.dominoes(top);
        }
        if let Some(cut) = why.cut.filter(|_| !empty.is_zero() && search.log.is_on()) {
            self.write_cut(search, side, empty, cut)?;
        }
        self.draft.reason(why.reason);
        Ok(())
    }

    /// A run takes the colour of its strip's top row. Strips four rows apart share a colour, and never touch.
    fn write_cut(&mut self, search: &mut Search, side: usize, empty: C, cut: Cut<C>) -> Limited<()> {
        let frame = self.views.frames[side];
        let mut colours: SmallVec<[u8; 64]> = SmallVec::new();
        let starts = empty & !frame.right(empty);
        for row in 0..frame.rows {
            let down = frame.row(cut.down, row);
            let is_below_middle = cut.middles << 1 >> row & 1 == 1;
            let up = row + 3 - usize::from(is_below_middle);
            for start in frame.row(starts, row).each() {
                colours.push((if start.meets(down) { row } else { up }) as u8 % 4);
            }
        }
        self.draft.cut(&colours).with_values();
        cut.each_region(&frame, empty, |shape| {
            self.means.regions.need(search, shape, &mut self.draft, self.drafts)
        })
    }
}
