//! The games that are no rewriting. Each is one file that implements `Rules`, and `Game` makes a ruleset of it.
//!
//! They share their codes, so that exchanging the colours, which gives the negative, is one operation:
//!
//! ```text
//!  0 #  a wall       1 .  empty, or a green edge       2 x  Left's       4 l  open to Left only
//!                                                      3 o  Right's      5 r  open to Right only
//! ```

mod amazons;
mod colouring;
mod hackenbush;
mod konane;
mod node_kayles;
mod nogo;
mod space;

use std::fmt::Debug;
use std::sync::Arc;

use itertools::Itertools;

use crate::Player;
use crate::board::Board;
use crate::error::{BadInput, Source};
use crate::rows;
use crate::ruleset::{Layout, Region, Ruleset};
pub use amazons::Amazons;
pub use colouring::{Col, Snort};
pub use hackenbush::Hackenbush;
pub use konane::Konane;
pub use node_kayles::NodeKayles;
pub use nogo::NoGo;
use space::Space;
pub use space::{GROUND, Wiring};

const EMPTY: u8 = 1;
const SYMBOLS: &[u8] = b"#.xolr";

fn piece(player: Player) -> u8 {
    2 + player as u8
}

fn tint(player: Player) -> u8 {
    4 + player as u8
}

/// What one game adds to the shared `Game`. Every move uses up a live cell or a piece.
pub trait Rules: Debug + Default + Send + Sync + 'static {
    const NAME: &str;

    /// How many of `SYMBOLS` it uses.
    const CODES: usize = 4;

    /// A board with pieces, if there is no play without them. Such a game takes no `RxC`.
    const WITH_PIECES: Option<&str> = None;

    /// Visits each move: the cells that name it, and the board that it leaves.
    fn moves(space: &Space, board: &Board, player: Player, visit: impl FnMut(&[u32], Board));

    fn mobility(space: &Space, board: &Board, player: Player) -> u32 {
        let mut count = 0;
        Self::moves(space, board, player, |_, _| count += 1);
        count
    }

    /// See `Ruleset::is_impartial`.
    fn is_impartial(_board: &Board) -> bool {
        false
    }

    /// Visits the summands in which somebody has a move, each as a board and the cells to keep of it.
    fn split(space: &Space, board: &Board, visit: impl FnMut(&Board, u128));

    /// See `Ruleset::copies`.
    fn copies(_space: &Space, _board: &Board, _player: Player) -> Option<bool> {
        None
    }

    /// See `Ruleset::entropy`. It decides which regions are valued rather than searched, so a game whose values
    /// are slow to find rounds it well up.
    fn entropy(space: &Space, board: &Board) -> f32;

    /// Reads a starting position.
    fn read(source: Source, text: &str) -> Result<(Space, Board), BadInput> {
        Ok((Space::Grid, read_grid::<Self>(source, text)?))
    }
}

fn read_grid<R: Rules>(source: Source, text: &str) -> Result<Board, BadInput> {
    let (grid, symbols) = rows::board(source, text, R::NAME, &SYMBOLS[..R::CODES])?;
    if let (None, Some(example)) = (&symbols, R::WITH_PIECES) {
        return Err(rows::needs_pieces(source, text, R::NAME, example));
    }
    let code = |symbol| SYMBOLS.iter().position(|&known| known == symbol).unwrap_or(0) as u8;
    Ok(match symbols {
        Some(symbols) => Board::from_codes(grid, symbols.into_iter().map(code)),
        None => Board::from_codes(grid, std::iter::repeat(EMPTY)),
    })
}

/// Reads what follows the name of a game in a position.
pub fn read<R: Rules>(source: Source, text: &str) -> Result<(Arc<dyn Ruleset>, Board), BadInput> {
    let (space, board) = R::read(source, text)?;
    let key = match &space {
        Space::Grid => R::NAME.into(),
        Space::Graph(graph) => format!("{} {}", R::NAME, graph.spell(None)),
    };
    Ok((Arc::new(Game { _rules: R::default(), space, key }), board))
}

#[derive(Debug)]
struct Game<R> {
    _rules: R,
    space: Space,
    key: String,
}

impl<R: Rules> Ruleset for Game<R> {
    fn name(&self) -> &str {
        R::NAME
    }

    fn key(&self) -> &str {
        &self.key
    }

    fn definition(&self) -> String {
        format!("ruleset {}\n", self.key)
    }

    fn planes(&self) -> usize {
        R::CODES.next_power_of_two().ilog2() as usize
    }

    fn codes(&self) -> u8 {
        R::CODES as u8
    }

    fn options(&self, board: &Board, player: Player, visit: &mut dyn FnMut(Board)) {
        R::moves(&self.space, board, player, |_, option| visit(option));
    }

    fn mobility(&self, board: &Board, player: Player) -> u32 {
        R::mobility(&self.space, board, player)
    }

    fn move_names(&self, board: &Board, player: Player) -> Vec<String> {
        let mut names = Vec::new();
        R::moves(&self.space, board, player, |cells, _| {
            names.push(cells.iter().map(|&cell| self.space.cell_name(board.grid, cell)).join("-"));
        });
        names
    }

    fn is_impartial(&self, board: &Board) -> bool {
        R::is_impartial(board)
    }

    fn regions(&self, board: &Board, visit: &mut dyn FnMut(Region)) {
        R::split(&self.space, board, |board, cells| visit(self.space.least(board, cells)));
    }

    fn copies(&self, board: &Board, player: Player) -> Option<bool> {
        R::copies(&self.space, board, player)
    }

    fn entropy(&self, board: &Board) -> u32 {
        R::entropy(&self.space, board) as u32
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        Some(board.live().count_ones().into())
    }

    fn symbol(&self, board: &Board, cell: u32) -> char {
        SYMBOLS[usize::from(board.get(cell))].into()
    }

    fn graph(&self) -> Option<&Layout> {
        if let Space::Graph(graph) = &self.space { Some(&graph.layout) } else { None }
    }

    fn spell(&self, board: &Board) -> String {
        let grid = board.grid;
        if let Space::Graph(graph) = &self.space {
            return graph.spell(Some(board));
        }
        if R::WITH_PIECES.is_none() && board.with_code(EMPTY).count_ones() == grid.area() {
            return format!("{}x{}", grid.rows(), grid.cols());
        }
        let row = |row| (0..grid.cols()).map(|col| self.symbol(board, row * grid.cols() + col)).join("");
        let rows = (0..grid.rows()).map(row).join("/");
        // Without the slash, a row of letters in Snort or Col would be the name of a vertex.
        if R::CODES == SYMBOLS.len() && rows.chars().all(char::is_alphabetic) { rows + "/" } else { rows }
    }
}
