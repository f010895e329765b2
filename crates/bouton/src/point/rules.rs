//! The point game and Hex as rulesets: reading them, and their moves.
//!
//! Play stops as soon as the game is decided, which leaves the loser to move and with no move.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;

use super::set::Set;
use super::web::{LEFT, RIGHT, Stones, Web};
use super::{EMPTY, PIECES};
use crate::board::{Board, Grid, cells};
use crate::error::{BadInput, Source, quoted};
use crate::games::Wiring;
use crate::graph::{self, Graph, Network};
use crate::ruleset::{Layout, Region, Ruleset};
use crate::{Player, rows};

const SYMBOLS: &[u8] = b"#.xo";

/// The marks of a point that each player has, as they are written and then as they may also be.
const MARKS: [&[&str]; 2] =
    [&["claimed", "short", "left", "blue", "x"], &["deleted", "cut", "right", "red", "o", "gone"]];

#[derive(Debug)]
pub struct PointGame {
    pub(super) web: Web<u128>,
    /// The graph and its ends, unless this is Hex.
    pub(super) graph: Option<(Wiring, [usize; 2])>,
    /// The graph as a chart draws it, with its number for each point.
    pub(super) network: Option<(Network, Vec<u32>)>,
    key: String,
}

pub fn stones(board: &Board) -> Stones<u128> {
    PIECES.map(|code| board.with_code(code))
}

type Read = Result<(Arc<dyn Ruleset>, Board), BadInput>;

pub fn read_hex(source: Source, text: &str) -> Read {
    let (grid, symbols) = rows::board(source, text, "hex", &SYMBOLS[1..])?;
    let code = |symbol| SYMBOLS.iter().position(|&known| known == symbol).unwrap_or(0) as u8;
    let board = Board::from_codes(
        grid,
        symbols.unwrap_or_else(|| vec![b'.'; grid.area() as usize]).into_iter().map(code),
    );
    let web = Web::hex(grid.rows() as usize, grid.cols() as usize);
    Ok((Arc::new(PointGame { web, graph: None, network: None, key: "hex".into() }), board))
}

/// Reads `GRAPH [between S T]`.
pub fn read_graph(source: Source, text: &str) -> Read {
    graph::between(source, text, |source, graph, ends| {
        let (wiring, grid) = Wiring::unmarked(source, graph, false)?;
        let board = marked(source, graph, ends, grid)?;
        let web = Web::graph(&wiring.neighbours, ends);
        let network = Some(Network::new(source, graph)?);
        let key = format!("point {}{}", wiring.spell(None), clause(&wiring.layout, ends));
        Ok((Arc::new(PointGame { web, graph: Some((wiring, ends)), network, key }) as _, board))
    })
}

fn clause(layout: &Layout, ends: [usize; 2]) -> String {
    match ends.map(|end| layout.vertices[end].as_str()) {
        ["A", "B"] => String::new(),
        [one, other] => format!(" between {one} {other}"),
    }
}

fn marked(source: Source, graph: &Graph, ends: [usize; 2], grid: Grid) -> Result<Board, BadInput> {
    if let Some(mark) = graph.edges.iter().find_map(|edge| edge.mark) {
        let mistake =
            source.mistake(mark, format!("{} is out of place: only points are played on here", quoted(mark)));
        return Err(mistake.help("mark a point by itself, as in `A-1,1-B,1:claimed`"));
    }
    let mut board = Board::from_codes(grid, std::iter::repeat(EMPTY));
    ends.into_iter().for_each(|end| board.set(end as u32, PIECES[LEFT]));
    for &(point, mark) in &graph.marks {
        let player = MARKS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(mark)));
        let unknown = || {
            source
                .mistake(mark, format!("unknown mark {}", quoted(mark)))
                .suggest(mark, MARKS.map(|names| names[0]))
        };
        let code = PIECES[player.ok_or_else(unknown)?];
        if ![EMPTY, code].contains(&board.get(point as u32)) {
            let why = if ends.contains(&point) {
                "is an end, and cannot be deleted"
            } else {
                "cannot be both claimed and deleted"
            };
            return Err(source.mistake(mark, format!("{} {why}", quoted(graph.vertices[point]))));
        }
        board.set(point as u32, code);
    }
    Ok(board)
}

impl PointGame {
    /// What a sentence calls it.
    pub fn title(&self) -> &'static str {
        if self.graph.is_some() { "the point game" } else { "Hex" }
    }

    pub(super) fn narrowed<S: Set>(&self, grid: Grid) -> Web<S> {
        match &self.graph {
            Some((wiring, ends)) => Web::graph(&wiring.neighbours, *ends),
            None => Web::hex(grid.rows() as usize, grid.cols() as usize),
        }
    }

    pub(super) fn moves(&self, board: &Board) -> u128 {
        if self.web.winner(stones(board)).is_some() { 0 } else { board.with_code(EMPTY) }
    }
}

impl Ruleset for PointGame {
    fn name(&self) -> &str {
        if self.graph.is_some() { "point" } else { "hex" }
    }

    fn key(&self) -> &str {
        &self.key
    }

    fn definition(&self) -> String {
        format!("ruleset {}\n", self.key)
    }

    fn planes(&self) -> usize {
        2
    }

    fn options(&self, board: &Board, player: Player, visit: &mut dyn FnMut(Board)) {
        for cell in cells(self.moves(board)) {
            let mut option = *board;
            option.set(cell, PIECES[player as usize]);
            visit(option);
        }
    }

    fn mobility(&self, board: &Board, _: Player) -> u32 {
        self.moves(board).count_ones()
    }

    fn move_names(&self, board: &Board, _: Player) -> Vec<String> {
        let name =
            |cell| self.graph().map_or_else(|| board.grid.cell_name(cell), |layout| layout.cell_name(cell));
        cells(self.moves(board)).map(name).collect()
    }

    fn is_impartial(&self, _: &Board) -> bool {
        false
    }

    fn regions(&self, board: &Board, visit: &mut dyn FnMut(Region)) {
        visit(Region { board: *board, negated: false, symmetric: false });
    }

    fn entropy(&self, board: &Board) -> u32 {
        board.with_code(EMPTY).count_ones() * 3 / 2
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        Some(board.with_code(EMPTY).count_ones().into())
    }

    fn symbol(&self, board: &Board, cell: u32) -> char {
        SYMBOLS[usize::from(board.get(cell))].into()
    }

    fn graph(&self) -> Option<&Layout> {
        self.graph.as_ref().map(|(wiring, _)| &wiring.layout)
    }

    fn point_game(&self) -> Option<&PointGame> {
        Some(self)
    }

    fn spell(&self, board: &Board) -> String {
        let (rows, cols) = (board.grid.rows(), board.grid.cols());
        let Some((wiring, ends)) = &self.graph else {
            if stones(board) == [0; 2] {
                return format!("{rows}x{cols}");
            }
            return (0..rows)
                .map(|row| (0..cols).map(|col| self.symbol(board, row * cols + col)).join(""))
                .join("/");
        };
        let mut text = wiring.spell(None);
        for player in [LEFT, RIGHT] {
            for point in stones(board)[player].cells().filter(|point| !ends.contains(point)) {
                let _ = write!(text, ",{}:{}", wiring.layout.vertices[point], MARKS[player][0]);
            }
        }
        text + &clause(&wiring.layout, *ends)
    }
}
