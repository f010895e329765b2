//! **Node Kayles.** Either player takes a vertex away, together with its neighbours.
//!
//! A move stays within one connected class, so the classes are summands.

use super::field::{Field, classes};
use super::graph::Cells;
use super::{Moves, Rules};
use crate::kernel::Player;
use crate::kernel::board::{Board, bits};

pub(super) const RULES: Rules =
    Rules { name: "node-kayles", symbols: ".", cells: Some(Cells::Vertices), moves, split };

/// In order of the vertex.
fn moves(field: Field, _: Player) -> Moves {
    let take =
        move |cell: u32| ([Some(cell), None, None], field.board.only(!(1 << cell | field.near(1 << cell))));
    Box::new(bits(field.board.live()).map(take))
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.near(set))
}
