//! Which places of a connection game lie next to which, and the paths among them.

use super::set::Set;
use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::symbols::Symbols;

pub trait Neighbours<S> {
    /// The cells next to some of these. Being neighbours is symmetric.
    fn of(&self, web: &Web<S>, cells: S) -> S;
}

/// What tells one connection game from another.
pub trait Layout: Neighbours<u128> + Send + Sync + 'static {
    /// For each player, the cells along her two sides.
    fn sides(&self, board: &Board) -> [[u128; 2]; 2];

    fn opening(&self, summand: &[&str], symbols: &Symbols) -> Checked<Option<Board>>;

    fn cell_name(&self, board: &Board, cell: u32) -> String;

    fn describe(&self) -> Description;

    fn describe_board(&self, board: &Board, description: &mut Description);
}

/// Some cells, and some of one player's two sides (a bit each).
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Places<S> {
    pub cells: S,
    pub sides: u8,
}

impl<S: Set> Places<S> {
    pub const SIDES: [Self; 2] = [Places { cells: S::NONE, sides: 1 }, Places { cells: S::NONE, sides: 2 }];
    pub const BOTH_SIDES: Self = Places { cells: S::NONE, sides: 3 };

    pub fn of(cells: S) -> Self {
        Places { cells, sides: 0 }
    }

    pub fn and(self, other: Self) -> Self {
        Places { cells: self.cells | other.cells, sides: self.sides | other.sides }
    }

    pub fn holds(self, other: Self) -> bool {
        self.and(other) == self
    }
}

/// The geometry of one board.
#[derive(Clone, Copy)]
pub struct Web<'a, S> {
    pub neighbours: &'a dyn Neighbours<S>,
    pub all: S,
    pub width: u32,
    pub sides: [[S; 2]; 2],
}

impl<'a> Web<'a, u128> {
    pub fn new(layout: &'a dyn Layout, board: &Board) -> Self {
        Web { neighbours: layout, all: board.all(), width: board.width(), sides: layout.sides(board) }
    }
}

impl<S: Set> Web<'_, S> {
    pub fn cell(&self, number: usize) -> Checked<S> {
        ensure!(number < self.all.count() as usize, "the board has no cell {number}");
        Ok(S::of(number as u32))
    }

    /// The two sides are numbered after the cells.
    pub fn place(&self, number: usize) -> Checked<Places<S>> {
        match number.checked_sub(self.all.count() as usize) {
            Some(side @ 0..2) => Ok(Places::SIDES[side]),
            _ => self.cell(number).map(Places::of),
        }
    }

    /// What lies next to some of these places.
    #[inline]
    pub fn near(&self, player: Player, from: Places<S>) -> Places<S> {
        let mut near = Places::of(self.neighbours.of(self, from.cells));
        for (side, &along) in self.sides[player as usize].iter().enumerate() {
            if from.sides >> side & 1 == 1 {
                near.cells = near.cells | along;
            }
            if from.cells.meets(along) {
                near.sides |= 1 << side;
            }
        }
        near
    }

    /// The start, and every place to which a path leads from it whose inner places are sides or cells of `own`.
    pub fn joined(&self, player: Player, start: Places<S>, own: S) -> Places<S> {
        let mut joined = start;
        let mut new = start;
        while new != Places::default() {
            let near = self.near(player, new);
            new = Places { cells: near.cells & own & !joined.cells, sides: near.sides & !joined.sides };
            joined = joined.and(near);
        }
        joined
    }

    pub fn has_route(&self, cells: S) -> bool {
        self.joined(Player::Left, Places::SIDES[0], cells).holds(Places::SIDES[1])
    }

    /// Whether either player has won, given the cells of each.
    pub fn is_decided(&self, [left, right]: [S; 2]) -> bool {
        self.has_route(left) || !self.has_route(self.all & !right)
    }
}
