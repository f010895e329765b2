//! The games that are no rewriting: one file each, opening with its rules and why its regions are summands.
//!
//! Two things hold of all but the point game, which stands alone, and the kernel relies on both.
//!
//! - Each move uses up a live cell, or a piece on one, so play lasts at most as many moves as there are live
//!   cells.
//! - The rules see only colours and which cells lie next to which (or in line). So a region is the same game
//!   wherever it lies and however it is turned, and exchanging the colours gives its negative.

mod amazons;
mod colouring;
mod field;
mod graph;
mod hackenbush;
mod konane;
mod node_kayles;
mod nogo;
pub mod point;

use crate::Checked;
use crate::kernel::ruleset::{Kind, Ruleset};
use crate::kernel::symbols::{Symbols, size};
use crate::kernel::{Player, board::Board, names::cell_name, symmetry::reflections};
use crate::syntax::excerpt;
use field::Field;
use graph::{Cells, Graph};

/// The code of `.`, and those of `x` and `o`. `l` and `r` follow, for cells open to one player only.
pub const EMPTY: u8 = 1;
pub const PIECE: [u8; 2] = [2, 3];
const TINT: [u8; 2] = [4, 5];

/// A player's moves in order, each as the cells that name it and the board that it leaves.
type Moves<'a> = Box<dyn Iterator<Item = ([Option<u32>; 3], Board)> + 'a>;

#[derive(Debug)]
struct Rules {
    name: &'static str,
    symbols: &'static str,
    /// What the cells are in a graph, if the game is played on graphs. Edges make no grid.
    cells: Option<Cells>,
    moves: fn(Field, Player) -> Moves,
    /// Boards whose sum is the very same game.
    split: fn(Field) -> Vec<Board>,
}

const GAMES: [&Rules; 7] = [
    &amazons::RULES,
    &colouring::COL,
    &hackenbush::RULES,
    &konane::RULES,
    &node_kayles::RULES,
    &nogo::RULES,
    &colouring::SNORT,
];

/// A game on one graph, or on all grids.
#[derive(Clone, Debug)]
pub struct Game {
    rules: &'static Rules,
    graph: Option<Graph>,
    pub symbols: Symbols,
}

/// Ruleset number `number` of the head, if its line `ruleset NAME [GRAPH]` names one of these games.
pub fn define(line: &str, number: usize) -> Checked<Option<Ruleset>> {
    let (name, text) = line.split_once(' ').map_or((line, None), |(name, text)| (name, Some(text)));
    let Some(rules) = GAMES.into_iter().find(|rules| rules.name == name) else {
        return point::define(line, number);
    };
    let (name, graph) = match (text, rules.cells) {
        (None, None | Some(Cells::Vertices)) => (name.into(), None),
        (Some(text), Some(cells)) => (format!("{name}#{number}"), Some(Graph::read(text, cells)?.0)),
        _ => return Err(format!("{name} is not played on that")),
    };
    let symbols = Symbols { live: rules.symbols.into(), walls: Vec::new() };
    Ok(Some(Ruleset { name, text: String::new(), kind: Kind::Game(Game { rules, graph, symbols }) }))
}

/// The ruleset and the board of a summand of the `position` line, if it is a graph.
pub fn on_graph(rulesets: &[Ruleset], name: &str, text: &str) -> Checked<Option<(usize, Board)>> {
    let cells = GAMES.iter().find(|rules| rules.name == name).and_then(|rules| rules.cells);
    let Some(cells) = cells.filter(|_| size(text).is_none() && !text.contains(['.', '#', '/'])) else {
        return Ok(None);
    };
    let (graph, board) = Graph::read(text, cells)?;
    let same = |game: &Game| game.rules.name == name && game.graph.as_ref() == Some(&graph);
    let found = rulesets.iter().position(|rules| matches!(&rules.kind, Kind::Game(game) if same(game)));
    Ok(Some((found.ok_or_else(|| format!("the head defines no {name} on {}", excerpt(text)))?, board)))
}

impl Game {
    pub fn moves(&self, board: Board, player: Player) -> Moves<'_> {
        (self.rules.moves)(Field { board, graph: self.graph.as_ref() }, player)
    }

    pub fn near(&self, board: Board, cells: u128) -> u128 {
        Field { board, graph: self.graph.as_ref() }.near(cells)
    }

    /// True in Snort, where a colour closes its neighbours to the other player; false in Col; otherwise none.
    pub fn colours_are_rivals(&self) -> Option<bool> {
        [colouring::COL.name, colouring::SNORT.name]
            .contains(&self.rules.name)
            .then(|| self.rules.name == colouring::SNORT.name)
    }

    pub fn move_name(&self, board: Board, player: Player, index: usize) -> String {
        let cells = self.moves(board, player).nth(index).into_iter().flat_map(|found| found.0).flatten();
        let name =
            |cell| self.graph.as_ref().map_or_else(|| cell_name(&board, cell), |graph| graph.name(cell));
        cells.map(name).collect::<Vec<_>>().join("-")
    }

    /// The summands in which somebody has a move.
    pub fn regions(&self, board: Board) -> impl Iterator<Item = Board> {
        let has_move = |region: &Board| {
            [Player::Left, Player::Right]
                .into_iter()
                .any(|player| self.moves(*region, player).next().is_some())
        };
        (self.rules.split)(Field { board, graph: self.graph.as_ref() }).into_iter().filter(has_move)
    }

    /// The least image of a region, and the sign that makes it the same game: 0 if either will do.
    pub fn least_image(&self, region: Board) -> (Board, i8) {
        let images = match &self.graph {
            Some(graph) => [graph.slid(region); 8],
            None => reflections(&region.cropped()),
        };
        // The two codes of each pair of colours differ in their lowest bit only.
        let exchange = |mut image: Board| {
            image.planes[0] ^= image.planes[1] | image.planes[2];
            image
        };
        let [same, negative] =
            [images, images.map(exchange)].map(|all| all.into_iter().fold(all[0], Ord::min));
        (same.min(negative), negative.cmp(&same) as i8)
    }
}
