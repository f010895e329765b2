//! A board together with its geometry: a grid, or a graph whose vertices or edges are the cells.

use super::graph::Graph;
use crate::meaning::board::{Board, back, forward};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub board: Board,
    pub graph: Option<&'a Graph>,
}

impl Field<'_> {
    /// The cells left or right of some cell of `set`, in a grid.
    pub fn beside(&self, set: u128) -> u128 {
        let inner = self.board.all() & !self.board.corner(self.board.rows.into(), 1);
        set << 1 & inner | (set & inner) >> 1
    }

    /// The cells above or below some cell of `set`, in a grid.
    pub fn above_or_below(&self, set: u128) -> u128 {
        forward(set, self.board.width()) & self.board.all() | back(set, self.board.width())
    }

    /// The neighbours of the cells of `set`.
    pub fn near(&self, set: u128) -> u128 {
        match self.graph {
            Some(graph) => graph.near(set),
            None => self.beside(set) | self.above_or_below(set),
        }
    }

    /// The cells of a grid in a straight line from `cell`, without it.
    pub fn ray(&self, cell: u32, (down, right): (i32, i32)) -> impl Iterator<Item = u32> + Clone + use<> {
        let rows = i32::from(self.board.rows);
        let cols = i32::from(self.board.cols);
        let cell = cell as i32;
        (1..)
            .map(move |steps| (cell / cols + steps * down, cell % cols + steps * right))
            .take_while(move |(row, col)| (0..rows).contains(row) && (0..cols).contains(col))
            .map(move |(row, col)| (row * cols + col) as u32)
    }

    /// The board with each set of cells given its code, in turn.
    pub fn with<const N: usize>(&self, changes: [(u128, u8); N]) -> Board {
        let mut board = self.board;
        for (cells, code) in changes {
            board.put(cells, code);
        }
        board
    }
}

/// All that `seeds` reach within `cells`, where `joined` gives the cells joined to those of a set.
pub fn reach(seeds: u128, cells: u128, joined: impl Fn(u128) -> u128) -> u128 {
    let mut reached = 0;
    let mut new = seeds & cells;
    while new != 0 {
        reached |= new;
        new = joined(new) & cells & !reached;
    }
    reached
}

/// The connected classes of the live cells, each alone on the board. `joined` must be symmetric.
pub fn classes(board: Board, joined: impl Fn(u128) -> u128) -> Vec<Board> {
    let mut rest = board.live();
    let mut classes = Vec::new();
    while rest != 0 {
        let class = reach(rest & rest.wrapping_neg(), rest, &joined);
        classes.push(board.only(class));
        rest &= !class;
    }
    classes
}
