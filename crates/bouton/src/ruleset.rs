//! What the rest of the library needs to know about a game that is played on a `Board`.

use std::fmt::Debug;

use crate::Player;
use crate::board::Board;
use crate::point::PointGame;

/// A graph on which a game is played.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The names of the vertices.
    pub vertices: Vec<String>,
    /// The two ends of each edge.
    pub edges: Vec<[usize; 2]>,
    /// Whether the cells of the board are the edges, rather than the vertices.
    pub on_edges: bool,
}

impl Layout {
    /// The name of a vertex, or of an edge by its ends. A second edge between them is `a-b#2`.
    pub fn cell_name(&self, cell: u32) -> String {
        let cell = cell as usize;
        if !self.on_edges {
            return self.vertices[cell].clone();
        }
        let [a, b] = self.edges[cell];
        let name = format!("{}-{}", self.vertices[a], self.vertices[b]);
        match self.edges[..cell].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count() {
            0 => name,
            earlier => format!("{name}#{}", earlier + 1),
        }
    }
}

/// Where a move lies.
pub struct Footprint {
    /// The cell that its name starts with.
    pub first: u32,
    /// All the cells that it reads or changes.
    pub cells: u128,
}

/// A region in its least orientation.
#[derive(Clone, Copy)]
pub struct Region {
    pub board: Board,
    /// The region as it lay is the negative of `board`.
    pub negated: bool,
    /// The region is its own negative.
    pub symmetric: bool,
}

/// The checker has its own definition of each ruleset. The two must agree on the order and the names of
/// moves, and the checker must know every equality that `regions` uses.
pub trait Ruleset: Debug + Send + Sync {
    /// The name in positions and proofs. A user's ruleset starts with `@`.
    fn name(&self) -> &str;

    /// What tells it from every other ruleset. A game on a graph is one ruleset for each graph.
    fn key(&self) -> &str {
        self.name()
    }

    /// The lines that define it in the head of a proof.
    fn definition(&self) -> String;

    /// How many planes of a board it uses.
    fn planes(&self) -> usize;

    /// How many codes a cell can hold.
    fn codes(&self) -> u8 {
        1 << self.planes()
    }

    /// Visits the board after each of the player's moves.
    fn options(&self, board: &Board, player: Player, visit: &mut dyn FnMut(Board));

    /// How many moves the player has.
    fn mobility(&self, board: &Board, player: Player) -> u32;

    /// The names of the player's moves, in the order of `options`.
    fn move_names(&self, board: &Board, player: Player) -> Vec<String>;

    /// Where each of the player's moves lies, in the order of `options`. A ruleset that lists its moves row by
    /// row need not say.
    fn footprints(&self, _board: &Board, _player: Player) -> Vec<Footprint> {
        Vec::new()
    }

    /// Whether the players have the same moves, on this board and on all that follow.
    fn is_impartial(&self, board: &Board) -> bool;

    /// Visits the summands of the board, leaving out those in which nobody can move.
    fn regions(&self, board: &Board, visit: &mut dyn FnMut(Region));

    /// In words, a map by which the second player can mirror every move within a region, if the checker's
    /// lemma `mirror` knows one.
    fn mirror(&self, _region: &Board) -> Option<String> {
        None
    }

    /// Whether the player wins moving second by the checker's lemma `copycat`, if that is about this game.
    fn copies(&self, _board: &Board, _player: Player) -> Option<bool> {
        None
    }

    /// Roughly the logarithm, base 2, of the number of positions that play can reach.
    fn entropy(&self, board: &Board) -> u32;

    /// A bound on the number of moves, if the proof's head shows that play ends on every board.
    fn longest_play(&self, board: &Board) -> Option<u64>;

    /// The symbol to draw in a cell.
    fn symbol(&self, board: &Board, cell: u32) -> char;

    /// The graph, if the cells are its vertices or edges. The board is then one row, and is
    /// not drawn as a grid.
    fn graph(&self) -> Option<&Layout> {
        None
    }

    /// The point game that this is, if it is one. It is won by a route, not by the last move, and stands alone.
    fn point_game(&self) -> Option<&PointGame> {
        None
    }

    /// The board as it is written in a position.
    fn spell(&self, board: &Board) -> String;
}
