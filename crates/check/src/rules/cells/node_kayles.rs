//! **Node Kayles.** Either player takes a vertex away, together with its neighbours.
//!
//! A move stays within one connected class, so the classes are summands.

use super::field::{Field, classes};
use super::game::{self, Declared, Moves, Symmetries};
use super::graph::Cells;
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::rules::Kind;
use crate::rules::definition::Definition;

const DECLARED: Declared = Declared {
    symbols: ".",
    cells: Some(Cells::Vertices),
    moves,
    split,
    symmetries: Symmetries { of_place: true, of_colour: true },
};

pub fn define(line: &mut Definition) -> Checked<Kind> {
    game::define(line, &DECLARED)
}

/// In order of the vertex.
fn moves(field: Field, _: Player) -> Moves {
    let take =
        move |cell: u32| ([Some(cell), None, None], field.board.only(!(1 << cell | field.near(1 << cell))));
    Box::new(bits(field.board.live()).map(take))
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.near(set))
}
