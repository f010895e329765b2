//! **Hackenbush.** The cells are the edges of a graph: blue (`x`), red (`o`) or green (`.`). Left cuts a blue or
//! green edge, and Right a red or green one. Every edge that is no longer connected to the ground falls.
//!
//! A shortest path from an edge to the ground meets the ground only at its end. So whether an edge stands
//! depends only on its class of edges that meet above the ground, and the classes are summands.

use super::field::{Field, classes, reach};
use super::game::{self, Declared, Moves, Symmetries};
use super::graph::{Cells, EMPTY, PIECE};
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::rules::Kind;
use crate::rules::definition::Definition;

const DECLARED: Declared = Declared {
    symbols: ".xo",
    cells: Some(Cells::Edges),
    moves,
    split,
    symmetries: Symmetries { of_place: true, of_colour: true },
};

pub fn define(line: &mut Definition) -> Checked<Kind> {
    game::define(line, &DECLARED)
}

fn standing(field: &Field, edges: u128) -> u128 {
    reach(field.graph.map_or(0, |graph| graph.ground), edges, |set| field.near(set))
}

/// In order of the edge.
fn moves(field: Field, player: Player) -> Moves {
    let edges = standing(&field, field.board.live());
    let cut =
        move |edge: u32| ([Some(edge), None, None], field.board.only(standing(&field, edges ^ 1 << edge)));
    let own = field.board.holding(EMPTY) | field.board.holding(PIECE[player as usize]);
    Box::new(bits(edges & own).map(cut))
}

fn split(field: Field) -> Vec<Board> {
    classes(field.board, |set| field.near(set))
}
