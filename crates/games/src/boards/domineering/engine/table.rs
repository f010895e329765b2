//! The solved boards of one size, each held once up to reflection and shared by all threads.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::{Engine, Turn, Why};
use crate::boards::domineering::frame::Cells;
use bouton_core::base::store::{Records, Word};
use bouton_core::base::{Budget, Limited};
use bouton_core::proof::{Reason, StepId};
use bouton_core::state::Grid;

pub struct Tables {
    /// One for each side; on a square board the players share one. A record has the top cell of the winning move on
    /// the least image, or 128 or 64 if the mover loses, and the step for the loser's turn.
    solved: Vec<Records<2>>,
    /// The positions that all threads have searched, counted in batches.
    pub nodes: Arc<AtomicU64>,
}

impl Tables {
    pub fn new(grid: Grid, budget: &Budget) -> Limited<Tables> {
        let sides = if grid.rows() == grid.cols() { 1 } else { 2 };
        Ok(Tables {
            solved: (0..sides).map(|_| Records::new(budget)).collect::<Limited<_>>()?,
            nodes: Arc::default(),
        })
    }

    pub fn share(&self) -> Tables {
        Tables { solved: self.solved.iter().map(Records::share).collect(), nodes: self.nodes.clone() }
    }
}

/// The words of a key, of which a narrow board needs the first two.
pub fn words<C: Cells>(set: C) -> ([u32; 4], usize) {
    ([0, 32, 64, 96].map(|shift| (set.into() >> shift) as u32), size_of::<C>() / size_of::<u32>())
}

impl<C: Cells> Engine<C> {
    /// The least image of the board, and which image it is.
    pub(super) fn key(&self, turn: Turn<C>) -> (C, usize) {
        self.frames[turn.side].images(turn.ours).into_iter().zip(0..).fold((turn.ours, 0), Ord::min)
    }

    /// The top cell of the image of a move.
    fn image_of_move(&self, side: usize, top: C, image: usize) -> C {
        let frame = &self.frames[side];
        if image == 0 || top.is_zero() { top } else { frame.moves(frame.images(frame.dominoes(top))[image]) }
    }

    pub(super) fn recall(&self, turn: Turn<C>) -> Option<Why<C>> {
        let (key, image) = self.key(turn);
        let solved = &self.tables.solved[self.place(turn.side)];
        let (words, count) = words(key);
        let [cell, step] = solved.fields(solved.find(&words[..count])?).each_ref().map(Word::get);
        let top = self.image_of_move(turn.side, C::truncate(1u128.unbounded_shl(cell)), image);
        Some(Why { mover_wins: !top.is_zero(), top, ..Why::loss(Reason::Step(StepId(step))) })
    }

    pub(super) fn remember(&mut self, turn: Turn<C>, top: C, step: StepId) -> Limited<()> {
        let (key, image) = self.key(turn);
        let place = self.place(turn.side);
        let (words, count) = words(key);
        let cell = self.image_of_move(turn.side, top, image).trailing_zeros();
        self.tables.solved[place].add(&words[..count], [cell, step.0]).map(drop)
    }
}
