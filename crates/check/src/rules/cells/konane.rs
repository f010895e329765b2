//! **Konane.** A player's stone jumps over an opposing stone next to it, along a row or a column, into the
//! empty cell beyond, and removes that stone. It may jump again in the same direction, or stop.
//!
//! Walls never change, and a move touches an unbroken line of live cells. So each move lies within one
//! connected class of live cells, and the classes are summands.

use super::field::{Field, classes};
use super::game::{self, Declared, Moves, Symmetries};
use super::graph::{EMPTY, PIECE};
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::rules::Kind;
use crate::rules::definition::Definition;

const DECLARED: Declared = Declared {
    symbols: ".xo",
    cells: None,
    moves,
    split,
    symmetries: Symmetries { of_place: true, of_colour: true },
};

pub fn define(line: &mut Definition) -> Checked<Kind> {
    game::define(line, &DECLARED)
}

/// In order of the stone, then up, down, left and right, then from the shortest.
fn moves(field: Field, player: Player) -> Moves {
    let own = PIECE[player as usize];
    let other = PIECE[player.opponent() as usize];
    Box::new(bits(field.board.holding(own)).flat_map(move |from| {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().flat_map(move |direction| {
            let mut ray = field.ray(from, direction);
            let mut vacated = 1 << from;
            let jump = move || {
                let over = ray.next().filter(|&cell| field.board.code(cell) == other)?;
                let to = ray.next().filter(|&cell| field.board.code(cell) == EMPTY)?;
                vacated |= 1 << over;
                Some(([Some(from), Some(to), None], field.with([(vacated, EMPTY), (1 << to, own)])))
            };
            std::iter::from_fn(jump).fuse()
        })
    }))
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.near(set))
}
