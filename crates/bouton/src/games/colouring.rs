//! Snort and Col: colour a vertex, never next to the other colour (Snort) or next to one's own (Col).
//!
//! A region holds no coloured vertex, only the tints that they leave on their neighbours.

use super::space::{Space, Wiring, components};
use super::{EMPTY, Rules, SYMBOLS, piece, read_grid, tint};
use crate::Player::{self, Left, Right};
use crate::board::{Board, Grid, cells, first_cells};
use crate::error::{BadInput, Source};
use crate::graph::Graph;
use crate::rows;

/// `SNORT` says whether a colour keeps off the other player, rather than its own.
#[derive(Debug, Default)]
pub struct Colouring<const SNORT: bool>;

pub type Snort = Colouring<true>;
pub type Col = Colouring<false>;

impl<const SNORT: bool> Colouring<SNORT> {
    fn open_to(space: &Space, board: &Board, player: Player) -> u128 {
        let kept_off = space.near(board.grid)(board.with_code(piece(player.swapped_if(SNORT))));
        (board.with_code(EMPTY) | board.with_code(tint(player))) & !kept_off
    }
}

/// Whether the text is a size or rows of symbols, rather than a graph.
pub(super) fn is_grid(source: Source, text: &str) -> bool {
    let lines = rows::lines(source, text);
    let marks = || lines.iter().flat_map(|line| line.chars()).filter(|c| !c.is_whitespace());
    let drawn =
        |c: char| c.is_ascii() && SYMBOLS.contains(&(c as u8).to_ascii_lowercase()) || "/|".contains(c);
    let sized = matches!(lines[..], [line] if line.split_whitespace().next().and_then(rows::size).is_some());
    let inline = source.file.is_none() && !text.contains(['-', ',', ':']);
    sized || (inline || marks().all(drawn)) && marks().any(|c| "./|#".contains(c))
}

impl<const SNORT: bool> Rules for Colouring<SNORT> {
    const NAME: &str = if SNORT { "snort" } else { "col" };
    const CODES: usize = SYMBOLS.len();

    fn moves(space: &Space, board: &Board, player: Player, mut visit: impl FnMut(&[u32], Board)) {
        for cell in cells(Self::open_to(space, board, player)) {
            let mut option = *board;
            option.set(cell, piece(player));
            visit(&[cell], option);
        }
    }

    fn mobility(space: &Space, board: &Board, player: Player) -> u32 {
        Self::open_to(space, board, player).count_ones()
    }

    fn split(space: &Space, board: &Board, mut visit: impl FnMut(&Board, u128)) {
        let [left, right] = Player::BOTH.map(|player| Self::open_to(space, board, player));
        let mut tinted = Board::new(board.grid);
        tinted.toggle(left & right, EMPTY);
        tinted.toggle(left & !right, tint(Left));
        tinted.toggle(right & !left, tint(Right));
        // An edge matters while a move at one end would take one away at the other.
        let (near, hurt) = (space.near(board.grid), if SNORT { [right, left] } else { [left, right] });
        let joined = |set| near(set & left) & hurt[0] | near(set & right) & hurt[1];
        components(left | right, joined).for_each(|part| visit(&tinted, part));
    }

    fn copies(space: &Space, board: &Board, player: Player) -> Option<bool> {
        let (grid, near) = (board.grid, space.near(board.grid));
        let [answers, threats] = [player, player.opponent()].map(|side| Self::open_to(space, board, side));
        let maps: [fn(Grid, u128) -> u128; 5] = [
            Grid::half_turn,
            Grid::flip_rows,
            |grid, set| grid.half_turn(grid.flip_rows(set)),
            Grid::transpose,
            |grid, set| grid.half_turn(grid.transpose(set)),
        ];
        let serves = |map: &fn(Grid, u128) -> u128| {
            let each = |set| cells(set).map(|cell| (1u128 << cell, map(grid, 1 << cell)));
            map(grid, threats) & !answers == 0
                && each(threats).all(|(cell, image)| image != cell && !(SNORT && near(cell) & image != 0))
                && each(first_cells(grid.area())).all(|(cell, image)| map(grid, near(cell)) == near(image))
        };
        Some(maps[..if grid == grid.transposed() { 5 } else { 3 }].iter().any(serves))
    }

    fn entropy(space: &Space, board: &Board) -> f32 {
        let (near, live) = (space.near(board.grid), board.live());
        let forks = cells(live).filter(|&cell| (near(1 << cell) & live).count_ones() > 2).count() as f32;
        let count = live.count_ones() as f32;
        // The values of Col are numbers, perhaps with a star, and a path has few regions.
        if SNORT { 2.0 * count } else { count.log2() + 3.0 * forks }
    }

    fn read(source: Source, text: &str) -> Result<(Space, Board), BadInput> {
        let is_letter = |c: u8| b"xolr".contains(&c.to_ascii_lowercase());
        if source.file.is_none() && text.bytes().all(is_letter) {
            let mistake = source.mistake(text, "this could be a row of cells, or the name of one vertex");
            return Err(mistake.help(format!("a row of letters ends in a slash: `{} {text}/`", Self::NAME)));
        }
        let graph = (!is_grid(source, text)).then(|| Graph::read(source, text)).transpose()?;
        let (space, board) = match &graph {
            Some(graph) => Wiring::new(source, graph, false)
                .map(|(wiring, board)| (Space::Graph(wiring.into()), board))?,
            None => (Space::Grid, read_grid::<Self>(source, text)?),
        };
        let clashes = |player: Player| {
            board.with_code(piece(player))
                & space.near(board.grid)(board.with_code(piece(player.swapped_if(SNORT))))
        };
        let Some(cell) = cells(clashes(Left) | clashes(Right)).next() else { return Ok((space, board)) };
        let place =
            graph.map_or_else(|| rows::cell(source, text, cell), |graph| graph.vertices[cell as usize]);
        let (name, which) = (space.cell_name(board.grid, cell), if SNORT { "the other" } else { "its own" });
        Err(source.mistake(
            place,
            format!("{name} is next to {which} colour, so this is no position of {}", Self::NAME),
        ))
    }
}
