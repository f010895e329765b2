//! **Copycat** (normal play; Snort and Col). Let s be a reflection of the board that undoes itself and keeps
//! which cells are neighbours. Suppose that for each cell v open to Right, s(v) is another cell, is open to Left,
//! and in Snort is no neighbour of v. Then Left wins moving second, by answering v with s(v).
//!
//! The new stones lie in pairs: Right's on w and Left's on s(w). So s(v) is still empty, or else v would not have
//! been. If an earlier stone of a pair closed s(v) to Left, the other would have closed v to Right. The stone on v
//! itself closes s(v) only in Snort, as a neighbour. So Left always has her answer, and play ends. In a sum of
//! such boards she answers where Right moves.

use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::cells::game::CellGame;

/// The reflections that undo themselves and move some cell. Those from 4 on need a square board.
const INVOLUTIONS: [usize; 5] = [1, 2, 3, 4, 7];

pub fn check(games: &mut Games, goal: &Goal) -> Checked {
    ensure!(!goal.first, "copying wins moving second, not first");
    for term in &goal.sum {
        let Term::Board { rules, sign, ref board } = *term else { reject!("only a board can be copied") };
        let game = games.rulesets[rules].of_type().ok_or("only a board of Snort or Col can be copied")?;
        ensure!(
            copies(game, board, Player::Left.under(sign)),
            "some move of the opponent's cannot be copied"
        );
        games.meter.work(board.cells() as usize * size_of::<[Board; 8]>())?;
    }
    Ok(())
}

fn copies(game: &CellGame, board: &Board, winner: Player) -> bool {
    let open = |player| {
        game.moves(board, player).flat_map(|(cells, _)| cells[0]).fold(0, |set, cell| set | 1u128 << cell)
    };
    let hers = open(winner);
    let his = open(winner.opponent());
    let near = |set| game.field(board).near(set) & board.all();
    // The cells that a stone of his closes to her.
    let closed = |cell| if game.name == "col" { cell } else { cell | near(cell) };
    INVOLUTIONS.into_iter().filter(|&index| index < 4 || board.rows == board.cols).any(|index| {
        let image = |set| Board { planes: [set, 0, 0, 0], ..*board }.reflections()[index].planes[0];
        let keeps_neighbours = bits(board.all()).all(|cell| image(near(1 << cell)) == near(image(1 << cell)));
        keeps_neighbours && bits(his).all(|cell| image(1 << cell) & hers & !closed(1 << cell) != 0)
    })
}
