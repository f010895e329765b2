//! Parity games: the files of PGSolver, a portfolio of solvers, and the proof.

mod file;
mod game;
mod improvement;
mod portfolio;
mod promotion;
pub mod proof;
mod scanner;
mod solution;
mod tangles;

use std::sync::Arc;

pub use file::read;
pub use game::{Game, LOST};
pub use portfolio::{SOLVERS, solve};
pub use solution::{Solution, read_solution};

/// A game as its file gave it, with the vertices in the order of their ids.
#[derive(Debug, Default)]
pub struct Parity {
    pub game: Game,
    pub ids: Ids,
    pub start: Option<u32>,
}

/// The ids of the vertices, in order.
#[derive(Clone, Debug)]
pub enum Ids {
    /// All that are below this.
    Below(u32),
    Listed(Arc<[u64]>),
}

impl Default for Ids {
    fn default() -> Ids {
        Ids::Below(u32::MAX)
    }
}

impl Ids {
    pub fn id(&self, place: u32) -> u64 {
        if let Ids::Listed(ids) = self { ids[place as usize] } else { place.into() }
    }

    pub fn place(&self, id: u64) -> Option<u32> {
        match self {
            Ids::Below(count) => u32::try_from(id).ok().filter(|place| place < count),
            Ids::Listed(ids) => ids.binary_search(&id).ok().map(|place| place as u32),
        }
    }
}
