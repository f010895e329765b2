//! **Hackenbush.** The cells are the edges of a graph: blue (`x`), red (`o`) or green (`.`). Left cuts a blue or
//! green edge, and Right a red or green one. Every edge that is no longer connected to the ground falls.
//!
//! A shortest path from an edge to the ground meets the ground only at its end. So whether an edge stands
//! depends only on its class of edges that meet above the ground, and the classes are summands.

use super::field::{Field, classes, reach};
use super::graph::Cells;
use super::{EMPTY, Moves, PIECE, Rules};
use crate::kernel::Player;
use crate::kernel::board::{Board, bits};

pub(super) const RULES: Rules =
    Rules { name: "hackenbush", symbols: ".xo", cells: Some(Cells::Edges), moves, split };

fn standing(field: &Field, edges: u128) -> u128 {
    reach(field.graph.map_or(0, |graph| graph.ground), edges, |set| field.near(set))
}

/// In order of the edge.
fn moves(field: Field, player: Player) -> Moves {
    let edges = standing(&field, field.board.live());
    let cut =
        move |edge: u32| ([Some(edge), None, None], field.board.only(standing(&field, edges ^ 1 << edge)));
    Box::new(
        bits(edges & (field.board.holding(EMPTY) | field.board.holding(PIECE[player as usize]))).map(cut),
    )
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.near(set))
}
