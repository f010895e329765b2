//! Reading a Hex board, and `point GRAPH [between S T]`.

use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_core::game::Term;
use bouton_core::state::{Board, Grid};

use super::game::{MARKS, PointGame};
use crate::kit::graph::{Graph, between};
use crate::kit::{EMPTY, Terms, Wiring, board_or_file, piece, rows};

pub fn hex(source: Source, _: &str, text: &str) -> Terms {
    let (grid, symbols) =
        board_or_file(source, text, |source, text| rows::board(source, text, "hex", b".xo"))?;
    let code = |symbol| match symbol {
        b'x' => piece(Player::Left),
        b'o' => piece(Player::Right),
        _ => EMPTY,
    };
    let symbols = symbols.unwrap_or_else(|| vec![b'.'; grid.area() as usize]);
    Ok(vec![Term::new(PointGame::hex(grid), Board::from_codes(grid, symbols.into_iter().map(code)))])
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
