//! **Snort** and **Col.** A player gives her colour to an empty vertex. In Snort no neighbour of it may have
//! the other colour; in Col none may have her own. A vertex `l` is open to Left only, and `r` to Right only.
//!
//! A coloured vertex never changes, and only closes its neighbours to one player. So the game is the same with
//! those neighbours tinted, and with the coloured and the fully closed vertices gone. An edge then matters only
//! if a move at one end would close the other to a player to whom it is open. No vertex ever opens again, so the
//! classes that such edges join are summands.

use super::field::{Field, classes};
use super::game::{self, Declared, Moves, Symmetries};
use super::graph::{Cells, EMPTY, PIECE, TINT};
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::rules::Kind;
use crate::rules::definition::Definition;

const SNORT: Declared = declared::<1>();
const COL: Declared = declared::<0>();

/// The colour of player `p` closes its neighbours to player `p ^ RIVAL`.
const fn declared<const RIVAL: usize>() -> Declared {
    Declared {
        symbols: ".xolr",
        cells: Some(Cells::Vertices),
        moves: moves::<RIVAL>,
        split: split::<RIVAL>,
        symmetries: Symmetries { of_place: true, of_colour: true },
    }
}

pub fn define_snort(line: &mut Definition) -> Checked<Kind> {
    game::define(line, &SNORT)
}

pub fn define_col(line: &mut Definition) -> Checked<Kind> {
    game::define(line, &COL)
}

fn open_to<const RIVAL: usize>(field: &Field, player: usize) -> u128 {
    let holding = |code| field.board.holding(code);
    (holding(EMPTY) | holding(TINT[player])) & !field.near(holding(PIECE[player ^ RIVAL]))
}

/// In order of the vertex.
fn moves<const RIVAL: usize>(field: Field, player: Player) -> Moves {
    let play = move |cell: u32| ([Some(cell), None, None], field.with([(1 << cell, PIECE[player as usize])]));
    Box::new(bits(open_to::<RIVAL>(&field, player as usize)).map(play))
}

fn split<const RIVAL: usize>(field: Field) -> Vec<Board> {
    let open = [0, 1].map(|player| open_to::<RIVAL>(&field, player));
    let tinted = field.with([(!0, 0), (open[0], TINT[0]), (open[1], TINT[1]), (open[0] & open[1], EMPTY)]);
    classes(tinted, |set| {
        field.near(set & open[0]) & open[RIVAL] | field.near(set & open[1]) & open[1 ^ RIVAL]
    })
}
