//! **Cut** (normal play). Colour the live cells of a board so that no pattern of the loser's can cover two
//! colours. If Left wins the sum of the pieces, one for each colour, she wins the board.
//!
//! She plays as in the sum, never across two pieces. Walls never change, so each move of Right's lies within
//! a piece and is a move in the sum; when he has none there, he has none on the board.
//!
//! The witness gives one colour to each class of cells that Right's patterns can join, so the condition holds
//! by construction. In Domineering those classes are the horizontal runs.

use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::rewriting::rewrite::Rewrite;

/// Replaces the board of the goal by its pieces. Each colour is below 4.
pub fn apply(games: &Games, goal: &mut Goal, colours: &[usize]) -> Checked {
    let [Term::Board { rules, sign, board }] = goal.sum[..] else { reject!("a cut needs one board") };
    let game: &Rewrite = games.rulesets[rules].of_type().ok_or("a cut needs rewrite rules")?;
    let mut classes = board.classes(game.reach[Player::Right.under(sign) as usize]);
    let mut pieces = [0; 4];
    for &colour in colours {
        pieces[colour] |= classes.next().ok_or("the cut has too many colours")?;
    }
    ensure!(classes.next().is_none(), "the cut leaves cells without a colour");
    goal.sum.clear();
    for piece in pieces.into_iter().filter(|&piece| piece != 0) {
        goal.sum.push(Term::Board { rules, sign, board: board.only(piece) });
    }
    Ok(())
}
