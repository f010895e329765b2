//! **Only live sets matter.** Of two boards of a placing game, call one *real* and one *imagined*, and let:
//!
//! - each live set of Left's in the imagined be live in the real, and lack no cell there that it does not lack in the
//!   imagined; and each live set of Right's in the real be live in the imagined, and lack no cell there that it does not lack
//!   in the real;
//! - the boards have the same empty cells and supports; or else every cell be free, and no set be filled on either.
//!
//! Then whatever Left gets in the imagined, she gets in the real, with the same player to move.
//!
//! She plays in both. His real move is imagined on the same cell, and her imagined move is made on the same cell. Where that
//! cell is taken, any empty one serves. This keeps the first condition. Say that he takes c in the real. A set of hers that
//! stays live in the imagined lacks c on neither board: not there, as c was taken or is now his, and so not in the real. A
//! set of his that lacked c in the real no longer lacks it in the imagined, and a further stone of his there only helps him.
//! For her move, exchange the players and the boards.
//!
//! So when he fills a set in the real, it is filled in the imagined, which her strategy does not allow. When she fills one in
//! the imagined, it is filled in the real, where she has won.
//!
//! With the same empty cells and supports, the same cells are always playable, and play stops on both boards at once. That
//! covers a set that is filled at the start, which counts as soon as its owner has moved, or is taken to have. With
//! all cells free, it stops when a board is full, and no set is filled but by a move that ends play. If the imagined board is
//! full first, being stuck is enough for her, and he has no live set on it and so none in the real, where she plays on at
//! will. If the real board is full first, she has no live set on it and so none in the imagined. Her strategy there can then
//! only end with somebody stuck, so again that is enough.

use super::field::Field;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Term};

/// The two terms have the same rules and sign.
pub fn is_as_good(games: &mut Games, real: Term, imagined: Term) -> Checked<bool> {
    let real = Field::of(games, &[real])?;
    let imagined = Field::of(games, &[imagined])?;
    let placing = real.placing;
    let is_alike =
        real.empty == imagined.empty && placing.filled(&real.board) == placing.filled(&imagined.board);
    let is_free = || placing.cells.free == real.board.all() && is_open(&real) && is_open(&imagined);
    Ok((is_alike || is_free())
        && keeps(Player::Left, &imagined, &real)
        && keeps(Player::Right, &real, &imagined))
}

fn is_open(field: &Field) -> bool {
    Player::BOTH.into_iter().all(|player| !field.has_set_within(player, field.stones(player)))
}

/// Whether each live set of the player's on one board is live on the other, and lacks no more cells there.
fn keeps(player: Player, one: &Field, other: &Field) -> bool {
    let reach = one.stones(player) | one.empty;
    let kept = other.stones(player) | other.empty & one.empty;
    one.sets(player).iter().all(|shape| shape.within(reach) & !shape.within(kept) == 0)
}
