//! Where a move lies on a diagram.

use itertools::Itertools;
use serde::Serialize;

/// The orders of at most so many are listed for the spots of one move.
const MOST_WAYS: usize = 24;

/// How a move is shown on its [`Diagram`](super::Diagram), and how it is made there.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Gesture {
    /// What the move does to its spots.
    pub motion: Motion,
    /// The spots.
    pub covers: Vec<usize>,
    /// Each is a series of spots to click.
    pub ways: Vec<Vec<usize>>,
}

/// What a [`Gesture`] does.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// It fills its spots.
    Place,
    /// It goes through them in order.
    Travel,
    /// It removes them.
    Take,
    /// It cuts a heap before its spot.
    Split,
}

impl Gesture {
    /// Fills spots, which may be clicked in any order.
    pub fn place(spots: impl IntoIterator<Item = usize>) -> Gesture {
        let covers: Vec<usize> = spots.into_iter().collect();
        let ways = covers.iter().copied().permutations(covers.len()).take(MOST_WAYS).collect();
        Gesture { motion: Motion::Place, covers, ways }
    }

    /// Goes through spots in order.
    pub fn travel(spots: impl IntoIterator<Item = usize>) -> Gesture {
        let covers: Vec<usize> = spots.into_iter().collect();
        Gesture { motion: Motion::Travel, ways: vec![covers.clone()], covers }
    }

    /// Takes counters from the end of a heap. One clicks the first of them.
    pub fn take(spots: impl IntoIterator<Item = usize>) -> Gesture {
        let covers: Vec<usize> = spots.into_iter().collect();
        let ways = covers.first().map(|&first| vec![first]).into_iter().collect();
        Gesture { motion: Motion::Take, covers, ways }
    }

    /// The same on a diagram that has so many other spots first.
    pub fn shifted(mut self, by: usize) -> Gesture {
        for spot in self.covers.iter_mut().chain(self.ways.iter_mut().flatten()) {
            *spot += by;
        }
        self
    }
}
