//! **Amazons.** A player moves one of her amazons like a chess queen, over empty cells. From there it shoots
//! an arrow in the same way, and the cell where the arrow lands becomes a wall.
//!
//! Walls never change, and amazons and arrows go from a cell to one of the eight around it. So each move lies
//! within one class of live cells that are joined in that way, and the classes are summands.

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

const DIRECTIONS: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// In order of the amazon, then of where it stops, then of the arrow.
fn moves(field: Field, player: Player) -> Moves {
    let empty = field.board.holding(EMPTY);
    let own = PIECE[player as usize];
    let sight = move |from: u32, open: u128| {
        let line = |direction| field.ray(from, direction).take_while(move |cell| open >> cell & 1 == 1);
        bits(DIRECTIONS.into_iter().flat_map(line).fold(0, |set, cell| set | 1 << cell))
    };
    Box::new(bits(field.board.holding(own)).flat_map(move |from| {
        sight(from, empty).flat_map(move |to| {
            sight(to, empty | 1 << from).map(move |arrow| {
                let after = field.with([(1 << from, EMPTY), (1 << to, own), (1 << arrow, 0)]);
                ([from, to, arrow].map(Some), after)
            })
        })
    }))
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.beside(set) | field.above_or_below(set | field.beside(set)))
}
