//! **NoGo.** A player puts a stone on an empty cell. A group is a connected set of stones of one colour, and
//! its liberties are the empty cells next to it. The new stone's group must have a liberty, and no opposing
//! group may lose its last.
//!
//! Join all neighbouring live cells, except two stones of opposite colours. Stones never move, so no new joins
//! arise. Whether a move is legal depends only on the groups next to its cell and on their liberties, which all
//! lie in the class of that cell. So the classes are summands.
//!
//! In a class that is one straight line, a run of stones of one colour has the same liberties, now and later,
//! as a single stone in its place.

use super::field::{Field, classes, reach};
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

/// In order of the cell.
fn moves(field: Field, player: Player) -> Moves {
    let empty = field.board.holding(EMPTY);
    let [own, other] = [player, player.opponent()].map(|side| field.board.holding(PIECE[side as usize]));
    let legal = move |&cell: &u32| {
        let new = 1 << cell;
        let near = |set| field.near(set);
        let breathing = |stones| reach(near(empty & !new), stones, near);
        breathing(own | new) & new != 0 && near(new) & other & !breathing(other) == 0
    };
    let play = move |cell: u32| ([Some(cell), None, None], field.with([(1 << cell, PIECE[player as usize])]));
    Box::new(bits(empty).filter(legal).map(play))
}

fn split(field: Field) -> Vec<Board> {
    let [left, right] = PIECE.map(|code| field.board.holding(code));
    let joined = |set: u128| field.near(set & !left) & !left | field.near(set & !right) & !right;
    classes(field.board, joined).iter().map(|class| shortened(class.cropped())).collect()
}

fn shortened(class: Board) -> Board {
    if class.rows > 1 && class.cols > 1 {
        return class;
    }
    let mut line = Board { rows: 1, cols: 0, planes: [0; 4] };
    for cell in 0..class.cells() {
        if cell == 0 || class.code(cell) == EMPTY || class.code(cell) != class.code(cell - 1) {
            line.put(1 << line.cols, class.code(cell));
            line.cols += 1;
        }
    }
    line
}
