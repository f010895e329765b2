//! Settling a turn without search: by a packing, by the table, or by a cut.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Engine, Turn, Why};
use crate::boards::domineering::cut::Cut;
use crate::boards::domineering::frame::Cells;
use crate::boards::domineering::packing::{self, Denials};
use crate::boards::domineering::strips::PRECISION;
use bouton_core::base::Limited;
use bouton_core::proof::{Leaf, Reason};
use bouton_core::search::{Search, Sum};

/// A cut whose mean is this close below 0 may still be won moving first.
const CLOSE: i32 = 5 << PRECISION >> 2;

/// When the expected winner's cut is this far below 0, the other player's is worth a look.
const FAR_BEHIND: i32 = 2 << PRECISION;

/// One move seldom beats another's margin by more than this, beyond the cells that it denies.
const LUCK: i32 = 4;

/// How many more moves are tried for a packing when the likeliest fails.
const TRIES: usize = 16;

/// The move that was likeliest to lead to a packing, and did not.
#[derive(Clone, Copy)]
pub struct Miss<C> {
    top: C,
    /// How many cells another move must deny to have a chance.
    least: i32,
}

impl<C: Cells> Why<C> {
    fn packing_after(top: C) -> Self {
        Why { mover_wins: true, top, ..Why::loss(Reason::Leaf(Leaf::Packing)) }
    }
}

impl<C: Cells> Engine<C> {
    /// Tries the move that denies most cells; among equals, one that has just worked.
    #[inline]
    pub(super) fn try_likeliest(&self, turn: Turn<C>) -> Result<Why<C>, Miss<C>> {
        let frame = &self.frames[turn.side];
        let (best, denied) = Denials::new(frame, turn.ours).best(frame.moves(turn.ours));
        let killer = best & self.killers[turn.ours.count() as usize / 2];
        let Some(top) = (if killer.is_zero() { best } else { killer }).each().next() else {
            return Err(Miss { top: C::zero(), least: 0 });
        };
        match packing::margin(frame, turn.ours ^ frame.dominoes(top)) {
            0.. => Ok(Why::packing_after(top)),
            margin => Err(Miss { top, least: denied - margin - LUCK }),
        }
    }

    /// Tries the other moves that have a chance, the best first.
    fn try_packing(&mut self, turn: Turn<C>, miss: Miss<C>) -> Option<Why<C>> {
        let frame = &self.frames[turn.side];
        let denials = Denials::new(frame, turn.ours);
        let mut tops = frame.moves(turn.ours) & !miss.top;
        let classes = std::iter::from_fn(|| {
            let (best, denied) = denials.best(tops);
            tops = tops ^ best;
            (!best.is_zero() && denied >= miss.least).then_some(best)
        });
        let packs = |&top: &C| packing::margin(frame, turn.ours ^ frame.dominoes(top)) >= 0;
        let top = classes.flat_map(C::each).take(TRIES).find(packs)?;
        self.killers[turn.ours.count() as usize / 2] = top;
        Some(Why::packing_after(top))
    }

    /// The reason why the player of this side wins the sum of the strips, moving first or second, if she does.
    pub(super) fn exact(
        &mut self,
        search: &mut Search,
        side: usize,
        empty: C,
        cut: Cut<C>,
        first: bool,
    ) -> Limited<Option<Reason>> {
        let frame = self.frames[side];
        let mut values = Sum::new();
        for (_, shape) in cut.strips(&frame, empty) {
            let strip = self.planner(side).strips.strip(search, shape)?;
            strip.values.iter().for_each(|&value| values.push(if first { value } else { value.negative() }));
        }
        let sum = search.combine(Sum::new(), values)?;
        search.solve(&sum).map(|finding| (finding.wins == first).then_some(finding.reason))
    }

    /// Whether the best cut wins for the mover (if `first`) or for the opponent, and else its total mean.
    fn try_cut(
        &mut self,
        search: &mut Search,
        turn: Turn<C>,
        first: bool,
    ) -> Limited<ControlFlow<Why<C>, Option<i32>>> {
        let (side, empty) = if first { (turn.side, turn.ours) } else { (1 - turn.side, turn.theirs) };
        let frame = self.frames[side];
        if self.planner(side).strips.depth == 0 {
            return Ok(Continue(None));
        }
        let mean = self.planner(side).plan(search, &frame, empty)?;
        if mean < if first { -CLOSE } else { 0 } {
            return Ok(Continue(Some(mean)));
        }
        let cut = self.planner(side).cut(search, &frame)?;
        let reason = if first && mean > 0 {
            Some(Reason::Leaf(Leaf::Mean))
        } else {
            self.exact(search, side, empty, cut, first)?
        };
        Ok(reason.map_or(Continue(Some(mean)), |reason| {
            Break(Why { mover_wins: first, top: C::zero(), cut: Some(cut), reason })
        }))
    }

    /// Tries the lemmas and the table, the cheap and the likely first. `hopeful` says whether the mover is
    /// expected to win, and `miss` is there if her likeliest move has been tried.
    pub(super) fn settle(
        &mut self,
        search: &mut Search,
        turn: Turn<C>,
        hopeful: bool,
        miss: Option<Miss<C>>,
    ) -> Limited<Option<Why<C>>> {
        if !hopeful && packing::margin(&self.frames[1 - turn.side], turn.theirs) >= 0 {
            return Ok(Some(Why::loss(Reason::Leaf(Leaf::Packing))));
        }
        if let Some(why) = self.recall(turn) {
            return Ok(Some(why));
        }
        let likeliest = miss.map_or_else(|| self.try_likeliest(turn), Err);
        if let Some(why) = likeliest.map_or_else(|miss| self.try_packing(turn, miss), Some) {
            return Ok(Some(why));
        }
        Ok(match self.try_cut(search, turn, hopeful)? {
            Break(why) => Some(why),
            Continue(Some(mean)) if mean >= -FAR_BEHIND => None,
            Continue(_) => self.try_cut(search, turn, !hopeful)?.break_value(),
        })
    }
}
