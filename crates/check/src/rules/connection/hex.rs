//! **Hex** is the connection game on a grid in which a cell's neighbours are the two beside it, the one above and the
//! next, and the one below and the one before that. Left's sides are the top and the bottom row, and Right's the first
//! and the last column.

use super::set::Set;
use super::web::{Layout, Neighbours, Web};
use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::description::Description;
use crate::meaning::symbols::Symbols;

pub struct Hex;

impl<S: Set> Neighbours<S> for Hex {
    fn of(&self, web: &Web<S>, cells: S) -> S {
        let [first, last] = web.sides[1];
        let left = (cells & !first).back(1);
        let right = (cells & !last).forward(1);
        left | right | (cells | right).back(web.width) | (cells | left).forward(web.width) & web.all
    }
}

impl Layout for Hex {
    fn sides(&self, board: &Board) -> [[u128; 2]; 2] {
        let width = board.width();
        let top = board.corner(1, width);
        let first = board.corner(board.rows.into(), 1);
        [[top, top << (board.cells() - width)], [first, first << (width - 1)]]
    }

    fn opening(&self, summand: &[&str], symbols: &Symbols) -> Checked<Option<Board>> {
        let ["hex", text] = *summand else { return Ok(None) };
        symbols.opening(text, b"..").map(Some)
    }

    fn cell_name(&self, board: &Board, cell: u32) -> String {
        board.cell_name(cell)
    }

    fn describe(&self) -> Description {
        Description::of("hex")
    }

    fn describe_board(&self, board: &Board, description: &mut Description) {
        board.describe(description);
    }
}
