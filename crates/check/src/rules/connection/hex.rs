//! **Hex** is the connection game on a grid in which a cell's neighbours are the two beside it, the one above and the
//! next, and the one below and the one before that. Left's sides are the top and the bottom row, and Right's the first
//! and the last column.

use super::game::ConnectionGame;
use super::web::{Layout, Web};
use crate::error::Checked;
use crate::meaning::board::{Board, back, forward};
use crate::meaning::description::Description;
use crate::meaning::rules::Kind;
use crate::meaning::symbols::Symbols;
use crate::rules::definition::Definition;

struct Hex;

pub fn define(line: &mut Definition) -> Checked<Kind> {
    line.expect_no_rest()?;
    Ok(ConnectionGame::on(Hex))
}

impl Layout for Hex {
    fn sides(&self, board: &Board) -> [[u128; 2]; 2] {
        let width = board.width();
        let top = board.corner(1, width);
        let first = board.corner(board.rows.into(), 1);
        [[top, top << (board.cells() - width)], [first, first << (width - 1)]]
    }

    fn neighbours(&self, web: &Web, cells: u128) -> u128 {
        let [first, last] = web.sides[1];
        let left = (cells & !first) >> 1;
        let right = (cells & !last) << 1;
        left | right | back(cells | right, web.width) | forward(cells | left, web.width) & web.all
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
