//! Hackenbush: cut an edge of one's own colour or a green one, and all that loses its way to the ground falls.

mod green;

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source};
use bouton_core::game::{About, Checkable, Game, Summand, Term};
use bouton_core::state::{Board, cells};

use crate::kit::{
    COLOURS, EMPTY, Entry, Space, Surface, Terms, Wiring, board_or_file, checkable_on_surface, components,
    game_on_surface, graph::Graph, piece, spread,
};
use bouton_core::diagram::GROUND;
pub use green::ENTRY as GREEN_ENTRY;

pub const ENTRY: Entry = Entry {
    name: "hackenbush",
    read,
    examples: &["0-1:blue,1-2:red,1-3", "0-1:blue,0-1:red,1-1,1-2:red", "0-1,1-2,2-0"],
    showcase: Some("0-1:blue,1-2:red,1-3:blue,0-4:red,4-5,5-6:red,4-7:blue"),
};

/// A green graph of at most so many edges is a board like any other, with its pictures and regions.
const LARGEST_GREEN_BOARD: usize = 16;

struct Hackenbush(Surface);

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, read_term)?])
}

fn read_term(source: Source, text: &str) -> Result<Term, BadInput> {
    let graph = Graph::read(source, text)?;
    if graph.edges.len() > LARGEST_GREEN_BOARD && green::is_green(&graph) {
        return green::term(source, &graph);
    }
    let (wiring, board) = Wiring::new(source, &graph, true)?;
    let space = Space::Graph(wiring.into());
    let loose = cells(board.live() & !standing(&space, &board, board.live())).next();
    let place = match loose {
        Some(edge) => graph.edges[edge as usize].text,
        None if graph.vertex(GROUND).is_none() => graph.vertices[0],
        None => return Ok(Term::new(Hackenbush(Surface::new(ENTRY.name, space, COLOURS)), board)),
    };
    let mistake =
        source.mistake(place, format!("this is not connected to the ground, which is vertex `{GROUND}`"));
    Err(mistake.help("try `hackenbush 0-1:blue,1-2:red,1-3`"))
}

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
impl Game for Hackenbush {
    type State = Board;
    type Move = [u32; 1];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for edge in cells(open_to(board, player)) {
            let rest = standing(&self.0.space, board, board.live() ^ 1 << edge);
            visit([edge], board.convert(board.grid, |plane| plane & rest))?;
        }
        ControlFlow::Continue(())
    }

    fn mobility(&self, board: &Board, player: Player) -> u64 {
        open_to(board, player).count_ones().into()
    }

    fn about(&self) -> About {
        green::about()
    }
}

impl Checkable for Hackenbush {
    checkable_on_surface!();

    fn is_impartial_at(&self, board: &Board) -> bool {
        board.with_code(EMPTY) == board.live()
    }

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let near = self.0.space.near(board.grid);
        let live = board.live();
        for bush in components(live, |set| near(set) & live) {
            visit(self.0.space.least(board, bush));
        }
    }

    fn entropy(&self, board: &Board) -> u32 {
        // Play only chooses how much is left of each unbranched chain of edges, from each end that stands.
        let near = self.0.space.near(board.grid);
        let live = board.live();
        let degree = |edge: u32| (near(1 << edge) & live).count_ones();
        let forks = cells(live).filter(|&edge| degree(edge) > 2).count() as f32;
        let chains = (grounded(&self.0.space) & live).count_ones() as f32 + forks / 2.0;
        let count = live.count_ones();
        if count > LONGEST_VALUED { count } else { (chains * (1.0 + count as f32 / chains).log2()) as u32 }
    }
}
