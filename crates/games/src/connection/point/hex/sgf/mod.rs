//! Games of Hex in the Smart Game Format, in which Left is Black.

mod read;
mod syntax;
mod write;

use bouton_core::base::Player;

pub use read::{Record, Turn, is_sgf};
pub use write::Tree;

/// What Hex players call a player.
pub fn colour(player: Player) -> &'static str {
    ["Black", "White"][player as usize]
}
