//! Amazons: move like a chess queen, then shoot an arrow in the same way, which blocks its cell for good.

use super::space::{Space, Step, components};
use super::{EMPTY, Rules, piece};
use crate::Player;
use crate::board::{Board, cells};

#[derive(Debug, Default)]
pub struct Amazons;

/// The cells that a queen sees from a cell, over the `open` ones.
fn sight(steps: &[Step; 8], from: u32, open: u128) -> u128 {
    let mut seen = 0;
    for step in steps {
        let mut tip = step.take(1 << from) & open;
        while tip != 0 {
            seen |= tip;
            tip = step.take(tip) & open;
        }
    }
    seen
}

/// Visits each amazon's cell, each cell where it can stop, and the cells that it can shoot at from there.
fn journeys(board: &Board, player: Player, mut visit: impl FnMut(u32, u32, u128)) {
    let (steps, empty) = (Step::with_diagonals(board.grid), board.with_code(EMPTY));
    for from in cells(board.with_code(piece(player))) {
        for to in cells(sight(&steps, from, empty)) {
            visit(from, to, sight(&steps, to, empty | 1 << from));
        }
    }
}

impl Rules for Amazons {
    const NAME: &str = "amazons";
    const WITH_PIECES: Option<&str> = Some("x.../..../...o");

    fn moves(_: &Space, board: &Board, player: Player, mut visit: impl FnMut(&[u32], Board)) {
        journeys(board, player, |from, to, targets| {
            let mut moved = *board;
            moved.toggle(1 << from | 1 << to, EMPTY ^ piece(player));
            for arrow in cells(targets) {
                let mut option = moved;
                option.toggle(1 << arrow, EMPTY);
                visit(&[from, to, arrow], option);
            }
        });
    }

    fn mobility(_: &Space, board: &Board, player: Player) -> u32 {
        let mut count = 0;
        journeys(board, player, |_, _, targets| count += targets.count_ones());
        count
    }

    fn split(_: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let (steps, live, empty) = (Step::with_diagonals(board.grid), board.live(), board.with_code(EMPTY));
        let around = |set| steps.iter().fold(0, |around, step| around | step.take(set)) & live;
        components(around(empty) & !empty, around).for_each(|room| visit(board, room));
    }

    fn entropy(_: &Space, board: &Board) -> f32 {
        // Each empty cell may be shot, and each amazon may stand anywhere.
        let (live, empty) = (board.live().count_ones() as f32, board.with_code(EMPTY).count_ones() as f32);
        1.5 * (empty + (live - empty) * live.log2())
    }
}
