//! Node Kayles: take a vertex away, together with its neighbours.

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::{About, Checkable, Game, Labeller, Summand, Term};
use bouton_core::state::{Board, cells};

use crate::kit::{
    EMPTY, Entry, Space, Surface, Terms, Wiring, board_or_file, checkable_on_surface, components,
    game_on_surface, graph::Graph, is_grid, read_grid,
};

pub const ENTRY: Entry =
    Entry { name: "node-kayles", read, examples: &["2x3", "a-b,b-c,c-d,d-a,d-e"], showcase: None };

/// A vertex is there, or gone.
const CODES: u8 = 2;

struct NodeKayles(Surface);

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, read_term)?])
}

fn read_term(source: Source, text: &str) -> Result<Term, BadInput> {
    let term = |space, board| Term::new(NodeKayles(Surface::new(ENTRY.name, space, CODES)), board);
    if is_grid(source, text) {
        return Ok(term(Space::Grid, read_grid(source, text, ENTRY.name, CODES)?));
    }
    let graph = Graph::read(source, text)?;
    let (wiring, board) = Wiring::new(source, &graph, false)?;
    match cells(board.live() & !board.with_code(EMPTY)).next() {
        Some(vertex) => Err(source.mistake(graph.vertices[vertex as usize], "Node Kayles has no colours")),
        None => Ok(term(Space::Graph(wiring.into()), board)),
    }
}

impl Game for NodeKayles {
    type State = Board;
    type Move = [u32; 1];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        _: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let near = self.0.space.near(board.grid);
        for cell in cells(board.live()) {
            let gone = 1 << cell | near(1 << cell);
            visit([cell], board.convert(board.grid, |plane| plane & !gone))?;
        }
        ControlFlow::Continue(())
    }

    fn mobility(&self, board: &Board, _: Player) -> u64 {
        board.live().count_ones().into()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn about(&self) -> About {
        About::new("Node Kayles", "Take a vertex, and its neighbours with it.")
    }
}

impl Checkable for NodeKayles {
    checkable_on_surface!();

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let near = self.0.space.near(board.grid);
        let live = board.live();
        for part in components(live, |set| near(set) & live) {
            visit(self.0.space.least(board, part));
        }
    }

    fn labeller(&self) -> Option<&dyn Labeller> {
        self.0.space.labeller()
    }

    fn entropy(&self, board: &Board) -> u32 {
        board.live().count_ones()
    }
}
