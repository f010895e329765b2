//! Which places of a connection game lie next to which, and the paths among them.

use crate::error::Checked;
use crate::meaning::board::Board;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::symbols::Symbols;

/// What tells one connection game from another.
pub trait Layout: Send + Sync + 'static {
    /// For each player, the cells along her two sides.
    fn sides(&self, board: &Board) -> [[u128; 2]; 2];

    /// The cells next to some of these. Being neighbours is symmetric.
    fn neighbours(&self, web: &Web, cells: u128) -> u128;

    fn opening(&self, summand: &[&str], symbols: &Symbols) -> Checked<Option<Board>>;

    fn cell_name(&self, board: &Board, cell: u32) -> String;

    fn describe(&self) -> Description;

    fn describe_board(&self, board: &Board, description: &mut Description);
}

/// Some cells, and some of one player's two sides (a bit each).
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Places {
    pub cells: u128,
    pub sides: u8,
}

impl Places {
    pub const SIDES: [Places; 2] = [Places { cells: 0, sides: 1 }, Places { cells: 0, sides: 2 }];
    pub const BOTH_SIDES: Places = Places { cells: 0, sides: 3 };

    pub fn of(cells: u128) -> Places {
        Places { cells, sides: 0 }
    }

    pub fn and(self, other: Places) -> Places {
        Places { cells: self.cells | other.cells, sides: self.sides | other.sides }
    }

    pub fn holds(self, other: Places) -> bool {
        self.and(other) == self
    }
}

/// The geometry of one board.
#[derive(Clone, Copy)]
pub struct Web<'a> {
    layout: &'a dyn Layout,
    pub all: u128,
    pub width: u32,
    pub sides: [[u128; 2]; 2],
}

impl<'a> Web<'a> {
    pub fn new(layout: &'a dyn Layout, board: &Board) -> Web<'a> {
        Web { layout, all: board.all(), width: board.width(), sides: layout.sides(board) }
    }

    pub fn cell(&self, number: usize) -> Checked<u128> {
        ensure!(number < self.all.count_ones() as usize, "the board has no cell {number}");
        Ok(1 << number)
    }

    /// The two sides are numbered after the cells.
    pub fn place(&self, number: usize) -> Checked<Places> {
        match number.checked_sub(self.all.count_ones() as usize) {
            Some(side @ 0..2) => Ok(Places::SIDES[side]),
            _ => self.cell(number).map(Places::of),
        }
    }

    /// What lies next to some of these places.
    #[inline]
    pub fn near(&self, player: Player, from: Places) -> Places {
        let mut near = Places::of(self.layout.neighbours(self, from.cells));
        for (side, &along) in self.sides[player as usize].iter().enumerate() {
            if from.sides >> side & 1 == 1 {
                near.cells |= along;
            }
            if from.cells & along != 0 {
                near.sides |= 1 << side;
            }
        }
        near
    }

    /// The start, and every place to which a path leads from it whose inner places are sides or cells of `own`.
    pub fn joined(&self, player: Player, start: Places, own: u128) -> Places {
        let mut joined = start;
        let mut new = start;
        while new != Places::default() {
            let near = self.near(player, new);
            new = Places { cells: near.cells & own & !joined.cells, sides: near.sides & !joined.sides };
            joined = joined.and(near);
        }
        joined
    }

    pub fn has_route(&self, cells: u128) -> bool {
        self.joined(Player::Left, Places::SIDES[0], cells).holds(Places::SIDES[1])
    }
}
