//! The players, and who wins.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

/// One of the two players.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Vertical with dominoes, `x` on a board of stones, and blue.
    Left,
    /// Horizontal with dominoes, `o` on a board of stones, and red.
    Right,
}

impl Player {
    /// Left, and then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    #[inline]
    pub fn opponent(self) -> Player {
        self.swapped_if(true)
    }

    /// `Left` or `Right`, for a sentence. A player prints in lower case.
    pub fn name(self) -> &'static str {
        ["Left", "Right"][self as usize]
    }

    /// A winner as JSON and proofs name one: `left`, `right` or `draw`.
    pub fn or_draw(winner: Option<Player>) -> &'static str {
        winner.map_or("draw", |player| ["left", "right"][player as usize])
    }

    #[doc(hidden)]
    #[inline]
    pub fn swapped_if(self, swap: bool) -> Player {
        Player::BOTH[self as usize ^ usize::from(swap)]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["left", "right"][*self as usize])
    }
}

/// The outcome class of a position. It prints as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Outcome {
    /// Left wins whoever starts.
    Left,
    /// Right wins whoever starts.
    Right,
    /// The starter wins.
    Next,
    /// The starter loses.
    Previous,
}

impl Outcome {
    /// The class with these winners when Left starts and when Right starts.
    pub fn of(left_first: Player, right_first: Player) -> Outcome {
        match (left_first, right_first) {
            (Player::Left, Player::Left) => Outcome::Left,
            (Player::Right, Player::Right) => Outcome::Right,
            (Player::Left, Player::Right) => Outcome::Next,
            (Player::Right, Player::Left) => Outcome::Previous,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["L", "R", "N", "P"][*self as usize])
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
