//! **The point game** and **Hex.** A player makes an empty cell her own. Left has won once her cells hold a
//! *route*, a path from one of her two sides to the other, and Right once every route has a cell of his. Play
//! stops then, whoever is to move. A full board is won by exactly one of them.
//!
//! On a graph Left's sides are two vertices, which are hers from the start. On a Hex board they are the top and the
//! bottom row, and a cell's neighbours are the two beside it, the one above and the next, and the one below and
//! the one before that. These are no last-move games and do not add, so a board is never split or recoloured.

use super::graph::{Cells, Graph};
use super::{EMPTY, PIECE};
use crate::Checked;
use crate::kernel::board::{Board, back, bits, forward};
use crate::kernel::ruleset::{Kind, Ruleset};
use crate::kernel::{Player, names::cell_name, symbols::Symbols};
use crate::syntax::excerpt;

#[derive(Clone, Debug)]
pub struct PointGame {
    /// The graph and its two ends, unless this is Hex.
    graph: Option<(Graph, [u128; 2])>,
    pub symbols: Symbols,
}

/// Reads `GRAPH` or `GRAPH between S T`.
fn read(words: &[&str]) -> Checked<((Graph, [u128; 2]), Board)> {
    let (text, names) = match *words {
        [text] => (text, ["A", "B"]),
        [text, "between", one, other] if one != other => (text, [one, other]),
        _ => return Err("a point game is a graph, and perhaps `between` and two different vertices".into()),
    };
    let text = text.replace(":claimed", ":blue").replace(":deleted", ":red");
    let (graph, mut board) = Graph::read(&text, Cells::Vertices)?;
    let mut ends = [0; 2];
    for (end, name) in ends.iter_mut().zip(names) {
        let cell = (0..board.cells()).find(|&cell| graph.name(cell) == name);
        let cell = cell.filter(|&cell| [EMPTY, PIECE[0]].contains(&board.code(cell)));
        *end = 1 << cell.ok_or_else(|| format!("the end {} is missing or deleted", excerpt(name)))?;
        board.put(*end, PIECE[0]);
    }
    Ok(((graph, ends), board))
}

/// Ruleset number `number` of the head, if its line is `ruleset hex` or `ruleset point ...`.
pub fn define(line: &str, number: usize) -> Checked<Option<Ruleset>> {
    let (name, graph) = match line.split(' ').collect::<Vec<_>>()[..] {
        ["hex"] => ("hex".into(), None),
        ["point", ref words @ ..] => (format!("point#{number}"), Some(read(words)?.0)),
        _ => return Ok(None),
    };
    let symbols = Symbols { live: ".xo".into(), walls: Vec::new() };
    Ok(Some(Ruleset { name, text: String::new(), kind: Kind::Point(PointGame { graph, symbols }) }))
}

/// The ruleset and the board of what follows `point` in the `position` line.
pub fn opening(rulesets: &[Ruleset], words: &[&str]) -> Checked<(usize, Board)> {
    let (graph, board) = read(words)?;
    let same =
        |rules: &Ruleset| matches!(&rules.kind, Kind::Point(game) if game.graph.as_ref() == Some(&graph));
    Ok((rulesets.iter().position(same).ok_or("the head defines no point game on this graph")?, board))
}

impl PointGame {
    pub fn web(&self, board: &Board) -> Web<'_> {
        let (all, width) = (board.all(), board.width());
        let (top, left) = (board.corner(1, width), board.corner(board.rows.into(), 1));
        let sides = match &self.graph {
            Some((_, ends)) => [*ends, [0; 2]],
            None => [[top, top << (board.cells() - width)], [left, left << (width - 1)]],
        };
        Web { graph: self.graph.as_ref().map(|(graph, _)| graph), all, width, sides }
    }

    /// The cells on which either player may move, in order.
    pub fn moves(&self, board: &Board) -> impl Iterator<Item = u32> + use<> {
        bits(if self.is_decided(board) { 0 } else { board.holding(EMPTY) })
    }

    pub fn options(&self, board: Board, player: Player) -> impl Iterator<Item = Board> {
        self.moves(&board).map(move |cell| {
            let mut option = board;
            option.put(1 << cell, PIECE[player as usize]);
            option
        })
    }

    pub fn is_decided(&self, board: &Board) -> bool {
        let (web, [left, right]) = (self.web(board), PIECE.map(|code| board.holding(code)));
        web.has_route(left) || !web.has_route(web.all & !right)
    }

    pub fn move_name(&self, board: &Board, index: usize) -> String {
        let name =
            |cell| self.graph.as_ref().map_or_else(|| cell_name(board, cell), |(graph, _)| graph.name(cell));
        self.moves(board).nth(index).map(name).unwrap_or_default()
    }
}

/// Some cells, and some of one player's two sides (a bit each).
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Places {
    pub cells: u128,
    pub sides: u8,
}

impl Places {
    pub const SIDES: [Places; 2] = [Places { cells: 0, sides: 1 }, Places { cells: 0, sides: 2 }];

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
    graph: Option<&'a Graph>,
    pub all: u128,
    pub width: u32,
    /// For each player, the cells along her two sides. Right's are the first and last column of a Hex board.
    sides: [[u128; 2]; 2],
}

impl Web<'_> {
    pub fn is_hex(&self) -> bool {
        self.graph.is_none()
    }

    /// What lies next to some of these places.
    pub fn near(&self, player: Player, from: Places) -> Places {
        let mut near = Places::default();
        near.cells = match self.graph {
            Some(graph) => bits(from.cells).fold(0, |near, cell| near | graph.neighbours[cell as usize]),
            None => {
                let [first, last] = self.sides[1];
                let (left, right) = ((from.cells & !first) >> 1, (from.cells & !last) << 1);
                left | right
                    | back(from.cells | right, self.width)
                    | forward(from.cells | left, self.width) & self.all
            }
        };
        for (side, along) in self.sides[player as usize].into_iter().enumerate() {
            near.cells |= if from.sides >> side & 1 == 1 { along } else { 0 };
            near.sides |= u8::from(from.cells & along != 0) << side;
        }
        near
    }

    /// The start, and every place to which a path leads from it whose inner places are sides or cells of `own`.
    pub fn joined(&self, player: Player, start: Places, own: u128) -> Places {
        let (mut joined, mut new) = (start, start);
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
