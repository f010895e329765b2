//! **Cut** (normal play). Colour the live cells of a board so that no pattern of the loser's can cover two
//! colours. If Left wins the sum of the pieces, one for each colour, she wins the board.
//!
//! She plays as in the sum, never across two pieces. Walls never change, so each move of Right's lies within
//! a piece and is a move in the sum; when he has none there, he has none on the board.
//!
//! The witness gives one colour to each class of cells that Right's patterns can join, so the condition holds
//! by construction. In Domineering those classes are the horizontal runs.

use super::Lemma;
use crate::Checked;
use crate::kernel::{Goal, Judge, Player, terms::Term};

impl Judge<'_> {
    pub fn cut(&self, goal: &mut Goal, colours: &[u8]) -> Checked {
        self.allow(Lemma::Cut)?;
        let [Term::Board { rules, sign, board }] = goal.sum[..] else {
            return Err("a cut needs one board".into());
        };
        let mut classes =
            board.classes(self.games.rulesets[rules].rewrite()?.reach[Player::Right.under(sign) as usize]);
        let mut pieces = [0; 4];
        for &colour in colours {
            pieces[usize::from(colour)] |= classes.next().ok_or("the cut has too many colours")?;
        }
        ensure!(classes.next().is_none(), "the cut leaves cells without a colour");
        goal.sum.clear();
        let pieces = pieces.into_iter().filter(|&piece| piece != 0);
        goal.sum.extend(pieces.map(|piece| Term::Board { rules, sign, board: board.only(piece) }));
        Ok(())
    }
}
