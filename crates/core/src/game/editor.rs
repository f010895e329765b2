//! Setting up a position by hand.

use serde::{Deserialize, Serialize};

use crate::state::State;

/// Something that a position has more or fewer of.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    /// The rows of a board.
    Rows,
    /// Its columns.
    Columns,
    /// Heaps.
    Heaps,
}

/// A change to a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Edit {
    /// A click on a spot of its diagram.
    Click(usize),
    /// One more.
    Add(Size),
    /// One fewer, but never none.
    Remove(Size),
}

impl Edit {
    /// How many there are after it of what there were `count`.
    pub fn resized(self, size: Size, count: usize) -> usize {
        if self == Edit::Add(size) {
            count + 1
        } else if self == Edit::Remove(size) {
            count.saturating_sub(1).max(1)
        } else {
            count
        }
    }
}

/// The changes that a game offers.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tools {
    /// What a click does, as a sentence.
    pub click: &'static str,
    /// What can be added and removed.
    pub sizes: &'static [Size],
}

pub trait Editor {
    fn tools(&self) -> Tools;

    /// What the state may become, best first, each as the words that follow the game's opening. The game's reader may
    /// refuse some of them.
    fn edited(&self, at: &State, edit: Edit) -> Vec<String>;
}
