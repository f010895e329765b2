//! **The point game** is the connection game on a graph. Left's sides are two vertices, the *ends*, which are hers
//! from the start. Right has no sides.

use super::game::{ConnectionGame, SYMBOLS};
use super::web::{Layout, Neighbours, Web};
use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::description::Description;
use crate::meaning::rules::Kind;
use crate::meaning::symbols::Symbols;
use crate::rules::cells::graph::{Cells, EMPTY, Graph, PIECE};
use crate::rules::definition::Definition;
use crate::text::excerpt;

#[derive(PartialEq)]
struct Point {
    graph: Graph,
    ends: [u128; 2],
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    let (point, _) = read(&line.rest.splitn(5, ' ').collect::<Vec<_>>())?;
    Ok(ConnectionGame::on(point))
}

/// Reads `GRAPH` or `GRAPH between S T`.
fn read(words: &[&str]) -> Checked<(Point, Board)> {
    let (text, names) = match *words {
        [text] => (text, ["A", "B"]),
        [text, "between", one, other] if one != other => (text, [one, other]),
        _ => reject!("a point game is a graph, and perhaps `between` and two different vertices"),
    };
    let text = text.replace(":claimed", ":blue").replace(":deleted", ":red");
    let (graph, mut board) = Graph::read(&text, Cells::Vertices, SYMBOLS)?;
    let mut ends = [0; 2];
    for (end, name) in ends.iter_mut().zip(names) {
        let cell = (0..board.cells()).find(|&cell| graph.name(cell) == name);
        let cell = cell.filter(|&cell| [EMPTY, PIECE[0]].contains(&board.code(cell)));
        *end = 1 << cell.ok_or_else(|| format!("the end {} is missing or deleted", excerpt(name)))?;
        board.put(*end, PIECE[0]);
    }
    Ok((Point { graph, ends }, board))
}

impl Neighbours<u128> for Point {
    fn of(&self, _: &Web<u128>, cells: u128) -> u128 {
        self.graph.near(cells)
    }
}

impl Layout for Point {
    fn sides(&self, _: &Board) -> [[u128; 2]; 2] {
        [self.ends, [0; 2]]
    }

    fn opening(&self, summand: &[&str], _: &Symbols) -> Checked<Option<Board>> {
        let ["point", words @ ..] = summand else { return Ok(None) };
        let (point, board) = read(words)?;
        Ok((point == *self).then_some(board))
    }

    fn cell_name(&self, _: &Board, cell: u32) -> String {
        self.graph.name(cell)
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("point");
        self.graph.describe(&mut description);
        description.set(bits(self.ends[0] | self.ends[1]).map(|cell| self.graph.name(cell)));
        description
    }

    fn describe_board(&self, board: &Board, description: &mut Description) {
        self.graph.describe_board(board, description);
    }
}
