//! Reading a Hex board, and `point GRAPH [between S T]`.

use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_core::game::Term;
use bouton_core::state::{Board, Grid};

use super::game::{MARKS, PointGame};
use super::hex::sgf::{Record, is_sgf};
use super::hex::{HexBoard, LONGEST_SIDE};
use crate::kit::graph::{Graph, between};
use crate::kit::{EMPTY, Terms, Wiring, board_or_file, inputs, piece, rows};

pub fn hex(source: Source, _: &str, text: &str) -> Terms {
    let board = board_or_file(source, text, |source, text| {
        if !is_sgf(source, text) {
            return drawn(source, text);
        }
        let record = Record::read(source, text)?;
        inputs::describe(source, || record.description());
        Ok(record.last().board)
    })?;
    Ok(vec![board.term()])
}

/// A Hex board from its size or its rows.
fn drawn(source: Source, text: &str) -> Result<HexBoard, BadInput> {
    let room = rows::Room { cells: LONGEST_SIDE * LONGEST_SIDE, shape: HexBoard::new };
    let (mut board, symbols) = rows::board_in(room, source, text, "hex", b".xo")?;
    for (cell, symbol) in symbols.into_iter().flatten().enumerate() {
        board = board
            .with(cell, b"xo".iter().position(|&stone| stone == symbol).map(|owner| Player::BOTH[owner]));
    }
    Ok(board)
}

pub fn graph(source: Source, _: &str, text: &str) -> Terms {
    between(source, text, |source, graph, ends| {
        let (wiring, grid) = Wiring::unmarked(source, graph, false)?;
        let board = marked(source, graph, ends, grid)?;
        let (network, numbers) = graph.network(source)?;
        Ok(vec![Term::new(PointGame::on_graph(wiring, ends, network, numbers), board)])
    })
}

fn marked(source: Source, graph: &Graph, ends: [usize; 2], grid: Grid) -> Result<Board, BadInput> {
    if let Some(mark) = graph.edges.iter().find_map(|edge| edge.mark) {
        let mistake =
            source.mistake(mark, format!("{} is out of place: only points are played on here", quoted(mark)));
        return Err(mistake.help("mark a point by itself, as in `A-1,1-B,1:claimed`"));
    }
    let mut board = Board::from_codes(grid, std::iter::repeat(EMPTY));
    ends.into_iter().for_each(|end| board.set(end as u32, piece(Player::Left)));
    for &(point, mark) in &graph.marks {
        let player = MARKS.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(mark)));
        let unknown = || {
            source
                .mistake(mark, format!("unknown mark {}", quoted(mark)))
                .suggest(mark, MARKS.map(|names| names[0]))
        };
        let code = piece(Player::BOTH[player.ok_or_else(unknown)?]);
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
