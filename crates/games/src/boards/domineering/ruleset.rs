//! Which rules are Domineering's, whatever their name and their symbols.

use bouton_core::base::Player;
use bouton_core::state::Grid;

use crate::boards::rewrite::Rewrite;

/// How a proof writes a board on which Left is vertical.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ruleset {
    /// The place of the rules in the head.
    pub place: usize,
    /// Whether the rules make Right the vertical player.
    pub negated: bool,
}

/// The player who places upright dominoes, if her opponent places them across and there is no other move.
pub fn vertical_player(game: &Rewrite) -> Option<Player> {
    let upright = Grid::new(2, 1);
    let across = Grid::new(1, 2);
    Player::BOTH
        .into_iter()
        .find(|&player| game.tile(player) == upright && game.tile(player.opponent()) == across)
}
