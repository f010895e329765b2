//! What is known of the boards of one size with the opponent to move, each held once up to reflection and shared by all
//! threads.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Release;

use bouton_core::base::store::{self, Records, Word};
use bouton_core::base::{Budget, Limited};
use bouton_core::proof::StepId;
use bouton_core::state::Grid;

use crate::boards::domineering::frame::Cells;
use crate::boards::domineering::learned::{Estimate, LOST};

/// A record's first word only grows. Below these two it is an estimate, under the limit on regions that it was made with.
const REFUTED: u32 = u32::MAX - 1;
const PROVED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Known {
    Nothing,
    Estimate(Estimate),
    Proved(StepId),
}

pub struct Tables {
    /// One for each prover; on a square board they share one. A record has a state and a step.
    boards: Vec<Records<2>>,
    /// The largest limit on regions that a thread has reached.
    pub size: Arc<AtomicU32>,
}

/// The least image of a board, and its prover's side.
#[derive(Clone, Copy)]
pub struct Key<C> {
    pub side: usize,
    pub cells: C,
}

impl<C: Cells> Key<C> {
    /// Its words, of which a narrow board needs the first two.
    fn words(self) -> ([u32; 4], usize) {
        ([0, 32, 64, 96].map(|shift| (self.cells.into() >> shift) as u32), size_of::<C>() / size_of::<u32>())
    }

    pub fn hash(self) -> u64 {
        (store::hash(&self.words().0) >> 32) + self.side as u64
    }
}

impl Tables {
    pub fn new(grid: Grid, budget: &Budget) -> Limited<Tables> {
        let sides = if grid.rows() == grid.cols() { 1 } else { 2 };
        let boards = (0..sides).map(|_| Records::new(budget)).collect::<Limited<_>>()?;
        Ok(Tables { boards, size: Arc::default() })
    }

    pub fn share(&self) -> Tables {
        Tables { boards: self.boards.iter().map(Records::share).collect(), size: self.size.clone() }
    }

    #[inline]
    fn place<C>(&self, key: Key<C>) -> usize {
        key.side & (self.boards.len() - 1)
    }

    /// Starts to fetch what `recall` will read, so that several look-ups wait for memory side by side.
    #[inline]
    pub fn expect<C: Cells>(&self, key: Key<C>) {
        let (words, count) = key.words();
        self.boards[self.place(key)].expect(&words[..count]);
    }

    /// An estimate counts only if it was made with regions of this size or larger.
    #[inline]
    pub fn recall<C: Cells>(&self, key: Key<C>, size: u32) -> Known {
        let records = &self.boards[self.place(key)];
        let (words, count) = key.words();
        let Some(record) = records.find(&words[..count]) else { return Known::Nothing };
        let [state, step] = records.fields(record);
        match state.get() {
            PROVED => Known::Proved(StepId(step.get())),
            REFUTED => Known::Estimate(LOST),
            state if state >> 16 >= size => Known::Estimate(state as u16 as Estimate),
            _ => Known::Nothing,
        }
    }

    pub fn remember<C: Cells>(&mut self, key: Key<C>, size: u32, known: Known) -> Limited<()> {
        let place = self.place(key);
        let records = &mut self.boards[place];
        let (words, count) = key.words();
        let record = match records.find(&words[..count]) {
            Some(record) => record,
            None => records.add(&words[..count], [0, 0])?,
        };
        let [state, step] = records.fields(record);
        let new_state = match known {
            Known::Nothing => 0,
            Known::Estimate(LOST) => REFUTED,
            Known::Estimate(estimate) => size << 16 | estimate as u32,
            Known::Proved(proof) => {
                step.set(proof.0);
                PROVED
            }
        };
        state.fetch_max(new_state, Release);
        Ok(())
    }
}
