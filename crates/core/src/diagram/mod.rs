//! What a position looks like, as data. The terminal, SVG, TikZ, DOT and the page are all drawn from it.

mod chart;
mod gesture;
mod layout;
mod network;

use std::borrow::Cow;
use std::ops::Range;

use num_bigint::BigUint;

use crate::base::Player;
use crate::state::Grid;
pub use chart::{Chart, Colour, Look, Plane, Point};
pub use gesture::{Gesture, Motion};
pub use layout::{GROUND, Layout};
pub use network::Network;

/// A larger heap is shown by its size alone.
pub const MOST_COUNTERS: usize = 40;

/// What a position looks like. Its *spots* are the places that a [`Gesture`] can name, numbered from 0.
#[non_exhaustive]
pub enum Diagram<'a> {
    /// No picture: the position is shown as it is written.
    Words,
    /// Heaps, whose spots are their counters, heap by heap. A heap of more than 40 has none.
    Heaps(Vec<BigUint>),
    /// A board of squares, whose spots are its cells, row by row.
    Squares(Grid, Vec<Mark>),
    /// The same, with each row half a cell to the right of the last. For each player and each of the six directions
    /// there follow the cells whose edge that way is her border.
    Hexagons(Grid, Vec<Mark>, Box<[[Vec<u32>; 6]; 2]>),
    /// A small graph, with a mark on each vertex or else on each edge. Its spots are the vertices, and then the edges.
    Graph(Cow<'a, Layout>, Vec<Mark>),
    /// A graph of any size, with the same spots.
    Chart(Chart<'a>),
}

impl Diagram<'_> {
    /// Heaps of these sizes.
    pub fn heaps(sizes: impl IntoIterator<Item = u64>) -> Diagram<'static> {
        Diagram::Heaps(sizes.into_iter().map(BigUint::from).collect())
    }

    /// A board of squares with so many columns, from its symbols row by row: `.` is empty, `#` is a wall, and `x` and
    /// `o` are Left's and Right's stones. Unless they fill a rectangle of at most 128 cells, there is no picture.
    pub fn squares(columns: usize, symbols: impl IntoIterator<Item = char>) -> Diagram<'static> {
        let marks: Vec<Mark> = symbols.into_iter().map(Mark::of).collect();
        match Grid::new(marks.len() / columns.max(1), columns) {
            Some(grid) if grid.area() as usize == marks.len() => Diagram::Squares(grid, marks),
            _ => Diagram::Words,
        }
    }
}

/// What is on a cell, a vertex or an edge.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
    /// How text shows it.
    pub symbol: char,
    /// How a picture shows it.
    pub role: Role,
}

/// What a [`Mark`] stands for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    /// Nothing; on an edge, that either player may take it.
    Empty,
    /// A cell that is out of play.
    Wall,
    /// A player's stone or colour.
    Stone(Player),
    /// A piece that shows its symbol, and perhaps has an owner.
    Piece(Option<Player>),
    /// A cell on which only one player may play.
    OpenTo(Player),
}

impl Mark {
    /// The mark that a symbol usually is.
    pub fn of(symbol: char) -> Mark {
        let role = match symbol {
            '.' => Role::Empty,
            '#' | '_' => Role::Wall,
            'x' => Role::Stone(Player::Left),
            'o' => Role::Stone(Player::Right),
            _ => Role::Piece(None),
        };
        Mark { symbol, role }
    }
}

/// The size of a heap, if its counters are shown.
pub fn counters(size: &BigUint) -> Option<usize> {
    size.try_into().ok().filter(|&size| size <= MOST_COUNTERS)
}

/// The spots of each heap.
pub fn heap_spots(sizes: &[BigUint]) -> Vec<Range<usize>> {
    let mut spots = Vec::new();
    let mut start = 0;
    for size in sizes {
        let end = start + counters(size).unwrap_or(0);
        spots.push(start..end);
        start = end;
    }
    spots
}
