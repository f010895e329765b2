//! **Copycat** (normal play; Snort and Col). Let s be a reflection of the board that undoes itself and keeps
//! which cells are neighbours. Suppose that for each cell v open to Right, s(v) is another cell, is open to Left,
//! and in Snort is no neighbour of v. Then Left wins moving second, by answering v with s(v).
//!
//! The new stones lie in pairs: Right's on w and Left's on s(w). So s(v) is still empty, or else v would not have
//! been. If an earlier stone of a pair closed s(v) to Left, the other would have closed v to Right. The stone on v
//! itself closes s(v) only in Snort, as a neighbour. So Left always has her answer, and play ends. In a sum of
//! such boards she answers where Right moves.

use super::Lemma;
use crate::Checked;
use crate::games::Game;
use crate::kernel::board::{Board, bits};
use crate::kernel::ruleset::Kind;
use crate::kernel::{Goal, Judge, Player, symmetry::reflections, terms::Term};

/// The reflections that undo themselves and move some cell.
const INVOLUTIONS: [usize; 5] = [1, 2, 3, 4, 7];

fn copies(game: &Game, board: Board, winner: Player) -> bool {
    let Some(rivals) = game.colours_are_rivals() else { return false };
    let open = |player| {
        game.moves(board, player).flat_map(|found| found.0[0]).fold(0, |set, cell| set | 1u128 << cell)
    };
    let (hers, his) = (open(winner), open(winner.opponent()));
    let near = |set| game.near(board, set) & board.all();
    INVOLUTIONS.into_iter().filter(|&index| index < 4 || board.rows == board.cols).any(|index| {
        let image = |set| reflections(&Board { planes: [set, 0, 0, 0], ..board })[index].planes[0];
        let barred = |cell| if rivals { cell | near(cell) } else { cell };
        bits(board.all()).all(|cell| image(near(1 << cell)) == near(image(1 << cell)))
            && bits(his).all(|cell| image(1 << cell) & hers & !barred(1 << cell) != 0)
    })
}

impl Judge<'_> {
    pub fn won_by_copying(&self, goal: &Goal) -> Checked {
        self.allow(Lemma::Copycat)?;
        ensure!(!goal.first, "copying wins moving second, not first");
        for term in &goal.sum {
            let copied = matches!(*term, Term::Board { rules, sign, board }
                if matches!(&self.games.rulesets[rules].kind, Kind::Game(game) if copies(game, board, Player::Left.under(sign))));
            ensure!(copied, "some move of the opponent's cannot be copied");
        }
        Ok(())
    }
}
