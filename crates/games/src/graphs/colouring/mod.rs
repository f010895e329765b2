//! Snort and Col: colour a vertex, never next to the other colour (Snort) or next to one's own (Col).
//!
//! A region holds no coloured vertex, only the tints that they leave on their neighbours.

mod copycat;

use std::ops::ControlFlow;

use bouton_core::base::{
    BadInput,
    Player::{self, Left, Right},
    Source,
};
use bouton_core::game::{About, Checkable, Game, Labeller, Summand, Term};
use bouton_core::state::{Board, cells};

use crate::kit::{
    EMPTY, Entry, Space, Surface, Terms, Wiring, board_or_file, checkable_on_surface, components,
    game_on_surface, graph::Graph, inputs, is_grid, piece, read_grid, rows, tint,
};
pub use copycat::ByCopying;

pub const SNORT: Entry = Entry {
    name: "snort",
    read: read::<true>,
    examples: &["2x3", "a-b,b-c,c-d,b-e,a:blue", "x..../"],
    showcase: Some("a-b,b-c,c-d,d-e,e-f,f-a,a-c"),
};
pub const COL: Entry = Entry {
    name: "col",
    read: read::<false>,
    examples: &["2x3", "a-b,b-c,c-a,c-d,d:red-only"],
    showcase: Some("a-b,b-c,c-d,d-e,e-a,b-e"),
};

/// Walls, empty cells, two colours and two tints.
const CODES: u8 = 6;

/// In Col, CGSuite names a tint for the player whom it keeps off.
const TINTS_OF_COL: &str = "Read `l` as a cell that only Left may colour, and `r` as one that only Right may. \
     In CGSuite's Col, `L` and `R` mean the opposite.";

/// `SHUNS_OTHER` says whether a colour keeps off the other player, as in Snort, or its own.
struct Colouring<const SHUNS_OTHER: bool>(Surface);

fn read<const SHUNS_OTHER: bool>(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![board_or_file(source, text, Colouring::<SHUNS_OTHER>::read)?])
}

impl<const SHUNS_OTHER: bool> Colouring<SHUNS_OTHER> {
    const NAME: &str = if SHUNS_OTHER { SNORT.name } else { COL.name };

    fn read(source: Source, text: &str) -> Result<Term, BadInput> {
        let is_letter = |c: u8| b"xolr".contains(&c.to_ascii_lowercase());
        if source.file.is_none() && text.bytes().all(is_letter) {
            let mistake = source.mistake(text, "this could be a row of cells, or the name of one vertex");
            return Err(mistake.help(format!("a row of letters ends in a slash: `{} {text}/`", Self::NAME)));
        }
        let graph = (!is_grid(source, text)).then(|| Graph::read(source, text)).transpose()?;
        let (space, board) = match &graph {
            Some(graph) => Wiring::new(source, graph, false)
                .map(|(wiring, board)| (Space::Graph(wiring.into()), board))?,
            None => (Space::Grid, read_grid(source, text, Self::NAME, CODES)?),
        };
        let tinted = board.with_code(tint(Left)) | board.with_code(tint(Right));
        if !SHUNS_OTHER && graph.is_none() && tinted != 0 {
            inputs::add_reading(TINTS_OF_COL.into());
        }
        let clashes = |player: Player| {
            board.with_code(piece(player))
                & space.near(board.grid)(board.with_code(piece(player.swapped_if(SHUNS_OTHER))))
        };
        let Some(cell) = cells(clashes(Left) | clashes(Right)).next() else {
            return Ok(Term::new(Self(Surface::new(Self::NAME, space, CODES)), board));
        };
        let place =
            graph.map_or_else(|| rows::cell(source, text, cell), |graph| graph.vertices[cell as usize]);
        let name = space.cell_name(board.grid, cell);
        let which = if SHUNS_OTHER { "the other" } else { "its own" };
        Err(source.mistake(
            place,
            format!("{name} is next to {which} colour, so this is no position of {}", Self::NAME),
        ))
    }

    fn open_to(&self, board: &Board, player: Player) -> u128 {
        let kept_off = self.0.space.near(board.grid)(board.with_code(piece(player.swapped_if(SHUNS_OTHER))));
        (board.with_code(EMPTY) | board.with_code(tint(player))) & !kept_off
    }
}

impl<const SHUNS_OTHER: bool> Game for Colouring<SHUNS_OTHER> {
    type State = Board;
    type Move = [u32; 1];

    game_on_surface!();

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for cell in cells(self.open_to(board, player)) {
            let mut option = *board;
            option.set(cell, piece(player));
            visit([cell], option)?;
        }
        ControlFlow::Continue(())
    }

    fn mobility(&self, board: &Board, player: Player) -> u64 {
        self.open_to(board, player).count_ones().into()
    }

    fn about(&self) -> About {
        if SHUNS_OTHER {
            About::new("Snort", "Colour a vertex that has no neighbour of the other colour.")
        } else {
            About::new("Col", "Colour a vertex that has no neighbour of your own colour.")
        }
    }
}

impl<const SHUNS_OTHER: bool> Checkable for Colouring<SHUNS_OTHER> {
    checkable_on_surface!();

    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        let [left, right] = Player::BOTH.map(|player| self.open_to(board, player));
        let mut tinted = Board::new(board.grid);
        tinted.toggle(left & right, EMPTY);
        tinted.toggle(left & !right, tint(Left));
        tinted.toggle(right & !left, tint(Right));
        // An edge matters while a move at one end would take one away at the other.
        let near = self.0.space.near(board.grid);
        let hurt = if SHUNS_OTHER { [right, left] } else { [left, right] };
        let joined = |set| near(set & left) & hurt[0] | near(set & right) & hurt[1];
        for part in components(left | right, joined) {
            visit(self.0.space.least(&tinted, part));
        }
    }

    fn labeller(&self) -> Option<&dyn Labeller> {
        self.0.space.labeller()
    }

    fn entropy(&self, board: &Board) -> u32 {
        let near = self.0.space.near(board.grid);
        let live = board.live();
        let forks = cells(live).filter(|&cell| (near(1 << cell) & live).count_ones() > 2).count() as f32;
        let count = live.count_ones() as f32;
        // The values of Col are numbers, perhaps with a star, and a path has few regions.
        (if SHUNS_OTHER { 2.0 * count } else { count.log2() + 3.0 * forks }) as u32
    }
}
