//! Konane: jump over an opposing stone and remove it, then again in the same direction or stop.

use super::space::{Space, Step, components};
use super::{EMPTY, Rules, piece};
use crate::Player;
use crate::board::{Board, cells};

#[derive(Debug, Default)]
pub struct Konane;

impl Rules for Konane {
    const NAME: &str = "konane";
    const WITH_PIECES: Option<&str> = Some("xoxo/o..x/xoxo/oxox");

    fn moves(_: &Space, board: &Board, player: Player, mut visit: impl FnMut(&[u32], Board)) {
        let (own, other) = (piece(player), piece(player.opponent()));
        let (steps, prey, empty) =
            (Step::straight(board.grid), board.with_code(other), board.with_code(EMPTY));
        for from in cells(board.with_code(own)) {
            for step in steps {
                let (mut option, mut at) = (*board, 1 << from);
                while let over = step.take(at) & prey
                    && let to @ 1.. = step.take(over) & empty
                {
                    option.toggle(at | to, EMPTY ^ own);
                    option.toggle(over, EMPTY ^ other);
                    visit(&[from, to.trailing_zeros()], option);
                    at = to;
                }
            }
        }
    }

    fn split(space: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let [left, right] = Player::BOTH.map(|player| board.with_code(piece(player)));
        let (near, live, steps) = (space.near(board.grid), board.live(), Step::straight(board.grid));
        let beyond = |step: &Step| step.take(step.take(left) & right | step.take(right) & left);
        let landings = steps.iter().fold(0, |all, step| all | beyond(step)) & board.with_code(EMPTY);
        components(landings, |set| near(set) & live).for_each(|room| visit(board, room));
    }

    fn entropy(_: &Space, board: &Board) -> f32 {
        // Each stone may stay, be taken or jump, and few of them can go far.
        2.0 * (board.live() & !board.with_code(EMPTY)).count_ones() as f32
    }
}
