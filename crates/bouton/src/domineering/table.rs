//! The solved boards of one size, each held once up to reflection and shared by all threads.

use std::sync::atomic::AtomicU64;

use super::engine::{Engine, Turn, Why};
use super::frame::Cells;
use crate::board::Grid;
use crate::crew::{Shared, shared};
use crate::error::Limited;
use crate::limits::hashed;
use crate::proof::{Reason, StepId};

/// The winning move on the least image if the mover wins, and the step for the loser's turn.
#[derive(Clone, Copy)]
struct Entry {
    top: Option<u8>,
    step: StepId,
}

pub struct Tables<C> {
    /// One for each side; on a square board the players share one.
    solved: Vec<Shared<C, Entry>>,
    /// The positions that all threads have searched, counted in batches.
    pub nodes: AtomicU64,
}

impl<C: Cells> Tables<C> {
    pub fn new(grid: Grid, threads: usize) -> Self {
        let sides = if grid.rows() == grid.cols() { 1 } else { 2 };
        Tables { solved: (0..sides).map(|_| shared(threads)).collect(), nodes: AtomicU64::new(0) }
    }
}

impl<C: Cells> Engine<C> {
    /// The least image of the board, and which image it is.
    pub(super) fn key(&self, turn: Turn<C>) -> (C, usize) {
        self.frames[turn.side].images(turn.ours).into_iter().zip(0..).fold((turn.ours, 0), Ord::min)
    }

    /// The top cell of the image of a move.
    fn image_of_move(&self, side: usize, top: C, image: usize) -> C {
        self.frames[side].moves(self.frames[side].images(self.frames[side].dominoes(top))[image])
    }

    pub(super) fn recall(&self, turn: Turn<C>) -> Option<Why<C>> {
        let (key, image) = self.key(turn);
        let Entry { top, step } = *self.tables.solved[self.place(turn.side)].get(&key)?;
        let top = top.map_or(C::zero(), |cell| self.image_of_move(turn.side, C::one() << cell.into(), image));
        Some(Why { mover_wins: !top.is_zero(), top, ..Why::loss(Reason::Step(step)) })
    }

    pub(super) fn remember(&mut self, turn: Turn<C>, top: C, step: StepId) -> Limited<()> {
        let (key, image) = self.key(turn);
        self.meter.charge(hashed::<(C, Entry)>())?;
        let top = (!top.is_zero()).then(|| self.image_of_move(turn.side, top, image).trailing_zeros() as u8);
        self.tables.solved[self.place(turn.side)].insert(key, Entry { top, step });
        Ok(())
    }
}
