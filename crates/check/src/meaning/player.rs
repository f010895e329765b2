//! The players, and the ways in which a game ends.

use crate::error::Checked;
use crate::text::excerpt;

/// One of the two players.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Player {
    /// The player whom positive games favour.
    Left,
    /// Her opponent.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::Left, Player::Right];

    pub(crate) fn named(name: &str) -> Checked<Player> {
        match name {
            "left" => Ok(Player::Left),
            "right" => Ok(Player::Right),
            _ => reject!("{} is no player", excerpt(name)),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Player::Left { "left" } else { "right" }
    }

    pub(crate) fn opponent(self) -> Player {
        if self == Player::Left { Player::Right } else { Player::Left }
    }

    /// Whose moves this player has in a term with this sign.
    pub(crate) fn under(self, sign: i8) -> Player {
        if sign < 0 { self.opponent() } else { self }
    }
}

/// Who wins when the player to move has no move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    /// The opponent.
    Normal,
    /// That player.
    Misere,
    /// Whoever has reached a goal, which the game's own rules tell. Such a game is no summand of anything.
    Goal,
}
