//! Hackenbush: cut an edge of one's own colour or a green one, and all that loses its way to the ground falls.

use super::space::{GROUND, Space, Wiring, components, spread};
use super::{EMPTY, Rules, piece};
use crate::Player;
use crate::board::{Board, cells};
use crate::error::{BadInput, Source};
use crate::graph::Graph;

#[derive(Debug, Default)]
pub struct Hackenbush;

/// A blue-red stalk of more edges than this may be worth a number too fine to hold.
const LONGEST_VALUED: u32 = 60;

fn grounded(space: &Space) -> u128 {
    if let Space::Graph(graph) = space { graph.grounded } else { 0 }
}

/// Those of the edges that hold each other to the ground.
fn standing(space: &Space, board: &Board, edges: u128) -> u128 {
    let near = space.near(board.grid);
    spread(grounded(space) & edges, |set| near(set) & edges)
}

fn open_to(board: &Board, player: Player) -> u128 {
    board.with_code(EMPTY) | board.with_code(piece(player))
}

/// Every edge of a board stands: `read` sees to that, and each move keeps it so.
impl Rules for Hackenbush {
    const NAME: &str = "hackenbush";

    fn moves(space: &Space, board: &Board, player: Player, mut visit: impl FnMut(&[u32], Board)) {
        for edge in cells(open_to(board, player)) {
            let rest = standing(space, board, board.live() ^ 1 << edge);
            visit(&[edge], board.convert(board.grid, |plane| plane & rest));
        }
    }

    fn mobility(_: &Space, board: &Board, player: Player) -> u32 {
        open_to(board, player).count_ones()
    }

    fn is_impartial(board: &Board) -> bool {
        board.with_code(EMPTY) == board.live()
    }

    fn split(space: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let (near, live) = (space.near(board.grid), board.live());
        components(live, |set| near(set) & live).for_each(|bush| visit(board, bush));
    }

    fn entropy(space: &Space, board: &Board) -> f32 {
        // Play only chooses how much is left of each unbranched chain of edges, from each end that stands.
        let (near, live) = (space.near(board.grid), board.live());
        let degree = |edge: u32| (near(1 << edge) & live).count_ones();
        let forks = cells(live).filter(|&edge| degree(edge) > 2).count() as f32;
        let chains = (grounded(space) & live).count_ones() as f32 + forks / 2.0;
        let count = live.count_ones();
        if count > LONGEST_VALUED { count as f32 } else { chains * (1.0 + count as f32 / chains).log2() }
    }

    fn read(source: Source, text: &str) -> Result<(Space, Board), BadInput> {
        let graph = Graph::read(source, text)?;
        let (wiring, board) = Wiring::new(source, &graph, true)?;
        let space = Space::Graph(wiring.into());
        let loose = cells(board.live() & !standing(&space, &board, board.live())).next();
        let place = match loose {
            Some(edge) => graph.edges[edge as usize].text,
            None if graph.vertex(GROUND).is_none() => graph.vertices[0],
            None => return Ok((space, board)),
        };
        let mistake =
            source.mistake(place, format!("this is not connected to the ground, which is vertex `{GROUND}`"));
        Err(mistake.help("try `hackenbush 0-1:blue,1-2:red,1-3`"))
    }
}
