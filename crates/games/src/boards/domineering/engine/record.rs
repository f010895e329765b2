//! Writing down what the engine finds. Every step is about the board in the winner's frame.

use smallvec::SmallVec;

use super::{Engine, Turn, Why};
use crate::boards::domineering::cut::Cut;
use crate::boards::domineering::frame::Cells;
use bouton_core::base::Limited;
use bouton_core::proof::{Reason, StepId};
use bouton_core::search::Search;
use bouton_core::state::Board;

impl<C: Cells> Engine<C> {
    fn open_step(&mut self, first: bool, side: usize, empty: C) {
        let mut board = Board::new(self.frames[side].grid);
        board.toggle(empty.into(), 1);
        self.draft.clear().wins(first, 1).board_term(self.rules.negated, self.rules.place, &board, 1);
    }

    /// A step that gives one chain of reasons for a turn.
    pub fn record(&mut self, search: &mut Search, turn: Turn<C>, why: Why<C>) -> Limited<StepId> {
        if let (false, None, Reason::Step(step)) = (why.mover_wins, why.cut, why.reason) {
            return Ok(step);
        }
        let (side, empty) =
            if why.mover_wins { (turn.side, turn.ours) } else { (1 - turn.side, turn.theirs) };
        self.open_step(why.mover_wins, side, empty);
        self.write_chain(search, side, empty, why)?;
        search.log.push(&self.draft)
    }

    /// A step for the turn that follows the winning move of `why`.
    pub fn loss_step(&mut self, search: &mut Search, next: Turn<C>, why: Why<C>) -> Limited<StepId> {
        self.record(search, next, Why { mover_wins: false, top: C::zero(), ..why })
    }

    /// A step that answers every move of a lost turn, from the answers stacked from `first` on.
    pub fn record_replies(&mut self, search: &mut Search, turn: Turn<C>, first: usize) -> Limited<StepId> {
        if !search.log.is_on() {
            return Ok(StepId::default());
        }
        let side = 1 - turn.side;
        let frame = self.frames[1 - turn.side];
        let tops = self.frames[turn.side].moves(turn.ours);
        self.open_step(false, side, turn.theirs);
        self.draft.replies(tops.count() as usize);
        // The answers are stacked in the loser's reading order, and written in the winner's.
        for reply in (turn.theirs & frame.left(turn.theirs)).each() {
            let top = frame.transposed_cell(reply);
            let why = self.answers[first + (tops & (top - C::one())).count() as usize];
            self.write_chain(search, side, turn.theirs ^ (reply | reply << 1), why)?;
        }
        search.log.push(&self.draft)
    }

    fn write_chain(&mut self, search: &mut Search, side: usize, mut empty: C, why: Why<C>) -> Limited<()> {
        let frame = self.frames[side];
        if !why.top.is_zero() {
            self.draft.play(0, (frame.moves(empty) & (why.top - C::one())).count() as usize);
            empty = empty ^ frame.dominoes(why.top);
        }
        if let Some(cut) = why.cut.filter(|_| !empty.is_zero() && search.log.is_on()) {
            self.write_cut(search, side, empty, cut)?;
        }
        self.draft.reason(why.reason);
        Ok(())
    }

    /// A run takes the colour of its strip's top row. Strips four rows apart share a colour, and never touch.
    fn write_cut(&mut self, search: &mut Search, side: usize, empty: C, cut: Cut<C>) -> Limited<()> {
        let frame = self.frames[side];
        let colour = |start: C| {
            let row = start.trailing_zeros() as usize / frame.cols;
            let below_middle = cut.middles << 1 >> row & 1 == 1;
            (if start.meets(cut.down) { row + 4 } else { row + 3 - usize::from(below_middle) }) as u8 % 4
        };
        let colours: SmallVec<[u8; 64]> = (empty & !frame.right(empty)).each().map(colour).collect();
        self.draft.cut(&colours).with_values();
        for (_, shape) in cut.strips(&frame, empty) {
            let step = self.planner(side).strips.step(search, shape)?;
            self.draft.needs(step);
        }
        Ok(())
    }
}
