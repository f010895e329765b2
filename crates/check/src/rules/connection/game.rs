//! **A connection game.** A player makes an empty cell her own. Left has won once her cells hold a *route*, a path
//! from one of her two sides to the other, and Right once every route has a cell of his. Play stops then, whoever is
//! to move. A full board is won by exactly one of them, so until then there is a move.
//!
//! These are no last-move games and do not add, so a board is never split or recoloured.

use super::web::{Layout, Web};
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::regions::RegionCache;
use crate::meaning::rules::{BoardRules, End, Kind, Promises, Rules};
use crate::meaning::symbols::Symbols;
use crate::rules::cells::graph::{EMPTY, PIECE};

pub const SYMBOLS: &str = ".xo";

pub struct ConnectionGame {
    layout: Box<dyn Layout>,
    symbols: Symbols,
}

impl ConnectionGame {
    pub fn on(layout: impl Layout) -> Kind {
        Kind::Boards(Box::new(ConnectionGame { layout: Box::new(layout), symbols: Symbols::of(SYMBOLS) }))
    }

    pub fn web(&self, board: &Board) -> Web<'_, u128> {
        Web::new(&*self.layout, board)
    }

    /// The cells on which either player may move, in order.
    fn moves(&self, board: &Board) -> impl Iterator<Item = u32> + use<> {
        let is_over = self.web(board).is_decided(PIECE.map(|code| board.holding(code)));
        bits(if is_over { 0 } else { board.holding(EMPTY) })
    }
}

impl Rules for ConnectionGame {
    fn promises(&self) -> Promises {
        Promises { has_goal: true, end: End::Certain, impartial: false }
    }

    fn describe(&self) -> Description {
        self.layout.describe()
    }
}

impl BoardRules for ConnectionGame {
    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn opening(&self, summand: &[&str]) -> Checked<Option<Board>> {
        self.layout.opening(summand, &self.symbols)
    }

    fn options(&self, board: &Board, player: Player, into: &mut Vec<Board>) {
        for cell in self.moves(board) {
            into.push_mut(*board).put(1 << cell, PIECE[player as usize]);
        }
    }

    fn play(&self, board: &mut Board, player: Player, index: usize) -> bool {
        let Some(cell) = self.moves(board).nth(index) else { return false };
        board.put(1 << cell, PIECE[player as usize]);
        true
    }

    fn move_name(&self, board: &Board, _: Player, index: usize) -> String {
        self.moves(board).nth(index).map(|cell| self.layout.cell_name(board, cell)).unwrap_or_default()
    }

    fn regions(&self, board: &Board, _: (&mut RegionCache, usize), visit: &mut dyn FnMut(&Board, i8)) {
        visit(board, 1);
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        Some(board.holding(EMPTY).count_ones().into())
    }

    fn describe_board(&self, board: &Board, description: &mut Description) {
        self.layout.describe_board(board, description);
    }
}
