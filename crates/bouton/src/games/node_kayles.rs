//! Node Kayles: take a vertex away, together with its neighbours.

use super::colouring::is_grid;
use super::space::{Space, Wiring, components};
use super::{EMPTY, Rules, read_grid};
use crate::Player;
use crate::board::{Board, cells};
use crate::error::{BadInput, Source};
use crate::graph::Graph;

#[derive(Debug, Default)]
pub struct NodeKayles;

impl Rules for NodeKayles {
    const NAME: &str = "node-kayles";
    const CODES: usize = 2;

    fn moves(space: &Space, board: &Board, _: Player, mut visit: impl FnMut(&[u32], Board)) {
        let near = space.near(board.grid);
        for cell in cells(board.live()) {
            let gone = 1 << cell | near(1 << cell);
            visit(&[cell], board.convert(board.grid, |plane| plane & !gone));
        }
    }

    fn mobility(_: &Space, board: &Board, _: Player) -> u32 {
        board.live().count_ones()
    }

    fn is_impartial(_: &Board) -> bool {
        true
    }

    fn split(space: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let (near, live) = (space.near(board.grid), board.live());
        components(live, |set| near(set) & live).for_each(|part| visit(board, part));
    }

    fn entropy(_: &Space, board: &Board) -> f32 {
        board.live().count_ones() as f32
    }

    fn read(source: Source, text: &str) -> Result<(Space, Board), BadInput> {
        if is_grid(source, text) {
            return Ok((Space::Grid, read_grid::<Self>(source, text)?));
        }
        let graph = Graph::read(source, text)?;
        let (wiring, board) = Wiring::new(source, &graph, false)?;
        match cells(board.live() & !board.with_code(EMPTY)).next() {
            Some(vertex) => {
                Err(source.mistake(graph.vertices[vertex as usize], "Node Kayles has no colours"))
            }
            None => Ok((Space::Graph(wiring.into()), board)),
        }
    }
}
